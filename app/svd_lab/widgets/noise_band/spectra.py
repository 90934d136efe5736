"""The tables of the `noise-band` widget, and their correlation eigenvalues."""

import sys
from functools import lru_cache

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.multivariate.components import standardise
from svd_lab.core.noise.surrogates import (
    compute_gram_spectrum,
    compute_shuffled_spectrum,
    shuffle_columns,
)
from svd_lab.data import bundle, nulls

MAX_ROW_COUNT, MAX_COLUMN_COUNT = 3600, 500
IS_BROWSER = sys.platform == "emscripten"
ZERO_TOLERANCE = 1e-13  # relative to λ₁; the Gram matrix does not resolve smaller eigenvalues
SIMULATORS = {
    "gaussian": (nulls.simulate_gaussian, "independent Gaussian entries"),
    "student": (nulls.simulate_student, "independent Student t entries, with 3 degrees of freedom"),
    "wild-days": (
        nulls.simulate_multivariate_student,
        "uncorrelated columns, each row times its own heavy-tailed volatility",
    ),
    "persistent": (nulls.simulate_autoregressive, "independent AR(1) columns, each keeping 0.95 of its last value"),
}


@lru_cache(maxsize=3)
def simulate_table(source: str, seed: int) -> Array:
    """Return one table of the maximum size, so that a step of N or T extends the sample instead of replacing it."""
    return bundle.freeze_array(SIMULATORS[source][0](MAX_ROW_COUNT, MAX_COLUMN_COUNT, seed=seed))


def select_scores(data: Array, row_count: int, column_count: int) -> Array:
    """Standardise the last `row_count` rows of the first `column_count` columns, and drop constant columns."""
    scores = standardise(data[-row_count:, :column_count])
    is_varying = scores.any(axis=0)
    return scores if is_varying.all() else scores[:, is_varying]


def compute_intact_eigenvalues(scores: Array) -> Array:
    """Return the N correlation eigenvalues of `scores`, shape (T, N), largest first."""
    values = compute_gram_spectrum(scores)
    return np.where(values > ZERO_TOLERANCE * values[0], values, 0.0)


def compute_shuffled_eigenvalues(scores: Array, percent: int, seed: int) -> Array:
    """Return the N correlation eigenvalues of `scores` after permuting `percent` of each column."""
    return compute_shuffled_spectrum(scores.astype(np.float32), percent / 100, seed=_create_generator(seed))


def shuffle_first_columns(scores: Array, column_count: int, percent: int, seed: int) -> Array:
    """Return the first `column_count` columns of the table that `compute_shuffled_eigenvalues` decomposes."""
    return shuffle_columns(scores[:, :column_count], percent / 100, seed=_create_generator(seed))


def _create_generator(seed: int) -> np.random.Generator:
    # A child stream is independent of the one that `simulate_table` draws from the same seed.
    return np.random.default_rng(seed).spawn(1)[0]
