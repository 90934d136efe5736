"""The results, section by section, as the page and the report share them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from svd_lab.inputs.refusal import format_count
from svd_lab.kit import Readout, format_number
from svd_lab.kit.html.markup import render_element
from svd_lab.kit.plots.subplot import Subplot
from svd_lab.workbench import plots
from svd_lab.workbench.analysis import Analysis
from svd_lab.workbench.column_order import create_index_axis, find_column_axis
from svd_lab.workbench.controls import render_checkbox, render_input, render_select
from svd_lab.workbench.factors import render_factors
from svd_lab.workbench.figure import Placeholder
from svd_lab.workbench.names import truncate_distinctly, truncate_name
from svd_lab.workbench.rows import NO_COLOUR, OUTLIER_COUNT, YEAR, ScoredRows
from svd_lab.workbench.score_plots import MAX_VECTOR_COUNT, plot_scores
from svd_lab.workbench.values import clamp_index

_LOADING_PLOT_COUNT = 3
_MAX_OFFERED_COMPONENTS = 12
_MAX_SLIDER_RANK = 60
_QUANTITIES = {"returns": "Return", "changes": "Change", "log": "Logarithm", "log-returns": "Log return"}


@dataclass(frozen=True)
class WorkbenchSection:
    title: str
    text: str
    plots: Sequence[Subplot] = ()
    height: float = 18  # of the plots, in em
    controls: Sequence[Markup] = ()
    content: Markup | None = None  # above the plots

    def render_html(self, *, has_controls: bool = True) -> Markup:
        subplots = (plot.render_html() for plot in self.plots)
        row = render_element("div", *subplots, class_="row drawn", style=f"--row:{self.height:g}em")
        return Markup().join(
            [
                render_element("h2", self.title),
                render_element("p", self.text),
                render_element("div", *(self.controls if has_controls else ()), class_="bench-controls"),
                self.content or Markup(),
                row if self.plots else Markup(),
            ]
        )


def format_headline(analysis: Analysis) -> tuple[str, str]:
    """Return the headline and the line under it."""
    verdict, factors, kind = analysis.results.verdict, analysis.pca.factors, analysis.prepared.plan.kind
    if kind == "matrix":
        rank, (row_count, column_count) = factors.rank(), factors.shape
        values = [format_number(value if index < rank else 0, ".5g") for index, value in enumerate(factors.s[:10])]
        ending = ", …" if len(factors.s) > len(values) else "."
        return (
            f"A {row_count:,} × {column_count:,} matrix of rank {rank:,}.",
            f"Singular values: {', '.join(values)}{ending}",
        )
    if kind == "correlation":
        return (
            f"A correlation or covariance matrix of {len(factors.s):,} variables.",
            "The noise test needs the observations.",
        )
    return (f"{verdict.headline}.", verdict.explanation) if verdict else ("Testing against noise…", "")


def list_readouts(analysis: Analysis) -> list[Readout]:
    verdict, (row_count, column_count) = analysis.results.verdict, analysis.prepared.data.values.shape
    readouts = [
        Readout("first_share", "Component 1's share", float(analysis.pca.shares[0]), ".1%", colour="first"),
        Readout("rows_used", "Rows analysed", row_count, ",d"),
        Readout("columns_used", "Columns analysed", column_count, ",d"),
    ]
    if analysis.prepared.plan.kind != "observations":
        return [Readout("matrix_rank", "Rank", int(analysis.pca.factors.rank()), ",d"), *readouts]
    factor_count = verdict.factors_detected if verdict and verdict.is_conclusive else None
    return [
        Readout("factors_detected", "Pass the noise test", factor_count, "d"),
        Readout("above_band", "Above the noise band", verdict.above_band if verdict else None, "d"),
        *readouts,
    ]


def render_verdict(analysis: Analysis, heading_tag: str = "h2") -> Markup:
    headline, explanation = format_headline(analysis)
    return Markup().join(
        [
            render_element("p", analysis.source.name, class_="bench-name"),
            render_element(heading_tag, headline, aria_live="polite"),
            render_element("p", explanation, class_="bench-explanation"),
            render_element("div", *(readout.render_html() for readout in list_readouts(analysis)), class_="readouts"),
        ]
    )


def describe_table(analysis: Analysis) -> str:
    values = analysis.prepared.source.values
    gap_count = int(np.isnan(values).sum())
    gaps = format_count(gap_count, "missing cell") if gap_count else "no missing cells"
    size = f"{format_count(len(values), 'row')} of {format_count(values.shape[1], 'numeric column')}, with {gaps}."
    return f"{size} Change a column's role or transform in its heading."


def render_notes(analysis: Analysis) -> Markup:
    items = (render_element("li", note) for note in analysis.notes)
    return render_element("ul", *items, class_="bench-notes", aria_label="Choices made")


def create_noise_section(analysis: Analysis) -> WorkbenchSection | None:
    if analysis.prepared.plan.kind != "observations":
        return None
    text = (
        "The grey band is where the correlation eigenvalues of pure noise fall, if rows are independent. The test "
        "does not assume that: it asks what scrambled copies of this very table reach by chance. The verdict is the "
        "test's, and after a dominant component it errs low."
    )
    if analysis.prepared.scale == "none":
        text += " Both plots use standardised columns, unlike the components below."
    if verdict := analysis.results.verdict:
        return WorkbenchSection("Signal or noise?", text, [plots.plot_scree(verdict), plots.plot_noise_test(verdict)])
    titles = ("Scree against the noise band", "The noise test")
    return WorkbenchSection("Signal or noise?", text, [Placeholder(title) for title in titles])


def create_factors_section(analysis: Analysis, *, has_row_names: bool = True) -> WorkbenchSection:
    prepared = analysis.prepared
    adjustment = "centred and standardised" if prepared.scale == "standardize" else "centred"
    text = {
        "matrix": "The matrix as typed is UΣVᵀ, with the singular values on the diagonal of Σ. This is the thin SVD.",
        "correlation": "The matrix is VΣ²Vᵀ, so its eigenvalues are the squares of the singular values in Σ.",
        "observations": (
            f"The analysed table, {adjustment}, is UΣVᵀ, with the singular values on the diagonal of Σ. "
            "The columns of V are the loadings, and those of UΣ are the scores."
        ),
    }[prepared.plan.kind]
    factors, data = analysis.pca.factors, prepared.data
    text += " In the heat maps, orange is positive and blue is negative."
    column_names = data.columns if data.has_header and prepared.plan.kind != "matrix" else ()
    rank = max(factors.rank(), 1)  # later singular vectors are arbitrary
    subplots = [
        plots.plot_singular_values(factors.s),
        plots.plot_factor("V", factors.vt[:rank].T, column_names),
    ]
    if prepared.plan.kind != "correlation":  # there, U is V
        subplots.insert(0, plots.plot_factor("U", factors.u[:, :rank]))
    height = float(np.clip(8 + 0.8 * max(factors.shape), 14, 24))
    matrices = render_factors(analysis, has_row_names=has_row_names)
    return WorkbenchSection("Singular values, U and V", text, subplots, height, content=matrices)


def create_loadings_section(analysis: Analysis, start: int, style: str) -> WorkbenchSection:
    """`start` is the number of the first component to show. `style` is "auto", "curves" or "list"."""
    data, pca, verdict = analysis.prepared.data, analysis.pca, analysis.results.verdict
    count, names = max(pca.factors.rank(), 1), data.columns
    indices = range(clamp_index(start, count), count)[:_LOADING_PLOT_COUNT]
    axis = None if style == "list" else find_column_axis(data)
    if style == "curves" and axis is None:
        axis = create_index_axis(names, np.arange(len(names)))
    text = "Each component is a weighted sum of the columns, shown with its share. Its overall sign is arbitrary."
    if axis:
        subplots = [plots.plot_weight_curve(pca, names, index, index - indices[0], axis) for index in indices]
        height = 16.0
    else:
        subplots = [plots.plot_weights(pca, names, index, index - indices[0]) for index in indices]
        height = max(12, 5 + 1.25 * min(len(names), plots.MAX_WEIGHT_COUNT))
        if len(names) > plots.MAX_WEIGHT_COUNT:
            text += f" These are its {plots.EXTREME_WEIGHT_COUNT} highest and lowest weights, of {len(names):,}."
    if verdict and verdict.is_conclusive and verdict.factors_detected <= indices[-1]:
        subject = f"Those after component {verdict.factors_detected}" if verdict.factors_detected else "These"
        text += f" {subject} did not pass the test, and may be noise."
    ranges = {}
    for first in range(1, min(count, _MAX_OFFERED_COMPONENTS) + 1):
        last = min(first + _LOADING_PLOT_COUNT - 1, count)
        ranges[first] = f"{first} to {last}" if last > first else str(first)
    controls = [
        render_select("start", "Components", indices[0] + 1, ranges),
        render_select("loadings", "Show as", "curves" if axis else "list", {"list": "A list", "curves": "Curves"}),
    ]
    return WorkbenchSection("Loadings", text, subplots, height, controls)


def describe_scores(rows: ScoredRows, has_vectors: bool) -> str:
    text = "One dot for each row."
    if has_vectors:
        subject = "Each column's" if len(rows.data.columns) <= MAX_VECTOR_COUNT else f"The {MAX_VECTOR_COUNT} longest"
        text += f" {subject} loadings are drawn as lines: a row far along a line tends to be high in that column."
    if len(rows.plotted) < len(rows.scores):
        text += (
            f" Thinned for plotting to {len(rows.plotted):,} of {len(rows.scores):,} rows: the {OUTLIER_COUNT} "
            "farthest from the centre, and the rest evenly spaced. Everything else uses all the rows."
        )
    return text


def create_scores_section(analysis: Analysis, rows: ScoredRows, has_vectors: bool) -> WorkbenchSection:
    count = min(len(analysis.pca.factors.s), _MAX_OFFERED_COMPONENTS)
    numbers = sorted({*range(1, count + 1), *(index + 1 for index in rows.pair)})
    components = {number: f"Component {number}" for number in numbers}
    special_labels = {YEAR: "Year of the date", NO_COLOUR: "Nothing"}
    colours = {name: special_labels.get(name, truncate_name(name, 40)) for name in rows.colour_options}
    controls = [
        render_select("across", "Across", rows.pair[0] + 1, components),
        render_select("up", "Up", rows.pair[1] + 1, components),
        render_select("colour", "Colour by", rows.colour, colours),
        render_checkbox("biplot", "Biplot", has_vectors),
    ]
    instructions = "Drag over dots or tap them to list their rows, or tick rows to find their dots."
    text = f"{describe_scores(rows, has_vectors)} {instructions}"
    return WorkbenchSection("Scores", text, plot_scores(analysis, rows, has_vectors), 24, controls)


def render_group_buttons(rows: ScoredRows, selected_group: str) -> Markup:
    if rows.labels is None:
        return Markup()
    return Markup().join(
        render_element(
            "button",
            truncate_name(name, 40),
            type="button",
            name="group",
            value="" if name == selected_group else name,
            aria_pressed=str(name == selected_group).lower(),
            style=f"--swatch:var(--{colour})",
        )
        for name, colour in rows.groups.items()
    )


def create_rebuild_section(analysis: Analysis, series: int, rank: int) -> WorkbenchSection | None:
    """`series` is the number of the column to rebuild, from 1."""
    prepared, pca = analysis.prepared, analysis.pca
    if prepared.plan.kind == "correlation":
        return None
    data, max_rank = prepared.data, len(pca.factors.s)
    column, rank = clamp_index(series, len(data.columns)), min(rank, max_rank)
    table_share, column_share = (
        format_number(shares[rank], ".1%") for shares in plots.compute_kept_shares(pca, column)
    )
    measure = "sum of squares" if prepared.plan.kind == "matrix" else "variance"
    subplots = [
        plots.plot_rebuilt_column(data, pca, column, rank, _QUANTITIES.get(prepared.transforms[column], "Value")),
        plots.plot_kept_shares(pca, column, rank, measure),
    ]
    controls = [
        render_input("rank", "Rank k", rank, "range", min=0, max=max(min(max_rank, _MAX_SLIDER_RANK), rank)),
        render_element("input", type="number", name="rank", value=rank, min=0, max=max_rank, aria_label="Exact rank"),
        render_select("series", "Column", column + 1, dict(enumerate(truncate_distinctly(data.columns, 40), start=1))),
    ]
    text = f"Rank {rank} keeps {table_share} of the table's {measure}, and {column_share} of this column's."
    return WorkbenchSection("Rebuild from a few components", text, subplots, controls=controls)


def create_halves_section(analysis: Analysis, start: int) -> WorkbenchSection | None:
    if analysis.prepared.plan.kind != "observations":
        return None
    halves, data, title = analysis.results.halves, analysis.prepared.data, "Do the two halves agree?"
    text = (
        "The first and the second half of the rows are analysed apart. At 0° their leading components span the same "
        "space; at 90° one half has a direction that the other lacks. Two components of nearly equal size can trade "
        "places, so a wide angle may close again once both are included."
    )
    if not halves:
        message = "Too little to compare" if analysis.is_done else "Computing…"
        return WorkbenchSection(title, text, [Placeholder("Angles", message), Placeholder("Weights", message)])
    if (dates := data.select_rows(np.array([(len(data.values) + 1) // 2])).format_dates()) is not None:
        text += f" The second half starts on {dates[0].replace('T', ' at ')}."
    agreement = plots.plot_agreement(halves, data.columns, clamp_index(start, len(halves.angles)))
    return WorkbenchSection(title, text, [plots.plot_angles(halves), agreement])
