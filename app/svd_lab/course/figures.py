"""A lesson's figures, and the states that its text can put them in."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from svd_lab.course.data_files import is_array_option, read_array_option, read_upload_option
from svd_lab.course.directive import Directive, iter_directives
from svd_lab.course.errors import LessonError, suggest_name
from svd_lab.kit import Widget
from svd_lab.widgets import CATALOGUE

FIGURE_DIRECTIVES = ("widget", "staged")
_OPTION_ORDER = {"preset": -1, "parts": 1, "highlight": 1}  # values override a preset, and determine the readouts
ErrorReporter = Callable[[int, str], None]  # line, message
FileResolver = Callable[[str, int], Path]  # the name as written, line


@dataclass(frozen=True)
class FigureState:
    """For `parts`, `panels` and `controls`, None means all."""

    values: Mapping[str, str] = field(default_factory=dict)  # serialized, by parameter name
    parts: list[str] | None = None
    panels: list[str] | None = None  # 1-based indexes, in reading order
    controls: list[str] | None = None
    highlight: list[str] = field(default_factory=list)

    def serialize(self) -> str:
        return json.dumps(vars(self), ensure_ascii=False)


@dataclass
class Figure:
    id: str
    widget_class: type[Widget]
    line: int
    initial_state: FigureState = field(default_factory=FigureState)
    state: FigureState = field(default_factory=FigureState)  # at the position in the text that is being rendered
    uploads: dict[str, Any] = field(default_factory=dict)  # the author's files as read, by upload field
    _readout_names: dict[str, list[str]] = field(default_factory=dict)  # by serialized values

    @property
    def control_names(self) -> list[str]:
        return [*self.widget_class.get_fields(), *self.widget_class.get_uploads(), "presets"]

    @property
    def known_part_names(self) -> list[str]:
        """The widget's parts, and the readouts of the states that `list_part_names` has computed."""
        return list(dict.fromkeys(chain(self.widget_class.parts, ["note"], *self._readout_names.values())))

    def create_model(self, values: Mapping[str, str]) -> Widget:
        return self.widget_class(**self.uploads, **values)

    def initialize_state(self, directive: Directive, report_error: ErrorReporter, resolve_file: FileResolver) -> None:
        """Load the files that the options of `directive` name, then apply the options."""
        state, options = FigureState(), {}
        for name, text in directive.options.items():
            line = directive.option_lines[name]
            try:
                if name in self.widget_class.get_uploads():
                    state = self._load_upload(name, resolve_file(text, line), directive.options)
                elif is_array_option(self.widget_class, name, text):
                    options[name] = read_array_option(self.widget_class, name, resolve_file(text, line))
                else:
                    options[name] = text
            except ValueError as error:
                report_error(line, error.message if isinstance(error, LessonError) else f"{text}: {error}")
        self.initial_state = self.state = self.apply_options(state, replace(directive, options=options), report_error)

    def _load_upload(self, name: str, path: Path, options: Mapping[str, str]) -> FigureState:
        """Return the state after the upload, without the file chooser, whose Remove would discard the file."""
        self.uploads[name], values = read_upload_option(self.widget_class, name, path, options)
        fields = self.widget_class.get_fields()
        return FigureState(values, controls=[key for key, control in fields.items() if not control.minor])

    def list_part_names(self, values: Mapping[str, str], required_names: Collection[str] = ()) -> list[str]:
        """List the part names. The frame for `values` is computed unless `required_names` are already known."""
        key = json.dumps(values, sort_keys=True)
        is_sufficient = required_names and set(required_names) <= set(self.known_part_names)
        if key not in self._readout_names and not is_sufficient:
            frame = next(self.create_model(values).iter_frames())
            self._readout_names[key] = [readout.name for readout in frame.readouts]
        return self.known_part_names

    def check_part_names(self, names: list[str], values: Mapping[str, str]) -> list[str]:
        return self.check_names(names, self.list_part_names(values, names), "part")

    def apply_options(self, state: FigureState, directive: Directive, report_error: ErrorReporter) -> FigureState:
        """Return `state` changed by the options of `directive`. An invalid option is reported and ignored."""
        state = replace(state, highlight=[])
        for name in sorted(directive.options, key=lambda name: _OPTION_ORDER.get(name, 0)):
            try:
                state = self._apply_option(state, name, directive.options[name])
            except ValueError as error:
                report_error(directive.option_lines[name], str(error))
        return state

    def parse_values(self, texts: Mapping[str, str]) -> dict[str, str]:
        """Return `texts` in their serialized form. Raises ValueError for an unknown name or an invalid value."""
        fields, values = self.widget_class.get_fields(), {}
        for name, text in texts.items():
            if name not in fields:
                raise ValueError(f"There is no setting “{name}”. This widget has: {', '.join(fields)}.")
            try:
                values[name] = fields[name].serialize_value(fields[name].parse(text))
            except ValueError:
                raise ValueError(f"{name} must be {fields[name].describe_range()}, not “{text}”.") from None
        return values

    def get_preset_values(self, label: str) -> dict[str, str]:
        """Return the values that the preset's button sets. Raises ValueError if there is no such preset."""
        presets, fields = self.widget_class.presets, self.widget_class.get_fields()
        if label not in presets:
            raise ValueError(f"“{self.id}” has no preset “{label}”. It has: {', '.join(presets) or 'none'}.")
        defaults = {name: fields[name].default for values in presets.values() for name in values}
        values = {**defaults, **presets[label]}
        return {
            name: value if isinstance(value, str) else fields[name].serialize_value(value)
            for name, value in values.items()
        }

    def check_names(self, names: list[str], known_names: list[str], kind: str) -> list[str]:
        """Return `names`. Raises ValueError if one is not in `known_names`."""
        if unknown_names := [name for name in names if name not in known_names]:
            hint = suggest_name(unknown_names[0], known_names)
            listing = ", ".join(known_names) or "none"
            raise ValueError(f"“{self.id}” has no {kind} “{unknown_names[0]}”.{hint} It has: {listing}.")
        return names

    def _apply_option(self, state: FigureState, name: str, text: str) -> FigureState:
        match None if name in self.widget_class.get_fields() else name:
            case "parts":
                part_names = self.list_part_names(state.values, split_names(text.replace("+", "")))
                return replace(state, parts=self._update_selection(state.parts, text, part_names, "part"))
            case "controls":
                controls = self._update_selection(state.controls, text, self.control_names, "control")
                return replace(state, controls=controls)
            case "panels":
                indexes = [str(index) for index in range(1, 10)]
                return replace(state, panels=self._update_selection(state.panels, text, indexes, "panel"))
            case "highlight":
                return replace(state, highlight=self.check_part_names(split_names(text), state.values))
            case "preset":
                return replace(state, values={**state.values, **self.get_preset_values(text)})
        return replace(state, values={**state.values, **self.parse_values({name: text})})

    def _update_selection(
        self, selection: list[str] | None, text: str, known_names: list[str], kind: str
    ) -> list[str] | None:
        """Apply "a b" (exactly these), "+a -b" (relative to `selection`), "all" or "none"."""
        words = split_names(text)
        if not words or not words[0].startswith(("+", "-")):
            selection = []
        for word in words:
            if word in {"all", "none"}:
                selection = None if word == "all" else []
                continue
            [name] = self.check_names([word.lstrip("+-")], known_names, kind)
            if word.startswith("-"):
                selection = [other for other in (known_names if selection is None else selection) if other != name]
            elif selection is not None and name not in selection:
                selection = [*selection, name]
        return selection


def split_names(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _reject_file(name: str, line: int) -> Path:
    raise ValueError("A figure cannot load a file here.")


def find_figures(source: str, report_error: ErrorReporter, resolve_file: FileResolver = _reject_file) -> list[Figure]:
    """List the figures in a lesson's Markdown, so that text can refer to one that comes after it."""
    figures: list[Figure] = []
    for directive in iter_directives(source):
        if directive.name in FIGURE_DIRECTIVES and directive.argument in CATALOGUE:
            widget_class = CATALOGUE[directive.argument]
            count = sum(figure.widget_class is widget_class for figure in figures)
            default_id = f"{directive.argument}-{count + 1}" if count else directive.argument
            figure = Figure(directive.options.get("id", default_id), widget_class, directive.line)
            figure.initialize_state(directive.omit_options("id", "challenge", "keep"), report_error, resolve_file)
            figures.append(figure)
    return figures
