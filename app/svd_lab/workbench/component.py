"""The Panel component that holds the workbench's Tabulators and HoloViews panes, and carries its requests."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from markupsafe import Markup
from panel.custom import Children

from svd_lab.course.assets import read_asset
from svd_lab.inputs.limits import get_table_byte_limit
from svd_lab.viewers.client import Client
from svd_lab.viewers.component import WidgetComponent
from svd_lab.workbench.client import WorkbenchClient
from svd_lab.workbench.plot_queue import PlotQueue
from svd_lab.workbench.references import cache_plot_references
from svd_lab.workbench.renderer import Update
from svd_lab.workbench.sheet import TablePage
from svd_lab.workbench.state import WorkbenchState
from svd_lab.workbench.tabulator import SCRIPT_PATH, PagedTabulator, read_panel_asset

_MAX_CLIENT_COUNT = 16
_CONTAINER_HTML = '<figure class="placement"></figure>'  # workbench/composed.js fills it


@cache
def read_layout() -> Markup:
    """Return the static HTML, whose `data-section` elements take replies and whose `data-table` elements tables."""
    return Markup(Path(__file__).with_name("layout.html").read_text(encoding="utf-8"))


class WorkbenchComponent(WidgetComponent):
    """One view of `state`.

    Parameters
    ----------
    state
    has_content
        Whether the component renders the layout in its shadow root. If not, the page's template holds it.
    create_client
        Called with this component and a function that sends a message.
    handle_update
        Called after each request.
    """

    panes = Children(doc="The tables and plots that have been created so far. The first tag of each has its name.")

    _render_policy = "manual"  # workbench/panes.js mounts the panes, so a new one must not render the component again
    _esm = WidgetComponent._esm + read_asset("js/workbench/component.js").decode()

    def __init__(
        self,
        state: WorkbenchState,
        *,
        has_content: bool = True,
        create_client: Callable[..., WorkbenchClient] = WorkbenchClient,
        handle_update: Callable[[], None] = lambda: None,
        **params: Any,
    ) -> None:
        super().__init__({}, read_layout if has_content else None, **params)
        self.state, self._create_workbench_client, self._handle_update = state, create_client, handle_update
        self.plots = PlotQueue()
        self._tables: dict[str, PagedTabulator] = {}

    def apply_update(self, update: Update, visible_plot_names: Collection[str] = ()) -> None:
        """Change the document: show the tables of `update`, and some of the pending figures."""
        if update.selected_points is not None:
            self.plots.selected_points = update.selected_points
        self.plots.update_panes(visible_plot_names)
        self.show_tables(update.tables)
        panes = [*self._tables.values(), *(plot.pane for plot in self.plots.panes.values())]
        if len(panes) > len(self.panes):
            self.panes = panes
        self._handle_update()

    def show_tables(self, pages: Mapping[str, TablePage]) -> None:
        for name, page in pages.items():
            if name not in self._tables:
                self._tables[name] = PagedTabulator(tags=[{"name": name}])
            self._tables[name].show_page(page)

    def notify_views(self) -> None:
        """Tell the browser that other code has changed `state`."""
        for client in list(self._clients.values()):
            client.send({"type": "changed", "id": "workbench"})

    def _get_model(self, *arguments: Any, **keywords: Any) -> Any:
        model = super()._get_model(*arguments, **keywords)
        cache_plot_references(model)
        return model

    @classmethod
    def _patch_datamodel_ref(cls, props: Any, ref: str) -> None:
        """Panel searches all panes for nested data models whenever one is added, and they have none."""
        if (tag := f"__ref:{ref}") not in props.tags:
            props.tags.append(tag)

    def _route_message(self, message: dict[str, Any]) -> None:
        if message["type"] == "workbench-assets":
            assets = {
                "layout": str(read_layout()),
                "maxUploadBytes": get_table_byte_limit(),
                "css": read_asset("css/workbench.css").decode(),
                "tabulator": read_panel_asset(SCRIPT_PATH),
            }
            self._send_to_client(message["client"], {"type": message["type"], **assets})
        elif message["type"] == "html":  # transport/composed.js asks for it, and makes no other request
            self._send_to_client(message["client"], {"type": "html", "html": _CONTAINER_HTML})
        else:
            super()._route_message(message)

    def _get_client(self, client_id: str) -> Client:
        if client_id not in self._clients:
            if len(self._clients) >= _MAX_CLIENT_COUNT:
                del self._clients[next(iter(self._clients))]
            self._clients[client_id] = self._create_workbench_client(self, partial(self._send_to_client, client_id))
        return self._clients[client_id]
