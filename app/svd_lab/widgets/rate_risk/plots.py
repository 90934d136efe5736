"""The plots of the `rate-risk` widget."""

from collections.abc import Sequence

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.kit import Axis, Plot, charts, get_component_colour
from svd_lab.kit.plots.axis import round_up
from svd_lab.widgets._rates import format_values
from svd_lab.widgets.rate_risk.market import Market

MIN_HOLDING_AXIS_LIMIT = 200  # $ million


def plot_holdings(bonds: Sequence[str], holdings: Array, trades: Array) -> Plot:
    """Plot the holding of each of `bonds` with a drag handle, and the hedge's `trades` on top of it."""
    largest_hedged = np.abs(holdings + trades)[trades != 0].max(initial=0)
    axis_limit = max(1.1 * MIN_HOLDING_AXIS_LIMIT, 1.1 * np.abs(holdings).max(), 1.65 * largest_hedged)
    plot = Plot(
        "Bonds held: drag the rings",
        f"Millions held, shortest bond first: {format_values(holdings, '.0f')}. "
        f"The hedge adds {format_values(trades, '.0f')}.",
        Axis.from_categories(bonds, "Maturity"),
        Axis(-axis_limit, axis_limit, "$ million"),
        hold=True,
        width=1.15,
    )
    positions = np.arange(len(bonds))
    plot.hline(0, "noise", dash="solid", width=1)
    plot.bars(positions, holdings, "muted", width=0.6, alpha=0.7, name="held")
    plot.bars(positions, holdings + trades, "accent", base=holdings, width=0.35, alpha=0.7, name="after the hedge")
    for index, (bond, holding, trade) in enumerate(zip(bonds, holdings, trades, strict=True)):
        plot.handle(bond, index, holding, f"The holding of the {bond} bond", step=1)
        if abs(trade) >= 0.5:
            text = f"{'buy' if trade > 0 else 'sell'}\n{abs(trade):.0f}"
            label_y = holding + trade + np.sign(trade) * axis_limit * 0.06
            plot.label(index, label_y, text, "accent", side="above" if trade > 0 else "below", size=0.85)
    return plot


def plot_factor_risks(unhedged: Array, hedged: Array, time_unit: str) -> Plot:
    """Plot the standard deviation that each component contributes, before and after the hedge."""
    plot = charts.spectrum(
        f"Risk per {time_unit} from each factor",
        f"Standard deviations in thousands of dollars, from the first factor on: {format_values(hedged, '.0f')}.",
        hedged,
        y=Axis.from_values(unhedged * 1.1, hedged * 1.1, [0, 1], label="Std. deviation ($k)"),
        label="Risk",
        x_label="Factor",
        hold=True,
    )
    plot.bars(np.arange(1, len(unhedged) + 1), unhedged, "noise", alpha=0.2, name="before the hedge")
    for index, risk in enumerate(hedged[:3]):  # more labels would overlap in a narrow plot
        plot.label(index + 1, risk, f"{risk:.0f}", get_component_colour(index), side="above", size=0.85)
    return plot


def plot_losses(market: Market, losses: Array, historical_var: float, model_var: float) -> Plot:
    """Plot `losses` at the market's dates, with the two estimates of value at risk."""
    y_max = round_up(1.05 * max(losses.max(), model_var, 1))
    plot = Plot(
        f"What each past {market.time_unit}'s move would cost this portfolio",
        f"Losses. The value at risk is {historical_var:.0f} thousand dollars, and the worst is {losses.max():.0f}.",
        Axis.from_values(market.dates, scale="date"),
        Axis(min(0, historical_var, model_var) - 0.04 * y_max, y_max, "Loss ($k)"),
        hold=True,
    )
    plot.line(*charts.thinned(market.dates, np.maximum(losses, 0)), "noise", width=1, alpha=0.7)
    with plot.part("var_history"):
        plot.hline(historical_var, "ink", dash="solid", width=1.5, label="VaR, history", side="above left", at=0.72)
    with plot.part("var_model"):
        plot.hline(model_var, "accent", width=2.5, label="VaR, factors", side="above right", at=0.28)
    is_exceedance = losses > historical_var + 1e-9
    if is_exceedance.any():
        with plot.part("worst"):
            plot.points(market.dates[is_exceedance], losses[is_exceedance], "alert", size=4.5, name="loss")
    return plot
