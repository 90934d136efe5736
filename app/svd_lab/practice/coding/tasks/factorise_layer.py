"""Split a weight matrix into the two thin factors of its best rank-k approximation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab import core
from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np
from svd_lab.data import digit_network, digits

def factorise(W, k):
    """Return B (m x k) and A (k x n), with B @ A nearest to W."""
    return W[:, :k], np.eye(k, W.shape[1])  # replace this line

net, data = digit_network.load(), digits.load()
B, A = factorise(net.weights, 20)
hidden = np.maximum(data.test @ A.T @ B.T + net.bias, 0)
answers = (hidden @ net.output_weights.T + net.output_bias).argmax(axis=1)
print(B.size + A.size, "parameters, accuracy", np.mean(answers == data.test_labels))
'''
SOLUTION = """\
import numpy as np

def factorise(W, k):
    U, s, Vt = np.linalg.svd(W, full_matrices=False)
    return U[:, :k] * s[:k], Vt[:k]
"""


def check_function(factorise: Callable[..., Any], rng: np.random.Generator) -> None:
    for row_count, column_count, k in [(5, 9, 2), (8, 4, 3), (6, 6, 1)]:
        weights = 3 * rng.normal(size=(row_count, column_count))
        factors, result = core.svd(weights), factorise(weights, k)
        require_property(
            isinstance(result, tuple | list) and len(result) == 2, "Return the two factors, as in return B, A."
        )
        product = require_array(result[0], (row_count, k), "B") @ require_array(result[1], (k, column_count), "A")
        values = core.singular_values(product)[:k]
        require_property(
            not is_close(values, 1.0), "The singular values are missing. Multiply them into one of the factors."
        )
        require_property(
            not is_close(values, factors.s[:k] ** 2),
            "The singular values are in both factors. Put them in one, or their square roots in each.",
        )
        require_property(
            is_close(product, core.truncate(factors, k)),
            "B @ A is not the truncated SVD of W. Use the first k columns of U and the first k rows of Vt.",
        )


TASK = Task(
    function_name="factorise",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="On wide, tall and square layers, the factors are thin and their product is the truncated SVD.",
    wrong_solutions=(
        WrongSolution(" * s[:k]", "", "singular values are missing"),
        WrongSolution(", Vt[:k]", ", s[:k, None] * Vt[:k]", "in both factors"),
        WrongSolution(", Vt[:k]", " @ Vt[:k]", "Return the two factors"),
        WrongSolution("Vt[:k]", "Vt[-k:]", "first k rows of Vt"),
    ),
)
