"""Reconstruct held-out rows from a PCA of the training rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab import core
from svd_lab.core.learning.classification import Projection
from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np
from svd_lab.data import digits
from svd_lab.plotting import show_image

def rebuild(train, test, k):
    """Return the rows of test, rebuilt from k components of train."""
    return test  # replace this line

data = digits.load()
rebuilt = rebuild(data.train[:200], data.test[:10], 20)
show_image(np.hstack(rebuilt.reshape(10, 28, 28)), limits=(1, 0))
'''
SOLUTION = """\
import numpy as np

def rebuild(train, test, k):
    mean = train.mean(axis=0)
    Vt = np.linalg.svd(train - mean, full_matrices=False).Vh
    scores = (test - mean) @ Vt[:k].T
    return mean + scores @ Vt[:k]
"""


def check_function(rebuild: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count, k in [(20, 6, 2), (8, 12, 3), (15, 4, 1)]:
        train, test = np.split(rng.normal(5, 2, size=(row_count + 7, column_count)), [row_count])
        fitted = core.pca(train)
        projection = Projection(fitted.mean, fitted.loadings)
        expected = projection.reconstruct_rows(projection.compute_scores(test, k))
        result = require_array(rebuild(train, test, k), test.shape, "The result")
        require_property(
            not is_close(result, test), f"The test rows came back unchanged. Keep only k = {k} scores of each."
        )
        require_property(
            not is_close(result + fitted.mean, expected), "Nearly there. Add the mean back after decoding."
        )
        other_test = np.vstack([test[:1], 3 * test[1:] + 1])
        require_property(
            is_close(require_array(rebuild(train, other_test, k), test.shape, "The result")[0], result[0]),
            "One test row's result depends on the other test rows. Take the mean and the loadings from train alone.",
        )
        require_property(
            is_close(result, expected),
            "Subtract the training mean from both sets, and project on the first k rows of the training set's Vt.",
        )


TASK = Task(
    function_name="rebuild",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="Each test row is projected on the training set's components, and no test row affects another.",
    wrong_solutions=(
        WrongSolution("return mean + ", "return ", "Add the mean back"),
        WrongSolution("train.mean", "test.mean", "from train alone"),
        WrongSolution("svd(train - mean", "svd(np.vstack([train, test]) - mean", "from train alone"),
        WrongSolution("svd(train - mean", "svd(train", "from both sets"),
    ),
)
