"""Compute the principal angles between two column spaces."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def compute_angles(A, B):
    """Return the principal angles between the column spaces, in degrees, smallest first."""
    ...

A = np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]])
B = np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 1.0]])
print(compute_angles(A, B))
'''
SOLUTION = """\
import numpy as np

def compute_angles(A, B):
    P, Q = np.linalg.qr(A).Q, np.linalg.qr(B).Q
    cosines = np.linalg.svdvals(P.T @ Q)
    return np.degrees(np.arccos(np.minimum(cosines, 1)))
"""


def check_function(compute_angles: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, count, is_orthonormal in [(5, 2, True), (8, 3, True), (6, 2, False), (9, 4, False)]:
        expected = np.sort(rng.uniform(5, 85, count))
        axes = np.linalg.qr(rng.normal(size=(row_count, 2 * count))).Q
        first = axes[:, :count]
        second = first * np.cos(np.radians(expected)) + axes[:, count:] * np.sin(np.radians(expected))
        mixers = rng.normal(size=(2, count, count))
        if is_orthonormal:
            mixers = np.linalg.qr(mixers).Q
        result = require_array(compute_angles(first @ mixers[0], second @ mixers[1]), (count,), "The result")
        require_property(not is_close(result, np.radians(expected)), "Those are radians. Convert them to degrees.")
        require_property(not is_close(result[::-1], expected), "The angles are right. Put the smallest first.")
        require_property(
            is_close(result, expected),
            "The cosines are the singular values of PᵀQ, and not its entries."
            if is_orthonormal
            else "It works for orthonormal columns only. Find an orthonormal basis of each column space first.",
        )


TASK = Task(
    function_name="compute_angles",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your angles are right for subspaces of two to four dimensions, whichever bases describe them.",
    wrong_solutions=(
        WrongSolution("np.degrees(", "(", "radians"),
        WrongSolution("svdvals(P.T @ Q)", "svdvals(P.T @ Q)[::-1]", "smallest first"),
        WrongSolution("np.linalg.svdvals(P.T @ Q)", "abs(np.diag(P.T @ Q))", "not its entries"),
        WrongSolution("np.linalg.qr(A).Q, np.linalg.qr(B).Q", "A, B", "orthonormal basis"),
    ),
)
