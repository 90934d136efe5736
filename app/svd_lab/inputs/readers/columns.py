"""A block of cells to named columns of numbers and of text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import parse_maturity
from svd_lab.inputs.model import NumericTable, get_extremes, to_slice
from svd_lab.inputs.names import deduplicate_names
from svd_lab.inputs.options import ReadOptions
from svd_lab.inputs.plan import ColumnPlan, Omission
from svd_lab.inputs.readers.block import Block
from svd_lab.inputs.readers.cells import MULTIPLIERS, Kind, parse_cell
from svd_lab.inputs.readers.grid import Grid
from svd_lab.inputs.readers.header import Header, read_header
from svd_lab.inputs.refusal import Alternative, Refusal, format_count, format_names, quote_text

ALL_NINES = np.array([round(10**digits - 0.1**decimals, 3) for digits in range(2, 8) for decimals in range(4)])  # 99.9
MAX_MAGNITUDE = 1e100  # squares and their sums must stay finite
_UNIT_IN_NAME = re.compile(r"[(\[]([^\d()\[\]]{1,12})[)\]]$|(%)|[ _](cm|mm|km|kg|g|usd|eur|pct|bps?)$")
_OPTION_LIST = re.compile(r"\d\d?(?:[,;] ?\d\d?){2,}|\d\d?(?:; ?|, )\d\d?")  # 1,4 alone is a decimal
_DURATION = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?(\.\d+)?")


def read_columns(grid: Grid, block: Block, options: ReadOptions) -> NumericTable:
    """Return `block` as a table without dates, with the roles that `options` give to the file's columns."""
    rows = to_slice(block.rows)
    kinds = grid.kinds[rows]
    number_counts, text_counts = (kinds == Kind.NUMBER).sum(axis=0), (kinds >= Kind.TEXT).sum(axis=0)
    numeric = number_counts > text_counts
    for column in np.flatnonzero(numeric & (text_counts > 0)).tolist():  # beside 1Y, 3M is not three million
        numeric[column] = not all(parse_maturity(text, bare=False) for text in grid.get_texts(rows, column))
    if not numeric.any():
        raise Refusal("No column holds mostly numbers. A table needs two or more numeric columns.")
    width = int(np.bincount(grid.widths[rows]).argmax())
    header = read_header(grid, block.header_candidates, width, numeric)
    notes = [*grid.notes, *block.notes, _describe_header(header, block), *_check_widths(grid, block, header, width)]
    names = np.array(
        deduplicate_names(name or f"column {index + 1}" for index, name in enumerate(header.names)), object
    )
    numeric |= (text_counts == 0) & (header.names != "")  # a named series with no values yet
    roles = resolve_roles(options.roles, names.tolist())
    numeric |= np.array([roles.get(name) == "value" for name in names], bool)

    units = {name: match[match.lastindex or 0] for name in names[numeric] if (match := _UNIT_IN_NAME.search(name))}
    omissions = _exclude_rows(block.omissions, header.rows)
    questions = {}
    stray_texts = {
        column: grid.get_texts(block.rows[kinds[:, column] >= Kind.TEXT], column)
        for column in np.flatnonzero(numeric & (text_counts > 0)).tolist()
    }
    column_counts = Counter(text for texts in stray_texts.values() for text in set(texts))
    declared = {str(code).casefold() for code in options.missing_values}
    for column in np.flatnonzero(grid.codes[rows].any(axis=0)).tolist():
        name = names[column]
        if not numeric[column]:
            if name not in roles and _convert_durations(grid, block.rows, column):
                numeric[column], units[name] = True, "s"
                notes.append(f"The durations in {quote_text(name)} were read as seconds.")
            continue
        codes = pd.unique(grid.codes[rows, column])
        texts = [grid.strings[code] for code in codes if code]
        found_units = _read_units(grid, rows, column, codes)
        own_texts = [
            text for text in stray_texts.get(column, ()) if column_counts[text] == 1 and text.casefold() not in declared
        ]
        has_categories = len(own_texts) > max(2, 0.1 * len(block.rows))
        if found_units:
            units[name] = found_units[0]
        if name not in roles and (len(found_units) > 1 or (has_categories and found_units and len(codes) <= 12)):
            numeric[column], text_counts[column] = False, 1
            examples = format_names(found_units if len(found_units) > 1 else texts, 3)
            notes.append(f"{quote_text(name)} mixes units or categories ({examples}), so it was read as text.")
            continue
        if lists := [text for text in texts if _OPTION_LIST.fullmatch(text) and parse_cell(text).kind == Kind.TEXT]:
            evidence = f"holds lists of options, such as {quote_text(lists[0])}"
            questions[name] = create_role_question([name], evidence, "label")
        elif has_categories:
            evidence = f"mixes numbers with text such as {quote_text(own_texts[0])}"
            questions[name] = create_role_question([name], evidence, "label")
        if bounds := [text for text in texts if re.match(r"[<>≤≥]=? ?\d", text)]:
            notes.append(
                f"In {quote_text(name)}, bounds such as {quote_text(bounds[0])} were read as the number itself."
            )
    stray_texts = {column: texts for column, texts in stray_texts.items() if numeric[column]}
    for column in stray_texts:
        omissions.append(Omission("text among numbers", block.rows[kinds[:, column] >= Kind.TEXT] + 1, names[column]))
    if stray_texts:
        strays = np.concatenate(list(stray_texts.values()))
        examples = format_names(pd.unique(strays), 3)
        notes.append(f"Text among numbers was read as missing, in {format_count(len(strays), 'cell')}: {examples}.")
    numeric &= np.array([roles.get(name) not in ("label", "id") for name in names], bool)
    textual = ~numeric & ((text_counts > 0) | (number_counts > 0))
    table = NumericTable(
        grid.values[rows][:, to_slice(np.flatnonzero(numeric))],
        tuple(names[numeric]),
        block.rows + 1,
        labels={names[column]: grid.get_texts(rows, column) for column in np.flatnonzero(textual).tolist()},
        units=units,
        descriptions={name: text for name, text in zip(names, header.descriptions, strict=True) if text},
        has_header=bool(header.rows),
        order=tuple(names[numeric | textual]),
        file_columns=tuple(names),
        table_count=block.table_count,
        options=options,
        questions=questions,
        omissions=tuple(omissions),
        notes=tuple(notes),
    )
    return apply_roles(table, roles)


def resolve_roles(roles: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """Key `roles` by column name. A key may be a name in any case or a number from 1; unknown keys are omitted."""
    lookup = {str(number): name for number, name in enumerate(names, 1)}
    lookup |= {name.casefold(): name for name in names} | {name: name for name in names}
    matches = {key: lookup.get(str(key)) or lookup.get(str(key).casefold()) for key in roles}
    return {name: roles[key] for key, name in matches.items() if name}


def apply_roles(table: NumericTable, roles: Mapping[str, str]) -> NumericTable:
    """Record `roles`, keyed by column name, as explicit."""
    plans = {name: ColumnPlan(name, role, "you chose it", is_explicit=True) for name, role in roles.items()}
    return replace(table, roles={**table.roles, **plans})


def create_role_question(names: Sequence[str], evidence: str, role: str) -> Refusal:
    """Return the question whether the columns `names` are values or have `role`. `evidence` completes a sentence."""
    labels = {"label": "Use as a label", "ignore": "Leave out"}
    subject = quote_text(names[0]) if len(names) == 1 else f"Each of {format_names(names, 12)}"
    return Refusal(
        f"{subject} {evidence}. Should it be analysed?",
        alternatives=[
            Alternative(labels[role], {"roles": dict.fromkeys(names, role)}),
            Alternative("Analyse as values", {"roles": dict.fromkeys(names, "value")}),
        ],
    )


def mask_missing_codes(table: NumericTable) -> NumericTable:
    """Replace declared codes by gaps, and codes such as -99.99 where they lie far below a column's other values."""
    lowest, highest = get_extremes(table.values)
    if (oversized := np.flatnonzero(np.fmax(highest, -lowest) > MAX_MAGNITUDE)).size:
        row = table.row_numbers[np.argmax(np.abs(table.values[:, oversized[0]]) > MAX_MAGNITUDE)]
        name = quote_text(table.columns[oversized[0]])
        raise Refusal(f"Row {row:,} of column {name} is infinite or too large (over {MAX_MAGNITUDE:g}).")
    declared = [parse_cell(str(code)).value for code in table.options.missing_values]
    automatic = () if table.is_matrix else -ALL_NINES
    omissions, found = [], set()
    for column in np.flatnonzero((lowest <= -ALL_NINES.min()) | bool(declared)).tolist():
        series = table.values[:, column]
        is_code = np.isin(series, automatic)
        is_code &= series < 1.25 * np.min(series, where=~is_code & ~np.isnan(series), initial=0)
        is_code |= np.isin(series, declared)
        if is_code.any():
            found.update(series[is_code].tolist())
            omissions.append(Omission("a code for a missing value", table.row_numbers[is_code], table.columns[column]))
            series[is_code] = np.nan
    notes = [f"{code:g} was read as a code for a missing value." for code in sorted(found)]
    return replace(table, omissions=(*table.omissions, *omissions)).add_notes(*notes)


def _exclude_rows(omissions: list[Omission], rows: list[int]) -> list[Omission]:
    remaining = [replace(each, row_numbers=np.setdiff1d(each.row_numbers, np.add(rows, 1))) for each in omissions]
    return [omission for omission in remaining if omission.row_numbers.size]


def _read_units(grid: Grid, rows: Array | slice, column: int, codes: Array) -> list[str]:
    """Return a column's units. The letter in 1.75m or 290 K is a unit, unless plain numbers show a multiplier."""
    cells = [grid.cells[code] for code in codes if grid.cells[code].kind == Kind.NUMBER]
    spellings, suffixes = dict.fromkeys(cell.unit for cell in cells if cell.unit), {cell.suffix for cell in cells}
    units = [unit for unit in spellings if len(unit) == 1 or f"{unit}s" not in spellings]  # 1 star, 2 stars
    if units or suffixes not in ({"m"}, {"K"}, {"T"}):
        return units
    values, is_plain = grid.values[rows, column], grid.codes[rows, column] == 0
    unscaled = np.where(is_plain, values, values / MULTIPLIERS[cells[0].suffix.lower()])
    plain_sizes = np.abs(values[is_plain & (np.abs(values) > 0)])
    if plain_sizes.size and np.median(plain_sizes) > 3 * np.nanmedian(np.abs(unscaled[~is_plain])):
        return units  # as in 950 beside 1.2K
    grid.values[rows, column] = unscaled
    return [cells[0].suffix]


def _convert_durations(grid: Grid, rows: Array, column: int) -> bool:
    """Convert a column of h:mm:ss or m:ss to seconds, in place, unless it is a clock: sorted, or beside a date."""
    rows = rows[grid.kinds[rows, column] >= Kind.TEXT]
    if not len(rows) or not _DURATION.fullmatch(grid.strings[grid.codes[rows[0], column]]):
        return False
    matches = [_DURATION.fullmatch(text) for text in grid.get_texts(rows, column)]
    if not all(matches) or (column and grid.kinds[rows[0], column - 1] == Kind.DATE):
        return False
    parts = np.array([[float(part) for part in match.groups("nan")] for match in matches if match])
    seconds = np.where(np.isnan(parts[:, 2]), parts[:, :2] @ [60, 1], parts[:, :3] @ [3600, 60, 1])
    seconds += np.nan_to_num(parts[:, 3])
    if column == 0 and (np.diff(seconds) >= 0).mean() > 0.9:
        return False
    grid.set_numbers((rows, column), seconds)
    return True


def _describe_header(header: Header, block: Block) -> str:
    if not header.rows:
        return "No header was found, so the columns are numbered."
    numbers = " and ".join(str(row + 1) for row in header.rows)
    noun = "rows" if len(header.rows) > 1 else "row"
    return f"Column names come from {noun} {numbers}; the data start in row {block.rows[0] + 1:,}."


def _check_widths(grid: Grid, block: Block, header: Header, width: int) -> list[str]:
    """Refuse rows whose cells may have shifted into the wrong columns."""
    widths = grid.widths[block.rows]
    max_width = max([width, *grid.widths[header.rows]])
    for row in block.rows[widths > max_width]:
        if grid.kinds[row, max_width:].any():
            raise Refusal(
                f"Row {row + 1:,} has {grid.widths[row]} cells where the others have {width}. "
                "A separator inside a name or a number needs quotation marks around the cell."
            )
    if header.rows and grid.delimiter == "," and grid.kinds[:, grid.widths[header.rows].max() + 1 :][block.rows].any():
        raise Refusal("The rows have more cells than the header: numbers that hold commas need quotation marks.")
    short_rows = block.rows[widths < width]
    if short_rows.tolist() == [len(grid.widths) - 1] and grid.ends_mid_line:
        raise Refusal(f"The file looks truncated: its last row stops after {widths[-1]} of {width} cells.")
    if short_rows.size and grid.delimiter in (" ", "  "):
        raise Refusal(
            f"Row {short_rows[0] + 1:,} has {grid.widths[short_rows[0]]} cells where the others have {width}, and "
            "spaces do not show which is missing. Mark it with NA, or separate the cells with tabs or commas."
        )
    if short_rows.size:
        return [f"The last cells of {format_count(short_rows.size, 'short row')} were read as missing."]
    return []
