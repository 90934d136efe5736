"""What to do about gaps: drop their rows, drop their columns, or impute them."""

import numpy as np

from svd_lab.core import singular_values, svd
from svd_lab.core.arrays import Array
from svd_lab.inputs.options import MISSING
from svd_lab.inputs.refusal import Alternative, Refusal

_MAX_RANK = 20
_MAX_ITERATIONS = 30


def choose_missing_strategy(is_missing: Array, strategy: str) -> tuple[str, Array]:
    """Decide how to treat gaps.

    Parameters
    ----------
    is_missing : ndarray of bool, shape (T, N)
        Of a table with no empty rows or columns.
    strategy : one of `options.MISSING`

    Returns
    -------
    strategy : str
        Never 'auto'.
    is_dropped : ndarray of bool, shape (N,)
        The columns to drop first.
    """
    gap_counts = is_missing.sum(axis=0)
    row_count, column_count = is_missing.shape
    if strategy == "drop-columns":
        return strategy, gap_counts > 0
    is_sparse = gap_counts * 2 > row_count
    if strategy != "auto":
        return strategy, is_sparse & (strategy == "drop-rows" and (~is_sparse).sum() > 1)

    def get_complete_share(is_dropped: Array) -> float:
        return float((~is_missing[:, ~is_dropped].any(axis=1)).mean())

    if (~is_sparse).sum() >= min(2, column_count):
        complete_share = get_complete_share(is_sparse)
        if complete_share >= 0.8:
            return "drop-rows", is_sparse
        # A few late listings should not cost every other column its rows. Ties are dropped together or not at all.
        kept_counts = np.sort(gap_counts[~is_sparse])[::-1]
        max_dropped = len(kept_counts) // 5 if len(kept_counts) > 5 else 0
        for max_gaps in np.unique(kept_counts[1 : max_dropped + 1])[::-1]:
            is_dropped = gap_counts > max_gaps
            share = get_complete_share(is_dropped)
            if share >= 0.8 and share * (~is_dropped).sum() > 1.1 * complete_share * len(kept_counts):
                return "drop-rows", is_dropped
        is_scattered = kept_counts[0] < 0.5 * (1 - complete_share) * row_count
        if complete_share >= (2 / 3 if is_scattered else 0.5):
            return "drop-rows", is_sparse
        if is_missing[:, ~is_sparse].mean() <= 0.25:
            return "impute", is_sparse
    labels = ("Drop incomplete rows", "Drop incomplete columns", "Estimate the gaps from the other columns")
    raise Refusal(
        f"{is_missing.mean():.0%} of the cells are missing, and {(~is_missing.any(axis=1)).sum():,} of {row_count:,} "
        "rows are complete. The result depends on how the gaps are treated.",
        "missing",
        MISSING[1:],
        [Alternative(label, {"missing": name}) for name, label in zip(MISSING[:0:-1], labels[::-1], strict=True)],
    )


def impute_low_rank(values: Array) -> tuple[Array, int]:
    """Fill the gaps of T x N `values` from a regularised low-rank fit. Return the result and the rank.

    The rank is the number of components above the Marchenko-Pastur edge while gaps hold their column's mean. So columns
    that share nothing get their means, and imputation makes no factor.
    """
    is_missing = np.isnan(values)
    means, spreads = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
    spreads[spreads == 0] = 1
    scores = np.where(is_missing, 0, (values - means) / spreads)
    row_count, column_count = scores.shape
    eigenvalues = singular_values(scores / np.maximum(np.linalg.norm(scores, axis=0), 1e-300)) ** 2
    edge = 1.05 * (1 + np.sqrt(column_count / row_count)) ** 2
    rank = min(int((eigenvalues > edge).sum()), _MAX_RANK, min(scores.shape) - 1)
    if rank:
        basis = svd(scores).vt[:rank].T
        for _ in range(_MAX_ITERATIONS):
            # One step of subspace iteration replaces a full SVD. Each component is shrunk by its share of noise.
            left = np.linalg.qr(scores @ basis)[0]
            factors = svd(left.T @ scores)
            noise = max(np.vdot(scores, scores) - np.sum(factors.s**2), 0) / (min(scores.shape) - rank)
            shrunk = np.maximum(factors.s - noise / np.maximum(factors.s, 1e-300), 0)
            estimates = (left @ (factors.u * shrunk) @ factors.vt)[is_missing]
            change = np.abs(estimates - scores[is_missing]).max(initial=0)
            scores[is_missing], basis = estimates, factors.vt.T
            if change < 1e-4:
                break
    return np.where(is_missing, scores * spreads + means, values), rank
