"""An analysis as one HTML file, with no script and nothing to fetch.

The figures are empty here: static/js/workbench/report.js fills them with images of the page's plots.
"""

from pathlib import Path

from markupsafe import Markup

from svd_lab.inputs.prepare import Prepared
from svd_lab.kit.html.markup import render_element
from svd_lab.workbench import sections
from svd_lab.workbench.analysis import Analysis
from svd_lab.workbench.figure import render_key
from svd_lab.workbench.rows import YEAR, compute_scored_rows, has_exportable_names
from svd_lab.workbench.score_plots import plot_scores
from svd_lab.workbench.script import create_script
from svd_lab.workbench.sources import PASTED_FILENAME
from svd_lab.workbench.values import ViewOptions

_MAX_PASTED_BYTES = 5_000
_META_TAGS = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
)


def render_report(analysis: Analysis, view: ViewOptions) -> str:
    results = {
        "noise": sections.create_noise_section(analysis),
        "decomposition": sections.create_factors_section(
            analysis, has_row_names=has_exportable_names(analysis.prepared)
        ),
        "loadings": sections.create_loadings_section(analysis, view.start, view.loadings),
        "scores": _create_scores_section(analysis, view),
        "rebuild": sections.create_rebuild_section(analysis, view.series, view.rank),
        "halves": sections.create_halves_section(analysis, view.start),
    }
    columns = render_element("p", _describe_columns(analysis.prepared))
    main = render_element(
        "main",
        sections.render_verdict(analysis, "h1"),
        render_element("section", render_element("h2", "What was analysed"), columns, sections.render_notes(analysis)),
        *(
            render_element("section", section.render_html(has_controls=False), class_=f"bench-{name}")
            for name, section in results.items()
            if section
        ),
        render_element("section", render_element("h2", "To reproduce this"), _render_script(analysis)),
        render_element("p", f"Made with SVD Lab. {analysis.source.credit}"),
    )
    style = render_element("style", Markup(Path(__file__).with_suffix(".css").read_text(encoding="utf-8")))
    head = render_element("head", _META_TAGS, render_element("title", f"{analysis.source.name} · SVD Lab"), style)
    return render_element("html", head, render_element("body", main), lang="en")


def _render_script(analysis: Analysis) -> Markup:
    if analysis.source.name == PASTED_FILENAME and analysis.source.byte_count > _MAX_PASTED_BYTES:
        return render_element("p", "Download the script from the workbench: it holds the pasted cells.")
    return render_element("pre", create_script(analysis), tabindex=0)


def _describe_columns(prepared: Prepared) -> str:
    names = prepared.data.columns
    remainder = f" and {len(names) - 60:,} more" if len(names) > 60 else ""
    return f"Columns: {', '.join(names[:60])}{remainder}."


def _create_scores_section(analysis: Analysis, view: ViewOptions) -> sections.WorkbenchSection | None:
    """The key names the groups only if the user picked their column."""
    prepared = analysis.prepared
    if prepared.plan.kind == "correlation":
        return None
    rows = compute_scored_rows(analysis, view.across, view.up, view.colour)
    text, key = sections.describe_scores(rows, view.biplot), Markup()
    if rows.labels is not None and (
        rows.colour in (view.colour, YEAR) or prepared.data.get_role(rows.colour).is_explicit
    ):
        key = render_key(rows.groups)
    elif rows.labels is not None:
        text += " The colours are those of a label that this report leaves out."
    return sections.WorkbenchSection("Scores", text, plot_scores(analysis, rows, view.biplot), content=key)
