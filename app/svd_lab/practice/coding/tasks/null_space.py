"""Compute an orthonormal basis of the numerical null space."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def find_null_space(A, tolerance):
    """Return a matrix whose columns are an orthonormal basis of the null space."""
    ...

print(find_null_space(np.array([[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]), 1e-10))
'''
SOLUTION = """\
import numpy as np

def find_null_space(A, tolerance):
    U, s, Vt = np.linalg.svd(A)
    rank = np.sum(s > tolerance)
    return Vt[rank:].T
"""


def check_function(find_null_space: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, rank, tolerance in [((4, 4), 2, 1e-8), ((2, 5), 2, 1e-8), ((6, 4), 1, 1e-8), ((5, 5), 2, 0.1)]:
        u, _, vt = np.linalg.svd(rng.normal(size=shape), full_matrices=False)
        values = np.r_[rng.uniform(1, 4, rank), np.full(min(shape) - rank, tolerance / 10)]
        matrix, nullity = u * values @ vt, shape[1] - rank
        result = find_null_space(matrix, tolerance)
        require_property(
            getattr(result, "size", None) != 0,
            "Your basis is empty. Count values up to the tolerance as zero, and use the full SVD: "
            "the thin one omits vectors that a wide matrix needs.",
        )
        basis = require_array(result, (shape[1], nullity), "The basis, with one column for each vector,")
        require_property(
            is_close(basis.T @ basis, np.eye(nullity)), "The columns should be perpendicular and of length 1."
        )
        require_property(
            np.linalg.norm(matrix @ basis, 2) <= tolerance,
            "A does not send your vectors to zero. The null space holds inputs: take the rows of Vt beyond the rank.",
        )


TASK = Task(
    function_name="find_null_space",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="For square, wide, tall and noisy matrices, the columns are orthonormal and span the null space.",
    wrong_solutions=(
        WrongSolution("svd(A)", "svd(A, full_matrices=False)", "use the full SVD"),
        WrongSolution("s > tolerance", "s > 0", "up to the tolerance"),
        WrongSolution("Vt[rank:].T", "U[:, rank:]", "holds inputs"),
        WrongSolution("Vt[rank:].T", "Vt[rank:]", "one column for each vector"),
    ),
)
