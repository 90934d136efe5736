"""xlsx and ods workbooks, which are zip archives of XML, parsed by calamine.

Calamine allocates the whole rectangle that a sheet's cells span, and reports neither number formats nor the merged
ranges of an ods file. So the XML is scanned first: the extent is checked, stray cells are removed, and per cent cells
are rewritten as they are displayed.
"""

import html
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlrd import cellname

from svd_lab.inputs.limits import check_shape, get_unpacked_byte_limit
from svd_lab.inputs.readers.sheet import SheetCells, Workbook, find_extent, format_percentage, is_percent_format
from svd_lab.inputs.refusal import Refusal, quote_text

ZIP_SIGNATURE = b"PK\x03\x04"
_FILLED_CELL = re.compile(rb"""r\s*=\s*["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>(?!</)""")
_UNADDRESSED_CELL = re.compile(rb"[<:]c(?=[\s/>])(?![^<>]*\sr\s*=)")
_CELL = re.compile(rb"""<((?:\w+:)?c)\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>.*?</\1>""", re.S)
_STYLED_NUMBER = re.compile(
    rb'<(?:\w+:)?c(?=[^<>]*\ss="(?P<style>\d+)")(?![^<>]*\st="[^n])(?P<attributes>\s[^<>]*)(?<!/)>\s*'
    rb"(?:<(?:\w+:)?f[^<>]*/>|<(?:\w+:)?f[^<>]*>[^<]*</[\w:]+>)?\s*"
    rb"<(?:\w+:)?v>(?P<value>-?[\d.]+(?:[eE][-+]?\d+)?)</[\w:]+>\s*</[\w:]+>"
)
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table-(row|cell)\b([^>]*)")
_ODS_DURATION = re.compile(rb'"time" office:time-value="PT(\d+)H(\d+)M([\d.]+)S"')
_ODS_PERCENTAGE = re.compile(rb'<table:table-cell\b[^>]*office:value-type="percentage"[^>]*')

Merges = list[tuple[int, int, int]]


def open_zipped_workbook(content: bytes, name: str) -> Workbook:
    """Open an xlsx or ods file. Refuse one that is over the limits once its stray cells are removed."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > (limit := get_unpacked_byte_limit()):
            raise Refusal(f"{quote_text(name)} unpacks to more than the limit of {limit // 10**6} MB.")
        paths = archive.namelist()
        is_ods = "xl/workbook.xml" not in paths
        if is_ods and "content.xml" not in paths:
            raise Refusal(f"{quote_text(name)} is not a table: it is a zip archive with no workbook. Use xlsx or CSV.")
        percent_styles = _find_percent_styles(archive.read("xl/styles.xml")) if "xl/styles.xml" in paths else set()
        output, stray_cells, ods_merges = io.BytesIO(), list[str](), list[Merges]()
        active_index, active_name = 0, None
        with zipfile.ZipFile(output, "w") as rewritten:
            for path in paths:
                part = archive.read(path)
                if path == "content.xml":
                    part, stray_cells, ods_merges = _rewrite_ods_content(part)
                elif path == "settings.xml" and (match := re.search(rb'"ActiveTable"[^>]*>([^<]*)', part)):
                    active_name = html.unescape(match[1].decode())
                elif path == "xl/workbook.xml" and (match := re.search(rb'activeTab="(\d+)"', part)):
                    active_index = int(match[1])
                elif b"sheetData" in part:
                    part, removed = _rewrite_xlsx_sheet(part, percent_styles)
                    stray_cells += removed
                rewritten.writestr(path, part, zipfile.ZIP_DEFLATED, 1)
    book = CalamineWorkbook.from_filelike(io.BytesIO(output.getvalue()))

    def load_sheet(sheet_name: str, max_row_count: int | None) -> SheetCells:
        sheet = book.get_sheet_by_name(sheet_name, load_merged_cells=not is_ods)
        check_shape(*(sheet.end or (0, 0)))
        if is_ods:
            merges = ods_merges[book.sheet_names.index(sheet_name)]
        else:
            merges = [(left, top, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges]
        return SheetCells(sheet.to_python(skip_empty_area=False, nrows=max_row_count), sheet.height, merges)

    is_visible = {
        sheet.name: sheet.visible == SheetVisibleEnum.Visible
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    }
    active_name = active_name or book.sheet_names[min(active_index, len(book.sheet_names) - 1)]
    return Workbook(is_visible, active_name, load_sheet, stray_cells)


def _find_percent_styles(styles_xml: bytes) -> set[int]:
    """Return the indices of the cell styles whose number format is a percentage."""
    root = ElementTree.fromstring(styles_xml)
    format_ids = {"9", "10"}  # the built-in formats 0% and 0.00%
    for number_format in root.iterfind("{*}numFmts/{*}numFmt"):
        if is_percent_format(number_format.get("formatCode", "")):
            format_ids.add(number_format.get("numFmtId", ""))
    return {
        index for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in format_ids
    }


def _rewrite_xlsx_sheet(xml: bytes, percent_styles: set[int]) -> tuple[bytes, list[str]]:
    """Return the rewritten sheet, and the addresses of the stray cells that were removed."""
    row_counts: Counter[int] = Counter()
    letter_counts: Counter[bytes] = Counter()
    for match in _FILLED_CELL.finditer(xml):
        letter_counts[match[1]] += 1
        row_counts[int(match[2])] += 1
    column_counts = {_parse_column_letters(letters): count for letters, count in letter_counts.items()}
    last_row, last_column = find_extent(row_counts, column_counts)
    stray_cells = []

    def remove_stray_cell(match: re.Match[bytes]) -> bytes:
        if int(match[3]) <= last_row and _parse_column_letters(match[2]) <= last_column:
            return match[0]
        stray_cells.append((match[2] + match[3]).decode())
        return b""

    def rewrite_percentage(match: re.Match[bytes]) -> bytes:
        if int(match["style"]) not in percent_styles:
            return match[0]
        text = format_percentage(float(match["value"])).encode()
        return b'<c%s t="inlineStr"><is><t>%s</t></is></c>' % (match["attributes"].replace(b't="n"', b""), text)

    if last_row < max(row_counts, default=0) or last_column < max(column_counts, default=0):
        xml = _CELL.sub(remove_stray_cell, xml)
    if _UNADDRESSED_CELL.search(xml):  # such a cell follows the one before, in a row that may give its own number
        rows = re.split(rb"<(?:\w+:)?row\b", xml)
        numbers = [int(number[1]) for row in rows if (number := re.match(rb"""[^>]*\br=["'](\d+)""", row))]
        last_row = max([last_row, *numbers]) + len(rows) - len(numbers)
        last_column += max(len(_UNADDRESSED_CELL.findall(row)) for row in rows)
    check_shape(last_row - 1, last_column - 1)
    return _STYLED_NUMBER.sub(rewrite_percentage, xml) if percent_styles else xml, stray_cells


def _parse_column_letters(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def _rewrite_ods_content(xml: bytes) -> tuple[bytes, list[str], list[Merges]]:
    """Return the rewritten sheets, the addresses of the stray cells that were removed, and each sheet's merges."""
    preamble, *sheets = re.split(rb"(?=<table:table\s)", xml)
    stray_cells, merges, area = [], list[Merges](), 0
    for index, sheet in enumerate(sheets):
        row_counts: Counter[int] = Counter()
        column_counts: Counter[int] = Counter()
        merges.append([])
        for tag, row, column, count in _iter_ods_cells(sheet):
            row_counts[row] += count
            column_counts[column] += count
            if span := re.search(rb'rows-spanned="(\d+)"', tag[2]):
                merges[-1].append((column - 1, row - 1, row + int(span[1]) - 2))
        last_row, last_column = find_extent(row_counts, column_counts)
        check_shape(last_row - 1, last_column - 1)
        area += (last_row - 1) * (last_column - 1)
        check_shape(area, 1)  # calamine loads every sheet of an ods file at once
        if last_row < max(row_counts, default=0) or last_column < max(column_counts, default=0):
            strays = [cell for cell in _iter_ods_cells(sheet) if cell[1] > last_row or cell[2] > last_column]
            stray_cells += [cellname(row - 1, column - 1) for _, row, column, _ in strays]
            for tag, *_ in reversed(strays):  # a cell with no attributes has no value
                sheet = sheet[: tag.start(2)] + (b"/" if tag[2].endswith(b"/") else b"") + sheet[tag.end(2) :]
        # Calamine leaves a duration of 24 hours or more as ISO 8601 text.
        sheet = _ODS_DURATION.sub(rb'"string" office:string-value="\1:\2:\3"', sheet)
        sheets[index] = _ODS_PERCENTAGE.sub(_rewrite_ods_percentage, sheet)
    return b"".join([preamble, *sheets]), stray_cells, merges


def _iter_ods_cells(sheet: bytes) -> Iterator[tuple[re.Match[bytes], int, int, int]]:
    """Yield each filled cell's tag, the row and column numbers of its last repetition, and its repetition count."""
    row = column = row_repeats = 0
    for tag in _ODS_TAG.finditer(sheet):
        repeats = int(match[1]) if (match := re.search(rb'-repeated="(\d+)"', tag[2])) else 1
        if tag[1] == b"row":
            row, column, row_repeats = row + repeats, 0, repeats
        else:
            column += repeats
            if b"value-type" in tag[2]:
                yield tag, row, column, row_repeats * repeats


def _rewrite_ods_percentage(tag: re.Match[bytes]) -> bytes:
    return re.sub(
        rb'office:value="([^"]*)"',
        lambda value: b'office:string-value="%s"' % format_percentage(float(value[1])).encode(),
        tag[0].replace(b'"percentage"', b'"string"'),
    )
