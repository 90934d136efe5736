"""Write the shuffle test's null distribution: the top correlation eigenvalue of tables with permuted columns."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def shuffle_test(X, count, rng):
    """Shuffle each column of X on its own, `count` times. Return the
    largest eigenvalue of each shuffled table's correlation matrix.
    """
    ...

rng = np.random.default_rng(0)
X = rng.normal(size=(100, 10)) + rng.normal(size=(100, 1))
print("intact  ", np.linalg.eigvalsh(np.corrcoef(X.T))[-1])
print("shuffled", shuffle_test(X, 5, rng))
'''
SOLUTION = """\
import numpy as np

def shuffle_test(X, count, rng):
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    tables = [rng.permuted(Z, axis=0) for _ in range(count)]
    return np.array([np.linalg.svdvals(table)[0] ** 2 / (len(X) - 1) for table in tables])
"""
_SHUFFLE_COUNT = 300


def _compute_top_eigenvalue(data: Array) -> float:
    return np.linalg.eigvalsh(np.corrcoef(data.T))[-1]


def check_function(shuffle_test: Callable[..., Any], rng: np.random.Generator) -> None:
    # Few rows, so that dividing by T in place of T - 1 is many standard errors away.
    for row_count, column_count in [(40, 8), (6, 12)]:
        data = rng.normal(size=(row_count, column_count)) + 2 * rng.normal(size=(row_count, 1))
        data = data * rng.uniform(2, 9, column_count) + rng.uniform(20, 50, column_count)
        values = require_array(shuffle_test(data, _SHUFFLE_COUNT, rng.spawn(1)[0]), (_SHUFFLE_COUNT,), "The result")
        require_property(
            not is_close(values, _compute_top_eigenvalue(data)),
            "Your tables have the intact eigenvalue. Moving whole rows keeps every correlation: "
            "give each column its own order, as rng.permuted(X, axis=0) does.",
        )
        require_property(
            values.min() >= 1 - 1e-9 and values.max() <= column_count + 1e-9,
            "A correlation matrix's largest eigenvalue lies between 1 and N. Standardise each column; "
            "the eigenvalue is then σ₁² / (T − 1).",
        )
        require_property(not is_close(values, values[0]), "All your tables are the same. Shuffle afresh for each one.")
        expected = np.array([_compute_top_eigenvalue(rng.permuted(data, axis=0)) for _ in range(_SHUFFLE_COUNT)])
        standard_error = expected.std() * np.sqrt(2 / _SHUFFLE_COUNT)
        require_property(
            abs(values.mean() - expected.mean()) < 5 * standard_error,
            f"Your values average {values.mean():.2f}, where about {expected.mean():.2f} is expected. Shuffle within "
            "columns (axis=0), and use the same divisor, T − 1, for the standard deviations and the eigenvalue.",
        )
    # Two columns with one spike each correlate at exactly 1 or -1/4, however they are permuted.
    values = require_array(shuffle_test(np.eye(5)[:, :2], 20, rng.spawn(1)[0]), (20,), "The result")
    require_property(
        all(is_close(value, 2.0) or is_close(value, 1.25) for value in values),
        "Shuffle the table's own values. Fresh random numbers would lose each column's distribution.",
    )


TASK = Task(
    function_name="shuffle_test",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your shuffles keep each column's values and destroy the links between columns.",
    wrong_solutions=(
        WrongSolution("rng.permuted(Z, axis=0)", "rng.permutation(Z)", "Moving whole rows"),
        WrongSolution("permuted(Z, axis=0)", "permuted(Z, axis=1)", "axis=0"),
        WrongSolution(" / X.std(axis=0, ddof=1)", "", "Standardise each column"),
        WrongSolution(" for _ in range(count)]", "] * count", "Shuffle afresh"),
        WrongSolution(", ddof=1", "", "same divisor"),
    ),
)
