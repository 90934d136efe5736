"""Write the best rank-k approximation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def truncate(A, k):
    """Return the matrix of rank at most k that is nearest to A."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    ...

print(truncate(np.array([[3.0, 1.0], [1.0, 3.0]]), 1))
'''
SOLUTION = """\
import numpy as np

def truncate(A, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (U[:, :k] * s[:k]) @ Vt[:k]
"""


def check_function(truncate: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, k in [((5, 5), 2), ((8, 4), 3), ((3, 7), 1), ((6, 4), 4)]:
        matrix = 3 * rng.normal(size=shape)
        values = np.linalg.svdvals(matrix)
        result = require_array(truncate(matrix, k), shape, "The result")
        kept_values = np.linalg.svdvals(result)
        rank = int(np.sum(kept_values > 1e-6 * values[0]))
        require_property(rank == k, f"With k = {k}, your result has rank {rank}. The slice [:k] keeps exactly k terms.")
        require_property(
            not is_close(kept_values[:k], 1.0), "Every term has size 1. Multiply each by its singular value."
        )
        require_property(
            is_close(kept_values[:k], values[:k]),
            "The singular values of your result should be the k largest of A. NumPy lists them largest first.",
        )
        require_property(
            is_close(np.linalg.norm(matrix - result), np.linalg.norm(values[k:])),
            "The sizes are right, but not the directions. Take the first k columns of U and the first k rows of Vt.",
        )


TASK = Task(
    function_name="truncate",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="On square, tall and wide matrices, the rank is k and the error is the least that Eckart–Young allows.",
    wrong_solutions=(
        WrongSolution(" * s[:k]", "", "Multiply each by its singular value"),
        WrongSolution("Vt[:k]", "Vt[:, :k].T", "first k rows of Vt"),
        WrongSolution("s[:k]", "s[-k:]", "largest first"),
        WrongSolution("    return", "    k += 1\n    return", "has rank 3"),
        WrongSolution(" @ Vt[:k]", "", "should have shape (5, 5)"),
        WrongSolution("s[:k]", "s", "raised ValueError"),
    ),
)
