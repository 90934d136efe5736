"""Project a vector on the line through another, which need not have length 1."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def project_on_line(x, a):
    """Return the multiple of a that is nearest to x."""
    ...

print(project_on_line(np.array([3.0, 1.0]), np.array([1.0, 1.0])))
'''
SOLUTION = """\
import numpy as np

def project_on_line(x, a):
    q = a / np.sqrt(a @ a)
    return (q @ x) * q
"""


def check_function(project_on_line: Callable[..., Any], rng: np.random.Generator) -> None:
    for size, sign in [(2, 1), (2, -1), (3, 1), (5, -1)]:
        vector, direction = 3 * rng.normal(size=(2, size))
        direction *= sign * np.sign(vector @ direction)
        expected = (vector @ direction) / (direction @ direction) * direction
        result = project_on_line(vector, direction)
        require_property(
            not np.isscalar(result), "That is one number. Multiply the shadow's length by the unit vector."
        )
        projection = require_array(result, (size,), "The result")
        require_property(
            not is_close(projection, vector - expected),
            "That is what is left over, perpendicular to the line. Return the part that lies along it.",
        )
        require_property(
            is_close(projection, (projection @ direction) / (direction @ direction) * direction),
            "Your point is off the line: it should be a multiple of a. The dot product is a @ x, not a * x.",
        )
        require_property(
            not is_close(projection, -expected), "Your point is on the wrong side. Keep the sign of the dot product."
        )
        require_property(
            is_close(projection, expected),
            "Your point is on the line, but it is not the nearest. Divide a by its length first, and use that unit "
            "vector both times.",
        )


TASK = Task(
    function_name="project_on_line",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="In up to five dimensions, your point is on the line and what is left over is perpendicular to it.",
    wrong_solutions=(
        WrongSolution("a / np.sqrt(a @ a)", "a", "Divide a by its length"),
        WrongSolution("(q @ x) * q", "(q @ x) * a", "both times"),
        WrongSolution("(q @ x) * q", "q @ x", "one number"),
        WrongSolution("(q @ x) * q", "x - (q @ x) * q", "left over"),
        WrongSolution("q @ x", "q * x", "not a * x"),
        WrongSolution("(q @ x)", "abs(q @ x)", "Keep the sign"),
    ),
)
