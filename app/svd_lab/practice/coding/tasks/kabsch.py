"""Write the Kabsch algorithm."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.core.linalg.procrustes import fit_rigid_motion
from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def kabsch(X, Y):
    """Return Q and t, with X @ Q.T + t nearest to Y."""
    x_mean, y_mean = X.mean(axis=0), Y.mean(axis=0)
    ...

X = np.array([[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]])
Y = np.array([[5.0, 5.0], [5.0, 7.0], [4.0, 5.0]])
print(kabsch(X, Y))
'''
SOLUTION = """\
import numpy as np

def kabsch(X, Y):
    x_mean, y_mean = X.mean(axis=0), Y.mean(axis=0)
    U, s, Vt = np.linalg.svd((Y - y_mean).T @ (X - x_mean))
    U[:, -1] *= np.sign(np.linalg.det(U @ Vt))
    Q = U @ Vt
    return Q, y_mean - Q @ x_mean
"""


def check_function(kabsch: Callable[..., Any], rng: np.random.Generator) -> None:
    for dimension, determinant in [(3, 1), (2, 1), (3, -1), (2, -1)]:
        orthogonal = np.linalg.qr(rng.normal(size=(dimension, dimension)))[0]
        orthogonal[:, 0] *= determinant * np.sign(np.linalg.det(orthogonal))
        source = rng.normal(2, 1, (12, dimension))
        target = source @ orthogonal.T + rng.normal(3, 0.1, source.shape)
        result = kabsch(source, target)
        require_property(isinstance(result, tuple | list) and len(result) == 2, "Return two things: Q, then t.")
        rotation = require_array(result[0], (dimension, dimension), "Q")
        translation = require_array(result[1], (dimension,), "t")
        expected = fit_rigid_motion(source, target)
        require_property(
            is_close(rotation.T @ rotation, np.eye(dimension)), "Q is not orthogonal. Leave out the values s."
        )
        require_property(np.linalg.det(rotation) > 0, "Your Q is a reflection here. Check the determinant of U @ Vt.")
        if not is_close(rotation, expected.orthogonal):
            require_property(
                not is_close(rotation.T, expected.orthogonal), "That is the inverse turn: it carries Y to X."
            )
            require_property(
                determinant > 0, "On mirrored points, reverse only the direction with the least singular value."
            )
            require_property(False, "Q is not the best rotation. Centre both sets, then take the SVD of Y.T @ X.")
        require_property(is_close(translation, expected.translation), "Q is right. The shift is y_mean - Q @ x_mean.")


TASK = Task(
    function_name="kabsch",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="In the plane and in space, mirrored or not, you return the best rotation and its shift.",
    wrong_solutions=(
        WrongSolution("np.sign(np.linalg.det(U @ Vt))", "1", "is a reflection"),
        WrongSolution("U[:, -1]", "U[:, 0]", "least singular value"),
        WrongSolution("Q = U @ Vt", "Q = Vt.T @ U.T", "inverse turn"),
        WrongSolution("(Y - y_mean).T @ (X - x_mean)", "Y.T @ X", "Centre both sets"),
        WrongSolution("Q @ x_mean", "x_mean", "The shift is"),
    ),
)
