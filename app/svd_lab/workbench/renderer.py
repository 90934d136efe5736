"""Turns a state into the updates for one browser view, recomputing only what changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from markupsafe import escape

from svd_lab.workbench import choices, sections
from svd_lab.workbench.analysis import Analysis
from svd_lab.workbench.figure import Figure
from svd_lab.workbench.row_list import create_row_list_page
from svd_lab.workbench.rows import ScoredRows, compute_scored_rows
from svd_lab.workbench.sections import WorkbenchSection
from svd_lab.workbench.sheet import TablePage, create_sheet_page
from svd_lab.workbench.state import WorkbenchState
from svd_lab.workbench.values import ViewOptions

_PRIVACY_NOTE = "Your file is held in the server's memory for this page alone, and goes when you leave."


@dataclass
class Update:
    """What changed since the previous update. None means unchanged."""

    sections: dict[str, str] = field(default_factory=dict)  # HTML, by `data-section`
    tables: dict[str, TablePage] = field(default_factory=dict)  # by `data-table`
    figures: list[Figure] = field(default_factory=list)
    selected_points: list[int] | None = None


class Renderer:
    def __init__(self) -> None:
        self._analysis: Analysis | None = None
        self._inputs: dict[str, tuple[Any, ...]] = {}  # of each part's previous rendering, for `_analysis`
        self._rows: ScoredRows | None = None
        self._figure_names: dict[str, list[str]] = {}  # by section
        self.progress = 0.0  # of the results in the latest update; another session may have advanced them since

    @property
    def figure_names(self) -> set[str]:
        """The names of all figures in the sections rendered so far."""
        return {name for names in self._figure_names.values() for name in names}

    def render_update(self, state: WorkbenchState) -> Update:
        analysis, view, update = state.analysis, state.view, Update()
        if analysis is not self._analysis:
            self._analysis, self._inputs = analysis, {}
        self.progress = analysis.results.progress
        stage = (analysis.results.verdict is not None, self.progress == 1)

        def add_section(
            name: str, create: Callable[..., WorkbenchSection | str | None], *arguments: Any, is_staged: bool = False
        ) -> None:
            if self._has_changed(name, *arguments, is_staged and stage):
                self._add_section(update, name, create(analysis, *arguments), *arguments)

        update.sections |= {
            "source": choices.render_source_controls(state),
            "prompt": choices.render_prompt(state),
            "target": choices.render_choices_heading(state),
            "options": choices.render_option_controls(state.target, choices.MAIN_OPTIONS),
            "further-options": choices.render_option_controls(state.target, choices.FURTHER_OPTIONS),
            "reset": choices.render_reset_button(state),
            "credit": escape(analysis.source.credit or _PRIVACY_NOTE),
        }
        add_section("verdict", sections.render_verdict, is_staged=True)
        add_section("description", sections.describe_table)
        add_section("notes", sections.render_notes, is_staged=True)
        add_section("noise", sections.create_noise_section, is_staged=True)
        add_section("factors", sections.create_factors_section)
        add_section("loadings", sections.create_loadings_section, view.start, view.loadings, is_staged=True)
        add_section("rebuild", sections.create_rebuild_section, view.series, view.rank)
        add_section("halves", sections.create_halves_section, view.start, is_staged=True)
        if self._has_changed("sheet", view.page, view.column_page, view.only_omissions):
            page = update.tables["sheet"] = create_sheet_page(analysis.prepared, view)
            update.sections["sheet-controls"] = page.controls
        self._render_scores(update, analysis, view)
        return update

    def _render_scores(self, update: Update, analysis: Analysis, view: ViewOptions) -> None:
        row_inputs = (view.across, view.up, view.colour)
        if self._has_changed("rows", *row_inputs) or self._rows is None:
            self._rows = compute_scored_rows(analysis, *row_inputs)
        rows, plot_inputs = self._rows, (*row_inputs, view.biplot)
        if self._has_changed("scores", *plot_inputs):
            has_rows = analysis.prepared.plan.kind != "correlation"
            section = sections.create_scores_section(analysis, rows, view.biplot) if has_rows else None
            self._add_section(update, "scores", section, *plot_inputs)
        if self._has_changed(
            "row list", *plot_inputs, view.search, view.group, view.selection, view.toggled, view.list_page
        ):
            page, is_selected = create_row_list_page(rows, view)
            update.tables["row-list"] = page
            update.selected_points = np.flatnonzero(is_selected[rows.plotted]).tolist()
            update.sections["groups"] = sections.render_group_buttons(rows, view.group)
            update.sections["list-controls"] = page.controls

    def _add_section(self, update: Update, name: str, content: WorkbenchSection | str | None, *inputs: Any) -> None:
        """Add `content`. Its figures depend on `inputs` and not on the stage, so later stages do not redraw them."""
        figures = []
        if isinstance(content, WorkbenchSection):
            update.sections[name] = content.render_html()
            figures = [plot for plot in content.plots if isinstance(plot, Figure)]
        else:
            update.sections[name] = escape(content or "")
        self._figure_names[name] = [figure.name for figure in figures]
        if self._has_changed(f"{name} figures", *inputs, self._figure_names[name]):
            update.figures += figures

    def _has_changed(self, name: str, *inputs: Any) -> bool:
        """Record `inputs` for the part `name`, and return whether they differ from the previous ones."""
        previous, self._inputs[name] = self._inputs.get(name), inputs
        return previous != inputs
