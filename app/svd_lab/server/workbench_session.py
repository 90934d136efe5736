"""Serves the workbench. Importing this module imports pandas and HoloViews, so the server defers it."""

from collections.abc import Callable
from functools import partial
from threading import Lock, get_ident
from typing import Any

import panel as pn

from svd_lab.course.page import Page
from svd_lab.inputs.limits import get_table_byte_limit
from svd_lab.kit.protocol.encoding import encode_reply
from svd_lab.kit.protocol.request import Request
from svd_lab.server.memory import measure_retained_bytes
from svd_lab.server.page_handlers import ServerContext
from svd_lab.server.resources import ServerResources
from svd_lab.viewers.page_viewer import create_page_template
from svd_lab.workbench.client import Result, WorkbenchClient, Workload
from svd_lab.workbench.component import WorkbenchComponent, read_layout
from svd_lab.workbench.state import WorkbenchState
from svd_lab.workbench.tabulator import SCRIPT_PATH

_panel_lock = Lock()  # Panel keeps the state of an update in class attributes


def create_workbench_template(page: Page, context: ServerContext, session_id: str) -> pn.Template:
    create_client = partial(PooledWorkbenchClient, context.resources, session_id)
    component = WorkbenchComponent(WorkbenchState(), has_content=False, create_client=create_client)
    context.components[session_id] = component
    return create_page_template(
        page, component, layout=read_layout(), tabulator_path=SCRIPT_PATH, max_upload_bytes=get_table_byte_limit()
    )


class PooledWorkbenchClient(WorkbenchClient):
    """Runs requests in the server's thread pools, and counts the visitor's tables against the upload quota."""

    def __init__(
        self,
        resources: ServerResources,
        session_id: str,
        component: WorkbenchComponent,
        send: Callable[[dict[str, Any]], None],
    ) -> None:
        super().__init__(component, send)
        self._resources = resources
        self._retained_bytes = 0
        self._measured_ids: list[int] = []
        resources.clients_by_session.setdefault(session_id, []).append(self)

    @property
    def held_bytes(self) -> int:
        return self.buffered_bytes + self._attachment_bytes + self._retained_bytes

    def accepts_chunk(self, byte_count: int) -> bool:
        return super().accepts_chunk(byte_count) and byte_count <= self._resources.free_upload_bytes

    def dispatch_request(self, request: Request, attachment: bytes) -> None:
        """Defer a prefetch while another visitor's request runs, so that visible plots do not queue behind it."""
        clients = (client for clients in self._resources.clients_by_session.values() for client in clients)
        if self.is_prefetch(request) and any(isinstance(other, WorkbenchClient) and other.is_busy for other in clients):
            self.send_reply(encode_reply({"problems": [], "is_deferred": True}))
        else:
            super().dispatch_request(request, attachment)

    async def run_in_thread(self, workload: Workload, function: Callable[[], Result]) -> Result:
        return await self._resources.run_in_executor(workload, function)

    async def change_document(self, function: Callable[[], None]) -> None:
        """Call `function` in a thread, so that the event loop only serialises and sends the document's events."""
        loop_thread_id = get_ident()

        def call_as_owner() -> None:
            pn.state._thread_id = get_ident()  # Panel defers the changes of any other thread to the event loop
            with _panel_lock:
                function()

        try:
            await self._resources.run_in_executor("slow", call_as_owner)
        finally:
            pn.state._thread_id = loop_thread_id

    def compute_result(self, request: Request, attachment: bytes = b"") -> Result:
        result = super().compute_result(request, attachment)
        objects = self.state.list_private_data()
        if (ids := list(map(id, objects))) != self._measured_ids:
            self._measured_ids, self._retained_bytes = ids, measure_retained_bytes(*objects)
        return result

    def close(self) -> None:
        super().close()
        self.state.release_data()
