"""The stream, the tracked direction and its error."""

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.data.drifting import ROWS, SENSORS
from svd_lab.kit import Axis, Plot

_ROW_AXIS = Axis(0, ROWS, "Row")


def draw_readings(rows: Array, seen: int) -> Plot:
    """Draw the first `seen` of `rows` (T x N) as a heatmap."""
    plot = Plot(
        "The stream: orange is positive, blue is negative",
        f"{seen} rows of {SENSORS} sensors.",
        _ROW_AXIS,
        Axis(0.5, SENSORS + 0.5, "Sensor"),
    )
    plot.heatmap(rows[:seen].T, -1, 1, box=(0, seen, 0.5, SENSORS + 0.5))
    return plot


def draw_pattern(truth: Array, tracked: Array) -> Plot:
    """Plot the true and the tracked unit vector, each of length N."""
    tracked = tracked * np.copysign(1, tracked.sum())
    sensors = np.arange(1, SENSORS + 1)
    plot = Plot(
        "The pattern now",
        f"The truth peaks at sensor {truth.argmax() + 1}, and v₁ at {tracked.argmax() + 1}.",
        Axis(0.5, SENSORS + 0.5, "Sensor"),
        Axis(min(-0.5, tracked.min() - 0.05), max(0.8, tracked.max() + 0.1), "Weight"),
    )
    with plot.part("truth"):
        plot.band(sensors, 0, truth, "noise", alpha=0.25)
        plot.line(sensors, truth, "muted", width=1.25)
        plot.label(sensors[truth.argmax()], -0.03, "truth", "muted", side="below")
    with plot.part("v1"):
        plot.line(sensors, tracked, "first", width=2.5, label="v₁", at=tracked.argmax() / (SENSORS - 1))
    return plot


def draw_errors(errors: Array) -> Plot:
    """Plot the angle in degrees after each row."""
    plot = Plot(
        "Error of v₁",
        f"The angle between v₁ and the true pattern, row by row. It is now {errors[-1]:.0f}°.",
        _ROW_AXIS,
        Axis(-2, 92, "Angle to the truth", ticks={angle: f"{angle}°" for angle in (0, 30, 60, 90)}),
    )
    plot.line(np.arange(1, len(errors) + 1), errors, "first")
    plot.points(len(errors), errors[-1], "first", size=7)
    return plot
