"""Subtract each column's mean for the time of day."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def deseasonalise(X, period):
    """From each entry of X subtract its column's mean over all the rows at the
    same time of day. X holds a whole number of days of `period` rows.
    """
    ...

X = np.array([[9, 7], [1, 2], [5, 6], [11, 9], [3, 2], [5, 8]])
print(deseasonalise(X, 3))
'''
SOLUTION = """\
import numpy as np

def deseasonalise(X, period):
    days = X.reshape(-1, period, X.shape[1])
    return (days - days.mean(axis=0)).reshape(X.shape)
"""


def check_function(deseasonalise: Callable[..., Any], rng: np.random.Generator) -> None:
    for day_count, period, column_count in [(5, 4, 3), (3, 7, 2)]:
        noise = rng.normal(size=(day_count * period, column_count))
        rhythm = np.tile(5 * rng.normal(size=(period, column_count)), (day_count, 1))
        result = require_array(deseasonalise(noise + rhythm, period), noise.shape, "The result")
        require_property(
            is_close(deseasonalise(noise, period), result),
            "Some of the rhythm remains. Each column needs its own mean for each time of day, taken across the days.",
        )
        means = np.array([noise[slot::period].mean(axis=0) for slot in range(period)])
        require_property(
            is_close(result, noise - np.tile(means, (day_count, 1))),
            "Subtract the mean over all the days, and change nothing else.",
        )


TASK = Task(
    function_name="deseasonalise",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Any daily rhythm vanishes, and the departures from it remain.",
    wrong_solutions=(
        WrongSolution("mean(axis=0)", "mean(axis=1, keepdims=True)", "rhythm remains"),
        WrongSolution("mean(axis=0)", "mean(axis=(0, 2), keepdims=True)", "its own mean"),
        WrongSolution("days.mean(axis=0)", "days[0]", "all the days"),
    ),
)
