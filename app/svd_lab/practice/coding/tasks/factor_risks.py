"""Split a portfolio's standard deviation among the principal components."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def factor_risks(moves, d):
    """`moves` is T x N, and `d` is the gain per basis point in each column.
    Return the N standard deviations of the gain, one from each component.
    """
    ...

rng = np.random.default_rng(0)
moves = rng.normal(size=(200, 4)).cumsum(axis=1)
d = np.array([0, -10, 0, 5])
print("by factor", factor_risks(moves, d))
print("in all   ", np.std(moves @ d, ddof=1))
'''
SOLUTION = """\
import numpy as np

def factor_risks(moves, d):
    _, s, Vt = np.linalg.svd(moves - moves.mean(axis=0), full_matrices=False)
    return np.abs(Vt @ d) * s / np.sqrt(len(moves) - 1)
"""


def check_function(factor_risks: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count in [(30, 5), (12, 3)]:
        moves = rng.normal(size=(row_count, column_count)).cumsum(axis=1) + 3
        gains = rng.normal(size=column_count)
        variances, vectors = np.linalg.eigh(np.cov(moves.T))
        expected = (np.abs(gains @ vectors) * np.sqrt(variances))[::-1]
        risks = require_array(factor_risks(moves, gains), (column_count,), "The result")
        require_property(
            risks.min() >= 0, "A standard deviation is never negative. Take each exposure's absolute value."
        )
        require_property(not is_close(risks, expected**2), "These are variances. Take their square roots.")
        require_property(is_close(factor_risks(moves + 5, gains), risks), "Centre the moves before the SVD.")
        require_property(
            is_close(risks / np.linalg.norm(risks), expected / np.linalg.norm(expected)),
            "Multiply each exposure, an entry of Vt @ d, by its score's standard deviation, first component first.",
        )
        require_property(is_close(risks, expected), "A score's standard deviation is its singular value over √(T − 1).")


TASK = Task(
    function_name="factor_risks",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your risks are right, and their squares add up to the portfolio's variance.",
    wrong_solutions=(
        WrongSolution("np.abs(Vt @ d)", "(Vt @ d)", "absolute value"),
        WrongSolution("moves - moves.mean(axis=0)", "moves", "Centre"),
        WrongSolution("Vt @ d", "d @ Vt", "each exposure"),
        WrongSolution("len(moves) - 1", "len(moves)", "T − 1"),
    ),
)
