"""The Bokeh figure that draws every Plot.

It has one renderer for each type of mark, with style in the data, so a frame only ever replaces columns. The page
makes a copy for each plot; the server keeps no Bokeh document for anyone.
"""

import json
from functools import cache

from bokeh import models
from bokeh.core.properties import field
from bokeh.document import Document


@cache
def serialize_figures() -> str:
    """One serialised document for each pair of scales, as {"linear log": document, ...}."""
    scales = ("linear", "log")
    return json.dumps({f"{x} {y}": _build_document(x, y).to_json(deferred=False) for x in scales for y in scales})


def _build_document(x_scale: str, y_scale: str) -> Document:
    scale = {"linear": models.LinearScale, "log": models.LogScale}
    plot = models.Plot(
        name="plot",
        x_range=models.Range1d(1, 2),
        y_range=models.Range1d(1, 2),
        x_scale=scale[x_scale](),
        y_scale=scale[y_scale](),
        sizing_mode="stretch_both",
        toolbar_location=None,
        title=None,
        context_menu=None,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        lod_threshold=None,
    )
    for name, glyph in _build_glyphs().items():
        plot.add_glyph(models.ColumnDataSource(), glyph, name=name, level="image" if name == "heatmap" else "glyph")
    for dimension, (name, side) in enumerate({"x": "below", "y": "left"}.items()):
        axis = (models.LogAxis if (x_scale, y_scale)[dimension] == "log" else models.LinearAxis)(
            name=name,
            minor_tick_line_color=None,
            major_tick_in=0,
            major_tick_out=4,
            major_label_standoff=3,
            axis_label_standoff=3,
            axis_label_text_font_style="normal",
            major_label_policy=models.NoOverlap(),
        )
        plot.add_layout(axis, side)
        plot.add_layout(models.Grid(name=f"{name} grid", dimension=dimension, axis=axis, level="image"))
    plot.tags = [_build_tick_styles(), _build_tick_styles()]
    document = Document()
    document.config.notifications = None
    document.add_root(plot)
    return document


def _build_glyphs() -> dict[str, models.Glyph]:
    colour_mapper = models.LinearColorMapper(["black"], low=-0.5, high=255.5)  # the page supplies the palette
    fill = {"fill_color": field("colour"), "fill_alpha": field("alpha"), "line_color": None}
    stroke = {"line_color": field("colour"), "line_alpha": field("alpha"), "line_width": field("width")}
    return {
        "heatmap": models.Image(
            image="image", x="x", y="y", dw="dw", dh="dh", global_alpha=field("alpha"), color_mapper=colour_mapper
        ),
        "bars": models.Quad(left="left", right="right", bottom="bottom", top="top", **fill),
        "areas": models.Patches(xs="xs", ys="ys", **fill),
        "lines": models.MultiLine(xs="xs", ys="ys", line_dash=field("dash"), line_join="round", **stroke),
        "points": models.Scatter(
            x="x",
            y="y",
            size="size",
            marker=field("marker"),
            fill_color=field("colour"),
            fill_alpha=field("alpha"),
            line_color=field("colour"),
            line_alpha=field("outline"),
            line_width=2,
        ),
        "heads": models.Patches(xs="xs", ys="ys", **fill),
        "labels": models.Text(
            x="x",
            y="y",
            text="text",
            text_color=field("colour"),
            text_font_size=field("size"),
            text_align="center",
            text_baseline="middle",
            background_fill_alpha=0.7,
            border_radius=3,
        ),
    }


def _build_tick_styles() -> dict[str, list[models.Model]]:
    """A ticker and a formatter for each style of Axis."""
    dates = models.DatetimeTickFormatter(hours="%e %b", days="%e %b %Y", months="%b %Y", years="%Y")
    # NumeralTickFormatter writes a hyphen for a minus sign.
    percent = models.CustomJSTickFormatter(code='return `${Number((100 * tick).toFixed(2))}%`.replace("-", "−")')
    return {
        "linear": [models.BasicTicker(desired_num_ticks=5), models.BasicTickFormatter()],
        "percent": [models.BasicTicker(desired_num_ticks=5), percent],
        "log": [models.LogTicker(desired_num_ticks=5), models.LogTickFormatter(min_exponent=4)],
        "date": [models.DatetimeTicker(desired_num_ticks=5), dates],
        "fixed": [models.FixedTicker(), models.BasicTickFormatter()],
    }
