"""A 3 x 3 matrix with chosen gaps between its singular values, perturbed at random."""

from dataclasses import dataclass

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.linalg.decomposition import svd
from svd_lab.core.linalg.perturbation import sample_unit_perturbations, wedin_bound
from svd_lab.kit import SUBSCRIPTS, Axis, Frame, Orbiting, Plot, Readout, Scene, get_component_colour
from svd_lab.kit.plots.plane import sample_unit_circle
from svd_lab.widgets._precision import (
    choose_spec,
)

PERTURBATIONS = sample_unit_perturbations(40, 3, 3)
# By whether the upper gap, and the lower, is too small for Wedin's bound to hold anything.
_NOTES = {
    (False, False): "Both gaps exceed 2‖E‖, so Wedin's bound limits the turn of v₁ and the tilt of the plane.",
    (True, False): "The upper gap is at most 2‖E‖, so the bound says nothing of v₁. It still limits the plane.",
    (False, True): "The lower gap is at most 2‖E‖, so the bound says nothing of the plane. It still limits v₁.",
    (True, True): "Neither gap exceeds 2‖E‖, so Wedin's bound promises nothing for v₁ or for the plane.",
}


@dataclass(frozen=True, eq=False)
class PerturbationResult:
    gaps: tuple[float, float]
    size: float
    vectors: Array  # perturbations x 3 x 3: each Vᵀ
    angles: Array  # 2 x perturbations, in degrees: of v₁, and of the plane of v₁ and v₂
    shift: float  # the most that any singular value moved


def build_matrix(gap12: float, gap23: float) -> Array:
    """Return the diagonal 3 x 3 matrix with σ₂ = 2 and these gaps above and below it."""
    return np.diag([2 + gap12, 2, 2 - gap23])


def perturb_matrix(gap12: float, gap23: float, size: float) -> PerturbationResult:
    matrix = build_matrix(gap12, gap23)
    perturbed = [svd(matrix + size * perturbation) for perturbation in PERTURBATIONS]
    vectors = np.array([each.vt for each in perturbed])
    # The plane of v₁ and v₂ tilts by the angle through which its normal, v₃, turns.
    (x1, y1, z1), (x3, y3, z3) = np.abs(vectors[:, 0].T), np.abs(vectors[:, 2].T)
    angles = np.arctan2([np.hypot(y1, z1), np.hypot(x3, y3)], [x1, z3])
    shift = np.abs([each.s for each in perturbed] - np.diag(matrix)).max()
    return PerturbationResult((gap12, gap23), size, vectors, np.degrees(angles), shift)


def build_frame(result: PerturbationResult, viewer: Orbiting) -> Frame:
    vector, plane = result.angles.max(axis=1)
    loose_vector, loose_plane = (gap <= 2 * result.size for gap in result.gaps)
    readouts = [
        Readout("vector_turn", "Most that v₁ turns", vector, ".0f" if vector >= 1 else ".2g", "°", "first"),
        Readout("plane_turn", "Most that the plane tilts", plane, ".0f" if plane >= 1 else ".2g", "°", "third"),
        Readout("shift", "Most that any σ moves", result.shift, choose_spec(result.shift)),
    ]
    return Frame(
        [[_draw_sphere(result, viewer), _draw_wedin_bound(result)]],
        readouts,
        note=_NOTES[loose_vector, loose_plane],
        credit=f"Simulated: {len(PERTURBATIONS)} random perturbations E of a diagonal matrix with σ₂ = 2.",
        achieved=["tip"] if plane > 45 and vector < 3 else [],
    )


def _draw_sphere(result: PerturbationResult, viewer: Orbiting) -> Scene:
    vector, plane = result.angles.max(axis=1)
    scene = Scene(
        "Tips of ±v₁, ±v₂ and ±v₃", f"v₁ strays by up to {vector:.0f}° and v₃ by up to {plane:.0f}°.", viewer, 1.25
    )
    circle = np.vstack([sample_unit_circle(), np.zeros(97)]).T
    with scene.part("plane"):
        scene.area(circle, alpha=0.14)
    for turn in range(3):
        scene.line(np.roll(circle, turn, axis=1), "noise", width=1, alpha=0.6)
    for index, (axis, marker) in enumerate(zip(np.eye(3), ("circle", "square", "triangle"), strict=True)):
        tips, colour = result.vectors[:, index], get_component_colour(index)
        with scene.part("tips"):
            scene.points(np.vstack([tips, -tips]), colour, size=5.5, marker=marker)
        with scene.part(f"v{index + 1}"):
            scene.arrow(axis, colour, width=1.5)
            scene.label(1.2 * axis, f"v{SUBSCRIPTS[index]}", colour)
    return scene


def _draw_wedin_bound(result: PerturbationResult) -> Plot:
    limits = np.degrees(wedin_bound(result.gaps, result.size))
    max_gap = max(1, *result.gaps, 2 * result.size)
    plot = Plot(
        "Turn against gap",
        f"Wedin's bound is {limits[0]:.0f}° for v₁ and {limits[1]:.0f}° for the plane.",
        Axis(-0.05 * max_gap, 1.05 * max_gap, "Gap"),
        Axis(-6, 100, "Turn", ticks={angle: f"{angle}°" for angle in (0, 30, 60, 90)}),
    )
    gaps = np.r_[0, np.geomspace(2 * result.size, 1.05 * max_gap, 120)]
    bound = np.degrees(wedin_bound(gaps, result.size))
    with plot.part("bound"):
        plot.band(gaps, 0, bound, alpha=0.14)
        plot.line(gaps, bound, "muted", width=1.5)
        plot.label(2 * result.size, 90, " Wedin's bound", "muted", side="right")
    columns = (("gap12", "v₁", "first", "circle"), ("gap23", "plane", "third", "triangle"))
    for gap, angles, (field, name, colour, marker) in zip(result.gaps, result.angles, columns, strict=True):
        plot.points(gap, angles, colour, size=6, alpha=0.55, marker=marker, name=name)
        plot.label(gap, max(angles.max(), 6) + 2, name, colour, side="above")
        plot.handle(field, gap, -6, f"The gap that holds the {name}", step=0.01, colour=colour)
    return plot
