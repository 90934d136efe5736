"""Write reduced-rank regression."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def reduced_rank(X, Y, k):
    """X (inputs) and Y (targets) are centred. Return the matrix B
    of rank k for which X @ B is nearest to Y.
    """
    B = np.linalg.lstsq(X, Y)[0]  # ordinary least squares
    ...

X = np.array([[3.0, 1], [3, -1], [-3, 1], [-3, -1]])
print(reduced_rank(X, X * [1, 2], 1))
'''
SOLUTION = """\
import numpy as np

def reduced_rank(X, Y, k):
    B = np.linalg.lstsq(X, Y)[0]
    Vt = np.linalg.svd(X @ B, full_matrices=False).Vh
    return B @ Vt[:k].T @ Vt[:k]
"""


def check_function(reduced_rank: Callable[..., Any], rng: np.random.Generator) -> None:
    for input_count, target_count, k in [(5, 4, 2), (3, 6, 1)]:
        inputs = rng.normal(size=(40, input_count)) * np.geomspace(4, 0.3, input_count)
        targets = inputs @ rng.normal(size=(input_count, target_count)) + 3 * rng.normal(size=(40, target_count))
        inputs, targets = inputs - inputs.mean(axis=0), targets - targets.mean(axis=0)
        result = require_array(reduced_rank(inputs, targets, k), (input_count, target_count), "B")
        values = np.linalg.svdvals(result)
        rank = int(np.sum(values > 1e-6 * values[0]))
        require_property(rank == k, f"With k = {k}, your B has rank {rank}. Project it on k right singular vectors.")
        fit = inputs @ np.linalg.lstsq(inputs, targets)[0]
        require_property(
            is_close(np.linalg.norm(fit - inputs @ result), np.linalg.norm(np.linalg.svdvals(fit)[k:])),
            "Another matrix of that rank predicts better. Take the SVD of the predictions X @ B, not of B or of Y.",
        )


TASK = Task(
    function_name="reduced_rank",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="With more inputs than targets, and with fewer, no matrix of that rank predicts the targets better.",
    wrong_solutions=(
        WrongSolution("svd(X @ B", "svd(B", "SVD of the predictions"),
        WrongSolution("svd(X @ B", "svd(Y", "SVD of the predictions"),
        WrongSolution(" @ Vt[:k].T @ Vt[:k]", "", "has rank 4"),
    ),
)
