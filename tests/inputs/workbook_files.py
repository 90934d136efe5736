"""Writers of small xlsx, xls and ods files. A sheet maps (row, column) indices to values."""

import io
import zipfile
from datetime import date
from typing import NamedTuple

import xlwt
from xlrd import cellname

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Percentage(NamedTuple):
    fraction: float


class Merged(NamedTuple):
    text: str
    row_count: int


def create_sheet(rows):
    return {
        (row, column): value
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
        if value is not None
    }


def create_archive(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return output.getvalue()


def group_by_row(sheet):
    rows = {}
    for (row, column), value in sorted(sheet.items(), key=lambda item: item[0]):
        rows.setdefault(row, {})[column] = value
    return rows


def format_xlsx_cell(address, value):
    match value:
        case Merged(text) | str(text):
            return f'<c r="{address}" t="inlineStr"><is><t>{text}</t></is></c>'
        case Percentage(fraction):
            return f'<c t="n" s="1" r="{address}"><f>{fraction}</f><v>{fraction}</v></c>'
        case date():
            return f'<c r="{address}" s="2"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        case bool():
            return f'<c r="{address}" t="b"><v>{value:d}</v></c>'
    return f'<c r="{address}"><v>{value}</v></c>'


def format_xlsx_sheet(sheet):
    rows = "".join(
        f'<row r="{row + 1}">'
        + "".join(format_xlsx_cell(cellname(row, column), value) for column, value in cells.items())
        + "</row>"
        for row, cells in group_by_row(sheet).items()
    )
    merges = "".join(
        f'<mergeCell ref="{cellname(row, column)}:{cellname(row + value.row_count - 1, column)}"/>'
        for (row, column), value in sheet.items()
        if isinstance(value, Merged)
    )
    return f"<sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells>"


def format_relationships(kind, targets):
    links = "".join(
        f'<Relationship Id="{key}" Type="{LINKS}/{kind}" Target="{path}"/>' for key, path in targets.items()
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'
    )


def create_xlsx(sheets, hidden=(), active=0):
    """A sheet may also be given as XML."""
    listing = "".join(
        f'<sheet name="{name}" sheetId="{number}" r:id="{name}" state="{"hidden" if name in hidden else "visible"}"/>'
        for number, name in enumerate(sheets, 1)
    )
    views = f'<bookViews><workbookView activeTab="{active}"/></bookViews>'
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="10"/><xf numFmtId="14"/></cellXfs>'
    parts = {
        "_rels/.rels": format_relationships("officeDocument", {"book": "xl/workbook.xml"}),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}">{views}<sheets>{listing}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": format_relationships(
            "worksheet", {name: f"worksheets/{name}.xml" for name in sheets}
        ),
        "xl/styles.xml": f"<styleSheet {MAIN}>{styles}</styleSheet>",
    }
    for name, sheet in sheets.items():
        xml = sheet if isinstance(sheet, str) else format_xlsx_sheet(sheet)
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet {MAIN}>{xml}</worksheet>"
    return create_archive(parts)


def create_xls(sheets, hidden=(), active=0):
    book = xlwt.Workbook()
    percent_style, date_style = (xlwt.easyxf(num_format_str=code) for code in ("0.0%", "dd/mm/yyyy"))
    for index, (name, cells) in enumerate(sheets.items()):
        sheet = book.add_sheet(name)
        sheet.visibility, sheet.sheet_visible = int(name in hidden), index == active
        for (row, column), value in cells.items():
            match value:
                case Merged(text, row_count):
                    sheet.write_merge(row, row + row_count - 1, column, column, text)
                case Percentage(fraction):
                    sheet.write(row, column, fraction, percent_style)
                case date():
                    sheet.write(row, column, value, date_style)
                case _:
                    sheet.write(row, column, value)
    book.active_sheet = active
    book.save(output := io.BytesIO())
    return output.getvalue()


def format_ods_cell(value):
    span = f' table:number-rows-spanned="{value.row_count}"' if isinstance(value, Merged) else ""
    match value:
        case Merged(text) | str(text):
            return f'<table:table-cell{span} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        case Percentage(fraction):
            return f'<table:table-cell office:value="{fraction}" office:value-type="percentage"/>'
        case date():
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        case bool():
            return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def format_ods_sheet(sheet):
    xml, next_row = "", 0
    for row, cells in group_by_row(sheet).items():
        if row > next_row:
            xml += (
                f'<table:table-row table:number-rows-repeated="{row - next_row}"><table:table-cell/></table:table-row>'
            )
        xml, next_row, next_column = xml + "<table:table-row>", row + 1, 0
        for column, value in cells.items():
            if column > next_column:
                xml += f'<table:table-cell table:number-columns-repeated="{column - next_column}"/>'
            xml, next_column = xml + format_ods_cell(value), column + 1
        xml += "</table:table-row>"
    return xml


def create_ods(sheets, hidden=(), active=0):
    active_name = list(sheets)[active]
    style = '<style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/>'
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"hidden" if name in hidden else "shown"}">'
        f"{format_ods_sheet(sheet)}</table:table>"
        for name, sheet in sheets.items()
    )
    return create_archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "settings.xml": f'<config:config-item config:name="ActiveTable">{active_name}</config:config-item>',
            "content.xml": f"<office:document-content>{style}</style:style>{tables}</office:document-content>",
        }
    )
