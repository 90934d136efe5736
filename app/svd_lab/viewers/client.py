"""The Python end of one browser view's message channel."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any

from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import Session, build_error_reply

MAX_UPLOAD_BYTES = 100 * 10**6

# The client whose request is being applied to the models, if any.
current_client: ContextVar["Client | None"] = ContextVar("current_client", default=None)


class Client:
    """Handles each request at once, on the calling thread, so that watchers run where Panel expects them to.

    Parameters
    ----------
    session
        Receives the requests.
    send
        Delivers a message to the view.
    request_context
        Returns a context manager, which is entered while a request changes the models.
    """

    def __init__(
        self,
        session: Session,
        send: Callable[[dict[str, Any]], None],
        request_context: Callable[[], AbstractContextManager[Any]] = nullcontext,
    ) -> None:
        self.session, self.send, self._request_context = session, send, request_context
        self.write_reply: Callable[[bytes], None] | None = None  # if set, replies bypass `send`
        self._upload_buffer: bytearray | None = bytearray()  # None once the file is over the quota

    @property
    def buffered_bytes(self) -> int:
        return len(self._upload_buffer or b"")

    def receive_chunk(self, chunk: bytes) -> bool:
        """Append to the file that the next upload request will name, and return whether it is within the quota."""
        if self._upload_buffer is not None and self.accepts_chunk(len(chunk)):
            self._upload_buffer += chunk
        else:
            self._upload_buffer = None
        return self._upload_buffer is not None

    def accepts_chunk(self, byte_count: int) -> bool:
        return self.buffered_bytes + byte_count <= MAX_UPLOAD_BYTES

    def receive_request(self, request: Request) -> None:
        attachment = b""
        if request.has_attachment:
            buffer, self._upload_buffer = self._upload_buffer, bytearray()
            if buffer is None:
                self.send_reply(build_error_reply(request, "The server has no room for a file of this size just now."))
                return
            attachment = bytes(buffer)
        self.dispatch_request(request, attachment)

    def dispatch_request(self, request: Request, attachment: bytes) -> None:
        self.send_reply(self.compute_reply(request, attachment))

    def compute_reply(self, request: Request, attachment: bytes) -> bytes:
        token = current_client.set(self)
        try:
            with self._request_context():
                return self.session.handle_request(request, attachment)
        finally:
            current_client.reset(token)

    def send_reply(self, reply: bytes) -> None:
        if self.write_reply:
            self.write_reply(reply)
        else:
            self.send({"type": "reply", "reply": reply})
