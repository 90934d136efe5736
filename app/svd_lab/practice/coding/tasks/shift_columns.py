"""Make a surrogate by a circular shift of each column."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def shift_columns(X, rng):
    """Return a copy of X in which each column is shifted circularly by its
    own random number of rows.
    """
    ...

X = np.arange(18).reshape(3, 6).T
print(shift_columns(X, np.random.default_rng(0)))
'''
SOLUTION = """\
import numpy as np

def shift_columns(X, rng):
    shifts = rng.integers(len(X), size=X.shape[1])
    return np.column_stack([np.roll(x, k) for x, k in zip(X.T, shifts)])
"""


def check_function(shift_columns: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count in [(50, 12), (20, 30)]:
        data = rng.normal(size=(row_count, column_count)).cumsum(axis=0)
        surrogate = require_array(shift_columns(data, rng.spawn(1)[0]), data.shape, "The result")
        require_property(
            is_close(np.sort(surrogate, axis=0), np.sort(data, axis=0)), "Each column must keep its own values."
        )
        shifts = (surrogate.argmax(axis=0) - data.argmax(axis=0)) % row_count
        require_property(
            all(
                is_close(new, np.roll(old, shift)) for new, old, shift in zip(surrogate.T, data.T, shifts, strict=True)
            ),
            "Neighbours must stay neighbours, or the persistence is lost. Use np.roll, and not a shuffle.",
        )
        require_property(
            np.ptp(shifts) > 0, "Moving all columns alike keeps every correlation. Give each its own shift."
        )
        require_property(
            not is_close(shift_columns(data, rng.spawn(1)[0]), surrogate), "Draw fresh shifts from rng on every call."
        )


TASK = Task(
    function_name="shift_columns",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your surrogate keeps each column's streaks, and breaks the links between columns.",
    wrong_solutions=(
        WrongSolution("np.roll(x, k)", "rng.permutation(x)", "Neighbours"),
        WrongSolution("np.roll(x, k)", "np.roll(x, shifts[0])", "its own shift"),
        WrongSolution("rng.integers(len(X), size=X.shape[1])", "range(X.shape[1])", "fresh shifts"),
    ),
)
