"""The Panel component that joins controls and plots in the browser to widget models."""

import logging
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import param
from panel.custom import JSComponent
from panel.io.state import set_curdoc

from svd_lab.course.assets import list_assets, read_asset
from svd_lab.kit import Widget
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import Session
from svd_lab.viewers.client import Client, current_client
from svd_lab.widgets import CATALOGUE

logger = logging.getLogger(__name__)

ClientFactory = Callable[[Session, Callable[[dict[str, Any]], None]], Client]

_MAX_CLIENT_COUNT = 32  # views of one component; the oldest is dropped
_FONTS = {"SVD Sans": "source-sans", "SVD Serif": "source-serif", "SVD Math": "latin-modern-math"}


class WidgetComponent(JSComponent):
    """Carries requests as custom messages, which Panel does not debounce. static/js/transport/channel.js lists them.

    Parameters
    ----------
    models
        Widget models by element id.
    render_html
        Returns the HTML that the component shows in its shadow root. None if the page's template has rendered the
        widgets already: the component then shows nothing, and only carries their requests.
    create_client
        Called once for each browser view.
    """

    has_content = param.Boolean(default=False, doc="Whether the component renders the widgets' HTML itself.")
    theme = param.String(default=None, doc="light, dark, or None to follow the reader's system.")

    _esm = read_asset("js/transport/component.js").decode()

    def __init__(
        self,
        models: Mapping[str, Widget],
        render_html: Callable[[], str] | None = None,
        create_client: ClientFactory = Client,
        **params: Any,
    ) -> None:
        super().__init__(has_content=render_html is not None, sizing_mode="stretch_width", **params)
        self._widget_models, self._render_html, self._create_client = models, render_html, create_client
        self._clients: dict[str, Client] = {}
        self._model_watchers: list[param.parameterized.Watcher] = []

    def receive_binary_message(self, content: bytes, write_message: Callable[[bytes], None]) -> None:
        """Handle `content` of the form b"<type> <client> <payload>", and answer through `write_message`."""
        try:
            message_type, client_id, payload = content.split(b" ", 2)
            client = self._get_client(client_id.decode())
            if message_type == b"chunk":
                write_message(bytes([client.receive_chunk(payload)]))
            else:
                client.write_reply = write_message
                client.receive_request(Request.parse(payload.decode()))
        except ValueError as error:
            logger.warning("Ignored a malformed message: %.200r", error)

    def _server_event(self, doc: Any, event: Any) -> None:
        if self.has_content:
            super()._server_event(doc, event)
        else:  # A course page has no other Panel object, so skip the scheduling and busy counter.
            with set_curdoc(doc):
                self._handle_msg(event.data)

    def _handle_msg(self, data: dict[str, Any]) -> None:
        try:
            self._route_message(data)
        except (KeyError, TypeError, ValueError) as error:
            logger.warning("Ignored a malformed message: %.200r", error)

    def _route_message(self, message: dict[str, Any]) -> None:
        client_id = message["client"]
        match message["type"]:
            case "ping":
                self._send_to_client(client_id, {"type": "pong"})
            case "assets":
                self._send_to_client(client_id, {"type": "assets", **_collect_assets()})
            case "html" if self._render_html:
                self._get_client(client_id).send({"type": "html", "html": str(self._render_html())})
            case "chunk":
                is_accepted = self._get_client(client_id).receive_chunk(message["chunk"])
                self._send_to_client(client_id, {"type": "chunk", "accepted": is_accepted})
            case "request":
                self._get_client(client_id).receive_request(Request.parse(message["request"]))
            case "close":
                self._clients.pop(client_id, None)

    def _get_client(self, client_id: str) -> Client:
        if not self._model_watchers:
            self._model_watchers = [
                model.param.watch(partial(self._notify_clients, widget_id), [*model.get_fields(), *model.get_uploads()])
                for widget_id, model in self._widget_models.items()
            ]
        if client_id not in self._clients:
            if len(self._clients) >= _MAX_CLIENT_COUNT:
                del self._clients[next(iter(self._clients))]
            session = Session(CATALOGUE, self._widget_models)
            self._clients[client_id] = self._create_client(session, partial(self._send_to_client, client_id))
        return self._clients[client_id]

    def _send_to_client(self, client_id: str, message: dict[str, Any]) -> None:
        self._send_msg({"client": client_id, **message})

    def _notify_clients(self, widget_id: str, *events: param.parameterized.Event) -> None:
        """Tell each view that did not cause a model's change to request a new frame."""
        for client in list(self._clients.values()):
            if client is not current_client.get():
                client.send({"type": "changed", "id": widget_id})

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if not self._models:
            for watcher in self._model_watchers:
                watcher.inst.param.unwatch(watcher)
            self._model_watchers = []
            self._clients.clear()


@cache
def _collect_assets() -> dict[str, Any]:
    """Gather what a page outside the course needs. It is sent as a message, since a kernel may have no URL."""
    module_names = (name for name in list_assets() if name.startswith("js/"))
    return {
        "modules": {f"svd-lab/{name.removeprefix('js/')}": read_asset(name).decode() for name in module_names},
        "css": read_asset("css/site.css").decode(),
        "fonts": {family: read_asset(f"fonts/{stem}.woff2") for family, stem in _FONTS.items()},
    }
