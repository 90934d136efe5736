"""Write the ridge solution of a separable problem."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def deblur(B, C, R, lam):
    """Return the X that minimises |C X R^T - B|^2 + lam |X|^2."""
    Uc, sc, Vct = np.linalg.svd(C)
    Ur, sr, Vrt = np.linalg.svd(R)
    ...

C = np.array([[0.6, 0.4], [0.4, 0.6]])
X = np.array([[9.0, 0.0], [0.0, 0.0]])
print(deblur(C @ X @ C.T, C, C, 1e-6))
'''
SOLUTION = """\
import numpy as np

def deblur(B, C, R, lam):
    Uc, sc, Vct = np.linalg.svd(C)
    Ur, sr, Vrt = np.linalg.svd(R)
    s = np.outer(sc, sr)
    beta = Uc.T @ B @ Ur
    return Vct.T @ (s * beta / (s**2 + lam)) @ Vrt
"""


def check_function(deblur: Callable[..., Any], rng: np.random.Generator) -> None:
    for shape, penalty in [((4, 4), 0.3), ((3, 6), 2.0), ((7, 5), 0.01)]:
        blurred = rng.normal(size=shape)
        left, right = (rng.normal(size=(size, size)) for size in shape)
        result = require_array(deblur(blurred, left, right, penalty), shape, "The result")
        residual = blurred - left @ result @ right.T
        descent = left.T @ residual @ right  # equals penalty * result at the minimum
        require_property(
            not is_close(blurred - residual, blurred), "That is the plain inverse. Apply the filter factors."
        )
        require_property(
            not is_close(descent, penalty**2 * result), "Add lam to each squared singular value, not lam**2."
        )
        require_property(
            is_close(descent, penalty * result),
            "That is not the minimum. With s = np.outer(sc, sr), multiply each entry of Uc.T @ B @ Ur by "
            "s / (s**2 + lam), and come back through Vct.T and Vrt.",
        )


TASK = Task(
    function_name="deblur",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="On square, wide and tall pictures, the gradient of the ridge objective is zero at your result.",
    wrong_solutions=(
        WrongSolution(" + lam", "", "plain inverse"),
        WrongSolution("+ lam", "+ lam**2", "not lam**2"),
        WrongSolution("s * beta", "s**2 * beta", "not the minimum"),
        WrongSolution("Vct.T @", "Vct @", "not the minimum"),
    ),
)
