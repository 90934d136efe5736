"""Surrogates: copies of (T, N) data that keep properties of each column and destroy the correlation between columns."""

import sys

import numpy as np
from numpy.typing import ArrayLike

from svd_lab.core.arrays import Array, as_matrix
from svd_lab.core.linalg.decomposition import singular_values
from svd_lab.core.linalg.lapack import compute_symmetric_eigenvalues
from svd_lab.core.multivariate.components import standardise

Seed = int | np.random.Generator
_GRAM_BLOCK_WIDTH = 64
_BLOCK_SIZE = 30_000  # entries shuffled at a time, few enough to stay in the CPU cache


def shuffle_columns(data: ArrayLike, fraction: float = 1.0, *, seed: Seed = 0, single: bool = False) -> Array:
    """Permute each column independently, which keeps its values and destroys correlation and autocorrelation.

    Parameters
    ----------
    data : array_like of shape (T, N)
        One observation per row.
    fraction : float
        The share of each column's entries to move, from 0 to 1.
    seed : int or Generator
        For one integer seed the permutations are nested: moving one more entry changes only two rows of a column.
    single : bool
        Return float32.

    Returns
    -------
    ndarray of shape (T, N)
    """
    if not 0 <= fraction <= 1:
        raise ValueError(f"fraction must lie between 0 and 1; got {fraction}.")
    series = as_matrix(data, "data", single=single).T.copy()
    generator, row_count = np.random.default_rng(seed), series.shape[1]
    stride = _BLOCK_SIZE // row_count + 1
    for start in range(0, len(series), stride):
        block = series[start : start + stride]
        indices = _sample_permutations(len(block), row_count, generator)[:, : round(fraction * row_count)]
        indices = indices + np.arange(len(block))[:, None] * row_count
        entries = block.reshape(-1)
        entries[indices] = np.roll(entries[indices], 1, axis=1)
    return series.T


def _sample_permutations(count: int, length: int, generator: np.random.Generator) -> Array:
    """Sample `count` permutations of range(length). Sorting keys whose low bits are the index outruns `permuted`."""
    bit_count = length.bit_length()
    use_int32 = bit_count <= 12  # 20 random bits remain, so ties are rare
    words = np.asarray(generator.bit_generator.random_raw((count, length // 2 + 1 if use_int32 else length)))
    keys: Array = words.view("int32" if use_int32 else "int64")[:, :length] << bit_count
    keys |= np.arange(length, dtype=keys.dtype)
    keys.sort(axis=1)
    keys &= (1 << bit_count) - 1
    return keys


def shift_columns(data: ArrayLike, *, seed: Seed = 0, single: bool = False) -> Array:
    """Shift each column circularly by its own random offset, which keeps its autocorrelation.

    No two columns share an offset until all T are used.

    Parameters
    ----------
    data : array_like of shape (T, N)
        One observation per row.
    seed : int or Generator
        Seeds the random numbers.
    single : bool
        Return float32.

    Returns
    -------
    ndarray of shape (T, N)
    """
    series = as_matrix(data, "data", single=single).T
    column_count, row_count = series.shape
    offsets = np.resize(np.random.default_rng(seed).permutation(row_count), column_count)
    shifted = np.empty(series.shape, series.dtype)
    for source, target, offset in zip(series, shifted, offsets.tolist(), strict=True):
        target[: row_count - offset] = source[offset:]
        target[row_count - offset :] = source[:offset]
    return shifted.T


def flip_signs(data: ArrayLike, *, seed: Seed = 0, single: bool = False) -> Array:
    """Give each entry a random sign, which keeps each row's norm.

    Parameters
    ----------
    data : array_like of shape (T, N)
        Centred.
    seed : int or Generator
        Seeds the random numbers.
    single : bool
        Return float32.

    Returns
    -------
    ndarray of shape (T, N)
    """
    series = as_matrix(data, "data", single=single).T
    random_bytes = np.frombuffer(np.random.default_rng(seed).bytes(series.size // 8 + 1), dtype=np.uint8)
    signs = 1 - 2 * np.unpackbits(random_bytes, count=series.size).view(np.int8)
    return (series * signs.reshape(series.shape)).T


def correlation_spectrum(data: ArrayLike) -> Array:
    """Compute the eigenvalues of the correlation matrix, from the singular values of the standardised data.

    Parameters
    ----------
    data : array_like of shape (T, N)
        One observation per row.

    Returns
    -------
    ndarray of shape (N,)
        In descending order. At most T - 1 are non-zero, and each constant column gives a zero.
    """
    return compute_standardised_spectrum(standardise(data))


def compute_standardised_spectrum(scores: Array) -> Array:
    """Compute the `correlation_spectrum` of (T, N) `scores` that are already standardised."""
    return _convert_to_eigenvalues(singular_values(scores) ** 2, *scores.shape)


def compute_surrogate_spectrum(surrogate: ArrayLike) -> Array:
    """Compute the `correlation_spectrum` from the smaller Gram matrix: faster, but accurate only to 1e-16·λ₁."""
    return compute_gram_spectrum(standardise(surrogate))


def compute_shuffled_spectrum(scores: Array, fraction: float = 1.0, *, seed: Seed = 0) -> Array:
    """Compute the N correlation eigenvalues of standardised (T, N) `scores` after `shuffle_columns`, to 1e-6·λ₁.

    A permutation keeps each column's mean and variance, so the result needs no second standardisation.
    """
    return compute_gram_spectrum(shuffle_columns(scores, fraction, seed=seed, single=True))


def compute_gram_spectrum(scores: Array) -> Array:
    """Compute the N eigenvalues of XᵀX/(T - 1), in descending order, for centred (T, N) `scores` X."""
    squares = compute_symmetric_eigenvalues(compute_smaller_gram(scores))
    return _convert_to_eigenvalues(squares[::-1].clip(min=0), *scores.shape)


def compute_smaller_gram(matrix: Array) -> Array:
    """Return AᵀA or AAᵀ, whichever is smaller. Their non-zero eigenvalues are equal."""
    return compute_gram(matrix if matrix.shape[0] >= matrix.shape[1] else matrix.T)


def compute_gram(matrix: Array) -> Array:
    """Return AᵀA for a real (m, n) `matrix`."""
    if sys.platform != "emscripten":
        return matrix.T @ matrix
    # The browser's numpy has no BLAS. There einsum is faster than matmul, and blocks skip the upper triangle.
    matrix = np.ascontiguousarray(matrix)
    lower = np.zeros((matrix.shape[1],) * 2, matrix.dtype)
    for start in range(0, len(lower), _GRAM_BLOCK_WIDTH):
        stop = start + _GRAM_BLOCK_WIDTH
        lower[start:stop, :stop] = np.einsum("ki,kj->ij", matrix[:, start:stop], matrix[:, :stop])
    return np.tril(lower) + np.tril(lower, -1).T


def _convert_to_eigenvalues(squares: Array, row_count: int, column_count: int) -> Array:
    eigenvalues = squares[: row_count - 1] / (row_count - 1)  # centring removes one degree of freedom
    return np.pad(eigenvalues, (0, column_count - len(eigenvalues)))
