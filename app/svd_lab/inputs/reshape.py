"""Long, transposed and separate tables to one row for each observation and one column for each series."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.limits import check_shape
from svd_lab.inputs.model import NumericTable, find_integer_columns, get_extremes
from svd_lab.inputs.names import deduplicate_names, format_cells, normalize_name, unify_spellings
from svd_lab.inputs.prices import choose_closing_price, find_unprefixed_fields
from svd_lab.inputs.readers.dates import match_dates, parse_serial_dates, parse_text_dates
from svd_lab.inputs.refusal import Alternative, Refusal, format_count, format_names, quote_text
from svd_lab.inputs.roles import ID_NAME
from svd_lab.inputs.transforms import compute_von_neumann_ratio

_VALUE_NAME = re.compile(r"(obs )?value|ret|returns?|yield")
_YEAR_HEADER = re.compile(r"(?:[XY]|YR)?((?:1[89]|20)\d\d)(?: \[YR\d+\])?")


def pivot_entries(rows: Array, series: Array, values: Array) -> tuple[Array, Array, Array]:
    """Pivot M entries of F values each. Return the T distinct rows, the N distinct series and a T x N x F array."""
    row_codes, row_names = pd.factorize(rows)
    series_codes, series_names = pd.factorize(series)
    check_shape(len(row_names), len(series_names) * values.shape[1])
    wide = np.full((len(row_names), len(series_names), values.shape[1]), np.nan)
    wide[row_codes, series_codes] = values
    conflicts = (wide[row_codes, series_codes] != values) & ~np.isnan(values)
    if (entries := np.flatnonzero(conflicts.any(axis=1))).size:
        row = str(rows[entries[0]]).removesuffix("T00:00:00.000000")
        raise Refusal(
            f"{quote_text(series[entries[0]])} has two different values for {quote_text(row)}: a duplicate row."
        )
    return row_names, series_names, wide


def pivot_long_form(table: NumericTable) -> NumericTable:
    """Return one column for each series if the table lists one entry in each row; otherwise the table unchanged."""
    dates = table.dates
    has_repeated_dates = dates is not None and len(pd.unique(dates)) * 1.2 <= len(dates)
    if not has_repeated_dates and len(table.columns) > 5:
        return table
    lowest, highest = get_extremes(table.values)
    measures = list(table.get_names((highest > lowest) & table.has_role("value")))
    keys = {
        name: unify_spellings(cells)
        for name, cells in table.labels.items()
        if (cells != cells[0]).any() and table.get_role(name).role != "ignore"
    }
    integers = table.get_names(find_integer_columns(table.values))
    for name in list(measures):
        is_key = name in integers and ID_NAME.search(normalize_name(name))
        if is_key and len(measures) > 1 and not table.get_role(name).is_explicit:
            keys[name] = format_cells(table.get_column(name))
            measures.remove(name)
    # Any other column whose numbers repeat may be a key too, but the evidence for it must be stronger.
    numeric_keys = {
        name: format_cells(table.get_column(name))
        for name in measures[:8]
        if not table.get_role(name).is_explicit and len(pd.unique(table.get_column(name))) * 2 <= len(table.values)
    }
    if pivoted := _pivot_by_keys(table, keys, numeric_keys, measures):
        return pivoted
    if has_repeated_dates:
        return _pivot_by_date(table, keys, numeric_keys, measures) or table.add_notes(
            "Many rows share a date and no one column stands out as the value, so each row is one observation."
        )
    return table


def _pivot_by_date(
    table: NumericTable, keys: dict[str, Array], numeric_keys: dict[str, Array], measures: list[str]
) -> NumericTable | None:
    dates = np.asarray(table.dates)
    key = _find_series_key(dates, keys, is_strict=len(measures) > 1, min_density=0.1)
    if len(measures) > 2:  # beside several measures, 1, 2, 3, ... is likelier an hour or a quarter than a series
        numeric_keys = {name: cells for name, cells in numeric_keys.items() if not _is_cycle(table.get_column(name))}
    if key is None and numeric_keys:
        keys = keys | numeric_keys
        key = _find_series_key(dates, keys, is_strict=True, min_density=0.8 if len(dates) < 200 else 0.1)
    if key is None or not (measures := [name for name in measures if name not in key]):
        return None
    series = keys[key[0]] if len(key) == 1 else keys[key[0]] + " " + keys[key[1]]
    selected = _choose_measures(table, measures, series)
    return _pivot_table(table, dates, series, selected, key) if selected else None


def _is_cycle(series: Array) -> bool:
    levels = np.unique(series)
    return bool(levels[0] in (0, 1) and (np.diff(levels) == 1).all())


def _pivot_by_keys(
    table: NumericTable, keys: dict[str, Array], numeric_keys: dict[str, Array], measures: list[str]
) -> NumericTable | None:
    """Pivot triples such as user, film, rating: two columns that each repeat, but never as a pair, and one value."""
    row_count = len(table.values)
    measures = [name for name in measures if not _holds_timestamps(table.get_column(name))]
    if len(measures) > 3:
        return None
    keys = keys | numeric_keys
    codes = {name: pd.factorize(keys[name])[0] for name in sorted(keys, key=table.order.index)[:8]}
    for row_key, series_key in combinations(codes, 2):
        remaining = [name for name in measures if name not in (row_key, series_key)]
        height, width = int(codes[row_key].max()) + 1, int(codes[series_key].max()) + 1
        if len(remaining) != 1 or max(height, width) == row_count:
            continue
        duplicate_count = row_count - len(pd.unique(codes[row_key] * width + codes[series_key]))
        is_dense = row_count >= max(2 * width, 0.1 * height * width) and not numeric_keys.keys() & {row_key, series_key}
        # Unrelated columns would repeat about row_count² / (2 height width) pairs by chance.
        is_significant = row_count**2 > 20 * height * width * (1 + duplicate_count)
        if duplicate_count <= row_count // 100 and (is_dense or is_significant):
            undated = replace(table, dates=None, date_column=None)
            pivoted = _pivot_table(undated, keys[row_key], keys[series_key], remaining, (series_key,))
            pivoted = pivoted.assign_role([row_key], "id", "it names the rows")
            return replace(pivoted, id_column=row_key, order=(row_key, *pivoted.columns))
    return None


def _holds_timestamps(series: Array) -> bool:
    return bool(series.min() > 5e8 and series.max() < 3 * series.min() and parse_serial_dates(series))


def _choose_measures(table: NumericTable, measures: list[str], series: Array) -> list[str]:
    """Return the columns to spread over the series, or none if the table should stay stacked."""
    explicit = [name for name in measures if table.get_role(name).is_explicit]
    if explicit or len(measures) == 1:
        return explicit or measures
    quotes = find_unprefixed_fields(measures)
    if close := choose_closing_price(quotes):
        return quotes if len(quotes) > 1 else [close]
    named = [name for name in measures if _VALUE_NAME.fullmatch(normalize_name(name))][:1]
    if len(measures) > 20 or len(series) < 20 * len(pd.unique(series)):
        return named
    order = np.argsort(np.asarray(table.dates), kind="stable")
    groups = pd.DataFrame({name: table.get_column(name)[order] for name in measures}).groupby(series[order])
    ratios = ((groups.diff() ** 2).groupby(series[order]).mean() / groups.var()).median()
    levels = [name for name in measures if ratios[name] < 0.5]  # a price wanders, and a volume does not
    if not levels or (named and not _is_volume(table.get_column(named[0]), ratios[named[0]])):
        return named
    if len(levels) == 1 and len(measures) <= 6:
        return levels
    raise Refusal(
        f"The table lists several series by date, with values in {format_names(measures)}. Which should be analysed?",
        alternatives=[
            *(Alternative(f"Analyse {quote_text(name)}", {"roles": {name: "value"}}) for name in levels),
            Alternative("Take each row as one observation", {"dates": "none", "row_order": "none"}),
        ],
    )


def _is_volume(series: Array, von_neumann_ratio: float) -> bool:
    """Whether a column holds large amounts that do not wander."""
    return bool(von_neumann_ratio > 0.5 and (series > 1000).mean() > 0.5)


def _pivot_table(
    table: NumericTable, rows: Array, series: Array, measures: list[str], key: tuple[str, ...]
) -> NumericTable:
    row_names, names, wide = pivot_entries(rows, series, np.column_stack([table.get_column(name) for name in measures]))
    is_single = len(measures) == 1
    columns = deduplicate_names(
        name or "(blank)" if is_single else f"{name} {field}" for name in names for field in measures
    )
    unused = [name for name in (*table.columns, *table.labels) if name not in (*measures, *key)]
    note = (
        f"The table is in long form: {format_names(measures)} was spread into one column for each {format_names(key)}."
    )
    if unused and table.dates is not None:
        note += f" Not used: {format_names(unused)}."
    return _replace_layout(
        table,
        wide.reshape(len(wide), -1),
        columns,
        dates=None if table.dates is None else row_names,
        row_names=row_names if table.dates is None else None,
        units=dict.fromkeys(columns, table.units[measures[0]]) if is_single and measures[0] in table.units else {},
        descriptions=dict.fromkeys(columns, measures[0]) if is_single else {},
    ).add_notes(note)


def _replace_layout(table: NumericTable, values: Array, columns: tuple[str, ...], **changes: Any) -> NumericTable:
    """Return a table of new rows and columns that keeps the notes, omissions and options of `table`."""
    time_columns = [table.date_column] if table.date_column and changes.get("dates") is not None else []
    cleared: dict[str, Any] = {"dates": None, "row_names": None, "id_column": None}
    cleared |= {name: {} for name in ("labels", "units", "descriptions", "questions")}
    return replace(
        table,
        values=values,
        columns=columns,
        row_numbers=np.arange(1, len(values) + 1),
        order=(*time_columns, *columns),
        roles={name: table.get_role(name) for name in time_columns},
        has_header=True,
        is_reshaped=True,
        **cleared | changes,
    )


def _find_series_key(
    rows: Array, keys: dict[str, Array], *, is_strict: bool, min_density: float
) -> tuple[str, ...] | None:
    """Return the one or two columns that tell apart the entries of each row, and that recur from row to row."""
    row_codes, row_names = pd.factorize(rows, use_na_sentinel=False)
    codes = {name: pd.factorize(keys[name])[0] for name in list(keys)[:12]}
    best_key, min_repeats = None, 1 if is_strict else len(rows) // 20 + 2
    for key in [*combinations(codes, 1), *combinations(codes, 2)]:
        series, names = pd.factorize(codes[key[0]] * len(rows) + codes[key[-1]])
        repeats = len(rows) - len(pd.unique(series * len(row_names) + row_codes))
        if repeats < min_repeats and len(rows) >= max(2 * len(names), min_density * len(names) * len(row_names)):
            best_key, min_repeats = key, repeats
    return best_key


def transpose_dated_header(table: NumericTable) -> NumericTable:
    """Transpose the table if its header is a run of dates or years; otherwise return it unchanged."""
    headers = np.array(
        [f"{year[1]}-01-01" if (year := _YEAR_HEADER.fullmatch(name)) else name for name in table.columns], object
    )
    is_date = match_dates(headers)
    if is_date.sum() < max(3, 0.7 * len(is_date)) or len(table.values) < 2:
        return table
    check_shape(is_date.sum(), len(table.values))
    dates, notes = parse_text_dates(headers[is_date], table.options.dates)
    varying = [cells for cells in table.labels.values() if (cells != cells[0]).any()]
    unique = [cells for cells in varying if len(set(cells)) == len(cells)]
    names = [" ".join(parts) for parts in zip(*(unique[:1] or varying), strict=True)]
    columns = deduplicate_names(names or (f"row {number}" for number in table.row_numbers))
    if not is_date.all():
        notes.append(f"Left out, as they name no date: {format_names(table.get_names(~is_date))}.")
    table = _replace_layout(table, table.values[:, is_date].T, columns, dates=dates)
    return table.add_notes("The dates run across the top, so each row of the file was taken as a series.", *notes)


def transpose_table(table: NumericTable) -> NumericTable:
    """Make each column of values a row. The rows' names or dates become the names of the columns."""
    is_value = table.has_role("value")
    check_shape(is_value.sum(), len(table.values))
    names = table.format_dates() if table.row_names is None else table.row_names
    columns = deduplicate_names((f"row {number}" for number in table.row_numbers) if names is None else map(str, names))
    row_names = np.array(table.get_names(is_value), object)
    transposed = _replace_layout(table, table.values[:, is_value].T, columns, row_names=row_names)
    if not is_value.all():
        transposed = transposed.add_notes(
            f"Left out, as they are not values: {format_names(table.get_names(~is_value))}."
        )
    return replace(transposed, date_column=None).add_notes("The table was transposed: each column became a row.")


def _find_only_price(table: NumericTable, columns: list[str]) -> str | None:
    """Return the column that is named as the close, or else the one that wanders if all others are volumes."""
    if close := choose_closing_price(find_unprefixed_fields(columns)):
        return close
    ratios = {
        name: compute_von_neumann_ratio(series[:, None])[0] if np.isfinite(series).any() else np.inf
        for name, series in zip(columns, map(table.get_column, columns), strict=True)
    }
    others = [name for name in columns if not _is_volume(table.get_column(name), ratios[name])]
    return others[0] if len(others) == 1 and ratios[others[0]] < 1 else None


def join_tables(tables: Mapping[str, NumericTable]) -> NumericTable:
    """Match dated tables, keyed by file name without its suffix, by date. Of one asset's fields, keep the close."""
    parts, names, notes = [], [], []
    for stem, table in tables.items():
        if table.dates is None or len(pd.unique(table.dates)) < len(table.dates):
            raise Refusal(f"Several files are matched by date, so {quote_text(stem)} needs one row for each date.")
        columns = list(table.get_names(table.has_role("value")))
        if explicit := [name for name in columns if table.get_role(name).is_explicit]:
            columns = explicit
        elif len(columns) > 1 and (close := _find_only_price(table, columns)):
            notes.append(f"Of a file's columns, only the closing price was kept: {quote_text(close)}.")
            columns = [close]
        parts += [(table.dates, table.get_column(name)) for name in columns]
        names += [(stem if len(columns) == 1 else f"{stem} {name}", name) for name in columns]
        notes += table.notes
    dates = np.unique(np.concatenate([np.asarray(table.dates) for table in tables.values()]))
    check_shape(len(dates), len(parts))
    values = np.full((len(dates), len(parts)), np.nan, order="F")
    for index, (own_dates, series) in enumerate(parts):
        values[np.searchsorted(dates, own_dates), index] = series
    joined_names = deduplicate_names(name for name, _ in names)
    descriptions = dict(zip(joined_names, (field for _, field in names), strict=True))
    first = replace(next(iter(tables.values())), omissions=(), notes=tuple(dict.fromkeys(notes)))
    joined = _replace_layout(first, values, joined_names, dates=dates, descriptions=descriptions)
    return joined.add_notes(f"{format_count(len(tables), 'file')} were matched by date.")
