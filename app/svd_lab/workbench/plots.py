"""The figures that need no selection."""

from collections.abc import Sequence
from dataclasses import replace

import holoviews as hv
import numpy as np

from svd_lab.core import PCA, SVD
from svd_lab.core.arrays import Array
from svd_lab.inputs.analysis import Verdict
from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.refusal import format_count
from svd_lab.kit import Axis, get_component_colour
from svd_lab.kit.plots.subplot import Subplot
from svd_lab.workbench.column_order import ColumnAxis, remove_tex
from svd_lab.workbench.elements import (
    create_curve,
    create_heatmap,
    create_labels,
    create_points,
    create_rectangles,
    create_segments,
)
from svd_lab.workbench.figure import Figure, Placeholder
from svd_lab.workbench.halves import Halves
from svd_lab.workbench.names import truncate_distinctly, truncate_name

MAX_EIGENVALUE_COUNT = 30
MAX_WEIGHT_COUNT = 25
EXTREME_WEIGHT_COUNT = MAX_WEIGHT_COUNT // 2  # from each end, when there are more
REBUILT_ROW_COUNT = 80
MAX_HEATMAP_ROWS = 200
_MAX_HEATMAP_COMPONENTS = 10
_MAX_NAMED_HEATMAP_ROWS = 20
_LOG_TICKS = [step * 10.0**power for power in range(-3, 4) for step in (1, 3)]


def plot_scree(verdict: Verdict) -> Figure:
    band, scale = verdict.band, _EigenvalueScale(verdict)
    description = f"{format_count(verdict.above_band, 'eigenvalue')} above the band's edge of {band.upper:.2f}."
    x, elements = _draw_eigenvalues(verdict.eigenvalues, scale, band.upper, "Edge of the band", "muted")
    shading = create_rectangles(
        x.low, scale.map_values(band.lower), x.high, scale.map_values(band.upper), "noise", 0.25
    )
    return Figure("scree", "Scree against the noise band", description, x, scale.axis, [shading, *elements])


def plot_noise_test(verdict: Verdict) -> Subplot:
    title, test = "The noise test", verdict.test
    if test is None or test.threshold <= 0:
        return Placeholder(title, "Too little to test")
    description = f"{format_count(test.factors_detected, 'eigenvalue')} above the bar of {test.threshold:.2f}."
    scale = _EigenvalueScale(verdict)
    x, elements = _draw_eigenvalues(test.eigenvalues, scale, test.threshold, "The most that chance gave", "ink")
    return Figure("noise-test", title, description, x, scale.axis, elements)


class _EigenvalueScale:
    """The axis that both eigenvalue plots share. A rendered plot cannot change scale, so logarithms are taken here."""

    def __init__(self, verdict: Verdict) -> None:
        spectra = [verdict.eigenvalues, *([verdict.test.eigenvalues] if verdict.test else [])]
        shown = np.concatenate([values[:MAX_EIGENVALUE_COUNT] for values in spectra])
        edge = verdict.band.upper
        top = max(shown.max(), edge, verdict.test.threshold if verdict.test else 0)
        self._is_logarithmic = top >= 5 * edge
        self._low = max(min(shown.min(), edge) / 1.6, 1e-3) if self._is_logarithmic else 0
        if self._is_logarithmic:
            ticks = {np.log10(tick): f"{tick:g}" for tick in _LOG_TICKS if self._low <= tick <= top * 1.4}
            self.axis = Axis(np.log10(self._low), np.log10(top * 1.4), "Eigenvalue (log scale)", ticks=ticks)
        else:
            self.axis = Axis(0, top * 1.15, "Eigenvalue")

    def map_values(self, eigenvalues: Array | float) -> Array:
        clipped = np.maximum(eigenvalues, self._low)
        return np.asarray(np.log10(clipped) if self._is_logarithmic else clipped)


def _draw_eigenvalues(
    values: Array, scale: _EigenvalueScale, threshold: float, threshold_label: str, threshold_colour: str
) -> tuple[Axis, list[hv.Element]]:
    shown = values[:MAX_EIGENVALUE_COUNT]
    ranks, heights = np.arange(1, len(shown) + 1), scale.map_values(shown)
    label = f"Component (the first {len(shown)} of {len(values):,})" if len(values) > len(shown) else "Component"
    x, level = _create_component_axis(len(shown), label), scale.map_values(threshold)
    colours = [
        (get_component_colour(index) if index < 3 else "ink") if value > threshold else "noise"
        for index, value in enumerate(shown)
    ]
    tips = [f"Component {rank}: {value:.3g}" for rank, value in zip(ranks, shown, strict=True)]
    label_height = level + 0.06 * (scale.axis.high - scale.axis.low)
    return x, [
        create_curve(x.bounds, level, threshold_colour, 1.25, "dashed"),
        create_curve(ranks, heights, "noise", 1.25),
        create_points(ranks, heights, colours, np.where(shown > threshold, 9, 6), tips),
        create_labels(x.high, label_height, [f"{threshold_label}, {threshold:.2f} "], threshold_colour, "right"),
    ]


def _create_component_axis(count: int, label: str) -> Axis:
    ticks = range(1, count + 1) if count <= 12 else [1, *range(5, count + 1, 5)]
    return Axis(0.4, count + 0.6, label, ticks={rank: str(rank) for rank in ticks})


def plot_singular_values(singular_values: Array) -> Figure:
    shown = singular_values[:MAX_EIGENVALUE_COUNT]
    ranks, colours = np.arange(1, len(shown) + 1), list(map(get_component_colour, range(len(shown))))
    title = f"Σ · first {len(shown)} of {len(singular_values):,}" if len(shown) < len(singular_values) else "Σ"
    description = f"The singular values, which fall from {shown[0]:.4g} to {shown[-1]:.4g}."
    x, y = _create_component_axis(len(shown), "Component"), Axis(0, 1.05 * shown[0] or 1)
    bars = create_rectangles(ranks - 0.36, 0, ranks + 0.36, shown, colours)
    return Figure("singular-values", title, description, x, y, [bars])


def plot_factor(name: str, factor: Array, row_names: Sequence[str] = ()) -> Figure:
    """Plot the leading columns of `factor`, U or V, as a heat map of at most `MAX_HEATMAP_ROWS` evenly spaced rows."""
    rows = np.linspace(0, len(factor) - 1, min(len(factor), MAX_HEATMAP_ROWS)).round().astype(int)
    shown = factor[rows, :_MAX_HEATMAP_COMPONENTS]
    title = name if len(rows) == len(factor) else f"{name} · {len(rows)} of {len(factor):,} rows"
    description = (
        f"A heat map of the first {format_count(shown.shape[1], 'column')} of {name}, "
        f"whose entries run from {shown.min():.2f} to {shown.max():.2f}."
    )
    tick_count = len(rows) if len(rows) <= _MAX_NAMED_HEATMAP_ROWS else 7
    indices = np.linspace(0, len(rows) - 1, tick_count).round().astype(int)
    names = [remove_tex(row_names[row]) if row_names else f"{row + 1:,}" for row in rows[indices].tolist()]
    y = Axis(0.5 - len(rows), 0.5, ticks=dict(zip(-indices, truncate_distinctly(names, 10), strict=True)))
    x = replace(_create_component_axis(shown.shape[1], "Component"), low=0.5, high=shown.shape[1] + 0.5)
    return Figure(f"factor-{name}", title, description, x, y, [create_heatmap(shown)])


def plot_weights(pca: PCA, names: tuple[str, ...], index: int, position: int) -> Figure:
    """Plot all weights of component `index` in column order or, if there are many, the highest and the lowest.

    `position` is the figure's index in its row.
    """
    weights = pca.loadings[index]
    shown = np.arange(len(names))
    if len(names) > MAX_WEIGHT_COUNT:
        descending = np.argsort(-weights, kind="stable")
        shown = np.r_[descending[:EXTREME_WEIGHT_COUNT], descending[-EXTREME_WEIGHT_COUNT:]]
    tips = {
        column: f"{truncate_name(names[column], 80)}: {weights[column]:+.3f}"
        for column in sorted(shown, key=lambda column: -abs(weights[column]))
    }
    y = Axis(0.4 - len(shown), 0.6, ticks={})
    limit = 1.15 * np.abs(weights).max()
    mark = float(f"{0.65 * limit:.1g}")
    x = Axis(-limit, limit, "Weight", ticks={-mark: f"−{mark:g}", 0: "0", mark: f"{mark:g}"})
    heights, values, colour = -np.arange(len(shown)), weights[shown], get_component_colour(index)
    labels = truncate_distinctly([names[column] for column in shown], 20)
    is_positive = values >= 0
    elements = [
        create_curve(0, y.bounds, "noise", 1.25),
        create_segments(0, heights, values, heights, colour, 2.5),
        create_points(values, heights, colour, 8, [tips[column] for column in shown]),
        # The names are labels, because Bokeh would typeset a tick such as $$x$$ as TeX.
        create_labels(
            np.where(is_positive, -0.04, 0.04) * limit, heights, labels, "muted", np.where(is_positive, "right", "left")
        ),
    ]
    description = f"Largest weights: {'; '.join(list(tips.values())[:5])}."
    return Figure(f"weights-{position}", _format_component_title(pca, index), description, x, y, elements)


def plot_weight_curve(pca: PCA, names: tuple[str, ...], index: int, position: int, column_axis: ColumnAxis) -> Figure:
    """Plot the weights of component `index` along ordered columns."""
    order, positions = column_axis.order, column_axis.positions
    weights, colour = pca.loadings[index][order], get_component_colour(index)
    tips = [f"{truncate_name(names[column], 80)}: {weight:+.3f}" for column, weight in zip(order, weights, strict=True)]
    description = f"The weights along the columns. Highest: {tips[weights.argmax()]}. Lowest: {tips[weights.argmin()]}."
    y = Axis.from_values(weights, label="Weight", symmetric=True)
    x = column_axis.axis
    elements = [
        create_curve(x.bounds, 0, "noise", 1.25),
        create_curve(positions, weights, colour),
        create_points(positions, weights, colour, 6 if len(order) <= 40 else 1, tips),
    ]
    return Figure(f"weight-curve-{position}", _format_component_title(pca, index), description, x, y, elements)


def _format_component_title(pca: PCA, index: int) -> str:
    return f"Component {index + 1} · {pca.shares[index]:.1%}"


def plot_rebuilt_column(data: NumericTable, pca: PCA, column: int, rank: int, quantity: str) -> Figure:
    factors, columns = pca.factors, [column]
    part = PCA(
        SVD(factors.u[-REBUILT_ROW_COUNT:], factors.s, factors.vt[:, columns]), pca.mean[columns], pca.scale[columns]
    )
    actual, rebuilt = data.values[-REBUILT_ROW_COUNT:, column], part.rebuild(rank)[:, 0]
    rows = np.arange(len(data.values) - len(actual), len(data.values)) + 1
    x = Axis(
        rows[0] - 0.2,
        rows[-1] + 0.2,
        "Analysed row",
        ticks={row: str(row) for row in rows} if len(rows) <= 12 else None,
    )
    if (dates := data.select_rows(rows - 1).format_dates()) is not None:
        tick_indices = np.unique((np.array([0.12, 0.5, 0.88]) * (len(rows) - 1)).round().astype(int))
        x = Axis(
            rows[0],
            rows[-1],
            "Date",
            ticks={rows[index]: str(dates[index])[:19].replace("T", " ") for index in tick_indices},
        )
    title = truncate_name(data.columns[column], 40)
    if len(rows) < len(data.values):
        title += f" · last {len(rows)} rows"
    description = f"The column, and its rebuild from {format_count(rank, 'component')}."
    key = {"Actual": "noise", f"Rebuilt at rank {rank}": "accent"}
    y = Axis.from_values(actual, pca.mean[columns], rebuilt, label=quantity)
    curves = [create_curve(rows, actual, "noise", 3.5), create_curve(rows, rebuilt, "accent", 1.75)]
    return Figure("rebuilt-column", title, description, x, y, curves, key=key)


def compute_kept_shares(pca: PCA, column: int) -> tuple[Array, Array]:
    """Return the share of the sum of squares that ranks 0, 1, 2, ... keep: of the whole table, and of one column."""
    parts = pca.shares * pca.loadings[:, column] ** 2
    return np.r_[0, pca.shares.cumsum()], np.r_[0, parts.cumsum() / (parts.sum() or 1)]


def plot_kept_shares(pca: PCA, column: int, rank: int, quantity: str) -> Figure:
    table_shares, column_shares = compute_kept_shares(pca, column)
    ranks = np.arange(len(table_shares))
    x = Axis(
        -0.03 * ranks[-1],
        1.03 * ranks[-1],
        "Components kept",
        ticks={k: str(k) for k in ranks} if len(ranks) <= 12 else None,
    )
    description = f"The share of the {quantity} that each rank keeps, of the whole table and of this column."
    key = {"Whole table (solid)": "ink", "This column (dashed)": "accent"}
    y = Axis(0, 1.04, ticks={percent / 100: f"{percent}%" for percent in range(0, 101, 20)})
    shares = [table_shares[rank], column_shares[rank]]
    elements = [
        create_curve(ranks, table_shares, "ink"),
        create_curve(ranks, column_shares, "accent", dash="dashed"),
        create_points(rank, shares, ["ink", "accent"], 9, [f"{share:.1%}" for share in shares]),
    ]
    return Figure("kept-shares", f"{quantity.capitalize()} kept", description, x, y, elements, key=key, width=0.62)


def plot_angles(halves: Halves) -> Figure:
    counts, texts = np.arange(1, len(halves.angles) + 1), [f"{angle:.0f}°" for angle in halves.angles]
    description = f"From one component upwards: {', '.join(texts)}."
    x = _create_component_axis(len(counts), "Components compared")
    y = Axis(0, 100, "Largest principal angle", ticks={tick: f"{tick}°" for tick in (0, 30, 60, 90)})
    elements = [
        create_rectangles(counts - 0.3, 0, counts + 0.3, halves.angles, "muted", 0.8),
        create_labels(counts, halves.angles + 5.5, texts, "ink"),
    ]
    return Figure("angles", "How far the halves' subspaces lie apart", description, x, y, elements)


def plot_agreement(halves: Halves, names: tuple[str, ...], index: int) -> Figure:
    first, second = halves.first[index], halves.second[index]
    bounds = Axis.from_values(first, second, 0).bounds
    x, y = (Axis(*bounds, f"Weight in the {half} half") for half in ("first", "second"))
    size, alpha = (np.interp(np.log10(len(names)), [1, 3.5], limits) for limits in ([9, 3], [1, 0.45]))
    tips = [truncate_name(name, 80) for name in names]
    elements = [
        create_curve(bounds, bounds, "muted", 1.25, "dashed"),
        create_points(first, second, get_component_colour(index), size, tips, alpha),
    ]
    description = f"One dot for each column. The cosine between the two sets of weights is {first @ second:.2f}."
    return Figure("agreement", f"Component {index + 1} in each half (dashed: no change)", description, x, y, elements)
