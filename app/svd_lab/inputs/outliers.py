"""Single cells that would decide the result: codes for gaps, values off a rating scale, and jumps in a price."""

from collections import Counter

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import parse_maturities
from svd_lab.inputs.model import NumericTable, find_integer_columns, get_extremes, iter_column_blocks
from svd_lab.inputs.names import normalize_name
from svd_lab.inputs.readers.columns import ALL_NINES
from svd_lab.inputs.refusal import Alternative, Refusal, format_count, format_names, quote_text
from svd_lab.inputs.transforms import RATE_NAME


def find_missing_codes(table: NumericTable) -> Array:
    """Return a T x N mask of values that lie apart from the rest of their column, and recur or are all nines."""
    mask = np.zeros(table.values.shape, bool)
    isolated = []  # the column, the value, its count, and its distance from the column's other values over their range
    for sign, extremes in zip((-1, 1), get_extremes(table.values), strict=True):
        for column in np.flatnonzero((extremes % 1 == 0) | np.isin(extremes, ALL_NINES)):
            series = sign * table.values[:, column]
            levels, counts = np.unique(series[~np.isnan(series)], return_counts=True)
            if extremes[column] in ALL_NINES and sign > 0 and counts[:-1].sum() > max(9, counts[-1]):
                mask[:, column] = (series == levels[-1]) & (levels[-1] > 3 * np.abs(levels[:-1]).max())
            for start in range(max(8, len(levels) - 3), len(levels)):  # up to three codes, as in 997, 998, 999
                gap = levels[start] - levels[start - 1]
                is_only_negative = sign < 0 and levels[start] > 0 >= levels[start - 1] and gap > 1
                distance = np.inf if is_only_negative else gap / (levels[start - 1] - levels[0])
                if distance > 0.3 and counts[start:].sum() <= (0.1 if levels[start] == 0 else 0.3) * len(series):
                    isolated += [
                        (column, sign * level, count, distance)
                        for level, count in zip(levels[start:], counts[start:], strict=True)
                    ]
    far_cells = {(column, value): count for column, value, count, distance in isolated if distance > 1}
    totals: Counter[float] = Counter()
    for (_, value), count in far_cells.items():
        totals[value] += count
    # Real outliers differ from one another, unless they are small or round numbers.
    codes = {
        value
        for value, count in totals.items()
        if count >= max(3, 0.2 * totals.total()) and not (0 < value < 1e15 and (value < 10 or value % 5 == 0))
    }
    for column, value, _, _ in isolated:
        if value in codes:
            mask[:, column] |= table.values[:, column] == value
    return mask


def find_off_scale_cells(table: NumericTable) -> tuple[Array, str] | None:
    """Return a T x N mask of the few values, such as 99, far off a rating scale that columns share, and the scale."""
    is_integer = find_integer_columns(table.values)
    if is_integer.sum() < 3 or len(table.values) < 10:
        return None
    sample = table.values[:: len(table.values) // 2000 + 1, is_integer]
    is_rating = ((sample >= -3) & (sample <= 10)).sum(axis=0) > 0.7 * np.isfinite(sample).sum(axis=0)
    if is_rating.sum() < 3:
        return None
    levels, counts = np.unique(sample[:, is_rating][np.isfinite(sample[:, is_rating])], return_counts=True)
    max_steps = np.where(np.isin(levels[1:], (3, 4, 5)), 2, 1)  # 1, 2, 4, 5 is one scale with an unused level
    runs = np.split(np.arange(len(levels)), np.flatnonzero(np.diff(levels) > max_steps) + 1)
    run = max(runs, key=lambda indices: counts[indices].sum())
    low, high = levels[run[[0, -1]]]
    # The frequencies of counts fade towards their largest value; a scale is used to its end.
    is_fading = counts[run[-1]] < 0.02 * counts.sum() and counts[run[-1] + 1 :].max(initial=0) <= max(
        counts[run[-1]], 3
    )
    if not 0 < high - low <= 10 or is_fading or len(levels) - len(run) > 5:
        return None
    margin = 1 if counts[run[-1]] >= 10 else 3 if high <= 5 else 10  # a small sample may skip levels of its scale
    mask = (table.values > high + margin) | (table.values < min(low - 1, 0))
    mask[:, np.setdiff1d(np.arange(len(is_integer)), np.flatnonzero(is_integer)[is_rating])] = False
    mask[:, mask.sum(axis=0) > 0.3 * len(mask)] = False
    return (mask, f"the scale of {low:g} to {high:g}") if mask.any() else None


def find_jumps(table: NumericTable) -> tuple[Array, Array]:
    """Find the isolated cells and the steps that break a smooth series, such as a price of 0 or an unadjusted split.

    Returns
    -------
    is_spike, is_break : ndarray of bool, shape (T, N)
        A spike is far from both neighbours. A break is the first cell after a lasting jump by a split's ratio.
    """
    values = table.values
    is_spike, is_break = np.zeros(values.shape, bool), np.zeros(values.shape, bool)
    if len(values) < 20:
        return is_spike, is_break
    rows = np.unique(np.linspace(1, len(values) - 1, 100).astype(int))
    sample = np.sort(np.nan_to_num(np.abs(values[rows] - values[rows - 1])), axis=0)
    typical_steps = sample[int(0.85 * len(rows))]
    largest_steps = np.concatenate(
        [get_extremes(np.abs(np.diff(block, axis=0)))[1] for block in iter_column_blocks(values)]
    )
    holds_curve = np.isfinite(parse_maturities(table)).sum() >= 3
    for column in np.flatnonzero((typical_steps > 0) & (largest_steps > 8 * typical_steps)):
        known = np.flatnonzero(~np.isnan(values[:, column]))
        if _has_placeholder(values[known, column]):
            is_spike[:, column] = values[:, column] <= 0
            known = known[values[known, column] > 0]
        elif not sample[len(rows) // 2, column]:
            continue
        series = values[known, column]
        low, level, high = np.percentile(series, [10, 50, 90])
        if len(series) < 20 or low <= 0 or typical_steps[column] > min(0.1 * level, 0.7 * (high - low)):
            continue
        padded = np.pad(series, 2, mode="reflect")
        local = np.median(np.lib.stride_tricks.sliding_window_view(padded, 5), axis=1)
        # Near zero, a yield can halve or triple in a day, so only a move of over 2 percentage points is suspect.
        name = table.columns[column]
        is_rate = high < 25 and (holds_curve or RATE_NAME.search(normalize_name(name)) or low < 0.15 * high < 1.5)
        is_far = np.abs(series - local) > max(8 * typical_steps[column], 2 if is_rate else 0)
        spikes = is_far & (local > 0) & ((series < local / 2.8) | (series > local * 2.8))
        is_spike[known[spikes], column] = True
        known, series = known[~spikes], series[~spikes]
        if (series > 0).all() and not is_rate:
            log_returns = np.diff(np.log(series))
            log_steps = np.abs(log_returns)
            usual_step = np.percentile(log_steps, 85)
            # A crash can also take a third off a price, but it raises the volatility of the next rows.
            is_calm = np.convolve(log_steps, np.ones(5) / 5)[5:] < 1.3 * usual_step
            is_large = (np.abs(log_returns + np.log(1.5)) < 0.04) & np.r_[is_calm, True]
            is_large |= (log_steps > np.log(2.8)) | (np.abs(log_steps - np.log(2)) < 0.04)
            is_large &= (log_steps > 12 * usual_step) & (np.diff(known) == 1)
            is_break[known[1:][is_large & (np.abs(np.diff(series)) > 3 * typical_steps[column])], column] = True
    is_break[is_break.sum(axis=1) > max(2, values.shape[1] / 2)] = False  # a split concerns one asset
    return is_spike, is_break


def _has_placeholder(series: Array) -> bool:
    """Whether one value, such as 0 before a listing, stands among positive levels that wander and never approach it."""
    prices = series[series > 0]
    if len(prices) < 20 or len(np.unique(series[series <= 0])) != 1:
        return False
    steps = np.abs(np.diff(np.log(prices)))
    is_smooth = 0 < np.median(steps) < 0.05 and np.median(steps) < 0.5 * np.std(np.log(prices))
    # The smallest step is at least the unit of rounding, and a yield reaches zero in such steps.
    return bool(is_smooth and prices.min() > 50 * np.diff(np.unique(prices)).min())


def create_cell_question(table: NumericTable, mask: Array, evidence: str, *, is_code: bool) -> Refusal:
    """Return the question about the cells in the T x N `mask`. With `is_code`, their values may mark gaps."""
    row, column = np.argwhere(mask)[0]
    column_name = quote_text(table.columns[column])
    message = f"{column_name} has {table.values[row, column]:g} in {table.describe_row(row)}, {evidence}."
    if mask.sum() > 1:
        message += f" The table has {format_count(int(mask.sum()), 'such cell')}."
    alternatives = [
        Alternative("Treat such cells as gaps", {"outliers": "drop"}),
        Alternative("Keep them as they are", {"outliers": "keep"}),
    ]
    codes = np.unique(table.values[mask]).tolist()
    if is_code and len(codes) <= 5:
        label = f"Read {format_names(f'{code:g}' for code in codes)} as missing in every column"
        alternatives.insert(1, Alternative(label, {"missing_values": codes}))
    return Refusal(message, alternatives=alternatives)
