"""Levels that wander to returns or changes. The PCA of random walks finds factors in pure noise."""

import re
from dataclasses import replace

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import is_curve, parse_maturity
from svd_lab.inputs.model import NumericTable, find_integer_columns, get_extremes, iter_column_blocks
from svd_lab.inputs.names import normalize_name
from svd_lab.inputs.readers.cells import CURRENCY_CODES
from svd_lab.inputs.refusal import Alternative, Refusal, format_names, quote_text

RETURNS = ("returns", "log-returns")
DIFFERENCES = ("changes", *RETURNS)
RATE_NAME = re.compile(r"%|\b(yields?|yld|(un|int)?rates?|percent|pct|inflation|unemployment|fedfunds|d?gs\d+|dff)\b")
_ADDITIVE = re.compile(r"\b(spreads?|bps|temp|temperature)\b|\(bp\)")
_PRICE = re.compile(rf"\b(prices?|prc|px|close|last|nav|exchange|fx|({CURRENCY_CODES.lower()}){{1,2}})\b")
_MICROSECONDS_PER_DAY = 86_400e6
_NOTES = {
    "returns": "Taken as prices and turned into returns (the fractional change from the row before)",
    "log-returns": "Turned into log returns (the change in the logarithm from the row before)",
    "changes": "Taken as yields or other levels and turned into changes from the row before",
    "none": "Left as they are",
}


def choose_transforms(table: NumericTable, *, has_time_axis: bool, row_order: str) -> tuple[list[str], list[str]]:
    """Return 'none', 'changes' or 'returns' for each column, and the reasons. Raise a question if that is doubtful."""
    count = len(table.columns)
    if row_order == "none":
        return ["none"] * count, ["the rows are not in time order"] * count
    is_walk = detect_random_walks(table, has_time_axis=has_time_axis)
    if not is_walk.any():
        return ["none"] * count, ["it does not wander"] * count
    if not has_time_axis and row_order != "time":
        raise _create_order_question(table, is_walk)
    lowest, highest = get_extremes(table.values)
    units = [table.units.get(name, "") for name in table.columns]
    texts = [
        f"{normalize_name(name)} {normalize_name(table.descriptions.get(name, ''))} {unit} ({unit})"
        for name, unit in zip(table.columns, units, strict=True)
    ]
    is_rate, is_additive, is_price = (
        np.array([bool(pattern.search(text)) for text in texts]) for pattern in (RATE_NAME, _ADDITIVE, _PRICE)
    )
    # Among tickers, PCT and TEMP are tickers too.
    is_ticker = np.array([bool(re.fullmatch(r"[A-Z]{1,4}", name)) for name in table.columns]) & (lowest > 0.1 * highest)
    if (is_ticker & ~is_rate & ~is_additive).mean() >= 0.5:
        is_rate, is_additive = is_rate & ~is_ticker, is_additive & ~is_ticker
    is_rate |= np.array([parse_maturity(name, bare=False) is not None for name in table.columns]) & (highest < 25)
    is_key = np.array([name.isdecimal() for name in table.columns]) & (highest > 25)  # a bare number may be an id
    is_on_curve = is_curve(table) and not is_key.any()
    is_additive = ((is_additive | (is_rate & (highest < 50)) | is_on_curve) & ~is_price) | (np.array(units) == "%")
    is_unnamed = is_walk & ~is_price & ~is_rate & ~is_additive
    resembles_rate = is_unnamed & (is_unnamed.any() and _resemble_rates(table, is_unnamed))
    conditions = [~is_walk, is_additive, lowest <= 0, resembles_rate]
    transforms = np.select(conditions, ["none", "changes", "changes", "changes"], "returns")
    reasons = [
        "it does not wander",
        "it wanders, and is named as a yield, rate or spread",
        "it wanders, and is not always positive",
        "it wanders, and moves as yields do",
    ]
    return transforms.tolist(), np.select(
        conditions, reasons, "it wanders and stays positive, as a price does"
    ).tolist()


def _create_order_question(table: NumericTable, is_walk: Array) -> Refusal:
    axis = table.id_column or next(iter(table.labels), None)
    if axis is None and (np.diff(table.values[:, 0]) > 0).all():
        axis = table.columns[0]
    axis_text = f", and {quote_text(axis)} was not read as dates" if axis else ""
    return Refusal(
        f"Down the rows, {format_names(table.get_names(is_walk), 3)} drift as prices or yields do over time, but the "
        f"table has no time axis{axis_text}. Levels that wander show factors that are not there. "
        "Are the rows in time order?",
        alternatives=[
            Alternative("No: analyse the values as they are", {"transform": "none"}),
            Alternative("Yes: analyse their returns or changes", {"row_order": "time"}),
        ],
    )


def detect_random_walks(table: NumericTable, *, has_time_axis: bool) -> Array:
    """Return N booleans: whether each column wanders. Gaps are ignored."""
    values, count = table.values, len(table.values)
    lowest, highest = get_extremes(values)
    # The ratio of a random walk is rarely over 40/T.
    ratios = np.concatenate([compute_von_neumann_ratio(block) for block in iter_column_blocks(values)])
    is_rating = find_integer_columns(values) & (highest - lowest <= 10) & (highest <= 10)
    if has_time_axis:
        ratios[is_rating] = np.inf
    is_walk = ratios < np.clip(40 / count, 0.1, 1.0)
    if has_time_axis:
        # A short table needs more than the ratio: a level moves little relative to its size. The rows of a form,
        # which arrive at random intervals, are not levels.
        is_sampled = table.dates is None or count < 10 or len(np.unique(np.diff(table.dates))) < 0.8 * count
        if count < 30 and is_sampled and (count < 10 or np.median(ratios) < 1.6):
            is_walk |= ~is_rating & (np.median(np.nan_to_num(np.abs(np.diff(values, axis=0))), axis=0) < 0.03 * lowest)
        exceptions = (ratios < 0.1) & (count >= 50)
        if count >= 50 and is_walk.mean() > 0.3:
            exceptions = is_walk
    elif is_walk.any():
        # Undated rows may merely be sorted or grouped. A sorted column never turns, and in the others each step tends
        # to undo the last, whereas the steps of a walk are independent.
        steps = np.nan_to_num(np.diff(values[:: count // 200 + 1], axis=0))  # long enough to pass over bid-ask bounce
        turns = (steps > 0).any(axis=0) & (steps < 0).any(axis=0)
        reverts = np.sum(steps[1:] * steps[:-1], axis=0) < -0.3 * np.sum(steps**2, axis=0)
        # Named rows are seldom in time order, unless their names may be dates in an unknown calendar.
        is_named = table.row_names is not None and not re.search(r"\d\D+\d|\d{4}", str(table.row_names[0]))
        is_walk &= turns & ~reverts & ~is_rating & (count >= (50 if is_named else 20))
        exceptions = is_walk & (ratios < 0.02) & (count >= 500)
    else:
        return is_walk
    if is_walk.mean() > 0.5:
        return is_walk | (ratios < (0.5 if count >= 200 else 1.5 if count >= 30 else np.inf))
    return exceptions


def compute_von_neumann_ratio(values: Array) -> Array:
    """Return each column's mean squared step over its variance: about 2 for independent rows."""
    squares = np.diff(values, axis=0) ** 2
    if not np.isnan(squares).any():
        return squares.mean(axis=0) / np.maximum(values.var(axis=0), np.finfo(float).tiny)
    step_counts = np.isfinite(squares).sum(axis=0)
    ratios = np.nansum(squares, axis=0) / np.maximum(step_counts * np.nanvar(values, axis=0), np.finfo(float).tiny)
    return np.where(step_counts > 0, ratios, 2.0)


def _resemble_rates(table: NumericTable, mask: Array) -> bool:
    """Whether unnamed levels are yields rather than prices. Raise a question if the values fit both."""
    lowest, highest = (extreme[mask] for extreme in get_extremes(table.values))
    is_high = highest.max() > 25
    if (lowest <= 0).mean() > 0.2 or (not is_high and np.median(lowest / highest) < 0.1):
        return True
    if mask.sum() < 2 or (is_high and not _are_maturity_numbers(table.get_names(mask))):
        return False
    steps = np.nan_to_num(np.diff(table.values[-2000:, mask], axis=0))
    sizes, levels = np.maximum(np.linalg.norm(steps, axis=0), 1e-300), np.abs(lowest + highest) + 1e-300
    correlation = np.mean((steps / sizes).sum(axis=1) @ (steps / sizes) - 1) / (len(sizes) - 1)
    if is_high:  # basis points
        return bool(correlation > 0.6)
    # A price moves in proportion to its level. The yields of one market move by similar amounts.
    if correlation < 0.5 or np.std(np.log(sizes / levels)) < 0.5 * np.std(np.log(sizes)) > 0.05:
        return False
    if correlation > 0.75 and highest.max() < 10:
        return True
    raise Refusal(
        f"{format_names(table.get_names(mask), 3)} wander below 25, and could be prices or yields.",
        alternatives=[
            Alternative("Prices: analyse their returns", {"transform": "returns"}),
            Alternative("Yields: analyse their changes", {"transform": "changes"}),
        ],
    )


def _are_maturity_numbers(names: tuple[str, ...]) -> bool:
    """Whether each name holds one number, and they rise in widening steps, as 1, 2, 5, 10 do in any language."""
    numbers = [re.findall(r"\d+(?:\.\d+)?", name) for name in names]
    if len(names) < 4 or any(len(each) != 1 for each in numbers):
        return False
    years = np.array([float(each[0]) for each in numbers])
    steps = np.diff(years)
    return bool(years[-1] <= 360 and steps.min() > 0 and steps[-1] > 2 * steps[0])


def apply_transforms(table: NumericTable, transforms: Array) -> NumericTable:
    """Apply each column's transform. If any is a difference, the first row and the steps across gaps are dropped."""
    if (transforms == "none").all():
        return table.add_notes("The values were analysed as they are, not as returns or changes.")
    lowest = get_extremes(table.values)[0]
    has_zeros = (lowest[transforms == "log"] == 0).any()
    is_invalid = (np.isin(transforms, RETURNS) & (lowest <= 0)) | ((transforms == "log") & (lowest < 0))
    if is_invalid.any():
        column = int(np.argmax(is_invalid))
        row = int(np.nanargmin(table.values[:, column]))
        raise Refusal(
            f"Returns and logarithms need positive values, and {quote_text(table.columns[column])} has "
            f"{lowest[column]:g} in {table.describe_row(row)}.",
            "transform",
            ("changes", "none"),
        )
    is_differenced = np.isin(transforms, DIFFERENCES).any()
    start = int(is_differenced)
    values = np.empty((len(table.values) - start, len(transforms)), order="F")
    for column, transform in enumerate(transforms.tolist()):
        series = table.values[:, column]
        if transform in ("log", "log-returns"):
            series = np.log1p(series) if transform == "log" and has_zeros else np.log(series)
        values[:, column] = series[1:] - series[:-1] if transform in DIFFERENCES else series[start:]
        if transform == "returns":
            values[:, column] /= series[:-1]
    notes = _NOTES | {"log": "Turned into log(1 + x), as there are zeros" if has_zeros else "Turned into logarithms"}
    for transform, note in notes.items():
        if (mask := transforms == transform).any():
            table = table.add_notes(f"{note}: {'all columns' if mask.all() else format_names(table.get_names(mask))}.")
    result = replace(table.select_rows(slice(start, None)), values=values)
    if not is_differenced:
        return result
    spans_gap = np.diff(table.row_numbers) > 1 if table.dates is None else _find_date_gaps(table.dates)
    return result.drop_rows(spans_gap, "the step from the row before would span a gap in the data")


def _find_date_gaps(dates: Array) -> Array:
    """Mark steps far longer than usual, such as nights in intraday data, but not weekends and holidays."""
    days = np.diff(dates).astype(float) / _MICROSECONDS_PER_DAY
    median_days = np.median(days[days > 0]) if days.any() else 0
    is_gap = days > (max(4 * median_days, 1 / 24) if median_days < 0.9 else max(1.75 * median_days, 6))
    return is_gap if is_gap.mean() < 0.25 else days > 10 * median_days  # unevenly sampled throughout
