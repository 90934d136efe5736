"""The Python end of one workbench view. static/js/workbench/session.js lists the requests."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, Literal

import panel as pn
from bokeh.document import Document

from svd_lab.cancellation import cancellation
from svd_lab.inputs.options import OPTION_NAMES
from svd_lab.inputs.refusal import Refusal, quote_text
from svd_lab.kit.protocol.encoding import decode_reply, encode_reply
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import Session
from svd_lab.viewers.client import Client
from svd_lab.workbench.downloads import create_download
from svd_lab.workbench.renderer import Renderer, Update
from svd_lab.workbench.sources import PASTED_FILENAME, Source, create_source

if TYPE_CHECKING:
    from svd_lab.workbench.component import WorkbenchComponent

logger = logging.getLogger(__name__)

Workload = Literal["fast", "slow", "background", "upload"]
Result = tuple[Update, dict[str, Any]]  # the changes to the Panel objects, and the reply

_STEP_SECONDS = 0.15  # of the noise test, between chances to handle another request
_LARGE_SOURCE_BYTES = 2**18
_LARGE_ROW_COUNT = 20_000
_DRAWING_PROGRESS = 0.95  # the most that is reported while figures are pending
_FAILURE_MESSAGE = "That could not be computed. Try other choices, or another file."


class WorkbenchClient(Client):
    """Computes each reply in a thread, and only then updates the Panel objects under the document's lock."""

    def __init__(self, component: "WorkbenchComponent", send: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(Session({}), send)
        self.state, self._component = component.state, component
        self._renderer = Renderer()
        self._closed = Event()
        self.is_busy = False
        self._attachment_bytes = 0  # of the pending request

    async def run_in_thread(self, workload: Workload, function: Callable[[], Result]) -> Result:
        return await asyncio.to_thread(function)

    async def change_document(self, function: Callable[[], None]) -> None:
        """Call `function`, which changes Panel objects. The caller holds the document's lock."""
        function()

    def is_prefetch(self, request: Request) -> bool:
        """Whether `request` would only draw plots that are outside the viewport."""
        if request.action != "more" or not (self.state.has_analysis and self._renderer.progress == 1):
            return False
        return self._component.plots.pending.keys().isdisjoint(_list_visible_plots(request))

    def dispatch_request(self, request: Request, attachment: bytes) -> None:
        if self.is_busy or self._closed.is_set():  # the page sends one request at a time
            return
        self.is_busy, self._attachment_bytes = True, len(attachment)
        pn.state.execute(partial(self._run_request, request, attachment))

    def close(self) -> None:
        self._closed.set()
        self._upload_buffer, self._renderer = None, Renderer()

    async def _run_request(self, request: Request, attachment: bytes) -> None:
        cancellation.set(self._closed)
        workload = self._select_workload(request, len(attachment))
        update, reply = await self.run_in_thread(workload, partial(self.compute_result, request, attachment))
        if self._closed.is_set():
            self.close()  # the thread may have stored a table since
        elif request.action == "upload":  # the first plots need not wait for the Tabulators
            self._schedule_change(partial(self._finish_request, request, (replace(update, tables={}), reply)))
            self._schedule_change(partial(self._component.show_tables, update.tables))
        else:
            self._schedule_change(partial(self._finish_request, request, (update, reply)))

    def _schedule_change(self, function: Callable[[], None]) -> None:
        @pn.io.with_lock
        async def change_with_lock() -> None:
            with _collect_events(pn.state.curdoc):
                await self.change_document(function)

        pn.state.execute(change_with_lock)

    def _finish_request(self, request: Request, result: Result) -> None:
        reply = self.apply_result(request, result)
        self.is_busy, self._attachment_bytes = False, 0
        self.send_reply(reply)  # as the last of the document's events, so that the page has the panes first

    def apply_result(self, request: Request, result: Result) -> bytes:
        """Update the Panel objects, and return the encoded reply. An exception is logged, and reported in the reply."""
        update, reply = result
        plots = self._component.plots
        try:
            self._component.apply_update(update, _list_visible_plots(request))
        except Exception:
            logger.exception("The workbench failed to draw after the action %r", request.action)
            reply["problems"] = [_FAILURE_MESSAGE]
        if "progress" in reply:
            reply["progress"] = min(reply["progress"], _DRAWING_PROGRESS if plots.pending else 1)
        return encode_reply({**reply, "pending_plots": list(plots.pending)})

    def _select_workload(self, request: Request, attachment_bytes: int) -> Workload:
        if request.action == "more":
            return "background"
        if request.has_attachment or not self.state.has_analysis:
            return "upload" if attachment_bytes > _LARGE_SOURCE_BYTES else "slow"
        changes_plan = not request.values.keys().isdisjoint({*OPTION_NAMES, "sample"})
        if changes_plan or request.action in ("role", "transform", "answer", "reset"):
            source = self.state.target.source
            if "sample" in request.values:
                source = self.state.upload or source
            return "upload" if source.byte_count > _LARGE_SOURCE_BYTES and not source.is_bundled else "slow"
        is_large = len(self.state.analysis.prepared.source.values) > _LARGE_ROW_COUNT
        return "slow" if is_large or request.action == "download" else "fast"

    def compute_result(self, request: Request, attachment: bytes = b"") -> Result:
        """Handle `request`. An unexpected exception is logged, and becomes an error reply."""
        try:
            with self.state.lock:
                if not self._closed.is_set():
                    return self._handle_request(request, attachment)
        except CancelledError:
            pass
        except Exception:
            logger.exception("The workbench failed on the action %r", request.action)
            self._renderer = Renderer()
        return Update(), {"problems": [_FAILURE_MESSAGE], "refused": True}

    def _handle_request(self, request: Request, attachment: bytes) -> Result:
        reply: dict[str, Any] = {"problems": []}
        try:
            if request.action == "download":
                reply["download"] = vars(create_download(request.subject, self.state.analysis, self.state.view))
            else:
                self._apply_request(request, attachment)
        except Refusal as refusal:
            reply["problems"] = [str(refusal)]
        renderer, plots = self._renderer, self._component.plots
        update = renderer.render_update(self.state)
        plots.enqueue_figures(update.figures, renderer.figure_names)
        if request.action == "more":
            plots.create_next_pane(_list_visible_plots(request))
        reply |= {"sections": update.sections, "state": self.state.serialize_state(), "progress": renderer.progress}
        return update, reply

    def _open_upload(self, source: Source) -> None:
        """A refusal names the file, since the previous one stays on show beneath it."""
        try:
            self.state.open_source(source, {})
        except Refusal as refusal:
            subject = "What you pasted" if source.name == PASTED_FILENAME else quote_text(source.name)
            raise Refusal(f"{subject} was not used. {refusal}") from refusal

    def _apply_request(self, request: Request, attachment: bytes) -> None:
        state = self.state
        match request.action:
            case "restore":
                message = decode_reply(attachment)
                state.restore_state(message["state"], _create_sources(message["uploads"]))
            case "upload":
                self._open_upload(_create_sources(decode_reply(attachment)["uploads"])[request.subject])
            case "set":
                state.set_values(request.values)
            case "role":
                state.set_column_role(request.subject, request.values["value"])
            case "transform":
                state.set_column_transform(request.subject, request.values["value"])
            case "toggle":
                state.toggle_row(abs(int(request.subject)))
            case "answer":
                state.answer_prompt(int(request.subject))
            case "cancel":
                state.cancel_prompt()
            case "reset":
                state.reset_options()
            case "remove":
                state.remove_upload()
            case "more":
                state.analysis.advance_results(_STEP_SECONDS)


@contextmanager
def _collect_events(document: Document | None) -> Iterator[None]:
    """Send a server session's events at the end, in order. Otherwise those of Panel objects overtake Bokeh's own."""
    if document is None or not document.session_context:  # a notebook's document is always held
        yield
        return
    document.hold("collect")
    try:
        yield
    finally:
        document.unhold()


def _list_visible_plots(request: Request) -> list[str]:
    return request.values.get("visible_plots", "").split()


def _create_sources(uploads: dict[str, list[dict[str, Any]]]) -> dict[str, Source]:
    return {
        key: create_source([(str(file["name"]), file["content"].tobytes()) for file in files], key)
        for key, files in uploads.items()
    }
