"""Compute the market mode's share in each window."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def rolling_share(R, window):
    """For each run of `window` consecutive rows of R, oldest first, find the top
    eigenvalue of the correlation matrix over N. Return them as an array.
    """
    ...

rng = np.random.default_rng(0)
R = rng.normal(size=(24, 5))
R[12:] += 2 * rng.normal(size=(12, 1))  # a crisis
print(rolling_share(R, 12))
'''
SOLUTION = """\
import numpy as np

def rolling_share(R, window):
    shares = []
    for start in range(len(R) - window + 1):
        C = np.corrcoef(R[start : start + window].T)
        shares.append(np.linalg.eigvalsh(C)[-1] / len(C))
    return np.array(shares)
"""


def check_function(rolling_share: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count, window in [(30, 4, 10), (12, 7, 5)]:
        returns = rng.normal(size=(row_count, column_count)) + rng.normal(size=(row_count, 1))
        shares = require_array(rolling_share(returns, window), (row_count - window + 1,), "The result")
        rescaled = returns * rng.uniform(2, 9, column_count)
        require_property(
            is_close(rolling_share(rescaled, window), shares),
            "Your shares depend on how far each stock moves. Use the correlations between columns, within each window.",
        )
        require_property(shares.max() <= 1 + 1e-9, "A share is at most 1. Divide the eigenvalue by N.")
        windows = np.lib.stride_tricks.sliding_window_view(returns, window, axis=0)
        expected = [np.linalg.norm(np.corrcoef(columns), 2) / column_count for columns in windows]
        require_property(
            is_close(shares, expected), "Take the largest eigenvalue of each window. eigvalsh lists it last."
        )


TASK = Task(
    function_name="rolling_share",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your curve measures moving together, and ignores how far the stocks move.",
    wrong_solutions=(
        WrongSolution("np.corrcoef", "np.cov", "how far"),
        WrongSolution(" / len(C)", "", "Divide"),
        WrongSolution("[-1]", "[0]", "largest"),
        WrongSolution("window + 1", "window", "shape"),
    ),
)
