"""Draws figures a few at a time, those in the viewport first, since HoloViews is too slow to draw all in one reply."""

import time
from collections.abc import Collection, Iterable

from svd_lab.workbench.figure import Figure
from svd_lab.workbench.plot_pane import PlotPane

_UPDATE_SECONDS = 0.04  # for each request; figures in the viewport may exceed it


class PlotQueue:
    """The plot panes of one component, and the figures that they do not show yet. Both are by figure name."""

    def __init__(self) -> None:
        self.panes: dict[str, PlotPane] = {}
        self.pending: dict[str, Figure] = {}
        self.selected_points: list[int] = []

    def enqueue_figures(self, figures: Iterable[Figure], shown_names: Collection[str]) -> None:
        """Add `figures`, and drop pending ones that are not among `shown_names`."""
        pending = self.pending | {figure.name: figure for figure in figures}
        self.pending = {name: figure for name, figure in pending.items() if name in shown_names}

    def create_next_pane(self, visible_names: Collection[str] = ()) -> None:
        """Render the next pending figure, if it has no pane. This touches no document."""
        for name in self._sort_pending(visible_names)[:1]:
            if name not in self.panes:
                self.panes[name] = PlotPane(self.pending[name])
                del self.pending[name]

    def update_panes(self, visible_names: Collection[str] = ()) -> None:
        """Show pending figures in existing panes: all of `visible_names`, and others within `_UPDATE_SECONDS`."""
        deadline = time.monotonic() + _UPDATE_SECONDS
        for name in self._sort_pending(visible_names):
            if name in self.panes and (name in visible_names or time.monotonic() < deadline):
                self.panes[name].show_figure(self.pending.pop(name))
        for name in self.panes.keys() - self.pending.keys():
            self.panes[name].show_selection(self.selected_points)

    def _sort_pending(self, visible_names: Collection[str]) -> list[str]:
        return sorted(self.pending, key=lambda name: name not in visible_names)
