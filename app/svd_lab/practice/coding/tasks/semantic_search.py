"""Write a search by latent semantic analysis."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svd_lab.core.approximation.latent_semantics import semantic_space
from svd_lab.practice.coding.task import Task, WrongSolution, is_close, require_array, require_property

STARTER = '''\
import numpy as np

def search(A, q, k):
    """A counts words (rows) in documents (columns), and q counts
    the query's words. Return each document's cosine with the
    query in k dimensions, keeping Sigma in the coordinates.
    """
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    ...

A = np.array([[1.0, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 2]])
print(search(A, np.array([1.0, 0, 0, 0]), 2))
'''
SOLUTION = """\
import numpy as np

def search(A, q, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    documents = s[:k, None] * Vt[:k]
    query = U[:, :k].T @ q
    lengths = np.linalg.norm(documents, axis=0) * np.linalg.norm(query)
    return query @ documents / lengths
"""


def check_function(search: Callable[..., Any], rng: np.random.Generator) -> None:
    for term_count, document_count, k in [(14, 8, 3), (9, 12, 2)]:
        counts = rng.integers(0, 5, (term_count, document_count)).astype(float)
        query = rng.permutation(np.r_[1.0, 2.0, np.zeros(term_count - 2)])
        space = semantic_space(counts)
        result = require_array(search(counts, query, k), (document_count,), "The result")
        require_property(
            is_close(require_array(search(counts, counts[:, 0], k), (document_count,), "The result")[0], 1.0),
            "A document used as the query should match itself with a cosine of 1. Place both in the same way, "
            "and divide by their lengths in k dimensions.",
        )
        require_property(
            not is_close(result, space.similarities(query, k, stretch=False)),
            "That is the convention without Σ. Multiply the rows of Vt by the singular values, "
            "and do not divide the query.",
        )
        require_property(
            is_close(result, space.similarities(query, k)),
            "Use the first k components only: the query is at U[:, :k].T @ q.",
        )


TASK = Task(
    function_name="search",
    starter=STARTER,
    solution=SOLUTION,
    check=check_function,
    success="On tall and wide tables, your cosines are those of the query and the documents in k dimensions.",
    wrong_solutions=(
        WrongSolution("s[:k, None] * ", "", "in the same way"),
        WrongSolution("norm(query)", "norm(q)", "lengths in k dimensions"),
        WrongSolution("s[:k, None] * Vt[:k]\n", "Vt[:k]\n    U = U / s\n", "without Σ"),
        WrongSolution("    documents =", "    k = len(s)\n    documents =", "first k components"),
    ),
)
