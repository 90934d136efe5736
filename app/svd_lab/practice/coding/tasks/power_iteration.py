"""Run power iteration for the first right singular vector."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def iterate_power(A, x, steps):
    """Take this many steps from the unit vector x, and return the new unit vector."""
    ...

print(iterate_power(np.array([[2.0, 2.0], [-1.0, 3.0]]), np.array([1.0, 0.0]), 20))
'''
SOLUTION = """\
import numpy as np

def iterate_power(A, x, steps):
    for _ in range(steps):
        x = A.T @ (A @ x)
        x = x / np.linalg.norm(x)
    return x
"""


def check_function(iterate_power: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, step_count in [((4, 4), 1), ((6, 3), 3), ((3, 5), 2), ((5, 4), 400)]:
        u, _, vt = np.linalg.svd(rng.normal(size=shape), full_matrices=False)
        ratios = 0.8 ** np.arange(min(shape))
        matrix, start = 10 * (u * ratios) @ vt, rng.normal(size=shape[1])
        start /= np.linalg.norm(start)
        expected = (vt @ start * ratios ** (2 * step_count)) @ vt
        expected /= np.linalg.norm(expected)
        with np.errstate(all="ignore"):
            result = iterate_power(matrix, start, step_count)
        name = "After many steps, x overflows unless it is rescaled at each one. Yours" if step_count > 100 else "x"
        result = require_array(result, (shape[1],), name)
        require_property(is_close(np.linalg.norm(result), 1.0), "Rescale x to length 1 after every step.")
        require_property(
            is_close(result * np.sign(result @ expected), expected),
            "One step multiplies by A and then by its transpose. Take exactly the number of steps given.",
        )


TASK = Task(
    function_name="iterate_power",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Your vector matches step for step on square, tall and wide matrices, and survives a long run.",
    wrong_solutions=(
        WrongSolution("A.T @ (A @ x)", "A @ x", "then by its transpose"),
        WrongSolution("        x = x / np.linalg.norm(x)\n", "", "length 1"),
        WrongSolution("range(steps)", "range(steps + 1)", "exactly the number"),
        WrongSolution("        x = x / np", "    x = x / np", "overflows"),
    ),
)
