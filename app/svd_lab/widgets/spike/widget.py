from functools import cache

import numpy as np

from svd_lab.core import spiked, tracy_widom
from svd_lab.core.arrays import Array
from svd_lab.core.linalg.decomposition import svd
from svd_lab.core.multivariate.components import centre_columns
from svd_lab.core.noise.marchenko_pastur import MarchenkoPastur
from svd_lab.core.noise.surrogates import compute_gram
from svd_lab.data import planted
from svd_lab.kit import Axis, Choice, Count, Frame, Plot, Readout, Slider, Widget, format_number
from svd_lab.kit.plots.axis import round_up
from svd_lab.kit.scratchpad import Scratchpad
from svd_lab.widgets._eigenvalues import compute_density_limit, plot_eigenvalue_histogram

MAX_STRENGTH = 4
MIN_P_VALUE = 0.001  # a smaller p-value would be shown as 0.000
STANDARD_GRID = np.linspace(-5, 5, 101)  # where the Tracy-Widom density is drawn

SCRATCHPAD_CODE = """\
U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
print(f"top eigenvalue {s[0] ** 2 / (len(X) - 1):.3f}, overlap {(Vt[0] @ wave) ** 2:.2f}")
"""


class Spike(Widget):
    """Plant one factor in noise, and watch its eigenvalue leave the bulk and its direction come into view."""

    title = "A planted factor"
    presets = {"No factor": {"strength": 1}, "Hidden": {"strength": 1.3}, "Clear": {"strength": 3}}
    parts = {
        "p_value": "The area beyond the top eigenvalue.",
        "critical_value": "The 5% critical value.",
        "law": "The Marchenko–Pastur density.",
        "v1": "The weights of the first eigenvector.",
    }
    challenges = {"recover": "With ℓ at most 1.3 and N at least 50, raise the overlap above 0.5."}

    show = Choice(
        "sample",
        label="Show",
        doc="Which pair of plots to draw.",
        options={"sample": "The sample", "theory": "Theory", "test": "Tracy–Widom test"},
    )
    strength = Slider(
        3,
        bounds=(1, MAX_STRENGTH),
        step=0.02,
        play=8,
        label="Strength ℓ",
        doc="The true variance along the planted direction. Every other direction has variance 1.",
    )
    n = Count(200, bounds=(10, 300), label="Series N", doc="The number of columns.")
    t = Count(800, bounds=(50, 3000), step=10, label="Days T", doc="The number of rows.")
    seed = Count(1, bounds=(1, 100), label="Sample", doc="Which random numbers to simulate with.")

    def build_scratchpad(self) -> Scratchpad:
        variables = {
            "X": (planted.simulate_spiked(self.t, self.n, self.strength, seed=self.seed), "T rows of N series"),
            "wave": (planted.build_sine_vector(self.n), "the planted direction"),
        }
        return Scratchpad(variables, SCRATCHPAD_CODE)

    def view(self) -> Frame:
        law = MarchenkoPastur(self.n / self.t)
        eigenvalues, eigenvector = self.remember(_compute_sample_spectrum, self.t, self.n, self.strength, self.seed)
        top, overlap = eigenvalues[0], (eigenvector @ planted.build_sine_vector(self.n)) ** 2
        threshold, probability = spiked.threshold(law.q), float(tracy_widom.p_value(top, self.t, self.n))
        if self.show == "theory":
            subplots = self._plot_theory(law, top, overlap)
        else:
            second_plot = (
                self._plot_direction(eigenvector, overlap)
                if self.show == "sample"
                else self._plot_null_distribution(top)
            )
            subplots = [_plot_histogram(eigenvalues, law), second_plot]

        position_text = f"λ₁ is {'above' if top > law.upper else 'under'} the edge, {law.upper:.2f}."
        readouts = [
            Readout("top_eigenvalue", "Measured λ₁", top, colour="first"),
            Readout("upper_edge", "Upper edge λ₊", law.upper),
            Readout("overlap", "Overlap, cos²", overlap, ".2f", colour="first"),
        ]
        if self.show == "test":
            readouts.append(
                Readout("p_value", "p-value", probability if probability >= MIN_P_VALUE else f"< {MIN_P_VALUE}")
            )
            truth = "one" if self.strength > 1 else "none"
            verdict = "a factor is declared" if probability < 0.05 else "no factor is declared"
            note = f"{position_text} At the 5% level {verdict}; in truth there is {truth}."
        elif self.show == "theory":
            side = "above" if self.strength > threshold else "not above"
            note = f"With q = {law.q:.3g} the threshold 1 + √q is {threshold:.2f}, and ℓ is {side} it. {position_text}"
        elif self.strength > 1:
            angle = np.degrees(np.arccos(overlap**0.5))
            note = f"{position_text} The direction found is {angle:.0f}° from the planted one."
        else:
            note = f"{position_text} At ℓ = 1 there is no factor, so any overlap with the wave is chance."
        stretch_text = ", stretched along one direction" if self.strength > 1 else ""
        return Frame(
            [subplots],
            readouts,
            note=note,
            credit=f"Simulated: Gaussian noise of variance 1{stretch_text}. Covariance eigenvalues.",
            achieved=["recover"] if self.strength <= 1.3 and self.n >= 50 and overlap > 0.5 else [],
        )

    def _plot_direction(self, eigenvector: Array, overlap: float) -> Plot:
        limit, series = round_up(max(3.6 / np.sqrt(self.n), np.abs(eigenvector).max())), np.arange(1, self.n + 1)
        plot = Plot(
            "The direction found",
            f"The weights of v₁ as dots, around the planted wave. Their squared overlap is {overlap:.2f}.",
            Axis(0, self.n + 1, "Series"),
            Axis(-limit, limit, "Weight"),
            hold=True,
        )
        plot.line(series, planted.build_sine_vector(self.n), "ink", label="planted", side="above right", at=0.47)
        with plot.part("v1"):
            plot.points(series, eigenvector, "first", size=5, alpha=0.75, name="v₁")
            plot.label(self.n, -limit, "dots: v₁", "first", side="above left")
        return plot

    def _plot_theory(self, law: MarchenkoPastur, top: float, overlap: float) -> list[Plot]:
        threshold, x = spiked.threshold(law.q), Axis(0.9, MAX_STRENGTH + 0.1, "True strength ℓ")
        strengths = np.sort(np.r_[np.linspace(1, MAX_STRENGTH, 150), min(threshold, MAX_STRENGTH)])
        expected = spiked.sample_eigenvalue(strengths, law.q)
        eigenvalue_plot = Plot(
            "The top eigenvalue",
            f"Theory keeps λ₁ at the edge until ℓ passes {threshold:.2f}. This sample gives {top:.2f}.",
            x,
            Axis(0, round_up(max(1.1 * expected[-1], 1.02 * top)), "λ₁"),
            hold=True,
        )
        eigenvalue_plot.band(x.bounds, law.lower, law.upper)
        eigenvalue_plot.line(
            strengths, strengths, "muted", width=1.25, dash="dotted", label="λ₁ = ℓ", side="below right", at=0.6
        )
        eigenvalue_plot.line(strengths, expected, label="theory", side="above left", at=0.95)
        overlap_plot = Plot(
            "Its vector’s overlap",
            f"Theory gives no overlap in the limit until ℓ passes {threshold:.2f}. This sample gives {overlap:.2f}.",
            x,
            Axis(-0.03, 1, "cos² of the angle"),
        )
        overlap_plot.line(
            strengths, spiked.squared_overlap(strengths, law.q), label="theory", side="below right", at=0.85
        )
        for plot, measured in ((eigenvalue_plot, top), (overlap_plot, overlap)):
            plot.vline(threshold, label="1 + √q")
            plot.points(self.strength, measured, "first", size=11, name="this sample")
            plot.label(self.strength, measured, "this sample ", "first", side="above left")
        return [eigenvalue_plot, overlap_plot]

    def _plot_null_distribution(self, top: float) -> Plot:
        centre, scale = tracy_widom.centre_and_scale(self.t, self.n)
        x, density = centre + scale * STANDARD_GRID, _compute_standard_density() / scale
        plot = Plot(
            "Where pure noise puts λ₁",
            f"The Tracy–Widom density, with this sample’s λ₁ at {top:.3f}. The area beyond it is the p-value.",
            Axis(x[0], x[-1], "Top eigenvalue"),
            Axis(0, 0.42 / scale, "Density"),
        )
        plot.line(x, density, label="Tracy–Widom", side="above left", at=0.3)
        with plot.part("critical_value"):
            plot.vline(tracy_widom.critical_eigenvalue(self.t, self.n), label="5% critical value")
        marker = np.clip(top, x[0], x[-2])
        tail = np.r_[marker, x[x > marker]]
        with plot.part("p_value"):
            plot.band(tail, 0, np.interp(tail, x, density), "first", alpha=0.3)
        label = f"λ₁ = {format_number(top)}"
        if top > marker:
            label = f"{label} →"
        elif top < marker:
            label = f"← {label}"
        plot.line([marker, marker], [0, 0.35 / scale], "first", width=2.5, label=label)
        return plot


def _compute_sample_spectrum(row_count: int, column_count: int, strength: float, seed: int) -> tuple[Array, Array]:
    """Return all N eigenvalues, and v₁ with a non-negative inner product with the planted direction."""
    centred = centre_columns(planted.simulate_spiked(row_count, column_count, strength, seed=seed))
    factors = svd(compute_gram(centred) / (row_count - 1))  # the sample is well conditioned, and its U is not needed
    values, eigenvector = factors.s[: row_count - 1], factors.vt[0]
    sign = np.copysign(1, eigenvector @ planted.build_sine_vector(column_count))
    return np.pad(values, (0, column_count - len(values))), sign * eigenvector


def _plot_histogram(eigenvalues: Array, law: MarchenkoPastur) -> Plot:
    right = round_up(1.1 * float(spiked.sample_eigenvalue(MAX_STRENGTH, law.q)))
    top = compute_density_limit(law, right, eigenvalues)
    plot = plot_eigenvalue_histogram("The eigenvalues", eigenvalues, law, right=right, top=top)
    plot.arrow((eigenvalues[0], 0.03 * top), "first", tail=(eigenvalues[0], 0.2 * top), width=2)
    plot.label(eigenvalues[0], 0.2 * top, "λ₁", "first", side="above")
    return plot


@cache
def _compute_standard_density() -> Array:
    return tracy_widom.pdf(STANDARD_GRID)
