"""Write matrix completion by iterated SVD."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.core.approximation.completion import iterated_svd
from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def complete(A, k, rounds):
    """A has np.nan in its gaps. Start them at the column means,
    and refill them from the rank-k SVD this many times.
    Return A with its gaps filled.
    """
    gaps = np.isnan(A)
    ...

print(complete(np.array([[1, 2], [2, 4], [3, np.nan]]), 1, 200))
'''
SOLUTION = """\
import numpy as np

def complete(A, k, rounds):
    gaps = np.isnan(A)
    filled = np.where(gaps, np.nanmean(A, axis=0), A)
    for _ in range(rounds):
        U, s, Vt = np.linalg.svd(filled, full_matrices=False)
        fit = (U[:, :k] * s[:k]) @ Vt[:k]
        filled = np.where(gaps, fit, A)
    return filled
"""


def check_function(complete: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, rank in [((30, 20), 2), ((18, 26), 1)]:
        truth = rng.normal(size=(shape[0], rank)) @ rng.normal(size=(rank, shape[1]))
        is_hidden = rng.random(shape) < 0.2
        observed = np.where(is_hidden, np.nan, truth)
        result = require_array(complete(observed, rank, 1), shape, "The result")
        require_property(
            is_close(result[~is_hidden], truth[~is_hidden]),
            "The known cells have changed. Copy the fit into the gaps only.",
        )
        require_property(
            is_close(result[is_hidden], iterated_svd(observed, rank, rounds=1)[is_hidden]),
            "After one round, the gaps should hold the rank-k fit to the table filled with its column means.",
        )
        result = require_array(complete(observed, rank, 200), shape, "The result")
        require_property(
            np.linalg.norm(result - truth) < 1e-3 * np.linalg.norm(truth),
            "One round is right, but more rounds do not recover the matrix. "
            "Take a new SVD of the refilled table each time.",
        )


TASK = Task(
    function_name="complete",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="On tall and wide matrices, the known cells stay as they were, and the hidden ones are recovered.",
    wrong_solutions=(
        WrongSolution("np.where(gaps, fit, A)", "fit", "gaps only"),
        WrongSolution("np.nanmean(A, axis=0)", "0", "column means"),
        WrongSolution("range(rounds)", "range(1)", "new SVD"),
    ),
)
