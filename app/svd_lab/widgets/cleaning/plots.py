"""The plots of the `cleaning` widget."""

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.core.markets.backtest import Backtest, compute_holdout_scores
from svd_lab.core.multivariate.components import PCA
from svd_lab.core.noise.cleaning import CovarianceEstimate, estimate_sample_covariance
from svd_lab.kit import SUBSCRIPTS, Axis, Plot
from svd_lab.kit.plots.axis import round_up
from svd_lab.widgets._colour_scale import draw_colour_scale
from svd_lab.widgets.cleaning.markets import HOLDOUT_ROW_COUNT, TITLES, Risks, compute_equal_weight_risk

_BLOCK_SIZE = 8


def plot_returns(training: Array, holdout: Array, backtest: Backtest, source: str) -> Plot:
    before, after = training @ backtest.weights, holdout @ backtest.weights
    axis_limit = round_up(max(0.015 if source == "noise" else 0.048, np.abs(np.r_[before, after]).max() * 1.04))
    plot = Plot(
        "The portfolio’s daily returns",
        f"Daily returns have a standard deviation of {before.std(ddof=1):.2%} on the days fitted, and "
        f"{after.std(ddof=1):.2%} on the days that follow.",
        Axis(-len(training), HOLDOUT_ROW_COUNT, "Days from purchase"),
        Axis(-axis_limit, axis_limit, "Return", percent=True),
        width=1.5,
    )
    promise = 2 * np.sqrt(backtest.promised)
    plot.band(plot.x.bounds, -promise, promise, "accent", alpha=0.16)
    plot.line(np.arange(-len(training), 0), before, "ink", width=1.25)
    with plot.part("held"):
        plot.line(np.arange(HOLDOUT_ROW_COUNT), after, "alert", width=1.25)
    plot.vline(0)
    plot.label(0, axis_limit, "fitted ", "ink", side="below left")
    plot.label(0, axis_limit, " held", "alert", side="below right")
    plot.label(-len(training), -axis_limit, "shaded: promised", "accent", side="above right", size=0.9)
    return plot


def plot_weights(weights: Array) -> Plot:
    axis_limit = round_up(max(0.39, np.abs(weights).max() * 1.04))
    plot = Plot(
        "Its weights",
        f"The weights run from {weights.min():.0%} to {weights.max():.0%}.",
        Axis(0, len(weights) + 1, "Stock"),
        Axis(-axis_limit, axis_limit, "Share of the money", percent=True),
    )
    plot.bars(
        np.arange(len(weights)) + 1, weights, ["ink" if weight > 0 else "noise" for weight in weights], name="weight"
    )
    plot.label(0, axis_limit, "bought", side="below right", size=0.9)
    plot.label(0, -axis_limit, "sold short", "muted", side="above right", size=0.9)
    return plot


def plot_eigenvalues(components: PCA, estimate: CovarianceEstimate, holdout: Array, method: str) -> Plot:
    raw, holdout_moments = (
        estimate_sample_covariance(components).values,
        compute_holdout_scores(estimate, holdout).var(axis=0, ddof=1),
    )
    ranks, count = np.arange(len(raw)) + 1, len(estimate.scale)
    y = Axis(min(1e-3, 10 ** np.floor(np.log10(raw[-1]))), 100, "Variance (one stock = 1)", "log")
    plot = Plot(
        "Variance along each eigenvector",
        f"Along the last eigenvector with any variance, the sample had {raw[-1]:.2g}, the estimate says "
        f"{estimate.values[-1]:.2g} and the days held gave {holdout_moments[-1]:.2g}.",
        Axis(-1, count + 2, "Eigenvector, largest first"),
        y,
        width=1.5,
    )
    with plot.part("held"):
        plot.points(ranks, holdout_moments, "alert", size=4.5, alpha=0.75, name="realised")
        plot.label(ranks[len(raw) * 3 // 4], holdout_moments[len(raw) // 2 :].max(), "realised", "alert", side="above")
    cleaned = method != "sample"
    plot.line(
        ranks,
        raw,
        "muted" if cleaned else "accent",
        width=1.5 if cleaned else 2.5,
        label="sample",
        at=0.8,
        side="below left",
        dash="dashed" if cleaned else "solid",
    )
    if len(raw) < count:
        plot.label(count, y.low, f"sample: {count - len(raw)} more at zero", "muted", side="above left", size=0.9)
    if cleaned:
        plot.line(np.arange(count) + 1, estimate.eigenvalues, "accent", width=2.5, label="cleaned", side="below left")
    return plot


def plot_exposures(estimate: CovarianceEstimate, weights: Array) -> Plot:
    exposure = weights * estimate.scale
    shares = (estimate.vectors @ exposure) ** 2 / (exposure @ exposure)
    count, rank = len(weights), len(shares)
    null_space_shares = np.full(count - rank, max(1 - shares.sum(), 0) / max(count - rank, 1))
    tail_share = np.r_[shares, null_space_shares][-(count // 10) :].sum()
    plot = Plot(
        "Where the portfolio bets",
        f"{tail_share:.0%} of the bet is on the last tenth of the eigenvectors.",
        Axis(-1, count + 2, "Eigenvector"),
        Axis(0, round_up(max(0.29, shares.max() * 1.04)), "Share of the bet", percent=True),
    )
    plot.bars(
        np.arange(count) + 1,
        np.r_[shares, null_space_shares],
        ["ink"] * rank + ["noise"] * len(null_space_shares),
        name="share",
    )
    if len(null_space_shares):
        plot.label(count, null_space_shares[0], "never moved", "muted", side="above left", size=0.9)
    return plot


def plot_score_covariances(estimate: CovarianceEstimate, holdout: Array) -> list[Plot]:
    vectors = estimate.vectors[:_BLOCK_SIZE]
    cleaned = vectors @ (estimate.matrix / np.outer(estimate.scale, estimate.scale)) @ vectors.T
    holdout_moments = np.cov(compute_holdout_scores(estimate, holdout)[:, :_BLOCK_SIZE].T)
    return [
        _plot_covariance_block("The estimate, along v₁ to v₈", cleaned),
        _plot_covariance_block("The days held, along v₁ to v₈", holdout_moments),
    ]


def _plot_covariance_block(title: str, covariance: Array) -> Plot:
    ticks = {index: f"v{digit}" for index, digit in enumerate(SUBSCRIPTS[:8])}
    between = covariance - np.diag(np.diag(covariance))
    plot = Plot(
        title,
        f"Covariances along the eigenvectors. The largest off the diagonal is {abs(between).max():.1f}.",
        Axis(-0.5, _BLOCK_SIZE + 0.9, ticks=ticks),
        Axis(_BLOCK_SIZE - 0.5, -0.5, ticks=ticks),
    )
    plot.heatmap(np.where(np.eye(_BLOCK_SIZE), np.nan, between), -2, 2, box=(-0.5, _BLOCK_SIZE - 0.5) * 2)
    draw_colour_scale(plot, 2, _BLOCK_SIZE - 0.25, _BLOCK_SIZE)
    for index, variance in enumerate(np.diag(covariance)):
        plot.label(index, index, f"{variance:.1f}", size=0.9)
    return plot


def plot_risk_against_q(
    risks_by_length: dict[int, Risks], current_risks: Risks, source: str, stocks: int, days: int, method: str
) -> list[Plot]:
    equal = compute_equal_weight_risk(source, stocks)
    ticks = {q: f"{q:g}" for q in (0.05, 0.1, 0.2, 0.5, 1, 2, 4) if stocks / 500 <= q <= stocks / 25}
    x, qs = Axis(stocks / 530, stocks / 23.5, "q = N/T", "log", ticks), [stocks / length for length in risks_by_length]
    y = Axis(0, round_up(2.2 * equal), "Risk a year", percent=True)
    subplots = []
    for key in ("sample", "clipped" if method == "sample" else method):
        plot = Plot(
            TITLES[key],
            f"At q = {stocks / days:.2f} this estimate promises {current_risks[key][0]:.1%} "
            f"and realises {current_risks[key][1]:.1%}.",
            x,
            y,
        )
        plot.vline(stocks / days, "noise", dash="solid")
        plot.hline(equal, dash="dotted", label="" if key == "sample" else "equal weights", side="above left")
        promised, realised = ([risks[key][index] for risks in risks_by_length.values()] for index in (0, 1))
        plot.line(qs, promised, "accent", width=2.5, dash="dashed", label="promised", at=0.25, side="below left")
        plot.line(qs, realised, "alert", width=2.5, label="realised", at=0.25, side="above left")
        for risk, colour in zip(current_risks[key], ("accent", "alert"), strict=True):
            plot.points(
                stocks / days, min(risk, y.high), colour, size=9, marker="triangle" if risk > y.high else "circle"
            )
        plot.scrub("q")
        subplots.append(plot)
    return subplots
