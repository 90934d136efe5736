"""The representation of a worksheet that the workbook formats share."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

_MAX_STRAY_CELLS = 20


@dataclass(frozen=True)
class SheetCells:
    """The cells of a worksheet. Indices start at 0."""

    rows: list[list[Any]]  # of equal length; '' is an empty cell
    row_count: int  # of the whole sheet, of which `rows` may be the first part
    merges: list[tuple[int, int, int]]  # the column, first row and last row of each merged range


@dataclass(frozen=True)
class Workbook:
    """An open workbook."""

    is_visible: dict[str, bool]  # by worksheet name, in order
    active_name: str | None
    load_sheet: Callable[[str, int | None], SheetCells]  # takes a worksheet name and a maximum row count
    stray_cells: list[str]  # the addresses of cells that were removed


def find_extent(row_counts: Mapping[int, int], column_counts: Mapping[int, int]) -> tuple[int, int]:
    """Return a sheet's last row and column numbers, ignoring a few stray cells far from the rest.

    The arguments map each row or column number, from 1, to its count of filled cells.
    """
    return _find_last_number(row_counts, min_gap=1000), _find_last_number(column_counts, min_gap=100)


def is_percent_format(format_code: str) -> bool:
    """Whether a number format multiplies by 100. A quoted or escaped per cent sign does not."""
    return "%" in format_code and "%" in re.sub(r'"[^"]*"|[\\_].', "", format_code)


def format_percentage(fraction: float) -> str:
    """Return a per cent cell as it is displayed and as a CSV file holds it: 0.02 is '2%'."""
    return f"{fraction * 100:.15g}%"


def _find_last_number(cell_counts: Mapping[int, int], *, min_gap: int) -> int:
    total = remaining = sum(cell_counts.values())
    for number, next_number in pairwise(sorted(cell_counts)):
        remaining -= cell_counts[number]
        if next_number - number > min_gap and remaining <= min(_MAX_STRAY_CELLS, total / 2):
            return number
    return max(cell_counts, default=1)
