"""Write the Gavish-Donoho hard threshold for a square matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def denoise(Y, eta):
    """Y is square, and its noise has standard deviation eta.
    Keep the terms above the Gavish-Donoho threshold.
    """
    U, s, Vt = np.linalg.svd(Y)
    ...

print(denoise(np.diag([9.0, 4.4, 1.0, 0.5]), 1.0))
'''
SOLUTION = """\
import numpy as np

def denoise(Y, eta):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * eta * np.sqrt(len(Y))
    k = np.sum(s > tau)
    return (U[:, :k] * s[:k]) @ Vt[:k]
"""


def check_function(denoise: Callable[..., Any], rng: np.random.Generator) -> None:
    # Leading singular values in units of noise * sqrt(size), in which the edge is 2 and the threshold is 2.309.
    for size, noise, leading, expected_rank in [
        (25, 3.0, [6, 2.4, 2.2], 2),
        (36, 0.5, [9, 5, 2.33, 2.28], 3),
        (16, 2.0, [1.95], 0),
    ]:
        u, v = (np.linalg.qr(rng.normal(size=(size, size))).Q for _ in range(2))
        values = noise * np.sqrt(size) * np.r_[leading, np.linspace(1.9, 0.1, size - len(leading))]
        result = require_array(denoise(u * values @ v.T, noise), (size, size), "The result")
        rank = int(np.sum(np.linalg.svdvals(result) > 1e-6 * values[0]))
        require_property(
            rank == expected_rank or rank != np.sum(np.array(leading) > 2),
            "You cut at the noise edge. The threshold is a little higher, with 4/√3 in place of 2.",
        )
        require_property(
            rank == expected_rank,
            f"For a {size} × {size} matrix with eta = {noise:g}, you kept {rank} terms, "
            f"and should keep {expected_rank}. "
            "The threshold is 4/√3 times eta times √n.",
        )
        require_property(
            is_close(result, u[:, :rank] * values[:rank] @ v[:, :rank].T),
            "The count is right. A hard threshold keeps those terms unchanged, and adds them up.",
        )


TASK = Task(
    function_name="denoise",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="You keep the terms just above the threshold, drop those just below it, and return zeros for noise alone.",
    wrong_solutions=(
        WrongSolution("4 / np.sqrt(3)", "2", "noise edge"),
        WrongSolution(" * np.sqrt(len(Y))", "", "times √n"),
        WrongSolution("* eta", "* eta**2", "times eta"),
        WrongSolution("s[:k]", "(s[:k] - tau)", "unchanged"),
    ),
)
