"""One sheet of an xlsx, xls or ods workbook to a grid."""

from datetime import date, timedelta
from typing import Any

from svd_lab.inputs.options import ReadOptions
from svd_lab.inputs.readers.cells import Kind, detect_decimal_mark
from svd_lab.inputs.readers.grid import Grid, sample_cells
from svd_lab.inputs.readers.sheet import SheetCells, Workbook
from svd_lab.inputs.readers.xls import XLS_SIGNATURE, open_xls
from svd_lab.inputs.readers.zipped_workbook import ZIP_SIGNATURE, open_zipped_workbook
from svd_lab.inputs.refusal import Refusal, format_names, quote_text

WORKBOOK_SIGNATURES = (ZIP_SIGNATURE, XLS_SIGNATURE)
_SAMPLE_ROW_COUNT = 200


def read_workbook(content: bytes, name: str, options: ReadOptions) -> tuple[Grid, str, tuple[str, ...]]:
    """Return the grid of the requested or likeliest sheet, that sheet's name, and the names of all sheets."""
    try:
        book = open_xls(content) if content.startswith(XLS_SIGNATURE) else open_zipped_workbook(content, name)
        sheets = tuple(book.is_visible)
        selected = _choose_sheet(book) if options.sheet is None else _find_sheet(options.sheet, sheets)
        grid = _convert_sheet(book.load_sheet(selected, None), options.decimal)
    except (Refusal, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # calamine's panics do not derive from Exception
        raise Refusal(f"{quote_text(name)} is a damaged or truncated workbook, or has a password.") from error
    if len(sheets) > 1:
        grid.notes.append(f"Read the sheet {quote_text(selected)}, of {format_names(sheets)}.")
    if book.stray_cells:
        grid.notes.append(f"Left out stray cells far from the rest of their sheet: {format_names(book.stray_cells)}.")
    return grid, selected, sheets


def _choose_sheet(book: Workbook) -> str:
    """Return the sheet that was left open, unless it holds few numbers, as a cover or notes do."""
    names = [name for name, is_visible in book.is_visible.items() if is_visible] or list(book.is_visible)
    if len(names) == 1:
        return names[0]
    sizes = {}
    for name in names:
        sample = book.load_sheet(name, _SAMPLE_ROW_COUNT)
        number_count = (_convert_sheet(sample, "point").kinds == Kind.NUMBER).sum()
        sizes[name] = number_count * max(1, sample.row_count / _SAMPLE_ROW_COUNT)
    default = book.active_name or names[0]
    largest = max(sizes, key=sizes.__getitem__)
    return default if sizes.get(default, -1) * 5 >= sizes[largest] else largest


def _find_sheet(name: str, sheets: tuple[str, ...]) -> str:
    matches = [sheet for sheet in sheets if sheet.strip().casefold() == name.strip().casefold()]
    if not matches:
        raise Refusal(
            f"There is no sheet {quote_text(name)}; the workbook has {format_names(sheets)}.", "sheet", sheets
        )
    return matches[0]


def _convert_sheet(sheet: SheetCells, decimal: str) -> Grid:
    rows = sheet.rows
    if not rows or not rows[0]:
        return Grid(1, 1)
    if decimal == "auto":
        decimal = detect_decimal_mark(sample_cells(rows), "")
    for column, top, bottom in sheet.merges:
        # A label or date that is merged down a column belongs to each row. `header` handles merges across columns.
        if column < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]
    grid = Grid(len(rows), len(rows[0]), decimal)
    batch_size = 50_000 // len(rows[0]) + 1
    for start in range(0, len(rows), batch_size):
        grid.set_rows(start, [list(map(_convert_cell, row)) for row in rows[start : start + batch_size]])
    return grid


def _convert_cell(value: Any) -> float | str:
    if type(value) in (float, int):
        return float(value)
    if isinstance(value, timedelta):
        return value.total_seconds()
    return value.isoformat() if isinstance(value, date) else str(value)
