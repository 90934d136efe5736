import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.linalg.vectors import compute_correlation
from svd_lab.core.markets.epps import epps_correlation, hayashi_yoshida, sample_returns
from svd_lab.core.multivariate.components import pca
from svd_lab.kit import Axis, Count, Frame, Plot, Readout, Slider, Switch, Widget
from svd_lab.kit.scratchpad import Scratchpad
from svd_lab.widgets.epps.simulation import INTERVALS, TradingSession, simulate_session

SECONDS_DRAWN, RETURNS_DRAWN = 60, 1500

SCRATCHPAD_CODE = """\
print("correlation", np.corrcoef(X.T)[0, 1].round(2))
"""


class Epps(Widget):
    """Two stocks move together but trade at different moments. The more often you look, the less you see of it."""

    title = "The Epps effect"
    presets = {
        "Every second": {"interval": 1, "busy": 60, "quiet": 12},
        "Every five minutes": {"interval": 300, "busy": 60, "quiet": 12},
        "Rarely traded": {"interval": 30, "busy": 60, "quiet": 1},
    }
    parts = {"intervals": "The correlation measured at every interval."}

    interval = Count(
        5, bounds=(1, 300), limits=(1, 1800), log=True, label="Sample every (s)", doc="The time between two samples."
    )
    busy = Count(
        60,
        bounds=(1, 60),
        limits=(1, 300),
        log=True,
        label="A's trades a minute",
        doc="How often stock A trades, on average.",
    )
    quiet = Count(
        12, bounds=(1, 60), limits=(1, 300), log=True, label="B's trades a minute", doc="The same for stock B."
    )
    rho = Slider(
        0.9,
        bounds=(0, 0.95),
        limits=(-1, 1),
        step=0.05,
        label="True correlation",
        doc="That of the prices between trades.",
    )
    overlap = Switch(
        False, label="Use overlapping trades", doc="Add Hayashi and Yoshida's estimate, which has no clock."
    )

    @property
    def rates(self) -> tuple[float, float]:
        return self.busy / 60, self.quiet / 60

    def drag(self, handle: str, x: float, y: float) -> None:
        self.slide(interval=x)

    def build_scratchpad(self) -> Scratchpad:
        session = self.remember(simulate_session, self.rho, *self.rates)
        returns = sample_returns(*session.stocks, self.interval)
        return Scratchpad({"X": (returns, "the returns of A and B, with a row for each interval")}, SCRATCHPAD_CODE)

    def view(self) -> Frame:
        session = self.remember(simulate_session, self.rho, *self.rates)
        returns = sample_returns(*session.stocks, self.interval)
        measured, components = compute_correlation(*returns.T), pca(returns, scale=True)
        expected = float(epps_correlation(self.rho, *self.rates, self.interval))
        overlap_estimate = self.remember(hayashi_yoshida, *session.stocks) if self.overlap else None
        stale_row_count = int((returns == 0).any(axis=1).sum())
        return Frame(
            [
                [self._plot_prices(session), _plot_returns(returns / components.scale, measured)],
                [self._plot_correlations(session, measured, overlap_estimate)],
            ],
            [
                Readout("correlation", "Measured", measured, ".2f", colour="accent"),
                Readout("formula", "Formula", expected, ".2f"),
                Readout("share1", "Explained by v₁", components.shares[0], ".0%", colour="first"),
                Readout("rows", "Rows", len(returns), ",d"),
                Readout("overlap_estimate", "From overlaps", overlap_estimate, ".2f", colour="third"),
            ],
            note=f"In {stale_row_count:,} of the {len(returns):,} rows a stock did not trade, "
            "so its return was recorded as zero."
            if stale_row_count
            else "Both stocks traded in every interval, so neither price is stale by as much as a row.",
            credit="Simulated: six hours of two random-walk prices, traded at random moments.",
        )

    def _plot_prices(self, session: TradingSession) -> Plot:
        paths = []
        for stock in session.stocks:
            times = np.r_[stock.times[stock.times < SECONDS_DRAWN], SECONDS_DRAWN]
            paths.append((times, stock.get_last_price(times)))
        x_label = "Seconds (a grey line at each sample)" if self.interval <= SECONDS_DRAWN else "Seconds"
        plot = Plot(
            "Last traded price",
            f"In the first minute A trades {len(paths[0][0]) - 1} times and B {len(paths[1][0]) - 1} times.",
            Axis(0, SECONDS_DRAWN, x_label),
            Axis.from_values(*(prices for _, prices in paths), label="Change"),
            width=1.6,
            key={"A (thin)": "muted", "B (thick)": "ink"},
            hold=True,
        )
        sample_times = np.arange(0, SECONDS_DRAWN + 1, self.interval)
        plot.segments(sample_times, plot.y.low, sample_times, plot.y.high, "noise", width=1, alpha=0.5)
        for (times, prices), colour, width in zip(paths, plot.key.values(), (1.25, 2.5), strict=True):
            plot.line(times.repeat(2)[1:], prices.repeat(2)[:-1], colour, width=width)
        return plot

    def _plot_correlations(self, session: TradingSession, measured: float, overlap_estimate: float | None) -> Plot:
        plot = Plot(
            "Correlation measured at each interval",
            f"At {self.interval} s the correlation is {measured:.2f}. The truth is {self.rho:g}.",
            Axis(
                0.9,
                max(340, 1.13 * self.interval),
                "Interval (s)",
                "log",
                ticks={interval: str(interval) for interval in INTERVALS.tolist()},
            ),
            Axis(min(0, self.rho, *session.correlations, measured, overlap_estimate or 0) - 0.05, 1.15, "Correlation"),
            hold=True,
        )
        plot.hline(self.rho, label="truth", at=0, side="above right")
        if overlap_estimate is not None:
            plot.hline(
                overlap_estimate, "third", dash="solid", width=2, label="from overlaps", at=0, side="below right"
            )
        interval_grid = np.geomspace(*plot.x.bounds, 80)
        with plot.part("formula"):
            plot.line(
                interval_grid,
                epps_correlation(self.rho, *self.rates, interval_grid),
                label="formula",
                at=0.5,
                side="below right",
            )
        with plot.part("intervals"):
            plot.points(INTERVALS, session.correlations, "muted", size=7, name="measured")
        plot.points(self.interval, measured, "accent", size=12, name="chosen interval")
        plot.scrub("interval")
        return plot


def _plot_returns(scaled: Array, measured: float) -> Plot:
    description = f"The two stocks' returns, standardised, have correlation {measured:.2f}."
    title = "Returns, standardised" if len(scaled) <= RETURNS_DRAWN else f"The first {RETURNS_DRAWN:,} returns"
    plot = Plot(title, description, Axis(-4, 4, "A"), Axis(-4, 4, "B"), equal=True)
    plotted = scaled[:RETURNS_DRAWN]
    plot.points(
        plotted[:, 0], plotted[:, 1], "muted", size=3.5, alpha=0.4 if len(plotted) > 400 else 0.8, name="returns"
    )
    return plot
