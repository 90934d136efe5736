"""Thumbnails of widgets and lessons: one subplot of a computed frame, in the format of a reply."""

from typing import Any
from urllib.parse import parse_qsl, urlsplit

from svd_lab.course.placement import Placement
from svd_lab.kit import Frame, Picture, Widget
from svd_lab.kit.plots.subplot import Subplot
from svd_lab.kit.protocol.encoding import encode_reply
from svd_lab.widgets import CATALOGUE

_MARK_SCALE = 0.6  # of marker sizes and line widths, which are in pixels


def encode_widget_thumbnail(widget: Widget) -> bytes:
    subplot = _select_subplot(widget.final_frame())
    return encode_reply(
        {"html": subplot.render_content(), "drawings": [_serialize_drawing(subplot)] if subplot.has_canvas else []}
    )


def encode_lesson_thumbnail(placement: Placement | None, plot_number: int = 0) -> bytes:
    """Encode canvas `plot_number` of `placement`, counted from 1, without axes or labels. 0 selects one."""
    if placement is None:
        return encode_reply({"html": "", "drawings": []})
    frame = placement.create_model().final_frame()
    canvases = [subplot for subplot in frame.subplots if subplot.has_canvas]
    subplot = canvases[plot_number - 1] if 0 < plot_number <= len(canvases) else _select_subplot(frame)
    if not subplot.has_canvas:
        return encode_reply({"html": "", "drawings": []})
    drawing = _serialize_drawing(subplot)
    if "marks" in drawing:
        marks = [_scale_mark(mark) | {"name": ""} for mark in drawing["marks"] if mark["type"] != "label"]
        drawing |= {"bare": True, "marks": marks}
    return encode_reply({"html": subplot.render_content(), "drawings": [drawing]})


def parse_thumbnail(thumbnail: str) -> tuple[Placement, int]:
    """Parse "widget?name=value#plot number". Raises ValueError if the widget or a value is invalid."""
    url = urlsplit(thumbnail)
    if url.path not in CATALOGUE or not (url.fragment or "0").isdecimal():
        raise ValueError(f"thumbnail must be like “picture?rank=5#2”; got “{thumbnail}”.")
    return Placement.from_model(CATALOGUE[url.path](**dict(parse_qsl(url.query)))), int(url.fragment or 0)


def _scale_mark(mark: dict[str, Any]) -> dict[str, Any]:
    if mark["type"] == "points":
        return mark | {"size": mark["size"] * _MARK_SCALE}
    if mark["type"] in {"line", "arrow"}:
        return mark | {"width": max(1, mark["width"] * _MARK_SCALE)}
    return mark


def _select_subplot(frame: Frame) -> Subplot:
    """Return the widest canvas of the first row that has any. A tie skips the first, which shows the input."""
    row = next((row for row in frame.rows if any(subplot.has_canvas for subplot in row)), None)
    if row is None:
        return frame.subplots[0]
    return max((subplot for subplot in (*row[1:], row[0]) if subplot.has_canvas), key=lambda subplot: subplot.width)


def _serialize_drawing(subplot: Subplot) -> dict[str, Any]:
    if isinstance(subplot, Picture) and subplot.compressible:
        return subplot.encode_image(exact=False)
    return subplot.serialize_marks()
