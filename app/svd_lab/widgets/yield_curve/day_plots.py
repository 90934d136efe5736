"""Plots of one row of yields and its low-rank reconstruction."""

from collections.abc import Sequence

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.kit import Axis, Plot
from svd_lab.kit.plots.colours import COMPONENTS
from svd_lab.widgets._rates import FACTOR_NAMES, build_maturity_axis, format_values
from svd_lab.widgets.yield_curve.analysis import CurveAnalysis

MAX_SCORE = 150  # span of the manual score sliders, in basis points


def plot_curve(analysis: CurveAnalysis, row: int, reconstruction: Array, name: str) -> Plot:
    """Plot the yields at `row`, the reference curve, and the reference curve plus `reconstruction`."""
    after = analysis.curves[row]
    before = after - analysis.to_move(analysis.values[row]) / 100
    reconstructed_curve = before + reconstruction / 100
    plot = Plot(
        f"The curve on {analysis.dates[row]}",
        f"Yields from the shortest maturity up: {format_values(after, '.2f')} percent.",
        build_maturity_axis(analysis.years, 5),
        Axis.from_values(before, after, reconstructed_curve, label="Yield (%)"),
        hold=True,
    )
    with plot.part("before"):
        label = "before" if analysis.changes else "average"
        plot.line(analysis.years, before, "muted", dash="dashed", width=1.5, label=label, side="above left", at=0.7)
    with plot.part("actual"):
        plot.line(analysis.years, after, "ink", width=1)
    _draw_comparison(plot, analysis.years, after, reconstructed_curve, name)
    return plot


def plot_move(analysis: CurveAnalysis, row: int, reconstruction: Array, name: str) -> Plot:
    actual = analysis.to_move(analysis.values[row])
    plot = Plot(
        f"The {analysis.time_unit}'s move" if analysis.changes else "Its distance from the average",
        f"In basis points: actual {format_values(actual, '.0f')}; {name} {format_values(reconstruction, '.0f')}.",
        build_maturity_axis(analysis.years, 5),
        Axis.from_values(actual, reconstruction, [-5, 5], label="Basis points"),
        hold=True,
    )
    plot.hline(0, "noise", width=1.5)
    with plot.part("residuals"):
        plot.segments(analysis.years, actual, analysis.years, reconstruction, "noise", width=1)
    _draw_comparison(plot, analysis.years, actual, reconstruction, name)
    return plot


def plot_manual_scores(manual_scores: Sequence[float], names: Sequence[str]) -> Plot:
    """Plot `manual_scores` as bars with drag handles."""
    axis_limit = 1.1 * max(MAX_SCORE, *map(abs, manual_scores))
    plot = Plot(
        "Your three scores",
        f"The scores are {format_values(manual_scores, '.0f')} basis points.",
        Axis.from_categories([name.replace("Curvature", "Curv.") for name in names]),
        Axis(-axis_limit, axis_limit, "Basis points"),
        hold=True,
        width=0.85,
    )
    plot.hline(0, "noise", dash="solid", width=1)
    plot.bars(np.arange(3), manual_scores, COMPONENTS, width=0.5, alpha=0.6, name="score")
    for index, score in enumerate(manual_scores):
        plot.handle(
            FACTOR_NAMES[index].lower(), index, score, f"{names[index]} score", step=2, colour=COMPONENTS[index]
        )
    return plot


def _draw_comparison(plot: Plot, years: Array, actual: Array, reconstruction: Array, name: str) -> None:
    with plot.part("reconstruction"):
        plot.line(years, reconstruction, "accent", width=2.5, label=name, side="below right", at=0.45)
    with plot.part("actual"):
        plot.points(years, actual, "ink", size=7 if len(years) <= 30 else 3, name="actual")
        is_rising = actual[-1] > actual[-2]  # the label must not cover the previous point
        plot.label(years[-1], actual[-1], "actual", side="above left" if is_rising else "below left")
