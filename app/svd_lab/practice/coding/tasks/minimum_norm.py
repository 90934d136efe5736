"""Compute the minimum-norm least-squares solution."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def solve_shortest(A, b):
    """Return the shortest x among those that make A @ x - b shortest."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    ...

print(solve_shortest(np.array([[1.0, 2.0], [2.0, 4.0]]), np.array([1.0, 0.0])))
'''
SOLUTION = """\
import numpy as np

def solve_shortest(A, b):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > max(A.shape) * np.finfo(float).eps * s[0]
    return (b @ U[:, keep] / s[keep]) @ Vt[keep]
"""


def check_function(solve_shortest: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, rank, scale in [((6, 3), 3, 1), ((2, 5), 2, 1), ((12, 4), 2, 1), ((7, 3), 3, 1e-20)]:
        matrix = scale * (rng.normal(size=(shape[0], rank)) @ rng.normal(size=(rank, shape[1])))
        target = scale * rng.normal(size=shape[0])
        result = require_array(solve_shortest(matrix, target), (shape[1],), "The result")
        expected = np.linalg.lstsq(matrix, target)[0]
        if scale != 1:
            advice = "It fails when A and b are in tiny units. Make the cut-off relative to σ₁."
        elif rank < min(shape):
            advice = "It fails when the columns are dependent. Leave out singular values under the rank tolerance."
        else:
            advice = "That is not the shortest best fit. Along each vᵢ, step by uᵢᵀb divided by σᵢ."
        require_property(is_close(result, expected), advice)


TASK = Task(
    function_name="solve_shortest",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your answer is the shortest best fit for tall, wide and rank-deficient matrices, and in tiny units.",
    wrong_solutions=(
        WrongSolution("/ s[keep]", "* s[keep]", "divided by"),
        WrongSolution("max(A.shape) * np.finfo(float).eps * s[0]", "0", "rank tolerance"),
        WrongSolution("max(A.shape) * np.finfo(float).eps * s[0]", "1e-10", "relative to"),
        WrongSolution(" @ Vt[keep]", "", "Along each vᵢ"),
    ),
)
