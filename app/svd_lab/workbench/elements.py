"""HoloViews elements with their style in value dimensions, which `svd_lab.workbench.plot_pane` maps to options.

A colour is a role, stored as its index in `PALETTE_ROLES`. The page supplies the palette, so a change of theme needs no
request. Each element copies its arguments, and so retains no table.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from svd_lab.core.arrays import Array
from svd_lab.kit import CATEGORIES

PALETTE_ROLES = (*CATEGORIES, "first", "second", "third", "ink", "muted", "noise", "accent")
_LABEL_COUNT = 40
Colours = str | Sequence[str]
Dash = Literal["solid", "dashed"]


def create_points(
    x: ArrayLike, y: ArrayLike, colour: Colours, size: ArrayLike, tips: Sequence[str], alpha: float = 1, **columns: Any
) -> hv.Points:
    """Create n markers of `size` pixels, with a tooltip each. `columns` are further value dimensions."""
    style = {"color": _find_palette_indices(colour), "size": size, "alpha": alpha}
    return _create_element(hv.Points, {"x": x, "y": y}, {**style, "tip": np.array(tips, object), **columns})


def create_curve(x: ArrayLike, y: ArrayLike, colour: str, width: float = 2, dash: Dash = "solid") -> hv.Curve:
    """Create a polyline through n points."""
    style = {"color": _find_palette_indices(colour), "line_width": width, "line_dash": dash}
    return _create_element(hv.Curve, {"x": x}, {"y": y, **style})


def create_segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: Colours, width: ArrayLike = 1.25
) -> hv.Segments:
    """Create n separate lines of `width` pixels."""
    if not np.size(x1):  # HoloViews creates no colour mapper for an empty element
        x1 = y1 = np.nan
    style = {"color": _find_palette_indices(colour), "line_width": width}
    return _create_element(hv.Segments, {"x0": x0, "y0": y0, "x1": x1, "y1": y1}, style)


def create_rectangles(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: Colours, alpha: float = 1
) -> hv.Rectangles:
    """Create n filled rectangles from opposite corners."""
    style = {"color": _find_palette_indices(colour), "alpha": alpha}
    return _create_element(hv.Rectangles, {"x0": x0, "y0": y0, "x1": x1, "y1": y1}, style)


def create_labels(
    x: ArrayLike, y: ArrayLike, texts: Sequence[str], colour: Colours, align: ArrayLike = "center"
) -> hv.Labels:
    """Create n <= 38 texts, centred vertically on `y`. `align` is "left", "center" or "right".

    Empty texts pad the element to a constant length, since BokehJS raises an error in a notebook if that changes. Their
    alignments differ, since HoloViews would turn a constant column into a scalar property for that frame only.
    """
    count = len(texts)
    xs, ys, colours = np.full(_LABEL_COUNT, np.nan), np.full(_LABEL_COUNT, np.nan), np.zeros(_LABEL_COUNT)
    alignments = np.resize(np.array(["left", "right"], object), _LABEL_COUNT)
    xs[:count], ys[:count], colours[:count], alignments[:count] = x, y, _find_palette_indices(colour), align
    values = {"text": [*texts, *[""] * (_LABEL_COUNT - count)], "text_color": colours, "text_align": alignments}
    return _create_element(hv.Labels, {"x": xs, "y": ys}, values)


def create_heatmap(matrix: Array) -> hv.Image:
    """Create an image of the m x n `matrix`, whose entry (i, j) is centred on x = j + 1, y = -i."""
    row_count, column_count = matrix.shape
    return hv.Image(np.array(matrix, np.float32), bounds=(0.5, 0.5 - row_count, column_count + 0.5, 0.5))


def _find_palette_indices(colour: Colours) -> Array:
    return np.array([PALETTE_ROLES.index(role) for role in ([colour] if isinstance(colour, str) else colour)], float)


@cache
def _get_dimension(name: str) -> hv.Dimension:
    return hv.Dimension(name)


def _create_element(element_type: Any, keys: dict[str, Any], values: dict[str, Any]) -> Any:
    """Broadcast the key and value columns to one length."""
    columns = {name: np.asarray(column, float) for name, column in keys.items()} | values
    arrays = np.broadcast_arrays(*map(np.atleast_1d, columns.values()))
    data = {name: array.copy() for name, array in zip(columns, arrays, strict=True)}
    key_dimensions, value_dimensions = (list(map(_get_dimension, names)) for names in (keys, values))
    return element_type(data, key_dimensions, value_dimensions, datatype=["dictionary"])
