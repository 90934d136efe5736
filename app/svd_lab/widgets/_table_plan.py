"""How an uploaded table was read, and the HTML that shows it and lets the learner change it."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from svd_lab.kit import Frame
from svd_lab.kit.html.markup import render_element

if TYPE_CHECKING:
    from svd_lab.inputs.model import NumericTable
    from svd_lab.inputs.refusal import Alternative

TABLE_EXTENSIONS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.npy"
CANCEL = "cancel"  # the value of the `plan` field that declines a question
Options = Mapping[str, Any]


@dataclass(frozen=True)
class OptionMenu:
    """The values of one reader option, with their labels, and the value in use."""

    option: str
    label: str
    labels_by_value: Mapping[Any, str]
    selected_value: Any


@dataclass(frozen=True, eq=False)
class TablePlan:
    """A file, the `options` that it was read with, and the reader's `notes` on its decisions."""

    content: bytes
    filename: str
    options: Options
    menus: tuple[OptionMenu, ...] = ()
    notes: tuple[str, ...] = ()

    def add_details(self, notes: Iterable[str], *menus: OptionMenu) -> "TablePlan":
        return replace(self, notes=(*self.notes, *notes), menus=(*self.menus, *menus))


@dataclass(frozen=True, eq=False)
class Question:
    """A file that cannot be used with the field values `settings`, and the `alternatives` that could settle it."""

    content: bytes
    filename: str
    settings: Mapping[str, str]
    message: str
    alternatives: Sequence["Alternative"] = ()


@dataclass(frozen=True)
class PlanFrame(Frame):
    """A frame with `plan_html` beneath its credit."""

    plan_html: str = ""

    def render_html(self) -> Markup:
        return super().render_html() + self.plan_html


@contextmanager
def open_table(content: bytes, filename: str, options: Options) -> Iterator[tuple["NumericTable", TablePlan]]:
    """Yield the table and its plan. A ValueError in the block gains a workbook's other sheets as its alternatives."""
    from svd_lab.inputs.options import split_options
    from svd_lab.inputs.refusal import Alternative, Refusal, quote_text
    from svd_lab.inputs.upload import read_upload

    table = read_upload(content, filename, **{**split_options(options)[0], "matrix": False})
    menus = []
    if len(table.sheets) > 1:
        menus.append(OptionMenu("sheet", "Sheet", {name: name for name in table.sheets}, table.sheet))
    if table.table_count > 1:
        numbers = {number: str(number) for number in range(1, table.table_count + 1)}
        menus.append(OptionMenu("table_number", "Table", {None: "Automatic", **numbers}, table.options.table_number))
    try:
        yield table, TablePlan(content, filename, options, tuple(menus))
    except ValueError as error:
        if len(table.sheets) < 2:
            raise
        refusal = error if isinstance(error, Refusal) else Refusal(str(error))
        sheets = [Alternative(name, {"sheet": name}) for name in table.sheets]
        del sheets[table.sheets.index(table.sheet)]
        message = f"Sheet {quote_text(table.sheet)}: {error}"
        raise Refusal(message, refusal.option, refusal.choices, [*list_answers(refusal), *sheets]) from error


def keep_requested_columns(table: "NumericTable", options: Options) -> "NumericTable":
    """Return `table` with only the numeric columns that `options["columns"]` matches, if that is set."""
    from svd_lab.inputs.roles import select_columns

    if "columns" not in options:
        return table
    table = select_columns(table, options["columns"])
    return table.select_columns(table.has_role("value"))


def list_answers(error: ValueError) -> list["Alternative"]:
    """Return the alternatives of `error` that a figure can use: those that keep a table of several series."""
    from svd_lab.inputs.refusal import Refusal

    if not isinstance(error, Refusal):
        return []
    return [
        replace(answer, label=_label_answer(answer))
        for answer in error.alternatives
        if not (answer.options.get("matrix") or answer.options.get("correlation"))
        and answer.options.get("columns") not in error.choices
    ]


def parse_plan(text: str) -> dict[str, Any]:
    """Return the reader options in the JSON `text`. Raises ValueError unless it is empty or an object of options."""
    from svd_lab.inputs.options import OPTION_NAMES

    try:
        options = json.loads(text or "{}")
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict) or options.keys() - set(OPTION_NAMES):
        raise ValueError(f"plan must be a JSON object whose keys are among {', '.join(OPTION_NAMES)}.")
    return options


def render_plan(plan: TablePlan, plan_text: str) -> Markup:
    """Render the menus and notes of `plan`. `plan_text` is the current value of the `plan` field."""
    controls = [_render_menu(menu, plan_text) for menu in plan.menus]
    if plan_text:
        controls.append(_render_button("Undo my choices", ""))
    notes = render_element(
        "details",
        render_element("summary", "What was changed or left out"),
        render_element("ul", *(render_element("li", note) for note in plan.notes or ["Nothing."])),
        data_morph_key=zlib.crc32(ascii(plan.notes).encode()),  # an unchanged key keeps the element open across frames
    )
    return render_element(
        "div",
        render_element("div", *controls, class_="presets"),
        notes,
        class_="plan",
        role="group",
        aria_label="How your file was read",
    )


def render_question(question: Question, *, is_new_file: bool) -> Markup:
    """Render the message of `question`, a button for each answer, and Cancel."""
    plan_text = question.settings["plan"]
    buttons = [_render_button(answer.label, _merge_plan(plan_text, answer.options)) for answer in question.alternatives]
    return render_element(
        "div",
        render_element("p", render_element("b", f"“{question.filename}”: "), question.message, role="alert"),
        render_element(
            "div",
            *buttons,
            _render_button("Cancel", CANCEL, data_declines_file=is_new_file),
            class_="presets",
        ),
        render_element("p", "Until you answer, the figure shows what it showed before.", class_="credit"),
        class_="plan-question",
        role="group",
        aria_label="A question about your file",
    )


def _label_answer(answer: "Alternative") -> str:
    """Return the label of `answer`, in words if it is only an option's value."""
    if answer.options.get("sheet") == answer.label:
        return f"Use the sheet “{answer.label}”"
    if answer.label == "none" and "dates" in answer.options:
        return "They are not dates"
    return answer.label.replace("-", " ").capitalize() if answer.label in answer.options.values() else answer.label


def _merge_plan(plan_text: str, changes: Options) -> str:
    from svd_lab.inputs.options import merge_options

    # Earlier answers describe the previous sheet or table, and may name columns that the next one lacks.
    options = parse_plan(plan_text)
    if "sheet" in changes:
        options = {}
    elif "table_number" in changes:
        options = {name: value for name, value in options.items() if name == "sheet"}
    return json.dumps(merge_options(options, changes), ensure_ascii=False)


def _render_menu(menu: OptionMenu, plan_text: str) -> Markup:
    # Each <option> holds a whole value of the `plan` field, so the page treats this as one more control for it.
    options = (
        render_element("option", label, value=plan_text, selected=True)
        if value == menu.selected_value
        else render_element("option", label, value=_merge_plan(plan_text, {menu.option: value}))
        for value, label in menu.labels_by_value.items()
    )
    select = render_element("select", *options, name="plan", aria_label=menu.label)
    return render_element("label", menu.label, select, class_="control")


def _render_button(label: str, plan_text: str, **attributes: object) -> Markup:
    return render_element("button", label, type="button", data_preset=json.dumps({"plan": plan_text}), **attributes)
