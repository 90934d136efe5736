"""One page of the table as it was read, with each column's plan in its header and each omission's reason."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from svd_lab.core.arrays import Array
from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.plan import ColumnPlan, Omission
from svd_lab.inputs.prepare import Prepared
from svd_lab.inputs.refusal import format_count
from svd_lab.kit import format_number
from svd_lab.kit.html.markup import render_element
from svd_lab.workbench.choices import TRANSFORM_LABELS
from svd_lab.workbench.controls import count_pages, render_checkbox, render_options, render_pager
from svd_lab.workbench.names import truncate_distinctly, truncate_name
from svd_lab.workbench.rows import format_row_names
from svd_lab.workbench.values import ViewOptions, clamp_index

ROWS_PER_PAGE = 7
COLUMNS_PER_PAGE = 24
_ROLE_LABELS = {"value": "Value", "label": "Label", "id": "Row name", "time": "Time", "ignore": "Left out"}
_TRANSFORM_LABELS = TRANSFORM_LABELS | {"none": "As read"}
_FIRST_ROW_REASON = "no earlier row to compare with"


@dataclass(frozen=True)
class TablePage:
    """The content of a Tabulator, as escaped HTML by field name, and the controls that go with it."""

    titles: Mapping[str, str]
    cells: Mapping[str, list[str]]
    controls: Markup


def create_sheet_page(prepared: Prepared, view: ViewOptions) -> TablePage:
    source, plan = prepared.source, prepared.plan
    # After reshaping, the reader's omissions number the rows of the file, not those of `source`.
    omissions = plan.omissions[len(source.omissions) :] if source.is_reshaped else plan.omissions
    omitted_numbers = np.concatenate([np.array([], int), *(omission.row_numbers for omission in omissions)])
    all_numbers = np.union1d(source.row_numbers, omitted_numbers)
    is_analysed = np.isin(all_numbers, prepared.data.row_numbers)
    marked_numbers = np.union1d(all_numbers[~is_analysed], omitted_numbers)
    numbers = marked_numbers if view.only_omissions and len(marked_numbers) else all_numbers
    last_numbers, merged_numbers = _find_skipped_runs(source, omissions)
    numbers = numbers[~np.isin(numbers, merged_numbers)]

    page_index = clamp_index(view.page, count_pages(len(numbers), ROWS_PER_PAGE))
    column_page_index = clamp_index(view.column_page, count_pages(len(plan.columns), COLUMNS_PER_PAGE))
    page_numbers = numbers[page_index * ROWS_PER_PAGE :][:ROWS_PER_PAGE]
    columns = plan.columns[column_page_index * COLUMNS_PER_PAGE :][:COLUMNS_PER_PAGE]
    rows = source.select_rows(np.flatnonzero(np.isin(source.row_numbers, page_numbers)))
    reasons = _collect_reasons(omissions, page_numbers)
    for number in np.setdiff1d(page_numbers, prepared.data.row_numbers).tolist():
        reasons[number].setdefault(None, _FIRST_ROW_REASON)

    titles = {"row": "Row"}
    cells = {
        "row": [
            _render_row_heading(number, last_numbers.get(number, number), reasons[number])
            for number in page_numbers.tolist()
        ]
    }
    if len(marked_numbers):
        titles["reason"] = "Left out, and why"
        cells["reason"] = [_render_reasons(reasons[number]) for number in page_numbers.tolist()]
    if source.is_reshaped and {source.id_column, source.date_column}.isdisjoint(source.order):
        titles["name"] = "Name"
        cells["name"] = [
            render_element("span", name) for name in _align_texts(rows, format_row_names(rows), page_numbers)
        ]
    short_names = truncate_distinctly([column.name for column in columns], 16)
    for index, (column, short_name) in enumerate(zip(columns, short_names, strict=True)):
        titles[f"c{index}"] = _render_column_header(prepared, column, short_name, index)
        texts = _align_texts(rows, _format_column(rows, column.name), page_numbers)
        cells[f"c{index}"] = [
            _render_cell(text, column, reasons[number])
            for text, number in zip(texts, page_numbers.tolist(), strict=True)
        ]

    filter_label = f"Only the {format_count(len(marked_numbers), 'row')} with something left out"
    controls = [
        render_pager("page", "rows", page_index, ROWS_PER_PAGE, len(numbers)),
        render_pager("column_page", "columns", column_page_index, COLUMNS_PER_PAGE, len(plan.columns)),
        render_checkbox("only_omissions", filter_label, view.only_omissions) if len(marked_numbers) else Markup(),
    ]
    return TablePage(titles, cells, Markup().join(controls))


def _find_skipped_runs(source: NumericTable, omissions: tuple[Omission, ...]) -> tuple[dict[int, int], Array]:
    """Find consecutive lines that the reader skipped for one reason, such as a preamble. Each run takes one row.

    Returns
    -------
    dict
        The last row number of each run, by its first.
    ndarray
        The row numbers of the runs, less each run's first.
    """
    last_numbers: dict[int, int] = {}
    merged_numbers = [np.array([], int)]
    for omission in omissions:
        if omission.column is None:
            numbers = np.setdiff1d(omission.row_numbers, source.row_numbers)
            is_first, is_last = ~np.isin(numbers - 1, numbers), ~np.isin(numbers + 1, numbers)
            last_numbers.update(zip(numbers[is_first].tolist(), numbers[is_last].tolist(), strict=True))
            merged_numbers.append(numbers[~is_first])
    return last_numbers, np.concatenate(merged_numbers)


def _collect_reasons(omissions: tuple[Omission, ...], numbers: Array) -> defaultdict[int, dict[str | None, str]]:
    """Return the reasons by row number, then by column name; the key None is for the whole row."""
    reasons: defaultdict[int, dict[str | None, str]] = defaultdict(dict)
    for omission in omissions:
        for number in numbers[np.isin(numbers, omission.row_numbers)].tolist():
            reasons[number].setdefault(omission.column, omission.reason)
    return reasons


def _align_texts(rows: NumericTable, texts: list[str], numbers: Array) -> list[str]:
    """Order `texts`, one for each of `rows`, by `numbers`. Lines that the reader skipped have no text."""
    texts_by_number = dict(zip(rows.row_numbers.tolist(), texts, strict=True))
    return [texts_by_number.get(number, "") for number in numbers.tolist()]


def _format_column(rows: NumericTable, name: str) -> list[str]:
    if name in rows.columns:
        return ["–" if np.isnan(value) else format_number(value, ".10g") for value in rows.get_column(name)]
    if name in rows.labels:
        return list(map(str, rows.labels[name]))
    if name == rows.id_column:
        return format_row_names(rows)
    if rows.dates is not None and rows.get_role(name).role == "time":
        return [date.replace("T", " ") for date in np.asarray(rows.format_dates()).tolist()]
    return [""] * len(rows.values)


def _render_row_heading(number: int, last_number: int, reasons: Mapping[str | None, str]) -> str:
    text = f"{number:,}" if last_number == number else f"{number:,}–{last_number:,}"
    return render_element("span", text, title=text, class_="omitted" if None in reasons else "row-number")


def _render_reasons(reasons: Mapping[str | None, str]) -> str:
    """Name the first cells' reasons before the row's, which they usually cause."""
    cell_reasons = [f"{truncate_name(name)}: {reason}" for name, reason in reasons.items() if name is not None]
    text = "; ".join([*cell_reasons[:3], *([reasons[None]] if None in reasons else [])])
    return render_element("span", text, class_="reason", title=text)


def _render_cell(text: str, column: ColumnPlan, reasons: Mapping[str | None, str]) -> str:
    text = truncate_name(text, 200)
    if column.name in reasons or (text == "–" and column.role == "value"):
        return render_element("mark", text, title=reasons.get(column.name, "a gap"))
    is_omitted = None in reasons or column.role == "ignore"
    return render_element("span", text, class_="omitted" if is_omitted else None, title=reasons.get(None, text))


def _render_column_header(prepared: Prepared, column: ColumnPlan, short_name: str, index: int) -> str:
    name, is_value = column.name, column.role == "value"
    is_numeric = name in prepared.source.columns

    def render_control(tag: str, parameter: str, *children: Markup, **attributes: object) -> Markup:
        return render_element(tag, *children, name=parameter, id=f"{parameter}-{index}", data_column=name, **attributes)

    checkbox = render_control("input", "include", type="checkbox", checked=is_value, aria_label=f"Analyse {name}")
    role_labels = {role: label for role, label in _ROLE_LABELS.items() if is_numeric or role != "value"}
    parts = [
        render_element("label", checkbox if is_numeric else None, short_name, title=truncate_name(name, 300)),
        render_control(
            "select",
            "role",
            render_options(role_labels, column.role),
            aria_label=f"Role of {name}",
            title=f"Because: {column.reason}",
        ),
    ]
    if is_value:
        parts.append(
            render_control(
                "select",
                "column_transform",
                render_options(_TRANSFORM_LABELS, column.transform),
                aria_label=f"Transform of {name}",
                title=column.transform_reason and f"Because: {column.transform_reason}",
            )
        )
    else:
        parts.append(render_element("small", column.reason, title=column.reason))
    return render_element("div", *parts, class_="column-plan")
