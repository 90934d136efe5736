"""What one user has open: the analysis on show, an unanswered prompt, and their upload while a sample is on show."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.options import ReadOptions, merge_options, split_options
from svd_lab.inputs.prepare import prepare
from svd_lab.inputs.refusal import Alternative, Refusal, quote_text
from svd_lab.workbench.analysis import Analysis, get_sample_analysis
from svd_lab.workbench.reading import read_source
from svd_lab.workbench.sources import DEFAULT_SAMPLE, SAMPLES, Source
from svd_lab.workbench.values import ViewOptions, format_globs, serialize_values, update_options, update_view

OWN_TABLE = "own"  # the value of `sample` that selects the upload


@dataclass(frozen=True, eq=False)
class Prompt:
    """Why `source` cannot be analysed with `options`. It omits the Refusal, whose traceback would retain arrays."""

    source: Source
    options: Mapping[str, Any]
    message: str
    alternatives: tuple[Alternative, ...]
    table: NumericTable | None  # None if reading failed


class WorkbenchState:
    """Each method either succeeds, opens `prompt`, or raises Refusal. Only success replaces `analysis`."""

    def __init__(self) -> None:
        self.lock = Lock()  # callers hold it, since several views may share this state
        self._analysis: Analysis | None = None
        self.view = ViewOptions()
        self.prompt: Prompt | None = None
        self.upload: Source | None = None
        self._upload_values: dict[str, str] = {}  # saved when a sample replaces the upload on show

    @property
    def analysis(self) -> Analysis:
        """The analysis on show; initially that of the default sample."""
        self._analysis = self._analysis or get_sample_analysis(DEFAULT_SAMPLE)
        return self._analysis

    @property
    def has_analysis(self) -> bool:
        return self._analysis is not None

    @property
    def target(self) -> Analysis | Prompt:
        """What the option controls edit."""
        return self.prompt or self.analysis

    def list_private_data(self) -> list[Any]:
        """List the objects that this user alone retains."""
        analysis = None if self._analysis is None or self._analysis.is_shared else self._analysis
        return [analysis, self.prompt, self.upload]

    def open_source(self, source: Source, options: Mapping[str, Any]) -> None:
        """Analyse `source`. Raises Refusal if it is a new file that no option could make usable."""
        table = None
        try:
            if source.is_bundled and not options:
                analysis = get_sample_analysis(source.key)
            else:
                read_options, prepare_options = split_options(options)
                table = self._find_table(source, ReadOptions(**read_options)) or read_source(source, **read_options)
                analysis = Analysis(source, options, prepare(table, **prepare_options))
        except Refusal as refusal:
            alternatives = refusal.alternatives
            if not refusal.option and table and len(table.sheets) > 1:
                alternatives = tuple(Alternative(f"Sheet {quote_text(name)}", {"sheet": name}) for name in table.sheets)
            if not (refusal.option or alternatives or options or self._is_open(source)):
                raise
            self.prompt = Prompt(source, options, str(refusal), alternatives, table)
        else:
            self._show_analysis(analysis)

    def _is_open(self, source: Source) -> bool:
        return any(target and target.source is source for target in (self._analysis, self.prompt))

    def _find_table(self, source: Source, options: ReadOptions) -> NumericTable | None:
        """Return a table that was already read from `source` with `options`."""
        analysis = get_sample_analysis(source.key) if source.is_bundled else None
        candidates = [(item.source, item.prepared.source) for item in (self._analysis, analysis) if item]
        tables = [table for other, table in candidates if other is source]
        if self.prompt and self.prompt.table and self.prompt.source is source:
            tables.append(self.prompt.table)
        return next((table for table in tables if table.options == options), None)

    def _show_analysis(self, analysis: Analysis) -> None:
        previous = self._analysis
        if previous is None or previous.source is not analysis.source:
            if previous and previous.source is self.upload:
                self._upload_values = serialize_values(previous.options, self.view)
            self.view = ViewOptions()
        elif previous.prepared.data.row_numbers.tobytes() != analysis.prepared.data.row_numbers.tobytes():
            self.view = replace(self.view, selection=(), toggled=())  # the indices no longer name the same rows
        if not analysis.source.is_bundled:
            self.upload = analysis.source
        self._analysis, self.prompt = analysis, None

    def set_values(self, values: Mapping[str, str]) -> None:
        """Apply the strings of controls or of a URL: `sample`, the reader's options and the view's options."""
        if "sample" in values:
            source, saved_values = self._resolve_sample(values["sample"])
            values = {**saved_values, **values}
            self.open_source(source, update_options({}, values))
        elif (options := update_options(self.target.options, values)) != self.target.options:
            self.open_source(self.target.source, options)
        self.view = update_view(self.view, values)

    def _resolve_sample(self, key: str) -> tuple[Source, dict[str, str]]:
        if key == OWN_TABLE and self.upload:
            return self.upload, self._get_upload_values()
        if key not in SAMPLES:
            raise Refusal(f"sample must be one of {', '.join(SAMPLES)}; got {quote_text(key)}.")
        return get_sample_analysis(key).source, {}

    def _get_upload_values(self) -> dict[str, str]:
        if self._analysis and self._analysis.source is self.upload:
            return serialize_values(self._analysis.options, self.view)
        return self._upload_values

    def set_column_role(self, name: str, role: str) -> None:
        options = dict(self._get_shown_options())
        roles = dict(options.get("roles", {}))
        if role in ("id", "time"):  # only one column can have either
            roles = {other: other_role for other, other_role in roles.items() if other_role != role}
        if role == "value" and options.get("columns") and name in self.analysis.prepared.source.columns:
            options["columns"] = f"{serialize_values(options)['columns']},{format_globs([name])}"
        self.open_source(self.analysis.source, options | {"roles": roles | {name: role}})

    def set_column_transform(self, name: str, transform: str) -> None:
        options = merge_options(self._get_shown_options(), {"transforms": {name: transform}})
        self.open_source(self.analysis.source, options)

    def _get_shown_options(self) -> Mapping[str, Any]:
        """Return the latest options for the table on show, even if they opened the prompt."""
        return self.target.options if self.target.source is self.analysis.source else self.analysis.options

    def reset_options(self) -> None:
        self.open_source(self.target.source, {})

    def toggle_row(self, index: int) -> None:
        self.view = replace(self.view, toggled=tuple(sorted({index} ^ set(self.view.toggled))))

    def answer_prompt(self, index: int) -> None:
        if self.prompt and 0 <= index < len(self.prompt.alternatives):
            options = merge_options(self.prompt.options, self.prompt.alternatives[index].options)
            self.open_source(self.prompt.source, options)

    def cancel_prompt(self) -> None:
        self.prompt = None

    def remove_upload(self) -> None:
        if self.analysis.source is self.upload:
            self._show_analysis(get_sample_analysis(DEFAULT_SAMPLE))
        self.upload, self._upload_values = None, {}

    def serialize_state(self) -> dict[str, Any]:
        """Return what `restore_state` needs besides the files. The page stores it."""
        source, prompt = self.analysis.source, self.prompt
        sample_key = source.key if source.is_bundled else OWN_TABLE
        return {
            "values": {"sample": sample_key, **serialize_values(self.analysis.options, self.view)},
            "upload": self.upload and {"key": self.upload.key, "values": self._get_upload_values()},
            "prompt": prompt and {"key": prompt.source.key, "values": serialize_values(prompt.options)},
        }

    def restore_state(self, serialized: Mapping[str, Any], uploads: Mapping[str, Source]) -> None:
        """Replay the result of `serialize_state`, given the uploads that it names, by key."""
        upload, prompt, values = serialized.get("upload"), serialized.get("prompt"), serialized["values"]
        if upload and upload["key"] in uploads:
            self.upload, self._upload_values = uploads[upload["key"]], upload["values"]
        if self.upload or values.get("sample") != OWN_TABLE:
            self.set_values({"sample": DEFAULT_SAMPLE, **values})
        if prompt and (prompt["key"] in uploads or prompt["key"] in SAMPLES):
            source = uploads.get(prompt["key"]) or get_sample_analysis(prompt["key"]).source
            self.open_source(source, update_options({}, prompt["values"]))

    def release_data(self) -> None:
        """Drop all references to tables now, without waiting for the cycle collector."""
        self._analysis = self.prompt = self.upload = None
