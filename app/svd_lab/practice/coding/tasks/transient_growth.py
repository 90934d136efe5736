"""Compute the operator norm of each power of a matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def compute_growth(A, count):
    """Return the greatest stretch of each of A, A², …, up to the power count."""
    ...

print(compute_growth(np.array([[0.8, 4.0], [0.0, 0.8]]), 6))
'''
SOLUTION = """\
import numpy as np

def compute_growth(A, count):
    powers = [np.linalg.matrix_power(A, k) for k in range(1, count + 1)]
    return np.array([np.linalg.svdvals(power)[0] for power in powers])
"""


def check_function(compute_growth: Callable[..., Any], rng: np.random.Generator) -> None:
    for size, count in [(2, 5), (3, 4), (4, 7)]:
        matrix = np.triu(rng.uniform(1, 3, (size, size)), 1) + np.diag(rng.uniform(0.5, 0.9, size))
        exponents = np.arange(1, count + 1)
        expected = np.array([np.linalg.norm(np.linalg.matrix_power(matrix, k), 2) for k in exponents])
        result = require_array(compute_growth(matrix, count), (count,), "The result")
        require_property(
            not is_close(result[0], 1.0), "Start from the first power, A itself, and not from the identity."
        )
        require_property(
            not is_close(result, np.diag(matrix).max() ** exponents),
            "That is the floor, from the eigenvalues. The stretch is a singular value.",
        )
        require_property(
            is_close(result[0], expected[0]),
            "The first entry should be σ₁ of A. By default, np.linalg.norm measures a matrix in another way.",
        )
        require_property(
            not is_close(result, expected[0] ** exponents),
            "That is the ceiling. Take the power of the matrix first, and then its σ₁.",
        )
        require_property(
            is_close(result, expected),
            "The first step is right, but not the later ones. A ** k works entry by entry: use matrix products.",
        )


TASK = Task(
    function_name="compute_growth",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="For three matrices that are not normal, each entry is the largest singular value of that power.",
    wrong_solutions=(
        WrongSolution("range(1, count + 1)", "range(count)", "first power"),
        WrongSolution("np.linalg.svdvals(power)[0]", "abs(np.linalg.eigvals(power)).max()", "the floor"),
        WrongSolution("np.linalg.svdvals(power)[0]", "np.linalg.norm(power)", "another way"),
        WrongSolution("np.linalg.matrix_power(A, k)", "A ** k", "entry by entry"),
        WrongSolution("np.linalg.matrix_power(A, k)", "A * np.linalg.norm(A, 2) ** (k - 1)", "the ceiling"),
    ),
)
