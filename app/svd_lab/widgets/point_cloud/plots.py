"""A cloud of points in the plane, and the ways in which its variance splits."""

from collections.abc import Sequence

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.multivariate.components import PCA
from svd_lab.core.multivariate.variance import compute_common_share, compute_directional_variance
from svd_lab.kit import Axis, Plane, Plot, charts, format_number
from svd_lab.kit.plots.axis import round_up
from svd_lab.kit.plots.plot import Side

COMPONENT_COLOURS = ("first", "second")
SPLIT_PARTS = ("by_stock", "by_component", "by_factor")
RINGED_INDEX = 5  # the point whose right-angled triangle is drawn


def to_unit_vectors(degrees: Array | float) -> Array:
    """Return the unit vectors at the angles `degrees`: n x 2."""
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def plot_cloud(
    title: str, points: Array, min_extent: float, names: Sequence[str] = ("A", "B"), **options: float
) -> Plane:
    """Plot T x 2 `points` on axes labelled `names`, which extend to at least `min_extent`."""
    extent = max(min_extent, round_up(1.15 * float(np.abs(points).max()) or 1))
    listed = "; ".join(f"{format_number(x, '.1f')}, {format_number(y, '.1f')}" for x, y in points)
    plane = Plane(title, f"Points at {listed}.", extent, **options)
    plane.points(points[:, 0], points[:, 1], "ink", size=6, name="day")
    plane.label(extent, 0, names[0], "muted", side="above left")
    plane.label(0, extent, names[1], "muted", side="below right")
    return plane


def add_axes(plane: Plane, origin: Array, directions: Array, variances: Array, names: Sequence[str]) -> None:
    """Draw each row of `directions` (2 x 2) from `origin`, with length proportional to its standard deviation."""
    for index, (direction, variance, name) in enumerate(zip(directions, variances, names, strict=True)):
        with plane.part(f"v{index + 1}"):
            plane.arrow(origin + 1.5 * np.sqrt(variance) * direction, COMPONENT_COLOURS[index], tail=origin, label=name)


def add_line(plane: Plane, points: Array, pivot: Array, angle: float) -> None:
    """Draw the line through `pivot` at `angle` degrees, with the projections of `points` (T x 2) on it."""
    along, extent = to_unit_vectors(angle)[0], plane.x.bounds[1]
    projections = pivot + np.outer((points - pivot) @ along, along)
    with plane.part("triangle"):
        plane.shape(np.column_stack([pivot, points[RINGED_INDEX], projections[RINGED_INDEX]]), "noise", alpha=0.25)
        plane.curve(np.column_stack([pivot, points[RINGED_INDEX]]), "ink", width=1.5)
        plane.curve(np.column_stack([pivot, projections[RINGED_INDEX]]), "first", width=4)
    with plane.part("ringed"):
        plane.points(points[RINGED_INDEX, 0], points[RINGED_INDEX, 1], "accent", size=30, hollow=True)
    with plane.part("residuals"):
        plane.segments(points[:, 0], points[:, 1], projections[:, 0], projections[:, 1], "second", width=1.5)
    with plane.part("line"):
        plane.curve((pivot + np.outer([-4 * extent, 4 * extent], along)).T, "accent", width=1.5)
    with plane.part("projections"):
        plane.points(projections[:, 0], projections[:, 1], "first", size=12, marker="diamond", name="projection")
    handle_distance = np.min((0.92 * extent - pivot * np.sign(along)) / np.maximum(np.abs(along), 1e-9))
    x, y = pivot + handle_distance * along
    with plane.part("line"):
        plane.handle("line", x, y, "The end of the line", step=0.25)


def plot_variance_by_angle(matrix: Array, angle: float) -> Plot:
    """Plot the variance along each direction for the 2 x 2 covariance `matrix`, and mark `angle` degrees."""
    total, angles = float(np.trace(matrix)), np.arange(0, 181, 2.0)
    kept, current = (
        compute_directional_variance(matrix, to_unit_vectors(angles)),
        compute_directional_variance(matrix, to_unit_vectors(angle))[0],
    )
    plot = Plot(
        "Variance at each angle",
        f"At {angle:g}° the line keeps {current:.2f} of the total, {total:.2f}.",
        Axis(0, 180, "Angle of the line", ticks={at: f"{at}°" for at in range(0, 181, 45)}),
        Axis(0, round_up(1.1 * total or 1), "Variance"),
        hold=True,
        width=0.9,
    )
    side: Side = "right" if angle < 120 else "left"
    with plot.part("along"):
        plot.band(angles, 0, kept, "first", alpha=0.12)
        plot.line(angles, kept, "first")
        plot.line([angle, angle], [0, current], "first", width=5)
        plot.label(angle, current / 2, " along ", "first", side=side)
    with plot.part("left_over"):
        plot.band(angles, kept, total, "second", alpha=0.1)
        plot.line([angle, angle], [current, total], "second", width=5)
        plot.label(angle, (current + total) / 2, " residual ", "second", side=side)
    with plot.part("total"):
        plot.hline(total, "muted", label="total", side="above left")
    plot.scrub("angle")
    return plot


def plot_scree(components: PCA) -> Plot:
    """Plot the 2 variances of `components`."""
    first, second = components.variances
    return charts.spectrum(
        "Scree plot",
        f"The variances are {first:.2f} and {second:.2f}.",
        components.variances,
        y=Axis(0, round_up(1.05 * first or 1), "Variance"),
        label="Variance",
        width=0.55,
        hold=True,
    )


def plot_variance_splits(matrix: Array, components: PCA) -> Plot:
    """Plot the trace of the 2 x 2 covariance `matrix`, split by column, by component and by a one-factor model."""
    own, shared = matrix.diagonal() / (np.trace(matrix) or 1), compute_common_share(matrix)
    splits = [
        [("A", own[0], "muted"), ("B", own[1], "noise")],
        [*zip(("PC1", "PC2"), components.shares, COMPONENT_COLOURS, strict=True)],
    ]
    if shared is not None:
        splits.append([("shared", shared, "third"), ("own", 1 - shared, "noise")])
    plot = Plot(
        "One total variance, split three ways",
        "; ".join(f"{name} {share:.0%}" for split in splits for name, share, _ in split),
        Axis.from_categories(["By stock", "By component", "By cause"]),
        Axis(0, 1, percent=True),
    )
    for index, split in enumerate(splits):
        base = 0.0
        with plot.part(SPLIT_PARTS[index]):
            for name, share, colour in split:
                plot.bars(index, base + share, colour, base=base, alpha=0.45, name=name)
                if share >= 0.04:
                    plot.label(index, base + share / 2, f"{name} {share:.0%}", size=0.9)
                base += share
    if shared is None:
        with plot.part("by_factor"):
            plot.label(2, 0.5, "no such\nfactor fits", "muted")
    return plot
