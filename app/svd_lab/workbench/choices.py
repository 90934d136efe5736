"""The controls that change the plan: the choice of table, the reader's options, and the prompt."""

from markupsafe import Markup

from svd_lab.inputs.options import DATES, DECIMALS, ENCODINGS, MISSING, OUTLIERS, ROW_ORDERS, SCALES, TRANSFORMS
from svd_lab.inputs.refusal import quote_text
from svd_lab.kit.html.markup import render_element
from svd_lab.workbench.analysis import Analysis
from svd_lab.workbench.controls import render_button, render_checkbox, render_input, render_select
from svd_lab.workbench.names import truncate_name
from svd_lab.workbench.sources import SAMPLES
from svd_lab.workbench.state import OWN_TABLE, Prompt, WorkbenchState
from svd_lab.workbench.values import serialize_values

_MAX_ALTERNATIVES = 12
_MAX_DATE_COLUMNS = 200


def _label_choices(choices: tuple[str, ...], *labels: str) -> dict[str, str]:
    return dict(zip(choices, ("Automatic", *labels), strict=True))


TRANSFORM_LABELS = _label_choices(TRANSFORMS, "Values as read", "Changes", "Returns", "Logs", "Log returns")
_BOOLEANS = ("auto", "true", "false")
_SELECTS = {
    "matrix": ("Treat as", _label_choices(_BOOLEANS, "A matrix, as typed", "Observations")),
    "transform": ("Transform", TRANSFORM_LABELS),
    "scale": ("Scaling", _label_choices(SCALES, "Centre only", "Standardise")),
    "missing": ("Gaps", _label_choices(MISSING, "Drop their rows", "Drop their columns", "Estimate them")),
    "outliers": ("Far-off cells", _label_choices(OUTLIERS, "Keep them", "Treat as gaps")),
    "row_order": ("Order of rows", _label_choices(ROW_ORDERS, "Time order", "No order")),
    "correlation": ("A correlation or covariance matrix", _label_choices(_BOOLEANS, "Yes", "No")),
    "dates": ("Dates", _label_choices(DATES, "Day first", "Month first", "No dates: keep the order")),
    "decimal": ("Decimal mark", _label_choices(DECIMALS, "Point: 1,234.5", "Comma: 1.234,5")),
    "encoding": ("Encoding", _label_choices(ENCODINGS, *ENCODINGS[1:])),
}
_TEXT_INPUTS = {  # name -> (label, placeholder)
    "columns": ("Columns", "such as 2Y,5Y or *close*"),
    "start_date": ("Start date", "such as 2020"),
    "end_date": ("End date", "such as 2024-06-30"),
    "missing_values": ("Codes for a gap", "such as 99,-9"),
    "header_row": ("Header row", "a number, or none"),
    "table_number": ("Which stacked table", "a number"),
}
MAIN_OPTIONS = ("sheet", "matrix", "transform", "scale", "columns", "transpose")
FURTHER_OPTIONS = (
    *("start_date", "end_date", "missing", "missing_values", "outliers", "row_order", "correlation"),
    *("dates", "date_column", "decimal", "header_row", "table_number", "encoding"),
)


def render_source_controls(state: WorkbenchState) -> Markup:
    source = state.analysis.source
    options = {key: name for key, (name, *_) in SAMPLES.items()}
    remove_button = Markup()
    if state.upload:
        options[OWN_TABLE] = f"Yours: {truncate_name(state.upload.name, 30)}"
        remove_button = render_button("Remove", "remove", aria_label=f"Remove {state.upload.name}")
        if source.is_bundled:  # the menu then names another table
            remove_button = render_button(f"Remove {truncate_name(state.upload.name, 20)}", "remove")
    value = source.key if source.is_bundled else OWN_TABLE
    return render_select("sample", "Or try a bundled table", value, options) + remove_button


def render_option_controls(target: Analysis | Prompt, names: tuple[str, ...]) -> Markup:
    """Render the controls of the options `names`. An automatic choice shows what was decided."""
    values = serialize_values(target.options)
    table = target.table if isinstance(target, Prompt) else target.prepared.source
    decisions = {"sheet": table and table.sheet, "date_column": table and table.date_column}
    if isinstance(target, Analysis):
        prepared = target.prepared
        decisions["transform"] = "mixed" if len(set(prepared.transforms)) > 1 else prepared.transform
        decisions["scale"] = prepared.scale if prepared.plan.kind == "observations" else None
        decisions["matrix"] = {"matrix": "true", "observations": "false"}.get(prepared.plan.kind)
    table_choices = {
        "sheet": ("Sheet", table.sheets if table else ()),
        "date_column": ("Date column", table.file_columns[:_MAX_DATE_COLUMNS] if table else ()),
    }

    def render_control(name: str) -> Markup:
        if name == "transpose":
            return render_checkbox(name, "Transpose: each column is an observation", values.get(name) == "true")
        if name in _TEXT_INPUTS:
            label, placeholder = _TEXT_INPUTS[name]
            return render_input(name, label, values.get(name, ""), placeholder=placeholder)
        if name in table_choices:
            label, choices = table_choices[name]
            options = {"auto": "Automatic"} | {choice: truncate_name(choice, 40) for choice in choices}
        else:
            label, options = _SELECTS[name]
        value = values.get(name, "auto")
        if value not in options:
            options = options | {value: truncate_name(value, 40)}
        if value == "auto" and (decision := decisions.get(name)):
            options = options | {"auto": f"Auto: {options.get(str(decision), decision)}"}
        return render_select(name, label, value, options) if len(options) > 1 else render_element("div", hidden=True)

    return Markup().join(map(render_control, names))


def render_choices_heading(state: WorkbenchState) -> Markup:
    """Name the table that the option controls edit. The reminder stays in view when the prompt scrolls away."""
    reminder = f"A question is open at the top. The results are for {_describe_shown(state)}." if state.prompt else ""
    return render_element("p", f"For {quote_text(state.target.source.name)}", class_="bench-target") + render_element(
        "p", reminder, class_="bench-reminder"
    )


def render_reset_button(state: WorkbenchState) -> Markup:
    return render_button("Undo my choices", "reset") if state.target.options else Markup()


def _describe_shown(state: WorkbenchState) -> str:
    source = state.analysis.source
    return "the last choices that worked" if source is state.target.source else quote_text(source.name)


def render_prompt(state: WorkbenchState) -> Markup:
    if not (prompt := state.prompt):
        return Markup()
    buttons = []
    for index, alternative in enumerate(prompt.alternatives[:_MAX_ALTERNATIVES]):
        _, labels = _SELECTS.get(next(iter(alternative.options)), ("", {}))
        buttons.append(
            render_button(truncate_name(labels.get(alternative.label, alternative.label), 70), "answer", index)
        )
    return Markup().join(
        [
            render_element("h2", f"{quote_text(prompt.source.name)} needs a choice from you"),
            render_element("p", prompt.message),
            render_element("div", *buttons, render_button("Cancel", "cancel")),
            render_element("p", f"Until then, the results below are for {_describe_shown(state)}.", class_="aside"),
        ]
    )
