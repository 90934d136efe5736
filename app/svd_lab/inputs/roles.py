"""The role of each column. Evidence in the values outranks a name; a name settles what the values cannot."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.model import NumericTable, find_integer_columns
from svd_lab.inputs.names import GENERATED_NAME, format_cells, normalize_name
from svd_lab.inputs.prices import group_by_ticker
from svd_lab.inputs.readers.dates import TIME_WORDS, are_years, is_time_name, match_dates
from svd_lab.inputs.refusal import Alternative, Refusal, format_names, quote_text

ID_NAME = re.compile(
    r"\b(id|uid|seq|sequence|zip|zipcode|postcode|fips|permno|gvkey|cik|flags)$|^(?!.*\b(of|on|per|in)\b).*\b(code|key)$"
    r"|^(unnamed \d+|#|no|nr|row|obs|subject|participant|respondent|phone|serial"
    r"|(row|case|order|serial|account|phone) (no|number))$"
)
_GROUP_NAME = re.compile(r"class|label|target|group|cluster|category|species|sex|gender|type|region|month|quarter")
_CLOCK_NAME = re.compile(rf"({TIME_WORDS}|t|seconds|step|frame|epoch)( \w{{1,5}})?")  # with a unit: 'time ms'


def infer_roles(table: NumericTable) -> NumericTable:
    """Record the numeric columns that are counters, ids, clocks or group codes, and name the rows."""
    is_integer = find_integer_columns(table.values)
    steps = np.diff(table.values[:30], axis=0)
    is_monotonic = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
    inferred = {}
    for index in np.flatnonzero((is_integer | is_monotonic) & table.has_role("value")):
        name = table.columns[index]
        if name not in table.roles and (
            decision := _infer_role(table, name, table.values[:, index], is_integer[index])
        ):
            inferred[name] = decision
    # If nearly every column looks like a counter, as in a table of ranks, the evidence means nothing.
    if len(table.columns) - len(inferred) < 2:
        inferred = {name: role for name, role in inferred.items() if ID_NAME.search(normalize_name(name))}
    for name, (role, reason) in inferred.items():
        table = table.assign_role([name], role, reason)
    return _name_rows(table)


def _infer_role(table: NumericTable, name: str, series: Array, is_integer: bool) -> tuple[str, str] | None:
    series, words = series[~np.isnan(series)], normalize_name(name)
    if len(series) < 3:
        return None
    steps, sorted_steps = np.diff(series), np.diff(np.sort(series))
    is_sorted_clock = _CLOCK_NAME.fullmatch(words) and (steps >= 0).all() and steps.any()
    if len(series) > 4 and is_sorted_clock and not _is_bell_shaped(series):  # race results are sorted by 'Time' too
        return "time" if table.dates is None and (steps > 0).mean() > 0.5 else "ignore", "it is a clock"
    is_monotonic = (steps > 0).all() or (steps < 0).all()
    is_axis = table.dates is None and is_monotonic and _is_axis(sorted_steps, is_first=name == table.order[0])
    if not is_integer:
        return ("id", "it is an axis, in regular steps") if is_axis else None
    is_unnamed_first = table.has_header and name == table.order[0] and GENERATED_NAME.fullmatch(name)
    # 'Code' and 'key' also end the names of measurements, whose digit counts vary.
    is_measurement = words.endswith((" code", " key")) and series.max() >= 10 * series.min() > 100
    if (ID_NAME.search(words) and not is_measurement) or (is_unnamed_first and sorted_steps.all()):
        return "id" if sorted_steps.all() else "label", "it holds whole numbers, under the name of an identifier"
    if _GROUP_NAME.fullmatch(words) and np.ptp(series) < 50:
        return "label", "it holds codes for groups"
    if are_years(series) and (is_time_name(name) or 1900 <= series.min() < series.max() < 2050):
        return "label", "it holds years"
    if is_axis or (sorted_steps.all() and not np.ptp(sorted_steps) and len(series) > (4 if is_monotonic else 20)):
        return "id", "it counts the rows in regular steps"
    if table.dates is None and len(series) >= 12 and _counts_within_groups(series):
        return ("id", "it counts the rows") if is_monotonic else ("ignore", "it counts the rows within groups")
    return None


def _is_bell_shaped(series: Array) -> bool:
    """Whether sorted numbers thin out towards both ends, as measurements do and the times of events do not."""
    widths = np.diff(np.percentile(series, [0, 10, 40, 60, 90, 100])) / [1, 3, 2, 3, 1]
    return len(series) >= 20 and bool(min(widths[0], widths[-1]) > 1.5 * widths[1:-1].max())


def _is_axis(steps: Array, *, is_first: bool) -> bool:
    """Whether positive `steps` are equal or, in the first column, change gradually, as rounded or log scales do."""
    if is_first and len(steps) >= 20:
        return bool((np.abs(np.diff(np.log2(steps))) < 1.001).all())
    return len(steps) >= 7 and bool(np.ptp(steps) <= 0.05 * steps.mean())


def _counts_within_groups(series: Array) -> bool:
    """Whether the numbers mostly rise by 1 down the file or, in any order, are a union of a few runs 1, 2, ..., n."""
    levels, counts = np.unique(series, return_counts=True)
    is_union = (
        len(levels) >= 15 and levels[0] in (0, 1) and (np.diff(levels) == 1).all() and (np.diff(counts) <= 0).all()
    )
    steps = np.diff(series)
    restarts = ((steps == 1) | ((steps < 0) & (series[1:] == series[0]))).all()
    return bool(restarts or (steps == 1).mean() > 0.65 or (is_union and counts[0] == counts[4]))


def _name_rows(table: NumericTable) -> NumericTable:
    """Name the rows by an explicit id, or else by the first column of distinct text, or else by a numeric id."""
    if table.row_names is not None:
        return table
    plans = [table.get_role(name) for name in table.order if name in table.labels or name in table.roles]
    names = [
        plan.name for plan in plans if plan.is_explicit and plan.role in ("id", "time") and plan.name in table.labels
    ]
    if not names:
        texts = [plan.name for plan in plans if not plan.is_explicit and plan.name in table.labels]
        distinct = [name for name in texts if len(pd.unique(table.labels[name])) == len(table.values)]
        names = [name for name in distinct if not match_dates(table.labels[name][:3]).all()]
        names += [plan.name for plan in plans if plan.role in ("id", "time") and plan.name in table.columns]
        names.sort(key=lambda name: not ID_NAME.search(normalize_name(name)))
    if not names:
        return table
    name = names[0]
    row_names = table.labels[name] if name in table.labels else format_cells(table.get_column(name))
    if name not in table.roles:
        table = table.assign_role([name], "id", "its text differs in every row")
    labels = {other: cells for other, cells in table.labels.items() if other != name}
    return replace(table, row_names=row_names, id_column=name, labels=labels).add_notes(
        f"Rows are named by {quote_text(name)}."
    )


def select_columns(table: NumericTable, patterns: str | Sequence[str]) -> NumericTable:
    """Make values of the columns in a list of names, or that match comma-separated globs, and ignore other values."""
    if isinstance(patterns, str):
        folded = {name: name.casefold() for name in table.columns}
        globs = [patterns] if patterns.strip().casefold() in folded.values() else patterns.split(",")
        matches = {
            glob: [name for name, text in folded.items() if text == key or fnmatchcase(text, key)]
            for glob in map(str.strip, globs)
            if (key := glob.casefold())
        }
    else:
        matches = {name: [name] if name in table.columns else [] for name in patterns}
    if unknown := [glob for glob, names in matches.items() if not names]:
        message = f"No numeric column matches {format_names(unknown)}; the table has {format_names(table.columns)}."
        raise Refusal(message, "columns", table.columns, [Alternative("Use every numeric column", {"columns": "*"})])
    selected = {name for names in matches.values() for name in names}
    selected -= {name for name, plan in table.roles.items() if plan.is_explicit and plan.role != "value"}
    others = [name for name in table.get_names(table.has_role("value")) if name not in selected]
    return table.assign_role(others, "ignore", "not among the chosen columns", is_explicit=True).assign_role(
        selected, "value", "you chose it", is_explicit=True
    )


def keep_closing_prices(table: NumericTable) -> NumericTable:
    """From open, high, low, close and volume for each of several tickers, keep the adjusted close or the close."""
    names = table.get_names(table.has_role("value"))
    groups = group_by_ticker([name for name in names if name not in table.roles])
    others = [name for close, group in groups.items() for name in group if name != close]
    if len(groups) == 1 and len(names) == len(others) + 1 > 3:
        raise Refusal(
            f"The table holds the prices of one asset, so only one column, {format_names(groups)}, is a series of its "
            "own. Bring several assets, or choose the columns yourself.",
            "columns",
            table.columns,
            [Alternative("Use every numeric column", {"columns": "*"})],
        )
    if len(groups) < 2:
        return table
    return table.assign_role(others, "ignore", "only each ticker's closing price is kept")
