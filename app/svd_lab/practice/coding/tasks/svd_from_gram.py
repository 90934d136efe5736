"""Compute the compact SVD from the eigenvectors of the Gram matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def find_compact_svd(A):
    """Return U, s, Vt, for the non-zero singular values, largest first."""
    # The smallest eigenvalue comes first. The eigenvectors are columns.
    eigenvalues, V = np.linalg.eigh(A.T @ A)
    # The others are zero, but for rounding.
    keep = eigenvalues > 1e-10 * eigenvalues.max()
    ...

print(find_compact_svd(np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 2.0]])))
'''
SOLUTION = """\
import numpy as np

def find_compact_svd(A):
    eigenvalues, V = np.linalg.eigh(A.T @ A)
    keep = eigenvalues > 1e-10 * eigenvalues.max()
    eigenvalues, V = eigenvalues[keep], V[:, keep]
    eigenvalues, V = eigenvalues[::-1], V[:, ::-1]
    s = np.sqrt(eigenvalues)
    U = A @ V / s
    return U, s, V.T
"""


def check_function(find_compact_svd: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, values in [((5, 3), (4, 3, 2)), ((3, 5), (5, 2, 0.5)), ((4, 4), (3, 2)), ((4, 4), (4, 2, 2, 2))]:
        rank = len(values)
        left, right = (np.linalg.qr(rng.normal(size=(size, rank)))[0] for size in shape)
        matrix = left * values @ right.T
        result = find_compact_svd(matrix)
        require_property(isinstance(result, tuple | list) and len(result) == 3, "Return three things: U, s and Vt.")
        s = require_array(result[1], (rank,), "The vector s, with only the non-zero singular values,")
        require_property(
            not is_close(np.sort(s)[::-1], np.square(values)), "Those are the eigenvalues. Take their square roots."
        )
        require_property(
            not is_close(s[::-1], values), "Put the largest singular value first, and reorder the vectors to match."
        )
        require_property(
            is_close(s, values), "The singular values should be the square roots of the eigenvalues of A.T @ A."
        )
        u, vt = require_array(result[0], (shape[0], rank), "U"), require_array(result[2], (rank, shape[1]), "Vt")
        require_property(
            is_close(vt @ matrix.T @ matrix, s[:, None] ** 2 * vt) and is_close(vt @ vt.T, np.eye(rank)),
            "Each row of Vt should be a unit eigenvector of A.T @ A, in the order of s. NumPy gives them as columns.",
        )
        require_property(
            is_close(u.T @ u, np.eye(rank)), "The columns of U should be orthonormal. Divide each Av by its σ."
        )
        require_property(
            is_close(u * s @ vt, matrix),
            "The factors do not multiply back to A. Vectors found separately need not fit together: take u = Av / σ.",
        )


TASK = Task(
    function_name="find_compact_svd",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="For tall, wide and rank-deficient matrices, and a repeated value, the vectors are orthonormal and the "
    "product is A.",
    wrong_solutions=(
        WrongSolution("np.sqrt(eigenvalues)", "eigenvalues", "square roots"),
        WrongSolution("eigenvalues[::-1], V[:, ::-1]", "eigenvalues, V", "largest singular value first"),
        WrongSolution("V[:, ::-1]", "V", "in the order of s"),
        WrongSolution("s, V.T", "s, V", "gives them as columns"),
        WrongSolution("A @ V / s", "A @ V", "Divide each Av"),
        WrongSolution("A @ V / s", "np.linalg.eigh(A @ A.T)[1][:, ::-1][:, : len(s)]", "found separately"),
        WrongSolution("eigenvalues[keep], V[:, keep]", "abs(eigenvalues) + 1e-30, V", "only the non-zero"),
    ),
)
