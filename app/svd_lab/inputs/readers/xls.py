"""Excel 97-2003 workbooks. Unlike calamine, xlrd reports number formats and does not allocate a sheet's empty area."""

import io
from collections import Counter
from datetime import timedelta

import xlrd

from svd_lab.inputs.limits import check_shape
from svd_lab.inputs.readers.sheet import SheetCells, Workbook, find_extent, format_percentage, is_percent_format

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_EMPTY_TYPES = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK, xlrd.XL_CELL_ERROR)


def open_xls(content: bytes) -> Workbook:
    """Open an xls file. Refuse a sheet that is over the limits once its stray cells are removed."""
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    extents, stray_cells = {}, []
    for sheet in book.sheets():
        filled = [
            (row, column)
            for row in range(sheet.nrows)
            for column, cell_type in enumerate(sheet.row_types(row))
            if cell_type not in _EMPTY_TYPES
        ]
        height, width = extents[sheet.name] = find_extent(
            Counter(row + 1 for row, _ in filled), Counter(column + 1 for _, column in filled)
        )
        check_shape(height - 1, width - 1)
        stray_cells += [xlrd.cellname(row, column) for row, column in filled if row >= height or column >= width]

    def load_sheet(name: str, max_row_count: int | None) -> SheetCells:
        sheet, (height, width) = book.sheet_by_name(name), extents[name]
        rows = [
            [_convert_cell(book, cell) for cell in sheet.row(row)[:width]] + [""] * (width - sheet.row_len(row))
            for row in range(min(height, sheet.nrows))[:max_row_count]
        ]
        return SheetCells(rows, height, [(left, top, stop - 1) for top, stop, left, _ in sheet.merged_cells])

    # In xlrd, `sheet_visible` marks the sheet that was left open, and a `visibility` of 0 is visible.
    active_name = next((sheet.name for sheet in book.sheets() if sheet.sheet_visible), None)
    return Workbook({sheet.name: not sheet.visibility for sheet in book.sheets()}, active_name, load_sheet, stray_cells)


def _convert_cell(book: xlrd.Book, cell: xlrd.sheet.Cell) -> object:
    """Return the value that calamine gives for the same cell of an xlsx file."""
    if cell.ctype in _EMPTY_TYPES:
        return ""
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_TEXT:
        return cell.value
    number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
    format_code = (number_format and number_format.format_str) or ""
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return format_percentage(cell.value) if is_percent_format(format_code) else cell.value
    if format_code.lower().startswith(("[h", "[m", "[s")):
        return timedelta(days=cell.value)
    moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
    if cell.value < 1:
        return moment.time()
    return moment if cell.value % 1 else moment.date()
