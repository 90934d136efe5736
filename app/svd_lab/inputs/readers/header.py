"""The columns' names, from however many header rows there are."""

import re
from dataclasses import dataclass

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import parse_maturity
from svd_lab.inputs.readers.cells import Kind
from svd_lab.inputs.readers.dates import are_years, is_time_name
from svd_lab.inputs.readers.grid import Grid


@dataclass(frozen=True, eq=False)
class Header:
    """One name and one description for each column of the grid, '' where the file gives none."""

    names: Array
    descriptions: Array
    rows: list[int]  # those that the names came from


def is_numeric_header(grid: Grid, rows: Array, numeric: Array, *, has_heading: bool) -> bool:
    """Whether the first row of numbers is really a header of years, maturities, wavelengths or positions."""
    if len(rows) < 3:
        return False
    kinds, below = grid.kinds[rows[0], numeric], grid.values[rows[1:50]][:, numeric]
    first = grid.values[rows[0], numeric][kinds == Kind.NUMBER]
    if len(first) > 1 and are_years(first) and _is_progression(first) and not are_years(below[np.isfinite(below)]):
        return True
    if has_heading:
        return False
    if (kinds >= Kind.TEXT).mean() > 0.3 or all(
        parse_maturity(cell, bare=False) for cell in grid.get_texts(rows[0], numeric)
    ):
        return not any(parse_maturity(cell, bare=False) for cell in grid.get_texts(rows[1], numeric))
    empty_corner = (grid.kinds[rows[:3], 0] == Kind.EMPTY).tolist() == [True, False, False]
    if len(first) < (2 if empty_corner else 3) or not _is_progression(first):
        return False
    if sum(_is_progression(row[kinds == Kind.NUMBER]) for row in below) > len(below) / 10:
        return empty_corner
    body = below[np.isfinite(below)]
    is_unlike_body = (body % 0.25).any() and (len(below) >= 8 or first.min() > body.max())
    return bool(empty_corner or is_unlike_body or len(first) >= 8)


def _is_progression(values: Array) -> bool:
    """Whether the numbers are monotonic, in equal steps or through round values."""
    if not (np.abs(values) < 1e9).all():
        return False
    steps = np.diff(values)
    is_monotonic = (steps > 0).all() or (steps < 0).all()
    return bool(
        is_monotonic and (not (values % 0.25).any() or (len(steps) > 2 and np.allclose(steps, steps[0], rtol=0.2)))
    )


def read_header(grid: Grid, above: Array, width: int, numeric: Array) -> Header:
    """Name the columns from the rows `above` data whose rows are `width` cells wide."""
    lines: dict[int, Array] = {}
    for row in above[::-1].tolist():
        line = _get_header_cells(grid, row, width, numeric)
        if lines and not line.any():
            break
        if any(re.search(r"\w", cell) for cell in line):
            lines = {row: line} | lines
    full = {row: line for row, line in lines.items() if (line[numeric] != "").sum() * 2 > numeric.sum()}
    if not full:
        empty_names = np.full(len(numeric), "", dtype=object)
        return Header(empty_names, empty_names, [])
    rows = _choose_name_rows(lines, full, numeric)
    names = _join_rows(
        [lines[row] if row in full and len(rows) == 1 else _fill_merged_cells(lines[row], numeric) for row in rows]
    )
    for column in np.flatnonzero(~numeric):  # 'Date' may stand in any header row
        cells = [line[column] for row, line in lines.items() if line[column] and row >= min(rows)]
        names[column] = next(filter(is_time_name, cells), lines[rows[-1]][column] or "".join(cells[:1]))
    other_lines = [line for row, line in full.items() if row not in rows]
    return Header(names, _join_rows(other_lines or [np.full(len(names), "", dtype=object)]), rows)


def _get_header_cells(grid: Grid, row: int, width: int, numeric: Array) -> Array:
    line = grid.get_row(row)
    if line[0] == "#" and grid.widths[row] == width + 1:
        return np.roll(np.where(line == "#", "", line), -1)
    line[0] = line[0].removeprefix("# ")
    if (
        grid.delimiter
        and grid.widths[row] == width - 1
        and width <= len(line)
        and (numeric[width - 1] or grid.delimiter.isspace())
    ):
        return np.roll(line, 1)  # R and aligned text give the row names no header cell
    return line


def _choose_name_rows(lines: dict[int, Array], full: dict[int, Array], numeric: Array) -> list[int]:
    def count_names(rows: list[int]) -> int:
        return len(set(_join_rows([_fill_merged_cells(lines[row], numeric) for row in rows])[numeric]))

    distinct_rows = [row for row, line in full.items() if len(set(line[numeric])) == numeric.sum()]
    if distinct_rows:
        return [next((row for row in distinct_rows if any(map(is_time_name, full[row][~numeric]))), distinct_rows[0])]
    rows = [max(full, key=lambda row: count_names([row]))]
    for row in sorted(lines, key=lambda row: abs(row - rows[0])):
        if count_names([*rows, row]) > count_names(rows):
            rows.append(row)
    return sorted(rows)


def _fill_merged_cells(line: Array, numeric: Array) -> Array:
    """Repeat a merged cell's text over the numeric columns that it spans."""
    sources = np.maximum.accumulate(np.where((line != "") | ~numeric, np.arange(len(line)), 0))
    return line[sources] if line[1:].any() else line


def _join_rows(lines: list[Array]) -> Array:
    return np.array([" ".join(filter(None, cells)) for cells in zip(*lines, strict=True)], dtype=object)
