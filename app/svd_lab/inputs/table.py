"""Reading a table from files, bytes, a DataFrame or an array."""

import re
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from svd_lab.cancellation import cancellation
from svd_lab.core.arrays import Array
from svd_lab.inputs.limits import check_shape, check_size, get_table_byte_limit, read_file
from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.names import deduplicate_names
from svd_lab.inputs.options import ReadOptions
from svd_lab.inputs.readers.answers import encode_answers
from svd_lab.inputs.readers.arrays import read_array, read_frame
from svd_lab.inputs.readers.block import Block, find_block
from svd_lab.inputs.readers.cells import Kind
from svd_lab.inputs.readers.columns import apply_roles, mask_missing_codes, read_columns, resolve_roles
from svd_lab.inputs.readers.dates import match_dates, parse_text_dates
from svd_lab.inputs.readers.delimited import read_delimited
from svd_lab.inputs.readers.grid import Grid
from svd_lab.inputs.readers.npy import NPY_SIGNATURE, load_npy
from svd_lab.inputs.readers.workbook import WORKBOOK_SIGNATURES, read_workbook
from svd_lab.inputs.refusal import Refusal, format_names, quote_text
from svd_lab.inputs.reshape import join_tables, pivot_long_form, transpose_dated_header, transpose_table
from svd_lab.inputs.roles import infer_roles
from svd_lab.inputs.timeline import assign_dates, sort_by_date

__all__ = ["NumericTable", "Refusal", "read_table", "read_table_bytes", "read_table_files"]

FilePath = str | PathLike[str]
_FRACTION = re.compile(r"[-+]?\d{1,15}/0*[1-9]\d{0,14}")
_MAX_TYPED_ROWS = 9  # a smaller block of bare numbers is a matrix: the noise test needs 10 rows


def read_table(path: FilePath | Sequence[FilePath] | pd.DataFrame | Array, **options: Any) -> NumericTable:
    """Read a table.

    Parameters
    ----------
    path : path, sequence of paths, DataFrame or array_like of shape (T, N)
        A CSV, TSV, space-separated, xlsx, xls, ods or npy file. Several files are matched by date.
    sheet : str, optional
    table_number : int, optional
        Which of several stacked tables to read, from 1.
    header_row : int or 'none', optional
        The row that names the columns, from 1.
    encoding : str
        One of `options.ENCODINGS`, such as 'shift-jis'. It has no effect on a workbook.
    decimal : {'auto', 'point', 'comma'}
    dates : {'auto', 'day-first', 'month-first', 'none'}
    date_column : str, optional
    roles : mapping of str to {'value', 'label', 'id', 'time', 'ignore'}
        By column name, or by column number from 1.
    levels : sequence of str, optional
        Answers in words, lowest first. An empty sequence keeps all words as labels.
    missing_values : sequence of float or str
        Codes that mark a gap.
    transpose : bool
        Make each column of the file an observation.
    matrix : bool, optional
        Take the numbers as typed. The default for under 10 rows of bare numbers, and for brackets.

    Returns
    -------
    NumericTable

    Raises
    ------
    Refusal
        A ValueError that names what is wrong with the file.
    """
    settings = ReadOptions(**options)
    if isinstance(path, pd.DataFrame):
        table = _read_grid(read_frame(path), replace(settings, header_row=1))
        return _finish_table(replace(table, options=settings))
    if isinstance(path, str | PathLike):
        path = [path]
    elif not (isinstance(path, list | tuple) and path and all(isinstance(item, str | PathLike) for item in path)):
        return _finish_table(_read_grid(read_array(np.asanyarray(path)), settings))
    return read_table_files([(Path(item).name, Path(item)) for item in path], **options)


def read_table_files(files: Sequence[tuple[str, bytes | Path]], **options: Any) -> NumericTable:
    """Read a table from named files, which are matched by date if there are several.

    Parameters
    ----------
    files : sequence of (str, bytes or Path)
        Each file's name, and its content or its path. Paths are opened one at a time.
    **options
        As in `read_table`.

    Returns
    -------
    NumericTable

    Raises
    ------
    Refusal
        A ValueError that names what is wrong and, if there are several files, in which.
    concurrent.futures.CancelledError
        If the event in `svd_lab.cancellation.cancellation` is set before the last of several files is opened.
    """
    settings, cancelled = ReadOptions(**options), cancellation.get()
    if len(files) == 1:
        return _finish_table(_read_named_file(*files[0], settings))
    stems = deduplicate_names(Path(name).stem for name, _ in files)
    tables, cell_count = {}, 0
    for stem, (name, source) in zip(stems, files, strict=True):
        if cancelled is not None and cancelled.is_set():
            raise CancelledError(f"Reading {quote_text(name)} was cancelled.")
        try:
            tables[stem] = infer_roles(_read_named_file(name, source, settings))
        except Refusal as refusal:
            message = f"In {quote_text(name)}: {refusal}"
            raise Refusal(message, refusal.option, refusal.choices, refusal.alternatives) from refusal
        cell_count += tables[stem].values.size
        check_shape(cell_count, 1)
    return _finish_table(join_tables(tables))


def read_table_bytes(data: bytes, name: str = "pasted text", **options: Any) -> NumericTable:
    """Read a table from a file's content, with the options of `read_table`.

    The content decides the format; `name` appears in messages only.
    """
    return read_table_files([(name, data)], **options)


def _read_named_file(name: str, source: bytes | Path, options: ReadOptions) -> NumericTable:
    # The content is not bound to a variable, so a path's bytes are freed once they are parsed.
    grid, sheet, sheets = _parse_content(
        read_file(source, get_table_byte_limit()) if isinstance(source, Path) else source, name, options
    )
    return _read_sheet(grid, sheet, sheets, options)


def _parse_content(content: bytes, name: str, options: ReadOptions) -> tuple[Grid, str | None, tuple[str, ...]]:
    check_size(content, name, get_table_byte_limit())
    if content.startswith(WORKBOOK_SIGNATURES):
        return read_workbook(content, name, options)
    if options.sheet is not None:
        raise Refusal(f"{quote_text(name)} is not a workbook, so it has no sheet {quote_text(options.sheet)}.")
    if content.startswith(NPY_SIGNATURE):
        return read_array(load_npy(content, name)), None, ()
    return read_delimited(content, name, options), None, ()


def _read_sheet(grid: Grid, sheet: str | None, sheets: tuple[str, ...], options: ReadOptions) -> NumericTable:
    try:
        return replace(_read_grid(grid, options), sheet=sheet, sheets=sheets)
    except Refusal as refusal:
        if refusal.option or len(sheets) < 2:
            raise
        raise Refusal(f"Sheet {quote_text(sheet)}: {refusal}", "sheet", sheets) from refusal


def _read_grid(grid: Grid, options: ReadOptions) -> NumericTable:
    """Find the table in `grid`, date it, and pivot it if it is in long form."""
    if grid.decimal == "comma":
        grid.notes.append("Numbers were read with a decimal comma.")
    is_small_and_numeric = len(grid.kinds) <= _MAX_TYPED_ROWS and all(map(_FRACTION.fullmatch, grid.strings[1:]))
    if options.matrix or grid.is_matrix_literal or is_small_and_numeric:
        _parse_fractions(grid)
    is_matrix = _is_typed_matrix(grid, options) if options.matrix is None else options.matrix
    if grid.is_array:
        block = Block(np.arange(len(grid.kinds)), np.array([], int), 1, [], [])
    else:
        if not is_matrix:
            encode_answers(grid, options.levels)
            _fill_unit_diagonal(grid)
        block = find_block(grid, options, is_matrix=is_matrix)
    table = mask_missing_codes(replace(read_columns(grid, block, options), is_matrix=is_matrix))
    if is_matrix:
        return table
    if options.dates != "none" and table.columns:
        table = assign_dates(table)
        if table.dates is None and not options.transpose:
            table = transpose_dated_header(table)
    if np.isnan(table.values).all():
        raise Refusal("The table has no column of numbers besides its dates and labels.")
    return sort_by_date(pivot_long_form(table))


def _is_typed_matrix(grid: Grid, options: ReadOptions) -> bool:
    if options.header_row not in (None, "none"):
        return False
    if grid.is_matrix_literal:
        return True
    filled = grid.kinds[: _MAX_TYPED_ROWS + 50]
    filled = filled[filled.any(axis=1)]
    return len(filled) <= _MAX_TYPED_ROWS and len(grid.kinds) < 50 and bool((filled == Kind.NUMBER).all())


def _parse_fractions(grid: Grid) -> None:
    for row, column in np.argwhere(grid.kinds == Kind.TEXT):
        text = grid.strings[grid.codes[row, column]]
        if _FRACTION.fullmatch(text):
            grid.set_numbers((row, column), np.array(float(Fraction(text))))


def _fill_unit_diagonal(grid: Grid) -> None:
    """Replace by 1 the dashes that a printed correlation matrix has on its diagonal."""
    rows, columns = np.nonzero(grid.kinds[:200, :200] == Kind.MISSING)
    if len(rows) < 3 or (np.diff([rows, columns]) != 1).any():
        return
    if not (np.abs(grid.values[np.ix_(rows, columns)]) > 1).any() and len(grid.kinds) < 2 * len(rows) + 2:
        grid.set_numbers((rows, columns), np.ones(len(rows)))
        grid.notes.append("The marks on the diagonal were read as 1, as in a correlation matrix.")


def _finish_table(table: NumericTable) -> NumericTable:
    """Settle the roles, transpose on request, and freeze the values."""
    options = table.options
    if not table.is_matrix:
        table = infer_roles(_apply_remaining_roles(table))
    if options.transpose:
        table = transpose_table(table)
        if options.dates != "none" and not table.is_matrix:
            table = _date_by_row_names(table)
        table = _apply_remaining_roles(table)
    layouts = table.file_columns, table.order
    if unknown := [key for key in options.roles if not any(resolve_roles({key: ""}, names) for names in layouts)]:
        raise Refusal(f"There is no column {format_names(unknown)}; the table has {format_names(table.order)}.")
    check_shape(*table.values.shape)
    table.values.setflags(write=False)
    return table


def _apply_remaining_roles(table: NumericTable) -> NumericTable:
    """Apply the roles of columns that exist only since the table was reshaped."""
    roles = {key: role for key, role in table.options.roles.items() if not resolve_roles({key: ""}, table.file_columns)}
    return apply_roles(table, resolve_roles(roles, table.columns)) if roles else table


def _date_by_row_names(table: NumericTable) -> NumericTable:
    names = np.asarray(table.row_names)
    if not len(names) or not match_dates(names).all():
        return table
    dates, notes = parse_text_dates(names, table.options.dates)
    return sort_by_date(replace(table, dates=dates, row_names=None).add_notes(*notes))
