"""Locating the rows of data among titles, preambles, totals, footers and other tables."""

import re
import warnings
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.options import ReadOptions
from svd_lab.inputs.plan import Omission
from svd_lab.inputs.readers.cells import Kind
from svd_lab.inputs.readers.dates import has_unreadable_dates, parse_compact_dates
from svd_lab.inputs.readers.grid import Grid
from svd_lab.inputs.readers.header import is_numeric_header
from svd_lab.inputs.refusal import Refusal, format_count, format_names

_TOTAL = re.compile(r"\W*(grand |sub-?)?totals?\W*", re.I)
_STATISTIC = re.compile(r"\W*(sum|average|avg|mean|median|std\.?( ?dev)?|min(imum)?|max(imum)?)\W*", re.I)


@dataclass(frozen=True, eq=False)
class Block:
    """The position of a table in its grid."""

    rows: Array  # indices of the data rows
    header_candidates: Array  # indices of the rows above the data
    table_count: int
    omissions: list[Omission]
    notes: list[str]


def find_block(grid: Grid, options: ReadOptions, *, is_matrix: bool) -> Block:
    """Return the table that `options` select, by default the first large one. A matrix keeps every row of numbers."""
    is_number, is_text = grid.kinds == Kind.NUMBER, grid.kinds >= Kind.TEXT
    is_blank: Array = ~np.any(grid.kinds, axis=1)
    if isinstance(options.header_row, int):
        if options.header_row >= len(is_blank):
            raise Refusal(f"header_row is {options.header_row}, but the file has {format_count(len(is_blank), 'row')}.")
        is_number[: options.header_row] = False
    has_number = is_number.any(axis=1)
    if not has_number.any():
        raise Refusal("No numbers were found: the file holds only text. A table needs two or more numeric columns.")
    numeric = is_number.sum(axis=0) > is_text.sum(axis=0, where=has_number[:, None])
    number_counts, text_counts = is_number.sum(axis=1, where=numeric), is_text.sum(axis=1, where=numeric)
    is_data = (number_counts > 0) & (number_counts >= text_counts) & ~_find_comments(grid, number_counts, numeric)
    follows_blank = np.r_[True, is_blank[:-1]]
    is_heading = (text_counts > number_counts) & (follows_blank | (text_counts * 2 > max(numeric.sum(), 2)))
    is_dated = np.zeros(len(is_data), bool)
    if not is_matrix and (dating := _find_dated_rows(grid, is_data, numeric)):
        is_dated, lacks_date = dating
        is_heading = (is_heading | (is_data & follows_blank & (number_counts > 1) & ~lacks_date)) & ~is_dated
        is_data = is_dated | (is_data & lacks_date)
    if not is_data.any():
        raise Refusal("No table of numbers was found: the file is mostly text.")
    if not is_dated.any():
        is_extra = _find_text_observations(grid, is_data, is_heading, follows_blank, text_counts > 0, numeric)
        # Where each date is written once, its row belongs to the table even if the value is missing.
        is_date = grid.kinds == Kind.DATE
        has_date = is_date[:, is_date.sum(axis=0, where=is_data[:, None]) > 1].any(axis=1)
        is_extra |= has_date & (text_counts == 0) & ~follows_blank
        is_data, is_heading = is_data | is_extra, is_heading & ~is_extra

    tables = _split_tables(grid, np.flatnonzero(is_data), is_heading, is_blank)
    numbered = [index for index, rows in enumerate(tables) if len(rows) > 2]
    index = _choose_table(tables, numbered, number_counts, options)
    rows = tables[index]
    if not is_matrix and not is_dated[rows[0]]:
        rows = _trim_margins(rows, is_blank, number_counts)
        has_heading = bool(is_heading[: rows[0]].any())
        if options.header_row is None and is_numeric_header(grid, rows, numeric, has_heading=has_heading):
            rows = rows[1:]
    start = tables[index - 1][-1] + 1 if index and len(tables[index - 1]) > 2 else 0
    header_candidates = np.arange(max(start, rows[0] - 40), rows[0])
    if options.header_row is not None:
        header_candidates = np.array([] if isinstance(options.header_row, str) else [options.header_row - 1], int)

    first_row, stop = rows[0], tables[index + 1][0] if index + 1 < len(tables) else len(is_data)
    skipped = {}
    if not is_matrix and not is_dated.any():
        annotation_count = _count_annotation_rows(grid, rows, numeric)
        skipped["annotations of the columns"], rows = rows[:annotation_count], rows[annotation_count:]
        is_summary = _find_summary_rows(grid, rows, numeric)
        skipped["totals or other summaries"], rows = rows[is_summary], rows[~is_summary]
    is_unused = ~is_blank
    is_unused[np.concatenate([rows, *skipped.values()])] = False
    unused = np.flatnonzero(is_unused)
    is_inside = (unused >= first_row) & (unused < stop)
    skipped["totals, remarks or undated values"] = unused[is_inside & has_number[unused]]
    notes = [
        f"Left out {format_count(len(indices), 'row')} of {reason}: {format_names(_describe_rows(grid, indices))}."
        for reason, indices in skipped.items()
        if len(indices)
    ]
    skipped["text outside the table"] = unused[is_inside & ~has_number[unused]]
    skipped["outside the table"] = unused[~is_inside]
    if other_count := len(set(numbered) - {index}):
        span = f"rows {rows[0] + 1:,} to {rows[-1] + 1:,}"
        notes.append(
            f"The file holds {format_count(other_count, 'other table')}; only the one in {span} was read. "
            "Choose another by its table number."
        )
    omissions = [Omission(reason, indices + 1) for reason, indices in skipped.items() if len(indices)]
    return Block(rows, header_candidates, other_count + 1, omissions, notes)


def _choose_table(tables: list[Array], numbered: list[int], number_counts: Array, options: ReadOptions) -> int:
    if options.table_number is None:
        sizes = np.array([number_counts[rows].sum() for rows in tables])
        return 0 if isinstance(options.header_row, int) else int(np.argmax(sizes * 2 >= sizes.max()))
    if not 1 <= options.table_number <= len(numbered):
        raise Refusal(
            f"table_number is {options.table_number}, but the file has {format_count(len(numbered), 'table')}."
        )
    return numbered[options.table_number - 1]


def _get_first_cells(grid: Grid, rows: Array) -> Array:
    return grid.get_texts(rows, np.argmax(grid.kinds[rows] != Kind.EMPTY, axis=1))


def _describe_rows(grid: Grid, rows: Array) -> list[str]:
    return [f"{row + 1}: {text}" for row, text in zip(rows, _get_first_cells(grid, rows), strict=True)]


def _find_comments(grid: Grid, number_counts: Array, numeric: Array) -> Array:
    """Mark lines that start with '#', except a full row of numbers with a name such as '# of cars'."""
    rows = np.flatnonzero((grid.kinds[:, 0] != Kind.DATE) & (grid.codes[:, 0] > 0) & (number_counts < numeric.sum()))
    is_comment = np.zeros(len(number_counts), bool)
    is_comment[rows] = [bool(numeric[0] and re.match(r"#( |$)", text)) for text in grid.get_texts(rows, 0)]
    return is_comment


def _find_dated_rows(grid: Grid, is_data: Array, numeric: Array) -> tuple[Array, Array] | None:
    """If most rows of numbers have a date, mark those rows, and the rows whose date is merely missing."""
    if not is_data.any():
        return None
    sample = np.flatnonzero(is_data)[:: is_data.sum() // 50 + 1]
    columns = np.flatnonzero((grid.kinds[sample] == Kind.DATE).mean(axis=0) > 0.4)
    kinds = grid.kinds[:, columns]
    is_dated, lacks_date = np.any(kinds == Kind.DATE, axis=1), np.all(kinds <= Kind.MISSING, axis=1)
    if kinds.size:
        if (undated := np.flatnonzero(is_data & ~is_dated & ~lacks_date)).size:
            if has_unreadable_dates(grid.get_texts(np.flatnonzero(is_data), columns[0])):
                return None
            # Text that recurs among the dates, such as 'unknown', marks a missing date.
            _, inverse, counts = np.unique(grid.get_texts(undated, columns[0]), return_inverse=True, return_counts=True)
            is_full = (grid.kinds[undated][:, numeric] != Kind.TEXT).all(axis=1) & (grid.kinds[undated - 1].any(axis=1))
            lacks_date[undated] = (counts[inverse] > 2) & is_full
    else:
        first = int(np.argmax(numeric))
        if np.isnat(parse_compact_dates(grid.values[sample, first])).mean() >= 0.2:
            return None
        is_dated = ~np.isnat(parse_compact_dates(grid.values[:, first]))
        lacks_date = grid.kinds[:, first] <= Kind.MISSING
    if is_dated.sum() < 2:
        return None
    # Between two dated rows, a mistyped date does not end the table: `timeline` reports it.
    lacks_date[1:-1] |= is_dated[:-2] & is_dated[2:]
    other_rows = np.flatnonzero(is_data & ~is_dated & ~lacks_date)
    return (is_dated, lacks_date) if (other_rows > np.argmax(is_dated)).sum() <= max(2, is_dated.sum() // 5) else None


def _find_text_observations(
    grid: Grid, is_data: Array, is_heading: Array, follows_blank: Array, has_text: Array, numeric: Array
) -> Array:
    """Mark rows of words that adjoin data, such as one respondent's "Don't know": they are not headings."""
    data_rows = np.flatnonzero(is_data)
    is_observation = np.zeros(len(is_data), bool)
    heading_rows = np.flatnonzero(is_heading[: data_rows[0]])
    names = {text for row in heading_rows[-3:] for text in grid.get_row(row)} - {""}
    for row in np.flatnonzero(has_text & ~is_data & ~follows_blank).tolist():
        texts = grid.get_texts(row, numeric)
        is_distinct = len(set(texts)) == len(texts)
        if row == data_rows[0] - 1:  # the first respondent, directly below a header
            is_observation[row] = (
                row > 0 and is_heading[row - 1] and not is_distinct and _has_texts_repeated_below(grid, row, numeric)
            )
        elif row > data_rows[0] and (is_data[row - 1] or is_observation[row - 1]):
            is_full = grid.widths[row] >= grid.widths[data_rows[0]] and (texts != "").mean() > 0.5
            is_observation[row] = is_full and not (is_distinct and names & set(grid.get_row(row)))
    return is_observation


def _has_texts_repeated_below(grid: Grid, row: int, numeric: Array) -> bool:
    codes = np.unique(grid.codes[row + 1 : row + 200][:, numeric])
    return bool(set(grid.get_texts(row, numeric)) & {grid.strings[code] for code in codes if code})


def _split_tables(grid: Grid, rows: Array, is_heading: Array, is_blank: Array) -> list[Array]:
    """Split the data `rows` at headings, except where one header is repeated, as on each printed page."""
    pieces = np.split(rows, np.flatnonzero(np.diff(np.cumsum(is_heading)[rows])) + 1)
    tables = [[pieces[0]]]
    for previous, piece in pairwise(pieces):
        between = [row for row in range(previous[-1] + 1, piece[0]) if not is_blank[row]]
        start = tables[-1][0][0]
        is_repeat = len(between) == 1 and start > 0 and (grid.get_row(between[0]) == grid.get_row(start - 1)).all()
        restarts = grid.kinds[start, 0] >= Kind.TEXT or is_blank[previous[-1] + 1] or grid.values[start, 0] > 1000
        if is_repeat and not (restarts and grid.get_row(piece[0])[0] == grid.get_row(start)[0]):
            tables[-1].append(piece)
        else:
            tables.append([piece])
    return [np.concatenate(table) for table in tables]


def _trim_margins(rows: Array, is_blank: Array, number_counts: Array) -> Array:
    """Drop lines such as 'Count, 150' that a blank line separates from the top or the bottom of the table."""
    runs = np.split(rows, np.flatnonzero(np.diff(np.cumsum(is_blank)[rows])) + 1)
    median_count = np.median(number_counts[rows])
    full = [index for index, run in enumerate(runs) if number_counts[run].max() * 2 > median_count]
    return np.concatenate(runs[full[0] : full[-1] + 1])


def _count_annotation_rows(grid: Grid, rows: Array, numeric: Array) -> int:
    """Count the named rows of categories, in words or codes, that precede the measurements."""
    if numeric[0] or numeric.sum() < 4:
        return 0
    values = grid.values[rows[:300]][:, numeric]
    level_counts = (np.diff(np.sort(values, axis=1), axis=1) > 0).sum(axis=1) + 1
    has_fractions = (np.floor(values) < values).any(axis=1)
    is_categorical = ~has_fractions & (level_counts <= max(3, numeric.sum() // 3))
    count = int(np.argmin(is_categorical))
    first_fraction = int(np.argmax(has_fractions))
    if is_categorical[:first_fraction].any() and has_fractions[first_fraction:].all():
        count = first_fraction  # whole numbers, such as ages, may stand among the categories
    if not 0 < count <= len(rows) / 3 or is_categorical[count:].mean() > 0.02:
        return 0
    has_words = (grid.kinds[rows[:count]][:, numeric] == Kind.TEXT).any()
    return count if has_words or (has_fractions[count:].all() and level_counts[:count].min() > 1) else 0


def _find_summary_rows(grid: Grid, rows: Array, numeric: Array) -> Array:
    """Mark rows named as totals, the named statistics that end the table, and rows whose values are statistics."""
    is_summary = np.zeros(len(rows), bool)
    has_name = np.flatnonzero(grid.kinds[rows, np.argmax(grid.kinds[rows].any(axis=0))] == Kind.TEXT)
    names = np.full(len(rows), "", dtype=object)
    names[has_name] = _get_first_cells(grid, rows[has_name])
    is_summary[has_name] = [bool(_TOTAL.fullmatch(name[:30])) for name in names[has_name]]
    totals = np.flatnonzero(is_summary)
    if len(totals) > 2:  # a name that recurs is a group, unless its rows sum the rows above them
        above = grid.values[rows[totals[0] + 1 : totals[1]]][:, numeric]
        if not np.allclose(np.nansum(above, axis=0), np.nan_to_num(grid.values[rows[totals[1]], numeric]), rtol=0.01):
            is_summary[:] = False
    for index in range(len(rows) - 1, 1, -1):
        if not is_summary[index] and not (
            _STATISTIC.fullmatch(names[index][:30]) and (names == names[index]).sum() == 1
        ):
            break
        is_summary[index] = True
    if is_summary.sum() * 2 >= len(rows):
        is_summary[:] = False
    columns = np.flatnonzero(np.isfinite(grid.values[rows[-1]]) & numeric)[: 50 if len(rows) < 2000 else 6]
    if len(rows) > 4 and len(columns) > 1:
        with warnings.catch_warnings(action="ignore"):  # a column may be empty, or overflow
            is_summary |= _match_statistics(grid.values[np.ix_(rows, columns)], is_named=names != "")
    return is_summary


def _match_statistics(values: Array, *, is_named: Array) -> Array:
    """Mark a named first row that sums the others, and last rows that are statistics of the rows above them."""
    is_summary = np.zeros(len(values), bool)
    is_summary[0] = is_named[0] and _is_sum(values[0], values[1:])
    is_summary[-1] = _is_sum(values[-1], values[:-1])
    if values.shape[1] < 3:
        return is_summary
    for count in range(1, min(7, len(values) - 8)):
        if not is_named[-count]:
            break
        body, footer = values[:-count], values[-count:]
        spreads = np.nanstd(body, axis=0, ddof=1)
        tolerance = (0.01 if values.shape[1] < 5 else 0.05) * spreads  # for rounding
        functions = np.nansum, np.nanmean, np.nanmedian, np.nanstd, np.nanmin, np.nanmax
        statistics = np.array([*(function(body, axis=0) for function in functions), spreads])
        matches = (np.abs(footer[:, None] - statistics) < tolerance).all(axis=2)
        if matches.any(axis=1).all() and matches[:, :2].any():
            is_summary[-count:] = True
    return is_summary


def _is_sum(row: Array, others: Array) -> bool:
    return bool(row.any() and np.allclose(np.nansum(others, axis=0), row, rtol=1e-4, atol=0))
