"""One axis of a plot."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from svd_lab.core.arrays import Array

Scale = Literal["linear", "log", "date"]


def to_coordinates(values: Any) -> Array:
    """Convert `values` to an array of floats with at least one dimension. Dates become days since 1970."""
    array = np.array(values, copy=None, ndmin=1)
    return (array.astype("datetime64[D]") if array.dtype.kind in "MO" else array).astype(float)


def round_up(value: float) -> float:
    """Return the least of 1, 1.5, 2, 3, 4, 5, 6 or 8 times a power of ten that is at least `value` > 0."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * power >= value * (1 - 1e-9))


@dataclass(frozen=True)
class Axis:
    """The range, scale and labels of one axis.

    Parameters
    ----------
    low, high : float or date
        The ends. `low` may exceed `high`, which reverses the axis.
    label : str
    scale : {"linear", "log", "date"}
    ticks : mapping, optional
        Position to text, in place of the automatic ticks. An empty mapping hides them.
    percent : bool
        Whether 0.25 is shown as 25%.
    """

    low: Any
    high: Any
    label: str = ""
    scale: Scale = "linear"
    ticks: Mapping[Any, str] | None = None
    percent: bool = False  # show the fraction 0.25 as 25%

    @classmethod
    def from_values(
        cls,
        *values: ArrayLike,
        label: str = "",
        scale: Scale = "linear",
        symmetric: bool = False,
        percent: bool = False,
    ) -> "Axis":
        """Create an axis that holds all finite `values`. Its ends are rounded, so small changes do not move it.

        Parameters
        ----------
        *values : array_like
        symmetric : bool
            Whether it is centred on zero.
        label, scale, percent
            See `Axis`.
        """
        finite_values = np.concatenate([to_coordinates(array).ravel() for array in values])
        finite_values = finite_values[np.isfinite(finite_values) & ((finite_values > 0) | (scale != "log"))]
        low, high = (float(finite_values.min()), float(finite_values.max())) if finite_values.size else (1.0, 1.0)
        if scale == "date":
            return cls(low, max(high, low + 1), label, scale)
        if scale == "log":
            return cls(10.0 ** math.floor(math.log10(low)), 10.0 ** math.floor(math.log10(high) + 1), label, scale)
        if symmetric:
            half_range = round_up(max(-low, high) * 1.03 or 1.0)
            return cls(-half_range, half_range, label, percent=percent)
        span = high - low or abs(high) or 1.0
        step = round_up(span / 5)
        start = math.floor((low - 0.02 * span * (low != 0)) / step) * step
        return cls(start, math.ceil((high + 0.02 * span) / step) * step, label, percent=percent)

    @classmethod
    def from_categories(cls, names: Sequence[str], label: str = "") -> "Axis":
        """Create an axis with `names` at the positions 0, 1, 2, ..."""
        return cls(-0.6, len(names) - 0.4, label, ticks=dict(enumerate(names)))

    @property
    def bounds(self) -> tuple[float, float]:
        return float(to_coordinates(self.low)[0]), float(to_coordinates(self.high)[0])

    def serialize_marks(self) -> dict[str, Any]:
        low, high = self.bounds
        if low == high or not math.isfinite(high - low) or (self.scale == "log" and min(low, high) <= 0):
            raise ValueError(f"The {self.scale} axis “{self.label}” cannot run from {low} to {high}.")
        ticks = (
            None
            if self.ticks is None
            else sorted((float(to_coordinates(position)[0]), text) for position, text in self.ticks.items())
        )
        style = "fixed" if ticks is not None else "percent" if self.percent else self.scale
        return {"ends": [low, high], "label": self.label, "scale": self.scale, "style": style, "ticks": ticks}
