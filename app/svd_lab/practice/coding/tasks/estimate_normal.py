"""Write the oriented normal of a patch of points."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def estimate_normal(points, scanner):
    """points has one row (x, y, z) for each point of a patch.
    Return the unit normal that faces the position scanner.
    """
    ...

points = np.array([[3.0, 1, 1], [1, 1, 3], [2, 2, 2], [2, 0, 2]])
print(estimate_normal(points, np.zeros(3)))
'''
SOLUTION = """\
import numpy as np

def estimate_normal(points, scanner):
    centre = points.mean(axis=0)
    normal = np.linalg.svd(points - centre).Vh[-1]
    return normal if normal @ (scanner - centre) >= 0 else -normal
"""


def check_function(estimate_normal: Callable[..., Any], rng: np.random.Generator) -> None:
    for point_count in (40, 12, 25):
        axes = np.linalg.qr(rng.normal(size=(3, 3))).Q
        points = (rng.normal(size=(point_count, 3)) * [2, 1, 0.05] + [4, 6, 15]) @ axes
        first, _, last = np.linalg.eigh(np.cov(points.T)).eigenvectors.T[::-1]
        for expected in (last, -last):
            scanner = points.mean(axis=0) + 3 * expected + first
            normal = require_array(estimate_normal(points, scanner), (3,), "The normal")
            require_property(is_close(normal @ normal, 1.0), "The normal should have length 1.")
            require_property(
                abs(normal @ first) < 0.999, "That is the direction of greatest spread. Take the last row of Vt."
            )
            require_property(
                is_close(abs(normal @ expected), 1.0),
                "That is not the direction of least spread. Subtract the mean point, then take the last row of Vt.",
            )
            require_property(
                normal @ expected > 0,
                "The line is right, but it faces away from the scanner. Compare it with scanner minus the mean point.",
            )


TASK = Task(
    function_name="estimate_normal",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="For tilted patches far from the origin, seen from either side, your normal is v₃ and faces the scanner.",
    wrong_solutions=(
        WrongSolution("Vh[-1]", "Vh[0]", "greatest spread"),
        WrongSolution("svd(points - centre)", "svd(points)", "Subtract the mean point"),
        WrongSolution("else -normal", "else normal", "faces away"),
        WrongSolution("(scanner - centre)", "scanner", "scanner minus the mean point"),
    ),
)
