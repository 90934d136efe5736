"""Incremental truncation, with no accumulated rounding error."""

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.linalg.decomposition import SVD

_RIGHT_GRID = 2.0**-26


class RunningTruncation:
    """Computes `truncate(factors, rank)` for successive ranks, at the cost of the terms between them.

    Both factors are rounded to 26 binary places, about as fine as float32. Every product and partial sum of them then
    fits a float64 exactly, so a result has the same bits whichever ranks were visited before it.
    """

    def __init__(self, factors: SVD) -> None:
        count = len(factors.s)
        left = factors.u[:, :count].astype(float) * factors.s
        # By Cauchy-Schwarz no sum of layers has an entry larger than the longest row of UΣ.
        _, exponent = np.frexp(np.linalg.norm(left, axis=1).max())
        self._left = _round_to_grid(left, np.ldexp(_RIGHT_GRID, exponent))
        self._right = _round_to_grid(factors.vt[:count].astype(float), _RIGHT_GRID)
        self._sum, self._rank = np.zeros(factors.shape), 0

    def compute_truncation(self, rank: int) -> Array:
        """Return the (m, n) sum of the first `rank` rank-one terms. The next call overwrites it."""
        if rank < 0:
            raise ValueError(f"rank cannot be negative; got {rank}.")
        rank = min(rank, len(self._right))
        if rank < self._rank - rank:
            self._sum[:], self._rank = 0, 0
        changed = slice(*sorted((rank, self._rank)))
        left = self._left[:, changed] * np.sign(rank - self._rank)
        self._sum += np.einsum("ik,kj->ij", left, self._right[changed])  # faster than matmul without a BLAS
        self._rank = rank
        return self._sum


def _round_to_grid(values: Array, grid: float) -> Array:
    return np.ascontiguousarray(np.round(values / grid) * grid)
