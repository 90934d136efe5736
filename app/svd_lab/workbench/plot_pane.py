"""A HoloViews pane that is rendered once, and then updated through a `Pipe`."""

from functools import partial
from threading import Lock
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # registers the backend
import numpy as np
import panel as pn
from bokeh.document import Document
from bokeh.models import BasicTicker, BoxSelectTool, FixedTicker, TapTool

from svd_lab.kit import Axis
from svd_lab.workbench.elements import PALETTE_ROLES
from svd_lab.workbench.figure import Figure
from svd_lab.workbench.references import skip_model_search

_render_lock = Lock()  # HoloViews keeps its options in one store for the whole process
_LAYOUT_OPTIONS: dict[str, Any] = {
    "responsive": True,
    "toolbar": None,
    "default_tools": [],
    "show_legend": False,
    "backend": "bokeh",
}
_PALETTE_OPTIONS = {"cmap": ["grey"], "clim": (-0.5, len(PALETTE_ROLES) - 0.5)}  # workbench/plot-theme.js sets `cmap`


class PlotPane:
    """Shows the figures of one name. Rendering takes about four times as long as an update.

    The constructor touches no session's document, so it can run in any thread.
    """

    def __init__(self, figure: Figure) -> None:
        self._figure, self._is_selectable = figure, figure.is_selectable
        with _render_lock:
            self._pipe = hv.streams.Pipe(data=figure)
            dynamic_map = hv.DynamicMap(_create_overlay, streams=[self._pipe], cache_size=1)
            self._plot = hv.renderer("bokeh").get_plot(dynamic_map)
            self._plot.document = Document()  # otherwise Bokeh's global document retains the plot
            tags = [{"name": figure.name, "palette": PALETTE_ROLES}]
            self.pane = pn.pane.HoloViews(
                self._plot, sizing_mode="stretch_both", margin=0, linked_axes=False, tags=tags
            )
        for plot in self._plot.traverse():
            plot.apply_ranges = False  # `_set_axes` sets them; the first rendering needs HoloViews' own
            plot._postprocess_data = _convert_strings_to_lists
        model = self._plot.state
        model.update(context_menu=None, title=None, outline_line_color=None)
        model.xgrid.visible = figure.is_selectable
        for hover in model.hover:
            hover.update(limit=4, show_arrow=False)
        if figure.is_selectable:
            box_select = BoxSelectTool(renderers=model.renderers[:1])
            model.add_tools(box_select, TapTool(renderers=model.renderers[:1]))
            model.toolbar.active_drag = box_select

    def show_figure(self, figure: Figure) -> None:
        self.show_selection([])
        changes, self._figure = _find_moved_columns(self._figure, figure), figure
        with _render_lock, skip_model_search(self._plot.state):
            if changes is None:
                self._pipe.send(figure)
                return
            for renderer, columns in zip(self._plot.state.renderers, changes, strict=True):
                if columns:
                    renderer.data_source.data.update(_convert_strings_to_lists(columns))

    def show_selection(self, point_indices: list[int]) -> None:
        if self._is_selectable:
            self._plot.state.renderers[0].data_source.selected.indices = point_indices


def _find_moved_columns(previous: Figure, figure: Figure) -> list[dict[str, Any]] | None:
    """Return each element's changed columns if points and curves have only moved, and otherwise None.

    That is a step of the rank slider. Replacing those columns takes a fraction of the time of a HoloViews update.
    """
    if (previous.x, previous.y) != (figure.x, figure.y):
        return None
    changes = []
    for old, new in zip(previous.elements, figure.elements, strict=True):
        if not isinstance(new, hv.Curve | hv.Points) or len(old) != len(new):
            return None
        changes.append(
            {name: column for name, column in new.data.items() if not np.array_equal(column, old.data[name])}
        )
    return changes if all(columns.keys() <= {"x", "y", "tip"} for columns in changes) else None


def _create_overlay(data: Figure) -> hv.Overlay:
    elements = [element.opts(**_select_style(element), **_LAYOUT_OPTIONS) for element in data.elements]
    return hv.Overlay(elements).opts(
        xlabel=data.x.label,
        ylabel=data.y.label,
        show_grid=True,
        border=10,
        lod={"threshold": None},
        hooks=[partial(_set_axes, data.x, data.y)],
        **_LAYOUT_OPTIONS,
    )


def _select_style(element: hv.Element) -> dict[str, Any]:
    """Return the options that take the style of `element` from its value dimensions."""
    match element:
        case hv.Curve():  # its style cannot be a column
            style = {name: element.data[name].item(0) for name in ("line_width", "line_dash")}
            return {**style, "line_join": "round", "hooks": [_tag_curve_colour]}
        case hv.Image():
            limit = min(1.3 * float(np.abs(element.data).max()), 1) or 1  # the columns are unit vectors
            return {"cmap": ["grey"], "clim": (-limit, limit), "hover_tooltips": "@image{+0.000}", "tools": ["hover"]}
        case hv.Labels():
            style = {"text_color": "text_color", "text_align": "text_align", "text_font_size": "12px"}
        case hv.Points():
            style = {"fill_color": "color", "line_color": None, "size": "size", "alpha": "alpha"}
            style |= {"selection_alpha": 1, "nonselection_alpha": 0.1, "hover_tooltips": "@tip", "tools": ["hover"]}
        case hv.Segments():
            style = {"line_color": "color", "line_width": "line_width"}
        case _:
            style = {"fill_color": "color", "line_color": None, "alpha": "alpha"}
    return style | _PALETTE_OPTIONS


def _set_axes(x: Axis, y: Axis, plot: Any, overlay: hv.Overlay) -> None:
    """Set the ranges and the ticks.

    As options, `xlim` and `ylim` would make HoloViews compute each dimension's range for each frame, and `xticks` and
    `yticks` would create a ticker for each frame and never restore the automatic one.

    A hook must not reference an element, since HoloViews retains an element's options for as long as it lives.
    """
    model = plot.state
    for axis, range_model in ((x, model.x_range), (y, model.y_range)):
        range_model.update(start=axis.bounds[0], end=axis.bounds[1])
    for axis, axis_model, grid in ((x, model.xaxis[0], model.xgrid[0]), (y, model.yaxis[0], model.ygrid[0])):
        # As tags, both stay among the plot's models, which `cache_plot_references` requires.
        axis_model.tags = axis_model.tags or [BasicTicker(desired_num_ticks=5), FixedTicker()]
        automatic_ticker, fixed_ticker = axis_model.tags
        ticks = {float(position): text for position, text in (axis.ticks or {}).items()}
        fixed_ticker.ticks = sorted(ticks)
        grid.ticker = automatic_ticker if axis.ticks is None else fixed_ticker
        axis_model.update(ticker=grid.ticker, major_label_overrides=ticks)


def _convert_strings_to_lists(columns: dict[str, Any]) -> dict[str, Any]:
    """HoloViews would do this in a second change to the source, which sends those columns twice."""
    return {
        name: column.tolist() if isinstance(column, np.ndarray) and column.dtype.kind in "OU" else column
        for name, column in columns.items()
    }


def _tag_curve_colour(plot: Any, curve: hv.Curve) -> None:
    plot.handles["glyph_renderer"].tags = [PALETTE_ROLES[int(curve.data["color"][0])]]
