"""Write principal component analysis with the SVD."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def pca(X, k):
    """X has one row for each of its T observations. Return
    directions: k x N, one unit vector in each row
    variances:  k of them, largest first, dividing by T - 1
    scores:     T x k, the centred rows in those directions
    """
    ...

print(pca(np.array([[1.0, 2], [3, 3], [5, 7], [7, 8]]), 1))
'''
SOLUTION = """\
import numpy as np

def pca(X, k):
    X = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt[:k], s[:k] ** 2 / (len(X) - 1), X @ Vt[:k].T
"""


def check_function(pca: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count, k in [(30, 4, 2), (12, 5, 5), (6, 9, 3)]:
        data = rng.normal(size=(row_count, column_count)) @ rng.normal(size=(column_count, column_count))
        data += rng.uniform(5, 20, column_count)
        centred, covariance = data - data.mean(axis=0), np.cov(data.T)
        expected = np.linalg.eigvalsh(covariance)[::-1][:k]
        result = pca(data, k)
        require_property(isinstance(result, tuple | list) and len(result) == 3, "Return directions, variances, scores.")
        directions = require_array(result[0], (k, column_count), "directions")
        variances = require_array(result[1], (k,), "variances")
        scores = require_array(result[2], (row_count, k), "scores")
        require_property(
            is_close(directions @ directions.T, np.eye(k)), "The directions should be perpendicular unit vectors."
        )
        require_property(
            not is_close(abs(directions[0] @ np.linalg.svd(data).Vh[0]), 1.0),
            "Your first direction points at the mean of the data. Subtract each column's mean first.",
        )
        require_property(
            is_close(directions @ covariance @ directions.T, np.diag(expected)),
            "These are not the directions of greatest variance. Centre each column (axis=0), and take rows of Vt.",
        )
        require_property(not is_close(variances, expected * (1 - 1 / row_count)), "You divided by T. Divide by T − 1.")
        require_property(is_close(variances, expected), "Each variance is a singular value squared, divided by T − 1.")
        require_property(
            is_close(scores, centred @ directions.T),
            "The scores are the centred rows times the directions, which is U Σ and not U alone.",
        )


TASK = Task(
    function_name="pca",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="On tall and wide tables, your directions and variances are the covariance matrix's leading eigenpairs.",
    wrong_solutions=(
        WrongSolution("    X = X - X.mean(axis=0)\n", "", "Subtract each column's mean"),
        WrongSolution("X.mean(axis=0)", "X.mean()", "axis=0"),
        WrongSolution("X = X - X", "X -= X", "changes the array"),
        WrongSolution("(len(X) - 1)", "len(X)", "You divided by T"),
        WrongSolution(" ** 2", "", "singular value squared"),
        WrongSolution("X @ Vt[:k].T", "U[:, :k]", "not U alone"),
    ),
)
