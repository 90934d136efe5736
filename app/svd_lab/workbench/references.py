"""Keeps Bokeh from searching every plot for models after each change to a document."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from bokeh.model import Model
from bokeh.model.util import collect_filtered_models
from bokeh.models import Plot


def cache_plot_references(root: Model) -> None:
    """Make `root.references()` search each plot only once. No plot under `root` may gain or lose a model afterwards.

    Bokeh calls that method whenever a pane is added or a table's columns change. A search takes about 8 ms a plot.
    """
    get_plot_references = cache(Plot.references)

    def collect_references() -> set[Model]:
        plot_references: set[Model] = set()

        def skip_plot(model: Model) -> bool:
            if isinstance(model, Plot):
                plot_references.update(get_plot_references(model))
            return isinstance(model, Plot)

        return set(collect_filtered_models(skip_plot, root)) | plot_references

    vars(root)["references"] = collect_references


@contextmanager
def skip_model_search(plot: Plot) -> Iterator[None]:
    """Update `plot` without the search of its whole document that HoloViews triggers. It must keep the same models."""
    if (document := plot.document) is None:
        yield
        return
    document.models._freeze_count += 1  # `models.freeze()` would search on exit
    try:
        yield
    finally:
        document.models._freeze_count -= 1
