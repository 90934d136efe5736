"""The `normals` widget."""

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.multivariate.normals import compute_line_angles, fit_planes, orient
from svd_lab.data import scan, surfaces
from svd_lab.kit import Axis, Choice, Count, Frame, Orbiting, Readout, Slider, Switch, charts
from svd_lab.kit.plots.axis import round_up
from svd_lab.kit.scratchpad import Scratchpad
from svd_lab.widgets.normals.clouds import fit_local_planes, load_hippo, simulate_dome
from svd_lab.widgets.normals.plots import plot_error_curve, plot_normals, plot_patch, plot_shaded_scan

SCRATCHPAD_CODE = """\

distances = np.linalg.norm(points - points[0], axis=1)
patch = points[np.argsort(distances)[:k]]
U, s, Vt = np.linalg.svd(patch - patch.mean(axis=0))
print("singular values", s.round(2))
print("v3", Vt[2].round(2), "against", normals[0].round(2))
"""


class Normals(Orbiting):
    """The direction in which a handful of neighbouring points spread least is the normal to their surface."""

    title = "Surface normals"
    presets = {
        "Sheet": {"surface": "patch", "noise": 0.05, "breadth": 0.8},
        "Wire": {"surface": "patch", "noise": 0.02, "breadth": 0},
        "Fog": {"surface": "patch", "noise": 0.5, "breadth": 0.3},
        "Hemisphere": {"surface": "hemisphere", "noise": 0.05, "neighbours": 35, "azimuth": 35, "elevation": 20},
        "Hippo": {"surface": "scan", "neighbours": 12, "azimuth": 5, "elevation": 5},
    }
    challenges = {"right-size": "With noise of 0.1 or more on the hemisphere, bring the mean angle under 9°."}
    parts = {
        "plane": "The best plane through the patch.",
        "residuals": "The strokes from the points to that plane.",
        "truth": "The patch's true normal.",
        "v1": "The direction of greatest spread.",
        "v2": "The second direction in the plane.",
        "v3": "The direction of least spread: the estimated normal.",
        "neighbourhood": "One point's nearest neighbours on the hemisphere.",
        "normals": "The estimated normals on the hemisphere.",
    }

    surface = Choice(
        "patch",
        options={"patch": "One flat patch", "hemisphere": "A hemisphere", "scan": "A real scan"},
        label="Surface",
        doc="Where the points come from.",
    )
    noise = Slider(
        0.05, bounds=(0, 0.5), limits=(0, 1), step=0.01, label="Noise", doc="The typical error in each coordinate."
    )
    tilt = Slider(
        20,
        bounds=(0, 90),
        limits=(-180, 180),
        step=1,
        label="Slope (°)",
        doc="Of the patch: 0 is a floor and 90 is a wall.",
    )
    breadth = Slider(0.8, bounds=(0, 1), step=0.01, label="Breadth", doc="Of the patch: 1 is a disc and 0 is a line.")
    sample = Count(
        1,
        bounds=(1, 20),
        limits=(1, 1_000_000),
        play=8,
        label="Measure again",
        doc="The same patch, with fresh errors.",
    )
    neighbours = Count(
        35,
        bounds=(3, 300),
        log=True,
        label="Neighbours k",
        doc="How many points each plane is fitted to.",
    )
    oriented = Switch(True, label="Face the scanner", doc="Reverses the normals that point away from the scanner.")

    def view(self) -> Frame:
        return self._build_patch_frame() if self.surface == "patch" else self._build_cloud_frame()

    def build_scratchpad(self) -> Scratchpad:
        if self.surface == "patch":
            surface = surfaces.patch(self.noise, self.tilt, self.breadth, seed=self.sample)
        else:
            surface = (load_hippo() if self.surface == "scan" else self.remember(simulate_dome, self.noise)).surface
        return Scratchpad(
            {
                "points": (surface.points, "x, y and z of each point"),
                "normals": (surface.normals, "the true normals, or those supplied with the scan"),
                "k": (len(surface.points) if self.surface == "patch" else self.neighbours, "the points in one patch"),
            },
            SCRATCHPAD_CODE,
        )

    def _build_patch_frame(self) -> Frame:
        sample = surfaces.patch(self.noise, self.tilt, self.breadth, seed=self.sample)
        planes, truth = fit_planes([sample.points]), sample.normals[:1]
        error, planarity, thinness = (
            compute_line_angles(planes.normals, truth)[0],
            planes.planarity[0],
            planes.thinness[0],
        )
        first, second, third = values = planes.values[0]
        bars = charts.spectrum(
            "Singular values",
            f"The singular values are {first:.2f}, {second:.2f} and {third:.2f}.",
            values,
            y=Axis(0, max(8, round_up(1.12 * first))),
            x_label="Direction",
        )
        for index, value in enumerate(values, start=1):
            bars.label(index, value, f"{value:.2f}", side="above", size=0.85)
        return Frame(
            [[plot_patch(self, sample, planes, error, max(1.15, 2.3 * self.noise)), bars]],
            [
                Readout("error", "Error of v₃", error, ".1f", "°", "third"),
                Readout("planarity", "Planarity", planarity, ".2f"),
                Readout("thinness", "1 − σ₃/σ₁", thinness, ".2f"),
            ],
            note=_describe_patch(first, second, third),
            credit=surfaces.CREDIT,
            inactive=("neighbours", "oriented"),
        )

    def _build_cloud_frame(self) -> Frame:
        is_scan = self.surface == "scan"
        cloud = load_hippo() if is_scan else self.remember(simulate_dome, self.noise)
        size = int(self.neighbours)
        planes = self.remember(fit_local_planes, cloud, size)
        normals = orient(planes.normals, cloud.scanner) if self.oriented else planes.normals
        inward = np.sum(normals * cloud.surface.normals[cloud.query_indices], axis=1) < 0
        error = cloud.compute_error(planes)
        scene = (
            plot_shaded_scan(self, cloud, normals, size)
            if is_scan
            else plot_normals(self, cloud, normals, inward, size)
        )
        return Frame(
            [[scene, plot_error_curve(cloud, size, error, is_scan)]],
            [
                Readout("error", "Mean angle", error, ".1f", "°", "third"),
                Readout("planarity", "Median planarity", np.median(planes.planarity), ".2f"),
                Readout("inward", "Facing inward", inward.mean(), ".0%", colour="alert"),
            ],
            note=f"{len(normals):,} SVDs, each of a {size} × 3 matrix. {_describe_orientation(self.oriented, inward)}",
            credit=scan.CREDIT if is_scan else surfaces.CREDIT,
            inactive=("tilt", "breadth", "sample", "noise") if is_scan else ("tilt", "breadth", "sample"),
            achieved=["right-size"] if not is_scan and self.noise >= 0.1 and error < 9 else [],
        )


def _describe_orientation(oriented: bool, inward: Array) -> str:
    if not oriented:
        return "Each normal has its largest entry positive."
    return "Each normal faces the scanner" + (
        ", but a badly fitted one can still point inward." if inward.any() else "."
    )


def _describe_patch(first: float, second: float, third: float) -> str:
    """Classify a patch by its singular values. The gap from `second` to `third` decides how well v₃ is determined."""
    if second < 1e-9 * first:
        return "A perfect wire: σ₂ and σ₃ are both zero. Every plane along it fits exactly, so v₃ is arbitrary."
    ratio = third / second
    if ratio < 0.5:
        shape = "ribbon" if second < 0.25 * first else "sheet"
        return (
            f"A {shape}: σ₃ stands clear below σ₂, so one direction is thinner than the rest. That is the normal, v₃."
        )
    if ratio < 0.8:
        return f"A thick slab: σ₃ is {ratio:.0%} of σ₂. One direction is still the thinnest, but noise can tip it."
    if second < 0.5 * first:
        return "A wire: σ₂ and σ₃ are alike, and well below σ₁. Any plane along it fits, so noise can spin v₃ round."
    return f"A fog: σ₃ is {ratio:.0%} of σ₂ and {third / first:.0%} of σ₁. No direction is clearly the thinnest."
