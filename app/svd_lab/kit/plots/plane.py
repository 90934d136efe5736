"""A plot for plane geometry."""

import math
from typing import Any

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.kit.plots.axis import Axis
from svd_lab.kit.plots.plot import Plot

# Rows of x and y, in grid units. NaN separates the segments.
_GRID_EXTENT = 24
_GRID_LINES = np.hstack(
    [[[x, x, np.nan], [-_GRID_EXTENT, _GRID_EXTENT, np.nan]] for x in range(-_GRID_EXTENT, _GRID_EXTENT + 1)]
)
_GRID_AXES = _GRID_EXTENT * np.array([[-1, 1, np.nan, 0, 0], [0, 0, np.nan, -1, 1]])


def sample_unit_circle(points: int = 97) -> Array:
    """Return the closed unit circle as the columns of an array of shape (2, points)."""
    angles = np.linspace(0, 2 * np.pi, points)
    return np.array([np.cos(angles), np.sin(angles)])


class Plane(Plot):
    """A grid centred on the origin, with equal scales, whose axes are held during a drag.

    Parameters
    ----------
    title, description : str
        See `Plot`.
    reach : float
        The minimum distance shown from the origin, in every direction.
    **options
        Passed to `Plot`.
    """

    def __init__(self, title: str, description: str, reach: float, **options: Any) -> None:
        axis = Axis(-reach, reach)
        super().__init__(title, description, axis, axis, **{"equal": True, "bare": True, "hold": True, **options})
        power = 10.0 ** math.floor(math.log10(reach / 1.2))
        spacing = next(step * power for step in (1, 2, 5) if reach / (step * power) <= 6)
        x, y = spacing * _GRID_LINES
        self.line(x, y, "grid", width=1, alpha=0.6)
        self.line(y, x, "grid", width=1, alpha=0.6)
        self.curve(spacing * _GRID_AXES, "grid", width=2)
        labelled_position = spacing * math.floor(0.9 * reach / spacing)
        self.label(labelled_position, 0, f"{labelled_position:g}", "muted", side="below right", size=0.85)

    def curve(self, points: Array, colour: str = "ink", **style: Any) -> None:
        """Add a `line` through the columns of `points`, of shape (2, n)."""
        self.line(points[0], points[1], colour, **style)

    def shape(self, corners: Array, colour: str = "noise", **style: Any) -> None:
        """Add an `area` whose vertices are the columns of `corners`, of shape (2, n)."""
        self.area(corners[0], corners[1], colour, **style)
