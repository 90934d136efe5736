"""Remove each column's lag-1 autocorrelation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def prewhiten(X):
    """Centre each column of the T x N table X. Fit x[t] = phi * x[t - 1]
    by least squares, column by column. Return the T - 1 rows of residuals.
    """
    ...

X = np.random.default_rng(0).normal(size=(6, 2)).cumsum(axis=0)
print(prewhiten(X))
'''
SOLUTION = """\
import numpy as np

def prewhiten(X):
    X = X - X.mean(axis=0)
    before, after = X[:-1], X[1:]
    phi = (before * after).sum(axis=0) / (before**2).sum(axis=0)
    return after - phi * before
"""


def check_function(prewhiten: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count in [(40, 3), (15, 5)]:
        data = rng.normal(size=(row_count, column_count))
        data[:, 1:] = data[:, 1:].cumsum(axis=0)
        residuals = require_array(prewhiten(data), (row_count - 1, column_count), "The result")
        require_property(is_close(prewhiten(data + 7), residuals), "Centre each column first.")
        require_property(
            not is_close(residuals, np.diff(data, axis=0)),
            "Those are plain changes, which take φ to be 1. Estimate it.",
        )
        centred = data - data.mean(axis=0)
        slopes = [np.linalg.lstsq(column[:-1, None], column[1:])[0][0] for column in centred.T]
        require_property(
            is_close(residuals, centred[1:] - slopes * centred[:-1]),
            "Each column needs its own φ: the sum of x[t − 1] x[t], over the sum of x[t − 1]².",
        )


TASK = Task(
    function_name="prewhiten",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Each column of your residuals is perpendicular to that column's previous values.",
    wrong_solutions=(
        WrongSolution("X - X.mean(axis=0)", "X", "Centre"),
        WrongSolution("phi * before", "before", "plain changes"),
        WrongSolution(
            "(before * after).sum(axis=0) / (before**2).sum(axis=0)",
            "(before * after).sum() / (before**2).sum()",
            "its own φ",
        ),
    ),
)
