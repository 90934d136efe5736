"""The workbench in a notebook or a user's own Panel app."""

from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np
import pandas as pd
import param
from param.parameterized import edit_constant

from svd_lab.inputs.limits import get_table_byte_limit, read_file
from svd_lab.inputs.options import OPTION_NAMES
from svd_lab.inputs.plan import Plan
from svd_lab.inputs.refusal import Refusal, format_names
from svd_lab.kit.fields.file_conversion import convert_to_file
from svd_lab.viewers.notebook import OfflineViewer
from svd_lab.workbench.component import WorkbenchComponent
from svd_lab.workbench.renderer import Renderer
from svd_lab.workbench.sections import list_readouts
from svd_lab.workbench.sources import DEFAULT_SAMPLE, Source, create_source, sample
from svd_lab.workbench.state import WorkbenchState

_INITIAL_PLOT_COUNT = 2  # the top row comes with the page, which then requests the others


class Workbench(OfflineViewer):
    """The workbench as a Panel `Viewer`.

    Parameters
    ----------
    data : path, list of paths, DataFrame or array_like of shape (T, N), optional
        Several files are matched by date. The default is a bundled table. Assign to it to open another table.
    theme : {"light", "dark"}, optional
        The default follows the reader's system.
    **options
        The keywords of `read_table` and `prepare`, for the first table.

    Attributes
    ----------
    readouts : dict
        A read-only parameter: the headline numbers by name. It follows changes made on the page.
    plan : Plan or None
        Every decision about the table on show. None while a question about `data` is unanswered.

    Raises
    ------
    ValueError
        If `data` cannot be used. A doubtful reading raises nothing, and opens a prompt.
    """

    data = param.Parameter(default=None, allow_refs=True)
    theme = param.Selector(default=None, objects=[None, "light", "dark"], allow_refs=True)
    readouts = param.Dict(default={}, constant=True)

    def __init__(self, data: Any = None, *, theme: Any = None, **options: Any) -> None:
        if unknown_names := [name for name in options if name not in OPTION_NAMES]:
            raise ValueError(f"Options must be among {', '.join(OPTION_NAMES)}; got {format_names(unknown_names)}.")
        super().__init__(data=data, theme=theme)
        self._state = WorkbenchState()
        self._components: WeakSet[WorkbenchComponent] = WeakSet()
        self._open_data(options)
        self.param.watch(lambda event: self._open_data({}), "data")

    @property
    def plan(self) -> Plan | None:
        return None if self._is_awaiting_answer else self._state.analysis.prepared.plan

    @property
    def _is_awaiting_answer(self) -> bool:
        return self._state.target.source is not self._state.analysis.source

    def __panel__(self) -> WorkbenchComponent:
        component = WorkbenchComponent(self._state, handle_update=self._update_readouts, theme=self.param.theme)
        renderer = Renderer()
        with self._state.lock:
            update = renderer.render_update(self._state)
        component.plots.enqueue_figures(update.figures, renderer.figure_names)
        for _ in range(_INITIAL_PLOT_COUNT):
            component.plots.create_next_pane()
        component.apply_update(update)
        self._components.add(component)
        return component

    def _open_data(self, options: dict[str, Any]) -> None:
        source = _convert_to_source(self.data)
        with self._state.lock:
            self._state.open_source(source, options)
            if (prompt := self._state.prompt) and not prompt.alternatives:
                self._state.cancel_prompt()
                raise Refusal(prompt.message)
            self._state.analysis.advance_results()
        self._update_readouts()
        for component in self._components:
            component.notify_views()

    def _update_readouts(self) -> None:
        readouts = [] if self._is_awaiting_answer else list_readouts(self._state.analysis)
        with edit_constant(self):
            self.readouts = {readout.name: readout.value for readout in readouts}


def _convert_to_source(data: Any) -> Source:
    if data is None:
        return sample(DEFAULT_SAMPLE)
    items = data if isinstance(data, list | tuple) else [data]
    if items and all(isinstance(item, str | PathLike) for item in items):
        return create_source([(Path(item).name, read_file(item, get_table_byte_limit())) for item in items])
    content, filename = convert_to_file(
        data if isinstance(data, pd.DataFrame | bytes) else _convert_to_array(data)
    ) or (b"", "")
    return create_source([(filename, content)])


def _convert_to_array(data: Any) -> np.ndarray:
    try:
        return np.ma.filled(np.ma.asarray(data, dtype=float), np.nan)
    except (TypeError, ValueError) as error:
        raise Refusal(f"data must be a path, a DataFrame or an array of numbers; got {type(data).__name__}.") from error
