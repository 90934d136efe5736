"""`serve --watch`: reloads a teacher's course after each edit, and notifies the open pages."""

import asyncio
import logging
import os
import re
import secrets
from collections.abc import AsyncIterator
from ipaddress import ip_address
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.routing import PathMatches
from tornado.websocket import WebSocketHandler
from watchfiles import awatch

from svd_lab.course.errors import CourseError
from svd_lab.course.site import Site, load_site
from svd_lab.server.file_handlers import FileHandler, compress_file
from svd_lab.server.page_handlers import ServerContext

logger = logging.getLogger(__name__)

_TIMEOUT_MILLISECONDS = 200


class CourseWatcher:
    """Replaces `context.site` only with a course that has no errors, since an error can hide `draft: true`."""

    def __init__(self, context: ServerContext) -> None:
        self.sockets: set[WatchSocketHandler] = set()
        self._context, self._directory = context, context.site.course.directory
        self._errors: list[str] = []
        self._contents: list[str] = []
        context.site.revision = secrets.token_hex(8)

    def build_routes(self, prefix: str) -> list[Any]:
        return [
            (f"{re.escape(prefix)}/watch", WatchSocketHandler, {"watcher": self}),
            (_SiteFileMatcher(self._context, prefix), FileHandler, {"context": self._context}),
        ]

    async def start_watching(self, stop_event: asyncio.Event) -> asyncio.Task[None]:
        """Load the course, and return the task that reloads it until `stop_event` is set."""
        change_sets = awatch(
            self._directory,
            stop_event=stop_event,
            rust_timeout=_TIMEOUT_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        await anext(change_sets, None)  # the watch starts first, so an edit made during the load is seen
        await self._reload_site()
        return asyncio.create_task(self._handle_changes(change_sets))

    def send_status(self, socket: "WatchSocketHandler") -> None:
        """Errors quote the author's files, so only a browser on this machine gets them."""
        is_local = ip_address(socket.request.remote_ip or "0.0.0.0").is_loopback
        socket.write_message({"revision": self._context.site.revision, "errors": self._errors if is_local else []})

    async def _handle_changes(self, change_sets: AsyncIterator[set[Any]]) -> None:
        async for changes in change_sets:
            relative_paths = (os.path.relpath(path, self._directory) for _, path in changes)
            if any(not path.startswith((".", "_", "#")) for path in relative_paths):
                await self._reload_site()

    async def _reload_site(self) -> None:
        try:
            site, contents = await self._context.resources.run_in_executor("slow", self._load_site)
        except Exception as error:
            if not isinstance(error, ValueError | OSError):
                logger.exception("Loading the course in %s failed", self._directory)
            self._errors = self._describe_errors(error)
            print(error, flush=True)
        else:
            if contents != self._contents or self._errors:
                print(*contents, sep="\n", flush=True)
            self._context.site, self._contents, self._errors = site, contents, []
            compress_file.cache_clear()  # it holds the previous site
        for socket in self.sockets:
            if socket.ws_connection and not socket.ws_connection.is_closing():
                self.send_status(socket)

    def _describe_errors(self, error: Exception) -> list[str]:
        """Return one line for each error, with its path relative to the course's directory."""
        if not isinstance(error, CourseError):
            return [str(error)]
        return [f"{os.path.relpath(each.path, self._directory)}:{each.line}: {each.message}" for each in error.errors]

    def _load_site(self) -> tuple[Site, list[str]]:
        site = load_site(self._directory)
        site.revision = secrets.token_hex(8)
        for name in site.assignment_files:  # such a page reads its file when first built, and a later edit may break it
            site.get_page(f"assignments/{name}")
        return site, site.describe_contents()


class WatchSocketHandler(WebSocketHandler):
    """Sends ``{"revision": text, "errors": [text]}`` on connection and after each reload."""

    def initialize(self, watcher: CourseWatcher) -> None:
        self._watcher = watcher

    def open(self, *path_arguments: str, **keywords: str) -> None:
        self._watcher.sockets.add(self)
        self._watcher.send_status(self)

    def on_message(self, message: str | bytes) -> None:
        """Ignore `message`: pages only listen."""

    def on_close(self) -> None:
        self._watcher.sockets.discard(self)


class _SiteFileMatcher(PathMatches):
    """Matches the files of the current site, which an edit can add to."""

    def __init__(self, context: ServerContext, prefix: str) -> None:
        super().__init__(f"{re.escape(prefix)}/(.+)")
        self._context = context

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        match = super().match(request)
        is_file = match and match["path_args"][0].decode(errors="replace") in self._context.site.file_paths
        return match if is_file else None
