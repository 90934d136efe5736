"""Text files and pasted text to a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chardet
import numpy as np
import pandas as pd

from svd_lab.inputs.limits import TABLE_COLUMNS, check_shape
from svd_lab.inputs.options import CODECS, ENCODINGS, ReadOptions
from svd_lab.inputs.readers.cells import Kind, detect_decimal_mark, parse_cell
from svd_lab.inputs.readers.grid import HEAD_ROW_COUNT, NUMERIC_CODE, Grid, sample_cells
from svd_lab.inputs.refusal import Refusal, quote_text

ALIGNED = "  "  # columns aligned with spaces, whose cells may hold single spaces
DELIMITERS = ("\t", ";", "|", ",", "::", ALIGNED, " ")  # of two that score equally, the earlier wins
C_PARSER_BYTES = 200_000  # larger files go through pandas' C parser
# A table has too few words to tell legacy code pages apart, so any but the Western one must be named.
_DETECTED_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")
_MARKUP = re.compile(rb"""\s*(<[!?]|<html|<table|\{\s*["\\]|\[\s*[\[{])""", re.IGNORECASE)
_MATRIX_LITERAL = re.compile(rb"\s*(?:[\w.]+\()?([\[{][-+\d\s.,;/eE\[\]{}]*[\]}])\)?\s*")
_ONE_LINE_MATRIX = re.compile(rb"(?=[^;]*\d[ ,] *[-+.\d])[-+\d .,;/eE]{1,2000}")
_FORMATS = "Use CSV, TSV, plain text, xlsx, xls, ods or npy."


def read_delimited(content: bytes, name: str, options: ReadOptions) -> Grid:
    """Decode `content`, and split it at the delimiter that best reveals a table."""
    content, notes = _convert_to_utf8(content, name, options.encoding)
    literal = _MATRIX_LITERAL.fullmatch(content)
    if literal:
        # Between nested brackets, a line break only wraps a long row.
        row_end = rb"[\]};]" if len(re.findall(rb"[\]};]", literal[1])) > 1 else rb"[\]}\n]"
        lines = (b" ".join(re.findall(rb"[^\s,\[{]+", row)) for row in re.split(row_end, literal[1]))
        content = b"\n".join(filter(None, lines))
    elif _ONE_LINE_MATRIX.fullmatch(content.strip()):
        content = re.sub(rb";| / ", b"\n", content)
    if content.startswith(b"%PDF") or len(_BINARY.findall(content[:2000])) > 8:
        raise Refusal(f"{quote_text(name)} is not a table: it is a binary file. {_FORMATS}")
    if _MARKUP.match(content):
        raise Refusal(f"{quote_text(name)} is not a table: it holds HTML, XML or JSON. {_FORMATS}")
    content = content.replace(b"\0", b"")
    sample = _sample_lines(content)
    if not sample:
        raise Refusal(f"{quote_text(name)} is empty.")
    delimiter = " " if literal else _detect_delimiter(sample)
    decimal = "point" if literal else options.decimal
    if decimal == "auto":
        rows = [next(_split_lines([line[:20_000]], delimiter), []) for line in sample]
        decimal = detect_decimal_mark(sample_cells(rows), delimiter)
    if delimiter == "::":  # both parsers need a single character
        content, delimiter = content.replace(b"::", b"\t"), "\t"
    grid = _parse_with_pandas(content, delimiter, decimal) or _parse_with_csv(content, delimiter, decimal)
    grid.ends_mid_line, grid.is_matrix_literal = not content.endswith(b"\n"), bool(literal)
    grid.notes += notes
    return grid


def _convert_to_utf8(content: bytes, name: str, encoding: str) -> tuple[bytes, list[str]]:
    """Return UTF-8 with Unix line ends, and a note that names any encoding other than ASCII."""
    notes = []
    if encoding != "auto":
        try:
            content = content.decode(CODECS[encoding]).encode()
        except UnicodeError as error:
            raise Refusal(f"{quote_text(name)} is not written in {encoding}.", "encoding", ENCODINGS) from error
        notes.append(f"The text was read as {encoding}.")
    elif not content.isascii() or b"\0" in content:
        codec = chardet.detect(content, max_bytes=len(content), include_encodings=_DETECTED_ENCODINGS)["encoding"]
        if not codec:
            raise Refusal(f"{quote_text(name)} is not a table: it is a binary file. {_FORMATS}")
        content, encoding = content.decode(codec, errors="replace").encode(), codec.lower().removesuffix("-sig")
        advice = "; if names look garbled, choose another encoding" if encoding == "windows-1252" else ""
        notes.append(f"The text was read as {encoding}{advice}.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content.removeprefix("\ufeff".encode()), notes


def _sample_lines(content: bytes) -> list[str]:
    middle = len(content) // 2
    pieces = [content]
    if middle > 100_000:
        pieces = [content[:60_000], content[middle : middle + 100_000].partition(b"\n")[2].rpartition(b"\n")[0]]
    lines = [line for piece in pieces for line in piece.decode(errors="ignore").split("\n") if line.strip()]
    return lines[:: len(lines) // 200 + 1]


def _detect_delimiter(lines: list[str]) -> str:
    sample = [line[:300] for line in lines[:: len(lines) // 60 + 1]]
    scores = [_score_delimiter(sample, delimiter) * 0.97**rank for rank, delimiter in enumerate(DELIMITERS)]
    if max(scores):
        return DELIMITERS[int(np.argmax(scores))]
    return max(",\t;|", key=lambda delimiter: np.median([line.count(delimiter) for line in sample]))  # text only


def _score_delimiter(lines: list[str], delimiter: str) -> float:
    """Count the characters that fall into cells holding values. Rows of the commonest width count in full."""
    by_width: Counter[int] = Counter()
    line_count = 0
    for line in lines:
        row = next(_split_lines([line], delimiter), [])
        if len(row) < 2:
            continue
        texts = {cell for cell in row if parse_cell(cell).kind == Kind.TEXT}
        if delimiter.strip(" ") or not any(re.search(r"[,;|]-?\d|\w[,;|]\w", cell) for cell in texts):
            size = sum(len(cell.strip()) + 1 for cell in row if cell not in texts)
            by_width[len(row) if len(line) < 300 else 0] += size
            line_count += size > 0
    if delimiter.isspace() and line_count * 5 < len(lines):  # numbers in a title, above a table of words
        return 0
    return max(by_width.values(), default=0) + by_width.total() / 2


def _split_lines(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if len(delimiter) > 1:
        pattern = r"\s{2,}" if delimiter == ALIGNED else delimiter
        lines, delimiter = (re.sub(pattern, "\t", line.strip()) for line in lines), "\t"
    elif delimiter == " ":
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _iter_rows(content: bytes, delimiter: str) -> Iterator[list[str]]:
    return _split_lines(map(bytes.decode, io.BytesIO(content)), delimiter)


def _parse_with_csv(content: bytes, delimiter: str, decimal: str) -> Grid:
    """Parse any layout in two passes. The first checks the size and the quotation marks, and stores nothing."""
    row_count = width = 0
    row: list[str] = []
    try:
        for row_count, row in enumerate(_iter_rows(content, delimiter), 1):
            if len(row) > width or row_count % 5000 == 0:
                width = max(width, len(row))
                check_shape(row_count - 1, width - 1)
            # A cell that holds whole rows of the table lies between two stray quotation marks.
            if "\n" in "".join(row) and any(_holds_rows(cell, delimiter, width) for cell in row):
                raise Refusal(f"A quotation mark in row {row_count:,} is never closed on its line. Remove or close it.")
    except csv.Error as error:
        raise Refusal(f"Row {row_count + 1:,} has an unclosed quotation mark or an overlong cell.") from error
    if row and content.count(b'"') % 2 and ("\n" in row[-1] or content.endswith(f'"{row[-1]}'.encode())):
        raise Refusal(f"A quotation mark in row {row_count:,} is never closed: the file may be truncated.")
    grid = Grid(row_count, width, decimal, delimiter)
    rows, batch_size = _iter_rows(content, delimiter), 50_000 // width + 1
    for start in range(0, row_count, batch_size):
        grid.set_rows(start, list(islice(rows, batch_size)))
    return grid


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    return "\n" in cell and len(re.findall(rf"{re.escape(delimiter)}-?\d", cell)) >= max(2, width - 2)


def _parse_with_pandas(content: bytes, delimiter: str, decimal: str) -> Grid | None:
    """Parse a large file whose lines, except the first and last few, have equal widths. Return None for any other."""
    if len(content) < C_PARSER_BYTES or delimiter in (ALIGNED, " "):
        return None
    separator = delimiter.encode()
    widths = np.fromiter((line.count(separator) + 1 for line in io.BytesIO(content)), np.int32)
    width = int(widths[len(widths) // 2])
    if b'"' not in content:
        check_shape(len(widths) - 1, int(widths.max()) - 1)
    irregular = np.flatnonzero(widths != width)
    start = int(max([2, *irregular[irregular < HEAD_ROW_COUNT] + 3]))
    stop = int(min([len(widths), *irregular[irregular >= HEAD_ROW_COUNT]]))
    if width > TABLE_COLUMNS + 1 or len(widths) - stop > HEAD_ROW_COUNT or start >= stop:
        return None
    if b'"' in content and any(line.count(b'"') % 2 for line in io.BytesIO(content)):
        return None
    stream = io.BytesIO(content)
    head = list(_split_lines(map(bytes.decode, islice(stream, start)), delimiter))
    offset = stream.tell()
    first_row = next(_split_lines([stream.readline().decode()], delimiter))
    tail_lines = content[-1_000_000:].splitlines()[stop - len(widths) :] if stop < len(widths) else []
    tail = list(_split_lines((line.decode(errors="ignore") for line in tail_lines), delimiter))
    if len(first_row) != width or len(head) != start or len(tail) != len(widths) - stop:
        return None
    grid = Grid(len(widths), max(width, *map(len, chain(head, tail))), decimal, delimiter)
    grid.widths[:] = width
    grid.set_rows(0, head)
    grid.set_rows(stop, tail)
    stream.seek(offset)
    chunks = pd.read_csv(
        stream,
        sep=delimiter,
        header=None,
        nrows=stop - start,
        chunksize=max(250_000 // width, 300),
        low_memory=False,
        decimal="," if decimal == "comma" else ".",
        dtype={index: str for index, cell in enumerate(first_row) if NUMERIC_CODE.fullmatch(cell)} or None,
        keep_default_na=False,
        na_values=[""],
        skipinitialspace=True,
        skip_blank_lines=False,
    )
    try:
        for chunk in chunks:
            store_frame(grid, start, chunk)
            start += len(chunk)
    except pd.errors.ParserError:
        return None
    return grid if start == stop else None


def store_frame(grid: Grid, start: int, frame: pd.DataFrame) -> None:
    """Store the cells of `frame` in `grid`, from the row index `start`."""
    rows = slice(start, start + len(frame))
    is_numeric = np.array([dtype.kind in "fiu" for dtype in frame.dtypes], bool)
    numeric = np.flatnonzero(is_numeric)
    grid.set_numbers((rows, numeric), frame.iloc[:, numeric].to_numpy(float, na_value=np.nan))
    for column in np.flatnonzero(~is_numeric):
        series = frame.iloc[:, column]
        grid.set_cells((rows, column), np.where(series.isna(), "", series.astype(str).to_numpy(object)))
