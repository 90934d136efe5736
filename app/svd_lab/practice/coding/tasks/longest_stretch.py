"""Find the unit vector with the longest image."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def find_longest_input(A):
    """Return a unit vector x that makes A @ x as long as possible."""
    U, s, Vt = np.linalg.svd(A)
    ...

print(find_longest_input(np.array([[1.5, -1.0], [1.0, 0.0]])))
'''
SOLUTION = """\
import numpy as np

def find_longest_input(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[0]
"""


def check_function(find_longest_input: Callable[..., Any], rng: np.random.Generator) -> None:
    for size in (2, 2, 3, 4):
        matrix = 3 * rng.normal(size=(size, size))
        u, values, vt = np.linalg.svd(matrix)
        result = require_array(find_longest_input(matrix), (size,), "The result")
        require_property(
            is_close(np.linalg.norm(result), 1.0), "Your vector should have length 1. Leave the stretch out of it."
        )
        is_longest = is_close(np.linalg.norm(matrix @ result), values[0])
        require_property(
            is_longest or not is_close(abs(result @ u[:, 0]), 1.0),
            "That is u₁, where the longest output points. Return the input.",
        )
        require_property(
            not is_close(abs(result @ vt[-1]), 1.0), "That input is stretched least. NumPy lists the largest first."
        )
        require_property(
            is_longest, "Another unit vector comes out longer. The right singular vectors are the rows of Vt."
        )


TASK = Task(
    function_name="find_longest_input",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="For matrices from 2 × 2 to 4 × 4, your vector has length 1 and its output has length σ₁.",
    wrong_solutions=(
        WrongSolution("Vt[0]", "U[:, 0]", "Return the input"),
        WrongSolution("Vt[0]", "Vt[-1]", "stretched least"),
        WrongSolution("Vt[0]", "Vt[:, 0]", "rows of Vt"),
        WrongSolution("Vt[0]", "s[0] * Vt[0]", "length 1"),
    ),
)
