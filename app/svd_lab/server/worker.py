"""One server process."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from bokeh.server.server import BaseServer
from tornado.ioloop import IOLoop

from svd_lab.course.assets import list_assets
from svd_lab.course.site import Site, load_site
from svd_lab.inputs.limits import get_memory_limit
from svd_lab.server.application import create_application
from svd_lab.server.connections import BoundedHTTPServer, raise_connection_limit
from svd_lab.server.file_handlers import compress_file
from svd_lab.server.page_handlers import ServerContext
from svd_lab.server.resources import ServerResources
from svd_lab.server.settings import Settings
from svd_lab.server.watcher import CourseWatcher

_UPLOAD_SHARE_OF_MEMORY = 0.2


def run_child_worker(settings: Settings, sockets: list[socket.socket]) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    run_worker(load_site(settings.lessons_directory), settings, sockets)


def run_worker(site: Site, settings: Settings, sockets: list[socket.socket]) -> None:
    """Serve on `sockets` until SIGINT or SIGTERM."""
    sys.setswitchinterval(0.0005)  # a step releases the GIL at each numpy call, and must reacquire it promptly
    memory_limit_bytes = get_memory_limit() * 2**20
    resources = ServerResources(settings.capacity, int(memory_limit_bytes * _UPLOAD_SHARE_OF_MEMORY))
    asyncio.run(_serve_until_signal(ServerContext(site, resources), settings, sockets))


async def _serve_until_signal(context: ServerContext, settings: Settings, sockets: list[socket.socket]) -> None:
    loop, stop_event = asyncio.get_running_loop(), asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop_event.set))
    watch_task, watch_routes = None, []
    if settings.watch:
        watcher = CourseWatcher(context)
        watch_routes = watcher.build_routes(settings.prefix)
        watch_task = await watcher.start_watching(stop_event)
    application = create_application(context, settings.prefix, offline=settings.offline, extra_routes=watch_routes)
    http_server = BoundedHTTPServer(application, sockets, raise_connection_limit())
    server = BaseServer(IOLoop.current(), application, http_server)
    server.start()
    gc.freeze()  # Panel runs a full collection after sessions end; this keeps the imported modules out of it
    warm_up = asyncio.create_task(_warm_caches(context) if settings.warm_up else asyncio.sleep(0))
    await stop_event.wait()
    warm_up.cancel()
    if watch_task:
        await watch_task
    server.stop()
    context.resources.close()
    await http_server.close_all_connections()


async def _warm_caches(context: ServerContext) -> None:
    site, resources = context.site, context.resources
    thumbnail_paths = [f"thumbnails/lessons/{slug}.bin" for slug in site.course.lessons]
    tasks: list[tuple[Any, ...]] = [
        *((compress_file, site, path) for path in [*(f"static/{name}" for name in list_assets()), *thumbnail_paths]),
        *((site.get_page, path) for path in site.page_paths if not path.startswith("widgets/")),
        (compress_file, site, "search.json"),
    ]
    for task in tasks:
        with suppress(Exception):  # a request for that path will log it
            await resources.run_in_executor("background", *task)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
