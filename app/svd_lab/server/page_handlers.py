"""Panel's document and socket handlers, with the course's paths, capacity and origin policy."""

import gc
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from panel.io.server import DocHandler, WSHandler
from tornado.ioloop import IOLoop
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError

from svd_lab.course.site import Site
from svd_lab.server.resources import ServerResources
from svd_lab.viewers.component import WidgetComponent

WORKBENCH_PATH = "workbench"
TRY_AGAIN_LATER = 1013  # WebSocket close code
RETRY_AFTER_SECONDS = 20
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass
class ServerContext:
    site: Site  # replaced by `serve --watch`
    resources: ServerResources
    components: WeakValueDictionary[str, WidgetComponent] = field(default_factory=WeakValueDictionary)  # by session id


async def _import_page_modules(path: str, resources: ServerResources) -> None:
    """Import the workbench on its first request, and off the event loop, since that takes about a second."""
    if path == WORKBENCH_PATH:
        await resources.run_in_executor("fast", _import_workbench)


@cache
def _import_workbench() -> None:
    import_module("svd_lab.server.workbench_session")
    gc.freeze()  # as at start-up; each full collection would otherwise hold the GIL to scan pandas and HoloViews


class PageHandler(DocHandler):
    """Serves a page with widgets as a Panel session, and any other page as plain HTML."""

    def initialize(self, context: ServerContext, **panel_options: Any) -> None:
        super().initialize(**panel_options)
        self._site, self._resources = context.site, context.resources

    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")

    async def get(self, path: str) -> None:
        if path not in self._site.page_paths:
            self._handle_unknown_path(path)
        elif self._resources.is_full:
            self.set_status(503)
            self.set_header("Retry-After", RETRY_AFTER_SECONDS)
            self.write(self._site.build_page("busy", path).render_html())
        else:
            query = {name: values[-1].decode(errors="replace") for name, values in self.request.query_arguments.items()}
            page = await self._resources.run_in_executor("slow" if query else "fast", self._site.get_page, path, query)
            if not page.placements and path != WORKBENCH_PATH:
                self.write(await self._resources.run_in_executor("fast", page.render_html))
            elif self.request.method == "GET":
                await _import_page_modules(path, self._resources)
                self.request.course_page = (path, page)
                # Bokeh copies the arguments into the session token, and takes bokeh-session-id from them.
                self.request.arguments.clear()
                await super().get()

    head = get

    def _handle_unknown_path(self, path: str) -> None:
        if path.endswith("/") and path[:-1] in self._site.page_paths:
            query = f"?{self.request.query}" if self.request.query else ""
            self.redirect(f"../{path[:-1].rpartition('/')[2]}{query}")
        else:
            self.set_status(404)
            self.write(self._site.build_not_found_page(path).render_html())


class PageSocketHandler(WSHandler):
    """Panel's socket at `<page>/ws`. A process that did not serve the page creates the session anew."""

    def initialize(self, context: ServerContext, **panel_options: Any) -> None:
        super().initialize(**panel_options)
        self._site, self._resources, self._components = context.site, context.resources, context.components

    async def prepare(self) -> None:
        path = self.path_args[0] or ""
        if path not in self._site.page_paths:
            raise HTTPError(404)
        await _import_page_modules(path, self._resources)
        self.request.course_page = (path, await self._resources.run_in_executor("fast", self._site.get_page, path))
        await super().prepare()

    def check_origin(self, origin: str) -> bool:
        """Accept pages from the host that this request was addressed to. A page cannot forge either header."""
        url = urlsplit(origin)
        default_port = _DEFAULT_PORTS.get(url.scheme, "")
        hosts = (self.request.headers.get(name, "").split(",")[0].strip() for name in ("Host", "X-Forwarded-Host"))
        accepted_hosts = {host.lower().removesuffix(default_port) for host in hosts if host}
        return url.netloc.lower().removesuffix(default_port) in accepted_hosts

    def open(self, *path_arguments: str) -> None:
        if self._resources.is_full:
            self.close(TRY_AGAIN_LATER)
            return
        self._resources.sockets.add(self)
        self.set_nodelay(True)
        super().open()

    async def on_message(self, fragment: str | bytes) -> None:
        """A binary message is for the session's component, unless Bokeh's receiver expects a buffer."""
        if isinstance(fragment, str) or self.receiver._current_consumer == self.receiver._BUFFER_PAYLOAD:
            await super().on_message(fragment)
        elif self.connection and (component := self._components.get(self.connection.session.id)):
            component.receive_binary_message(fragment, partial(IOLoop.current().add_callback, self._write_binary))

    async def _write_binary(self, content: bytes) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message(content, binary=True)  # its lock keeps this out of a multipart Bokeh message

    async def send_message(self, message: Any) -> None:
        if message.msgtype != "OK":  # BokehJS ignores this acknowledgement, which would delay the step's reply
            await super().send_message(message)

    def on_close(self) -> None:
        self._resources.sockets.discard(self)
        if self.connection is not None:
            self._resources.close_clients(self.connection.session.id)
        super().on_close()
