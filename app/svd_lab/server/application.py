"""The Panel application, and its routes."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import panel as pn
from bokeh.embed.bundle import extension_dirs
from bokeh.server.tornado import BokehTornado
from bokeh.server.views.multi_root_static_handler import MultiRootStaticHandler
from panel.io.application import build_applications
from panel.io.resources import LOCAL_DIST
from tornado.web import RedirectHandler

from svd_lab.course.assets import list_assets
from svd_lab.server.file_handlers import FileHandler, HealthHandler
from svd_lab.server.page_handlers import WORKBENCH_PATH, PageHandler, PageSocketHandler, ServerContext
from svd_lab.server.pooled_client import PooledClient
from svd_lab.server.runtime_handler import RuntimeHandler, RuntimeProvider
from svd_lab.viewers.component import WidgetComponent
from svd_lab.viewers.lesson import Lesson
from svd_lab.viewers.page_viewer import PageViewer, create_page_template

_MAX_MESSAGE_BYTES = 2**18  # uploads arrive in chunks of 2**17 bytes
_PING_INTERVAL_SECONDS = 30
_UNUSED_SESSION_MILLISECONDS = 5_000  # a slower page's socket creates its session again


def create_application(
    context: ServerContext, prefix: str, *, offline: bool = False, extra_routes: Sequence[Any] = ()
) -> BokehTornado:
    """Create one Panel application for all pages with widgets. `prefix` is empty, or like "/svd"."""

    def create_session() -> pn.Template:
        session_context = pn.state.curdoc.session_context
        path, page = session_context.request.course_page
        # Panel replaces its CDN URLs only while it renders the page, which a session created by a socket never does.
        pn.state.curdoc.template_variables["dist_url"] = page.variables["links"].root + LOCAL_DIST
        if path == WORKBENCH_PATH:
            from svd_lab.server.workbench_session import create_workbench_template  # the handlers have imported it

            return create_workbench_template(page, context, session_context.id)
        slug = path.removeprefix("lessons/")
        viewer = PageViewer(page) if slug == path else Lesson(slug, site=context.site)
        create_client = partial(PooledClient, context.resources, session_context.id)
        component = context.components[session_context.id] = WidgetComponent(
            viewer.widgets, create_client=create_client
        )
        return create_page_template(page, component)

    application = BokehTornado(
        build_applications({"/": create_session}, location=False),
        prefix=prefix,
        include_cookies=[],  # both would otherwise be copied into the page, in its session token
        include_headers=[],
        keep_alive_milliseconds=0,
        check_unused_sessions_milliseconds=_UNUSED_SESSION_MILLISECONDS,
        unused_session_lifetime_milliseconds=_UNUSED_SESSION_MILLISECONDS,
        websocket_max_message_size_bytes=_MAX_MESSAGE_BYTES,
        websocket_ping_interval=_PING_INTERVAL_SECONDS,
        compress_response=True,
        log_function=lambda handler: None,
    )
    options = {"context": context}
    panel_options = {**options, "application_context": application.applications["/"], "bokeh_websocket_path": "/ws"}
    file_paths = [*context.site.file_paths, *(f"static/{name}" for name in list_assets())]
    base = re.escape(prefix)
    routes: list[Any] = [
        *extra_routes,
        (f"{base}/healthz", HealthHandler, options),
        (f"{base}/({'|'.join(map(re.escape, file_paths))})", FileHandler, options),
        (f"{base}/python/(.+)", RuntimeHandler, {"provider": RuntimeProvider(offline=offline)}),
        (f"{base}/static/extensions/(.*)", MultiRootStaticHandler, {"root": extension_dirs}),
        (f"{base}/(?:(.*)/)?ws", PageSocketHandler, panel_options),
        (f"{base}/(.*)", PageHandler, panel_options),
        (".*", RedirectHandler, {"url": f"{prefix}/", "permanent": False}),
    ]
    application.add_handlers(".*", routes)  # these take precedence over Bokeh's own routes
    return application
