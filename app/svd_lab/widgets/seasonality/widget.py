import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.markets.seasonality import compute_seasonal_means, deseasonalise
from svd_lab.core.multivariate.components import pca
from svd_lab.core.noise.marchenko_pastur import MarchenkoPastur
from svd_lab.data.intraday import SECTOR_SIGNS, SLOTS, simulate_log_volumes
from svd_lab.kit import Axis, Count, Frame, Plot, Readout, Slider, Switch, Widget, charts
from svd_lab.kit.scratchpad import Scratchpad

DAYS_DRAWN = 5

SCRATCHPAD_CODE = """\
Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
U, s, Vt = np.linalg.svd(Z, full_matrices=False)
eigenvalues = s**2 / (len(X) - 1)
print("largest eigenvalues", eigenvalues[:5].round(2))
"""


class Seasonality(Widget):
    """Stocks that share nothing but a daily rhythm seem to share a factor, until the rhythm is subtracted."""

    title = "The clock as a factor"
    presets = {
        "Only the clock": {"clock": 1, "factor": 0, "remove": False},
        "A factor beneath": {"clock": 1, "factor": 0.5, "remove": False},
        "Cured": {"clock": 1, "factor": 0.5, "remove": True},
    }

    clock = Slider(
        1,
        bounds=(0, 2),
        limits=(0, 100),
        step=0.05,
        label="Daily rhythm",
        doc="Its size, against each stock's own noise.",
    )
    factor = Slider(
        0,
        bounds=(0, 1),
        limits=(0, 100),
        step=0.05,
        label="Sector factor",
        doc="The size of a true factor that lifts stocks 1 to 6 as it lowers the rest.",
    )
    days = Count(
        20,
        bounds=(DAYS_DRAWN, 60),
        limits=(DAYS_DRAWN, 500),
        label="Days",
        doc="How many days of 26 quarter-hours to simulate.",
    )
    remove = Switch(False, label="Subtract the usual day", doc="Subtract each stock's mean for that time of day.")

    def build_scratchpad(self) -> Scratchpad:
        volumes = simulate_log_volumes(self.days, clock=self.clock, factor=self.factor)
        table = deseasonalise(volumes, SLOTS) if self.remove else volumes
        return Scratchpad({"X": (table, f"log volumes as analysed, with {SLOTS} rows a day")}, SCRATCHPAD_CODE)

    def view(self) -> Frame:
        volumes = simulate_log_volumes(self.days, clock=self.clock, factor=self.factor)
        components = pca(deseasonalise(volumes, SLOTS) if self.remove else volumes, scale=True)
        rows, columns = volumes.shape
        edge = MarchenkoPastur(columns / (rows - SLOTS if self.remove else rows)).upper
        above_count = int(np.sum(components.variances > edge))
        scores = components.scores[:, :1]
        seasonal_means = compute_seasonal_means(scores, SLOTS)
        seasonal_share = seasonal_means.var() / scores.var()
        summary = f"{above_count} of {columns} eigenvalues above the bulk."

        y = Axis.from_values(0, 2, components.variances, label="Eigenvalue")
        spectrum = charts.spectrum("Eigenvalues", summary, components.variances, kept=above_count, y=y, hold=True)
        spectrum.hline(edge, "ink", label="bulk edge", side="above left")
        weights = components.loadings[0] * np.copysign(1, components.loadings[0, 0])
        sector_match = abs(weights @ SECTOR_SIGNS) / np.sqrt(columns)
        stocks = np.arange(1, columns + 1)
        loading_plot = Plot(
            "First component",
            f"Its cosine with the sector pattern is {sector_match:.2f}.",
            Axis(0.3, columns + 0.7, "Stock", ticks={stock: str(stock) for stock in range(1, columns + 1)}),
            Axis.from_values(weights, 0.75, label="Weight", symmetric=True),
        )
        loading_plot.bars(stocks, weights, "first", name="weight")
        sign = weights @ components.loadings[0]
        return Frame(
            [
                [spectrum, loading_plot],
                [_plot_scores(sign * scores[:, 0], sign * seasonal_means[:, 0], seasonal_share)],
            ],
            [
                Readout("share1", "Explained by v₁", components.shares[0], ".0%", colour="first"),
                Readout("above", "Above the bulk", above_count, "d"),
                Readout("by_clock", "Score due to time of day", seasonal_share, ".0%"),
                Readout("sector_match", "Cosine with sectors", sector_match, ".2f"),
            ],
            note=f"{summary} The time of day explains {seasonal_share:.0%} of the first score’s variance.",
            credit="Simulated: log trading volume of 12 stocks, every quarter of an hour.",
        )


def _plot_scores(scores: Array, seasonal_means: Array, seasonal_share: float) -> Plot:
    times = (np.arange(DAYS_DRAWN * SLOTS) + 0.5) / SLOTS
    axis_limit = max(9, 1.05 * np.abs(scores[: len(times)]).max())
    plot = Plot(
        "Its score over five days",
        f"The part that repeats each day is {seasonal_share:.0%} of its variance.",
        Axis(0, DAYS_DRAWN, ticks={day + 0.5: f"Day {day + 1}" for day in range(DAYS_DRAWN)}),
        Axis(-axis_limit, axis_limit, "Score"),
        key={"score": "first", "its mean for the time of day (dashed)": "ink"},
    )
    plot.segments(range(1, DAYS_DRAWN), -axis_limit, range(1, DAYS_DRAWN), axis_limit, "noise", width=1)
    plot.line(times, scores[: len(times)], "first")
    plot.line(times, np.tile(seasonal_means, DAYS_DRAWN), "ink", width=1.25, dash="dashed")
    return plot
