"""Shapes that an ellipse cannot describe."""

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.linalg.vectors import compute_correlation
from svd_lab.data.blind_spots import SHAPES, simulate_arc, simulate_shape, with_covariance
from svd_lab.kit import Axis, Frame, Plot, Readout, shades
from svd_lab.widgets.limits.cloud import plot_cloud

NAMES = dict(zip(SHAPES, ("Another bell", "Two clumps", "A ring", "A cross", "Rare shocks"), strict=True))


def simulate_wire(bend: float) -> Array:
    """Return 240 x 2 points along a circular arc of `bend` degrees."""
    return simulate_arc(240, np.radians(bend))


def simulate_cloud(shape: str, seed: int = 2) -> Array:
    """Return 400 x 2 points of `shape`. The sample covariance matrix is the same for every `shape` and `seed`."""
    return with_covariance(simulate_shape(shape, 400, seed=seed), (1.5, 0.6), 0.5)


def build_arc_frame(bend: float) -> Frame:
    """Show the PCA of points on a circular arc of `bend` degrees."""
    points = simulate_wire(bend)
    position = np.linspace(0, 1, len(points))
    colours = shades(position)
    plane, components = plot_cloud("A wire", points, colours, 3.9 - 2.1 * (bend / 360) ** 1.5)
    plane.hold = False
    scores = components.scores[:, 0]
    plot = Plot(
        "What the first component keeps",
        f"The score along v₁ runs from {scores.min():.1f} to {scores.max():.1f}.",
        Axis(-0.02, 1.02, "Along the wire", percent=True),
        Axis(-3.5, 3.5, "Score along v₁"),
    )
    plot.points(position, scores, colours, size=4.5)
    readouts = [
        Readout("share1", "Variance along v₁", components.shares[0], ".0%", colour="first"),
        Readout("share2", "Variance along v₂", components.shares[1], ".0%", colour="second"),
        Readout("kept", "Position explained by v₁", compute_correlation(position, scores) ** 2, ".0%"),
    ]
    note = (
        "One number places a point on the wire, and the score along v₁ will serve."
        if bend <= 180
        else "One number still places a point, but the score folds back: distant points share the same score."
    )
    return Frame([[plane, plot]], readouts, note=note)


def build_clouds_frame(shape: str) -> Frame:
    """Show a Gaussian cloud beside a cloud of `shape` with the same covariance matrix."""
    subplots, readouts = [], []
    clouds = {
        "bell": ("A bell-shaped cloud", simulate_cloud("bell", seed=1)),
        "other": (NAMES[shape], simulate_cloud(shape)),
    }
    for side, (title, points) in clouds.items():
        plane, components = plot_cloud(title, points, "muted", 4.6)
        subplots.append(plane)
        farthest = np.abs(components.scores / np.sqrt(components.variances)).max()
        name = "First" if side == "bell" else "Second"
        readouts += [
            Readout(f"{side}_variances", f"{name} cloud: λ₁, λ₂", "{:.2f}, {:.2f}".format(*components.variances)),
            Readout(f"{side}_farthest", f"{name}: largest score", farthest, ".1f", "s.d."),
        ]
    return Frame(
        [subplots], readouts, note="The same mean and covariance matrix, so the same axes and the same ellipse."
    )
