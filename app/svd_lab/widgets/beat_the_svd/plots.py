"""Plots of a rank-one matrix's entries, and of its error against the truncated SVD's."""

from collections.abc import Sequence

import numpy as np

from svd_lab.kit import SUBSCRIPTS, Axis, Plot
from svd_lab.kit.plots.axis import round_up
from svd_lab.widgets.beat_the_svd.baselines import MAX_RANK, NORMS, compute_error_norms


def compute_entry_range(values: Sequence[float]) -> tuple[float, float]:
    """Return the range of the handles: 0 to 3, widened to hold typed `values`."""
    return min(0, *values), max(3, *values)


def plot_entries(name: str, letter: str, values: Sequence[float]) -> Plot:
    """Plot the 3 `values` of the field `name` as bars with handles, labelled with `letter`."""
    labels = [letter + digit for digit in SUBSCRIPTS[:3]]
    low, high = compute_entry_range(values)
    padding = 0.05 * (high - low)
    plot = Plot(
        f"Your {name} {letter}",
        f"Its entries are {values}.",
        Axis.from_categories(labels),
        Axis(low - padding, high + padding),
        hold=True,
        width=0.5,
    )
    plot.is_square = True
    plot.bars(range(3), values, "accent", width=0.45, alpha=0.3, name=letter)
    for index, value in enumerate(values):
        plot.handle(f"{name} {index}", index, value, labels[index], step=0.05)
    return plot


def plot_error_bars(norm: str, error: float, svd_error: float) -> Plot:
    """Plot `error` beside `svd_error`, both measured in `norm`."""
    plot = Plot(
        NORMS[norm] + " of the residual",
        f"Your error is {error:.2f} and the SVD's is {svd_error:.2f}.",
        Axis.from_categories(["You", "SVD"]),
        Axis(0, max(8, round_up(1.12 * error))),
        hold=True,
        width=0.65,
    )
    plot.bars([0, 1], [error, svd_error], ["accent", "first"], width=0.6, name="error")
    with plot.part("bound"):
        plot.hline(svd_error, "ink")
    for index, value in enumerate((error, svd_error)):
        plot.label(index, value, f"{value:.2f}", side="above")
    return plot


def plot_error_curves(rival: str, norm: str, rank: int) -> Plot:
    """Plot the error in `norm` of the baseline `rival` and of the truncated SVD at each rank, and mark `rank`."""
    ranks = range(1, max(MAX_RANK, rank) + 1)
    errors, svd_errors = (np.array([compute_error_norms(name, k)[norm] for k in ranks]) for name in (rival, "svd"))
    plot = Plot(
        NORMS[norm] + " of the residual",
        "The challenger's error and the SVD's, at each rank.",
        Axis(0.5, ranks[-1] + 0.5, "Rank k"),
        Axis.from_values(errors, svd_errors, 0),
        width=1.25,
    )
    if norm != "entry":
        with plot.part("bound"):
            plot.band(ranks, 0, svd_errors, "first", alpha=0.15)
            plot.label(1, 0, "out of reach", "first", side="above right", size=0.9)
    with plot.part("error"):
        plot.line(ranks, errors, "accent", label="challenger", side="above right", at=0.1)
    with plot.part("svd_error"):
        plot.line(ranks, svd_errors, "first", label="SVD", side="below left", at=0.2)
    plot.points(rank, [errors[rank - 1], svd_errors[rank - 1]], ["accent", "first"], size=9)
    return plot
