"""Finding the time axis of a table."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.model import NumericTable, to_slice
from svd_lab.inputs.names import normalize_name
from svd_lab.inputs.readers.dates import (
    CLOCK,
    TIME_WORDS,
    are_years,
    has_unreadable_dates,
    is_date_name,
    is_time_name,
    match_dates,
    parse_compact_dates,
    parse_serial_dates,
    parse_text_dates,
)
from svd_lab.inputs.refusal import Refusal, format_names, quote_text
from svd_lab.inputs.reshape import pivot_entries


def assign_dates(table: NumericTable) -> NumericTable:
    """Date the rows by the column that the options name, or else by the likeliest one. If none, change nothing."""
    requested = table.options.date_column
    if requested is not None and requested not in table.order:
        raise Refusal(f"There is no column {quote_text(requested)}.", "date_column", table.order)
    time_column = next((name for name, plan in table.roles.items() if plan.role == "time"), None)
    if name := requested or time_column:
        if dated := _try_dating(table, name, is_explicit=True):
            return dated
        if requested:
            raise Refusal(f"Column {quote_text(name)} does not hold dates.", "date_column", _list_candidates(table))
        return table
    candidates = _list_candidates(table)
    text_columns = [name for name in candidates if name in table.labels]
    if _has_dates_per_series(table, text_columns):
        return _align_series(table, sorted(text_columns, key=table.order.index))
    for name in candidates:
        dated = _try_dating(table, name, is_explicit=False)
        if dated and _is_time_axis(np.asarray(dated.dates)):
            return dated
        if dated:
            table = table.assign_role([name], "label", "its dates are unsorted and irregular, so they are no time axis")
    return table


def sort_by_date(table: NumericTable) -> NumericTable:
    """Sort the rows oldest first, and drop undated rows and exact repeats."""
    if table.dates is None:
        return table
    table = table.drop_rows(np.isnat(table.dates), "no date")
    dates = np.asarray(table.dates)
    if (dates[1:] < dates[:-1]).any():
        rows = np.arange(len(dates))[:: -1 if dates[0] > dates[-1] else 1]  # keeps equal times in their true order
        table = table.select_rows(to_slice(rows[np.argsort(dates[rows], kind="stable")]))
        table, dates = table.add_notes("The rows were sorted by date, oldest first."), np.asarray(table.dates)
    is_tie = np.r_[False, dates[1:] == dates[:-1]]
    if is_tie.any() and not table.labels and (dates == dates.astype("M8[D]")).all():
        ties = np.flatnonzero(is_tie)
        if np.array_equal(table.values[ties], table.values[ties - 1], equal_nan=True):
            table = table.drop_rows(is_tie, "a repeat of the row before")
    return table


def _list_candidates(table: NumericTable) -> list[str]:
    text_columns = [name for name, cells in table.labels.items() if _holds_dates(cells)]
    first_values = table.values[0]
    starts_with_year = np.isin(first_values[:, None] // [1, 100, 10_000], np.arange(1900, 2100)).any(axis=1)
    could_be_date = (first_values % 1 == 0) & (starts_with_year | (first_values > 5e8))
    numeric_columns = [
        name
        for index, name in enumerate(table.columns)
        if name == table.order[0] or could_be_date[index] or is_time_name(name)
    ]
    names = [*sorted(text_columns, key=lambda name: not is_time_name(name)), *numeric_columns]
    return [name for name in names if not table.get_role(name).is_explicit]


def _holds_dates(cells: Array) -> bool:
    filled = cells[cells != ""]
    return (
        len(filled) > 1
        and match_dates(filled[:: len(filled) // 200 + 1]).mean() > 0.7
        and not has_unreadable_dates(filled)
    )


def _is_time_axis(dates: Array) -> bool:
    """Whether `dates` index the rows. Dates of birth do not, nor do the times of a survey in which some are missing."""
    known = dates[~np.isnat(dates)].astype(np.int64)
    if len(dates) < 10 or len(known) < 3:
        return len(known) * 2 > len(dates)
    distinct, steps = np.unique(known), np.diff(known)
    is_regular = _is_regular(distinct)
    if len(known) < len(dates):
        return is_regular and len(known) > 0.8 * len(dates) and len(distinct) > 2 and _is_balanced(known)
    return is_regular or max((steps >= 0).mean(), (steps <= 0).mean()) > 0.9


def _is_regular(distinct: Array) -> bool:
    gaps = np.diff(distinct)
    return len(gaps) > 0 and bool((np.abs(gaps / np.median(gaps) - 1) < 0.12).mean() > 0.55)


def _is_balanced(known: Array) -> bool:
    counts = np.unique(known, return_counts=True)[1]
    return bool((counts == np.median(counts)).mean() > 0.8)


def _try_dating(table: NumericTable, name: str, *, is_explicit: bool) -> NumericTable | None:
    if name in table.columns:
        return _try_numeric_dating(table, name, is_explicit=is_explicit)
    cells = table.labels[name]
    if not _holds_dates(cells):
        return None
    names = [name, *_find_clock_column(table, name)]
    if names[1:]:
        cells = cells + " " + table.labels[names[1]]
    dates, notes = parse_text_dates(cells, table.options.dates, table.row_numbers)
    table, dates = _fill_ditto_dates(table, dates)
    return _set_dates(table, dates, names).add_notes(*notes)


def _fill_ditto_dates(table: NumericTable, dates: Array) -> tuple[NumericTable, Array]:
    """Forward-fill T dates or numbers, if each is written once above a group of rows that a label tells apart."""
    is_known = ~np.isnan(dates)
    if is_known[0] and is_known.mean() <= 0.55:
        groups = np.cumsum(is_known) - 1
        keys = (cells for cells in table.labels.values() if len(set(cells)) * 3 <= len(cells))
        if any(len(set(zip(groups, cells, strict=True))) == len(cells) for cells in keys):
            return table.add_notes("A blank date was read as the date above it."), dates[is_known][groups]
    return table, dates


def _get_next_column(table: NumericTable, name: str) -> tuple[str, ...]:
    return table.order[table.order.index(name) + 1 :][:1]


def _find_clock_column(table: NumericTable, name: str) -> list[str]:
    """Return the next column's name, if it holds the times of day that belong to the dates in column `name`."""
    if ":" in table.labels[name][0]:
        return []
    following = [other for other in _get_next_column(table, name) if other in table.labels]
    return [other for other in following if all(map(CLOCK.fullmatch, table.labels[other]))]


def _set_dates(table: NumericTable, dates: Array, names: list[str], convention: str = "") -> NumericTable:
    table = table.select_columns(np.array([column not in names for column in table.columns], bool))
    labels = {name: cells for name, cells in table.labels.items() if name not in names}
    note = f"Dates come from {format_names(names)}{f', read as {convention}' if convention else ''}."
    table = table.assign_role(names, "time", "it holds dates")
    return replace(table, dates=dates, labels=labels, date_column=names[0]).add_notes(note)


def _try_numeric_dating(table: NumericTable, name: str, *, is_explicit: bool) -> NumericTable | None:
    has_blanks = np.isnan(table.get_column(name)).any()
    table, values = _fill_ditto_dates(table, table.get_column(name))
    if np.isnan(values).any():
        return None
    steps = np.diff(values)
    is_monotonic = (steps > 0).all() or (steps < 0).all()
    is_named = is_explicit or is_time_name(name)
    distinct = np.unique(values)
    is_compact = not np.isnat(dates := parse_compact_dates(values)).any()
    if is_compact and (is_named or is_monotonic or values[0] > 1e7 or len(distinct) > 7):
        return _set_dates(table, dates, [name], "yyyymmdd" if values[0] > 1e7 else "yyyymm")
    # Whatever the name, consecutive years that occur equally often are dates. Years of birth are not so regular.
    counts_years = (
        len(distinct) > 2 and (np.diff(distinct) == 1).all() and _is_balanced(values) and 1800 < distinct[0] < 2050
    )
    is_year_name = re.fullmatch(rf"(({TIME_WORDS}) ?)+", normalize_name(name))
    if are_years(values) and (is_explicit or counts_years or is_year_name):
        by_word = {normalize_name(column): column for column in table.columns}
        names = [name, *(by_word[part] for part in ("month", "day") if part in by_word and "month" in by_word)]
        parts = [*map(table.get_column, names), np.ones(len(values)), np.ones(len(values))]
        if len(names) == 1 and (quarter := by_word.get("quarter")):
            names, parts[1] = [name, quarter], 3 * table.get_column(quarter) - 2
        frame = pd.DataFrame(dict(zip(("year", "month", "day"), np.clip(parts[:3], 0, 9999), strict=True)))
        dates = pd.to_datetime(frame.fillna(0), errors="coerce").to_numpy().astype("datetime64[us]")
        return None if np.isnat(dates).any() else _set_dates(table, dates, names, "years" if len(names) == 1 else "")
    # 'Reaction time' may hold any number, so without the name of a date the values must step like a clock.
    is_clock = values[0] > 1e8 and (
        (is_named and is_monotonic) or (len(distinct) > 9 and _is_regular(distinct) and not (distinct % 60).any())
    )
    is_clock |= has_blanks and values[0] > 25_569 and _is_regular(distinct)  # the day number of 1970-01-01
    if (serial := parse_serial_dates(values)) and (is_explicit or is_date_name(name) or is_clock):
        return _set_dates(table, serial[0], [name], serial[1])
    return None


def _has_dates_per_series(table: NumericTable, names: list[str]) -> bool:
    """Whether each series has its own column of dates, under one repeated header."""
    stems = {re.sub(r"\W*\d+\)?$", "", name) for name in names}
    followers = [_get_next_column(table, name) for name in names]
    return len(names) > 1 and len(stems) == 1 and all(after and after[0] in table.columns for after in followers)


def _align_series(table: NumericTable, names: list[str]) -> NumericTable:
    dates, notes = parse_text_dates(np.concatenate([table.labels[name] for name in names]), table.options.dates)
    indices = {name: index for index, name in enumerate(table.order)}
    owners = np.searchsorted([indices[name] for name in names], [indices[name] for name in table.columns]) - 1
    cell_dates = dates.reshape(len(names), -1)[np.maximum(owners, 0)].ravel()
    is_dated = ~np.isnat(cell_dates)
    series = np.repeat(np.array(table.columns, dtype=object), len(table.values))
    rows, columns, values = pivot_entries(
        cell_dates[is_dated], series[is_dated], table.values.T.reshape(-1, 1)[is_dated]
    )
    table = replace(
        table.assign_role(names, "time", "it holds dates"),
        values=values[:, :, 0],
        columns=tuple(columns),
        row_numbers=np.arange(1, len(rows) + 1),
        dates=rows,
        labels={},
        date_column=names[0],
        is_reshaped=True,
    )
    return table.add_notes("Each series has its own column of dates; they were matched by date.", *notes)
