"""Readings that the file does not settle, and on which the result depends. Each check raises a Refusal or returns."""

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import parse_maturities
from svd_lab.inputs.model import NumericTable, find_integer_columns, get_extremes
from svd_lab.inputs.readers.columns import create_role_question
from svd_lab.inputs.refusal import Alternative, Refusal
from svd_lab.inputs.transforms import RETURNS

_MAX_COMPARED_COLUMNS = 300


def check_columns(table: NumericTable) -> None:
    """Ask about the first doubtful column among the values of `table`. Columns with an explicit role are settled."""
    for name in table.columns:
        if name in table.questions and not table.get_role(name).is_explicit:
            raise table.questions[name]
    if len(table.values) < 10 or len(table.columns) < 3:
        return
    is_integer = find_integer_columns(table.values)
    for mask, evidence, role in (
        (_find_totals(table), "is the sum or the mean of other columns, which would make a factor", "ignore"),
        (_find_option_pairs(table), "holds pairs of options, such as 1,4", "label"),
        (_find_serial_numbers(table, is_integer), "holds whole numbers like ids or positions", "label"),
        (_find_class_codes(table, is_integer), "holds a few whole numbers in blocks, like a class", "label"),
        (_find_off_scale_columns(table, is_integer), "is not on the rating scale of the other columns", "ignore"),
        (_find_off_curve_columns(table), "names no maturity, and does not move with the curve", "ignore"),
    ):
        _ask_column_role(table, mask, evidence, role)


def check_price_fields(table: NumericTable, transforms: Array) -> None:
    """Ask if each of several prices comes with further fields: a market value, a bid, a volume or a return.

    `table` holds the levels, before `transforms` are applied.
    """
    is_price, is_unchanged = np.isin(transforms, RETURNS), transforms == "none"
    if is_price.sum() < 2 or len(table.values) < 10 or len(table.columns) > 2000:
        return
    values = table.values[-500:]
    with np.errstate(all="ignore"):
        logs = np.log(values[:, is_price])
        is_repeat = np.zeros(len(is_price), bool)
        is_repeat[is_price] = _find_proportional_series(logs)
        _ask_column_role(table, is_repeat, "moves with another column, so each asset would count twice", "ignore")
        if not is_unchanged.any():
            return
        others, returns = np.nan_to_num(values[1:, is_unchanged]), np.nan_to_num(np.diff(logs, axis=0))
        correlations = np.corrcoef(others.T, returns.T)[: others.shape[1], others.shape[1] :]
    is_return, is_volume = is_unchanged.copy(), is_unchanged.copy()
    is_return[is_unchanged], is_volume[is_unchanged] = (correlations > 0.99).any(axis=1), others.mean(axis=0) > 1000
    _ask_column_role(table, is_return, "repeats the returns of a price", "ignore")
    if is_volume.sum() >= max(2, is_price.sum() / 5):
        _ask_column_role(table, is_volume, "holds large amounts beside prices, like a volume", "ignore")


def _find_proportional_series(logs: Array) -> Array:
    """If most columns of log prices fall into groups that keep a nearly constant ratio, mark all but each first."""
    centred = np.nan_to_num(logs - np.nanmean(logs, axis=0), posinf=0, neginf=0)
    gram = centred.T @ centred
    distances = np.diag(gram)[:, None] + np.diag(gram) - 2 * gram
    for fraction in (0.12, 0.05, 0.02):  # of a typical squared distance
        is_twin = distances < fraction * np.percentile(distances, 75)
        sizes = is_twin.sum(axis=1)
        size = int(np.bincount(sizes).argmax())
        if 2 <= size <= len(sizes) / 2 and (sizes == size).mean() > 0.7:
            return np.tril(is_twin, -1).any(axis=1)
    return np.zeros(len(distances), bool)


def check_correlation_matrix(table: NumericTable) -> None:
    """Ask if the table is symmetric with a positive diagonal, like a correlation or covariance matrix."""
    values = table.values
    if not 3 <= len(values) == values.shape[1] or not (np.diag(values) > 0).all():
        return
    if not (np.abs(values - values.T) > 1e-3 * np.abs(values).max(initial=0, where=~np.isnan(values))).any():
        raise Refusal(
            "The table is symmetric, like a correlation or covariance matrix. Its rows may not be observations.",
            alternatives=[
                Alternative("Take it as a correlation or covariance matrix", {"correlation": True}),
                Alternative("Decompose it as typed", {"matrix": True}),
                Alternative("Take its rows as observations", {"correlation": False}),
            ],
        )


def _ask_column_role(table: NumericTable, mask: Array, evidence: str, role: str) -> None:
    names = [name for name in table.get_names(mask) if not table.get_role(name).is_explicit]
    if names:
        raise create_role_question(names, evidence, role)


def _find_option_pairs(table: NumericTable) -> Array:
    """Mark columns in which pairs of ticked options were read as decimals: unlike decimals, the pairs always rise."""
    mask = np.zeros(len(table.columns), bool)
    values = table.values[:300]
    lowest, highest = get_extremes(values)
    for index in np.flatnonzero((lowest >= 1) & (highest < 10) & ((values % 1 == 0).mean(axis=0) > 0.15)):
        pairs = np.unique(values[values[:, index] % 1 > 0, index])
        firsts, seconds = np.divmod(np.round(pairs * 10, 6), 10)
        mask[index] = len(pairs) >= 5 and not (seconds % 1).any() and (firsts < seconds).all() and np.ptp(firsts) > 1
    return mask


def _find_totals(table: NumericTable) -> Array:
    """Mark columns that, up to rounding, are the sum or mean of all others or, in an undated table, of some others."""
    count = len(table.columns)
    values = table.values[:: len(table.values) // (1000 if count <= _MAX_COMPARED_COLUMNS else 60) + 1]
    values = values[~np.isnan(values).any(axis=1)]
    if len(values) < 10:
        return np.zeros(count, bool)
    spreads, gaps = values.std(axis=0), np.diff(np.sort(values, axis=0), axis=0)
    rounding_units = gaps.min(axis=0, where=gaps > 0, initial=np.inf)
    tolerance = np.minimum(0.02 * spreads, 0.25 * np.median(spreads)) + rounding_units / 2
    others = values.sum(axis=1, keepdims=True) - values
    is_total = np.abs(others - values).max(axis=0) < tolerance
    if table.dates is None:
        errors = np.abs(others / (count - 1) - values).max(axis=0)
        is_total |= errors < np.minimum(tolerance, 0.3 * np.median(errors))  # collinear columns are all near the mean
        if count <= min(_MAX_COMPARED_COLUMNS, len(values) - 5) and spreads.all():
            is_total |= _find_partial_totals(values, tolerance)
    return is_total & ((gaps > 0).sum(axis=0) > 2)


def _find_partial_totals(values: Array, tolerance: Array) -> Array:
    """Mark sums of other columns, within `tolerance`, and exact fits with equal weights or weights that sum to 1."""
    spreads, correlations = values.std(axis=0), np.corrcoef(values.T)
    precision = np.linalg.inv(correlations + 1e-7 * np.eye(len(spreads)))
    betas = np.eye(len(spreads)) - precision / np.diag(precision)  # column j regresses column j on the others
    slopes = betas * spreads / spreads[:, None]
    is_term = np.round(slopes) == 1
    is_total = (is_term.sum(axis=0) > 1) & (np.abs(values @ is_term - values).max(axis=0) < tolerance)
    for index in np.flatnonzero(np.diag(precision) > 300):  # the residual is under 6% of the column's deviation
        parts = np.flatnonzero(np.abs(betas[:, index]) > 0.03)
        weights = slopes[parts, index]
        # Where the parts themselves are collinear, as in a spectrum, each column is a mean of its neighbours.
        if len(parts) > 1 and weights.min() > 0 and np.linalg.eigvalsh(correlations[np.ix_(parts, parts)])[0] > 0.02:
            is_equal = len(parts) > 2 and np.ptp(weights) < 0.1 * weights.mean()
            is_total[index] |= is_equal or abs(weights.sum() - 1) < 0.01
    return is_total


def _find_serial_numbers(table: NumericTable, is_integer: Array) -> Array:
    """Mark whole numbers that repeat less than chance allows, or that come first or are large and resemble ids."""
    if table.dates is not None or not is_integer.any() or len(table.values) < 20:
        return np.zeros(len(is_integer), bool)
    head = np.sort(table.values[:2000], axis=0)
    is_unique = is_integer & (np.diff(head, axis=0) > 0).all(axis=0)
    # T independent draws from R integers are all distinct with a probability of at most exp(-T (T - 1) / 2R).
    expected_ties = len(head) * (len(head) - 1) / (2 * (head[-1] - head[0] + 1))
    mask = is_unique & (expected_ties > 4 + np.log(is_integer.sum()))
    mask &= mask.mean() < 0.5  # otherwise it is a table of ranks
    if is_unique[0] and head[0, 0] > 0:
        # Ids are uniform (a Kolmogorov-Smirnov bound), and are either sorted or issued from a power of ten.
        ids, span = head[:, 0], np.ptp(head[:, 0])
        is_uniform = np.abs(ids - np.linspace(ids[0], ids[-1], len(ids))).max() < 1.7 / np.sqrt(len(ids)) * span
        offset = ids[0] - 10 ** np.floor(np.log10(ids[0]))
        starts_at_base = offset < min(5 * span / len(ids), 0.3 * ids[0]) and ids[-1] < 10 * ids[0]
        mask[0] |= is_uniform and (starts_at_base or (np.diff(table.values[:, 0]) > 0).all())
    sizes = np.nanmean(np.abs(table.values[:: len(table.values) // 500 + 1]), axis=0)
    is_large = is_integer & (sizes > 100 * np.median(sizes)) & (sizes > 1000)
    for index in np.flatnonzero(is_large):
        series = table.values[:, index]
        steps, is_distinct = np.diff(series), len(np.unique(series)) > 0.9 * len(series)
        mask[index] |= (steps > 0).mean() > 0.9 and (not table.has_header or (steps < 0).any() or is_large.sum() > 1)
        mask[index] |= is_distinct and (not table.has_header or max(np.ptp(series), 1e5) <= series.min())
    return mask


def _find_class_codes(table: NumericTable, is_integer: Array) -> Array:
    """Mark columns of a few whole numbers among measurements, if each number fills one block or there is no header."""
    sample = table.values[:: len(table.values) // 2000 + 1]
    mask = np.zeros(len(is_integer), bool)
    could_be_code = is_integer & ((get_extremes(sample)[1] <= 20) | (len(sample) < 40))
    if table.dates is not None or could_be_code.mean() > 0.35:
        return mask
    for index in np.flatnonzero(is_integer):
        count = len(np.unique(sample[:, index]))
        is_blocked = np.count_nonzero(np.diff(sample[:, index])) == count - 1
        is_unnamed_end = not table.has_header and index in (0, len(mask) - 1) and could_be_code[index]
        mask[index] = (is_blocked or is_unnamed_end) and count <= min(20, len(table.values) / 8)
    return mask


def _find_off_scale_columns(table: NumericTable, is_integer: Array) -> Array:
    """Mark the columns, such as a survey tool's duration, progress and position, beside a block of ratings."""
    lowest, highest = get_extremes(table.values)
    is_rating = is_integer & (lowest >= -3) & (highest <= 10) & (highest - lowest >= 2)
    tops = highest[is_rating]
    if len(tops) < 4 or (tops == np.median(tops)).mean() <= 0.7:
        return np.zeros(len(is_rating), bool)
    sample = table.values[:: len(table.values) // 2000 + 1]
    medians = pd.DataFrame(sample).median().to_numpy()
    is_right_skewed = highest - medians > 1.5 * (medians - lowest)
    is_duration = is_right_skewed & (lowest > 0) & (highest > np.maximum(10, 6 * lowest))
    is_progress = np.isin(highest, (1, 100)) & ((sample == highest).mean(axis=0) > 0.3)
    is_stated = ~(sample % 500 > 0).any(axis=0)  # a round amount, such as an income, is a respondent's answer
    is_off_scale = ((highest > 20) | ~is_integer | is_duration) & ~is_stated
    # Any other lone column, such as an age, is analysed, standardised.
    is_doubtful = is_off_scale.sum() > 1 or (is_duration | is_progress | (highest > 120))[is_off_scale].any()
    return is_off_scale & (is_rating.sum() >= is_off_scale.sum() and is_doubtful)


def _find_off_curve_columns(table: NumericTable) -> Array:
    """Mark the columns, such as a fitted curve's parameters, that name no maturity and do not move as yields do."""
    is_comparable = table.dates is not None and len(table.columns) <= _MAX_COMPARED_COLUMNS
    on_curve = ~np.isnan(parse_maturities(table)) if is_comparable else np.ones(len(table.columns), bool)
    if (on_curve.mean() <= 0.5 and on_curve.sum() < 5) or on_curve.all():
        return np.zeros(len(on_curve), bool)
    steps = pd.DataFrame(table.values[-1000:]).diff()
    sizes = steps.abs().mean().fillna(0).to_numpy()
    # A fit has three or more parameters, which change in every row. A policy rate does not.
    is_parameter = ~on_curve & (steps.abs().quantile(0.1) > 0).to_numpy()
    is_unrelated = ~(steps.corr().to_numpy()[on_curve] > 0.8).any(axis=0)
    is_fit = is_parameter.sum() >= 3 and (is_parameter & is_unrelated).sum() >= 2
    return (is_parameter & is_fit) | (~on_curve & (sizes > 3 * sizes[on_curve].max()))
