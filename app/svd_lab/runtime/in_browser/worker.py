"""What the widget worker calls: the same Session that the server runs."""

from collections.abc import Callable
from typing import Any

from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import Session
from svd_lab.kit.protocol.widget_state import WidgetState
from svd_lab.runtime.in_browser.remote_data import install_remote_data
from svd_lab.runtime.in_browser.upload_format import parse_uploads
from svd_lab.widgets import CATALOGUE


def create_request_handler(download: Callable[[str], Any]) -> Callable[[str, Any], bytes]:
    install_remote_data(download)
    session = Session(CATALOGUE)

    def handle_request(request_text: str, content: Any) -> bytes:
        request, attachment = Request.parse(request_text), content.to_bytes()
        if attachment and not request.has_attachment:  # the site's own uploads-<id>.bin, never a visitor's file
            session.states[request.id] = WidgetState(CATALOGUE[request.widget](**parse_uploads(attachment)))
        return session.handle_request(request, attachment)

    return handle_request
