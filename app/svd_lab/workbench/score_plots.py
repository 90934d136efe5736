"""The linked figures of the scores: a biplot, and one component along the rows."""

import holoviews as hv
import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.kit import Axis
from svd_lab.workbench.analysis import Analysis
from svd_lab.workbench.elements import create_labels, create_points, create_segments
from svd_lab.workbench.figure import Figure
from svd_lab.workbench.names import truncate_distinctly, truncate_name
from svd_lab.workbench.rows import ScoredRows, format_row_names, has_exportable_names

MAX_VECTOR_COUNT = 12
_MAX_LABELLED_ROWS = 20


def plot_scores(analysis: Analysis, rows: ScoredRows, has_vectors: bool) -> list[Figure]:
    """Both figures have the same points in the same order, with the row's index in the dimension "row"."""
    data, scores = rows.data.select_rows(rows.plotted), rows.scores[rows.plotted]
    names = [truncate_name(name, 80) for name in format_row_names(data)]
    colours = np.array(list(rows.groups.values()))[rows.group_codes[rows.plotted]].tolist()
    size = np.interp(np.log10(len(scores)), [1.5, 3.4], [10, 3.5])
    positions, along = _create_row_axis(data.dates, data.row_numbers)

    def create_row_points(x: Array, y: Array) -> hv.Points:
        return create_points(x, y, colours, size, names, 0.7, row=rows.plotted.astype(np.int32))

    loadings = analysis.pca.loadings[list(rows.pair)].T
    columns = np.argsort(-np.hypot(*loadings.T), kind="stable")[: MAX_VECTOR_COUNT if has_vectors else 0]
    extents = np.abs(scores).max(axis=0)
    extents = np.maximum(extents, 1e-6 * extents.max() or 1)
    tips = loadings[columns] * 0.75 / (np.abs(loadings) / np.maximum(extents, extents.max() / 3)).max()
    across, up = (
        _create_padded_axis(np.r_[scores[:, axis], tips[:, axis], 0], extents[axis], analysis, component)
        for axis, component in enumerate(rows.pair)
    )

    column_names = truncate_distinctly([data.columns[index] for index in columns], 18) if len(columns) else []
    candidates = [(tip, name, "ink") for tip, name in zip(tips, column_names, strict=True)]
    if len(scores) <= _MAX_LABELLED_ROWS and has_exportable_names(analysis.prepared):  # the report copies this plot
        row_labels = [(point, truncate_name(name, 18), "muted") for point, name in zip(scores, names, strict=True)]
        candidates = row_labels + candidates
    biplot = [
        create_row_points(scores[:, 0], scores[:, 1]),
        create_segments(0, 0, tips[:, 0], tips[:, 1], "ink", 1),
        _position_labels(candidates, across, up),
    ]
    first, second = (index + 1 for index in rows.pair)
    biplot_description = f"The scores of component {second} against those of component {first}."
    row_description = f"The scores of component {first}, row by row."
    row_points = create_row_points(positions, scores[:, 0])
    return [
        Figure("biplot", "", biplot_description, across, up, biplot, width=1.15, is_selectable=True),
        Figure("row-scores", "", row_description, along, across, [row_points], is_selectable=True),
    ]


def _create_padded_axis(values: Array, extent: float, analysis: Analysis, component: int) -> Axis:
    label = f"Component {component + 1} ({analysis.pca.shares[component]:.1%})"
    padding = 0.14 * max(np.ptp(values), extent)
    return Axis(values.min() - padding, values.max() + padding, label)


def _create_row_axis(dates: Array | None, row_numbers: Array) -> tuple[Array, Axis]:
    """Return each row's position, and an axis with explicit ticks."""
    if dates is None:
        positions = row_numbers.astype(float)
        ticks = {
            float(number): f"{number:,}"
            for number in np.linspace(positions.min(), positions.max(), 4).astype(int).tolist()
        }
    else:
        positions = dates.astype("datetime64[us]").astype(float)
        for unit in ("Y", "M", "D", "h", "m", "s"):
            first, last = (date.astype(f"datetime64[{unit}]") for date in (dates.min(), dates.max()))
            if (step_count := int((last - first).astype(int))) >= 2:
                break
        tick_dates = np.arange(first + 1, last + 1, step_count // (6 if unit == "Y" else 4) + 1)
        ticks = {
            float(date.astype("datetime64[us]").astype(float)): str(date).rpartition("T")[2] for date in tick_dates
        }
        if unit == "h":
            ticks = {position: f"{hour}:00" for position, hour in ticks.items()}
    padding = 0.04 * np.ptp(positions) or 1
    return positions, Axis(
        positions.min() - padding, positions.max() + padding, "Row" if dates is None else "Date", ticks=ticks
    )


def _position_labels(candidates: list[tuple[Array, str, str]], across: Axis, up: Axis) -> hv.Labels:
    """Centre each (point, text, colour) above or below its point. Omit those that overlap an earlier label."""
    width, height = across.high - across.low, up.high - up.low
    labels: list[tuple[float, float, str, str]] = []
    for (x, y), text, colour in candidates:
        half_width = len(text) * 0.0095 * width
        label_x = np.clip(x, across.low + half_width, across.high - half_width)
        for offset in (0.052, -0.056) if y >= 0 else (-0.056, 0.052):
            label_y = y + offset * height
            if not any(
                abs(label_x - other_x) < half_width + len(other) * 0.0095 * width
                and abs(label_y - other_y) < 0.05 * height
                for other_x, other_y, other, _ in labels
            ):
                labels.append((float(label_x), float(label_y), text, colour))
                break
    xs, ys, texts, colours = zip(*labels, strict=True) if labels else ((), (), (), ())
    return create_labels(xs, ys, texts, colours)
