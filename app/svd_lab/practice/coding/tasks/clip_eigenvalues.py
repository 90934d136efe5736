"""Clean a correlation matrix by eigenvalue clipping."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def clip_eigenvalues(C, T):
    """Keep the eigenvalues of C above the edge of the bulk, and replace the
    others by their average. Return the matrix, with no further rescaling.
    """
    ...

rng = np.random.default_rng(0)
X = rng.normal(size=(20, 4)) + 2 * rng.normal(size=(20, 1))
print(clip_eigenvalues(np.corrcoef(X.T), 20))
'''
SOLUTION = """\
import numpy as np

def clip_eigenvalues(C, T):
    values, V = np.linalg.eigh(C)
    noise = values <= (1 + np.sqrt(len(C) / T)) ** 2
    values[noise] = values[noise].mean()
    return (V * values) @ V.T
"""


def check_function(clip_eigenvalues: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count, factor_count in [(60, 20, 1), (40, 30, 2), (30, 12, 0)]:
        signal = rng.normal(size=(row_count, factor_count)) @ rng.normal(size=(factor_count, column_count))
        matrix = np.corrcoef((signal + rng.normal(size=signal.shape)).T)
        cleaned = require_array(clip_eigenvalues(matrix, row_count), matrix.shape, "The result")
        require_property(
            is_close(cleaned @ matrix, matrix @ cleaned),
            "Keep the eigenvectors. eigh returns them as the columns of V.",
        )
        require_property(
            is_close(np.trace(cleaned), column_count),
            "The eigenvalues must still add up to N. Give those in the bulk their average.",
        )
        values, vectors = np.linalg.eigh(matrix)
        is_kept = values > (1 + np.sqrt(column_count / row_count)) ** 2
        expected = np.where(is_kept, values, values[~is_kept].mean())
        require_property(
            is_close(cleaned @ vectors, vectors * expected),
            "Keep exactly the eigenvalues above the edge, (1 + √(N/T))².",
        )


TASK = Task(
    function_name="clip_eigenvalues",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your matrix keeps the eigenvectors and the total variance, and flattens the bulk.",
    wrong_solutions=(
        WrongSolution("values[noise].mean()", "0", "add up to N"),
        WrongSolution("(V * values) @ V.T", "(V.T * values) @ V", "Keep the eigenvectors"),
        WrongSolution("(1 + np.sqrt(len(C) / T)) ** 2", "1", "above the edge"),
    ),
)
