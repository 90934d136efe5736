"""A page's Panel session without a browser, for the server's tests and the load benchmarks."""

import json
import re
from urllib.parse import urlsplit

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from svd_lab.kit.protocol.encoding import decode_reply

CHUNK_BYTES = 2**17


async def fetch_page(url):
    """Return the page's HTML and its session token."""
    html = (await AsyncHTTPClient().fetch(url, connect_timeout=120, request_timeout=120)).body.decode()
    return html, re.search(r'name="svd-lab-session" content="([^"]+)"', html)[1]


class PageSocket:
    """Speaks Bokeh's protocol: a message is a header, metadata and content, then a header and data for each buffer."""

    def __init__(self, socket):
        self.socket, self.document = socket, None

    @classmethod
    async def open(cls, url, token=None, headers=None):
        """Connect as the page at `url`. If the server closes the socket at once, `socket.close_code` says why."""
        token = token or (await fetch_page(url))[1]
        parts = urlsplit(url)
        request = HTTPRequest(
            f"ws://{parts.netloc}{parts.path.rstrip('/')}/ws", headers=headers, connect_timeout=120, request_timeout=120
        )
        page = cls(await websocket_connect(request, subprotocols=["bokeh", token], max_message_size=10**8))
        page.socket.protocol.set_nodelay(True)
        if await page.read_message():
            await page.write_message("PULL-DOC-REQ", {})
            _, content, _ = await page.read_message()
            page.document = content["doc"]
        return page

    async def send_message(self, message_type, **fields):
        entries = list({"type": message_type, "client": "test", **fields}.items())
        root = {"id": self.document["roots"][0]["id"]}
        await self.send_event("data_event", model=root, data={"type": "map", "entries": entries})

    async def send_event(self, name, **values):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": list(values.items())}}
        await self.write_message(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    async def request(self, widget, attachment=b"", **fields):
        """Send a request, after the chunks of `attachment`, and return the decoded reply."""
        for offset in range(0, len(attachment), CHUNK_BYTES):
            await self.socket.write_message(b"chunk test " + attachment[offset : offset + CHUNK_BYTES], binary=True)
        request = json.dumps({"id": widget, "widget": widget, **fields})
        await self.socket.write_message(f"request test {request}".encode(), binary=True)
        while (message := await self.socket.read_message()) is not None:
            if isinstance(message, bytes) and len(message) > 1:  # one byte acknowledges a chunk
                return decode_reply(message)
        raise ConnectionError(f"The socket closed with code {self.socket.close_code}.")

    async def wait_until_closed(self):
        while await self.socket.read_message() is not None:
            pass
        return self.socket.close_code

    def close(self):
        self.socket.close()

    async def write_message(self, message_type, content):
        for part in ({"msgid": "1", "msgtype": message_type}, {}, content):
            await self.socket.write_message(json.dumps(part))

    async def read_message(self):
        text = await self.socket.read_message()
        if text is None:
            return None
        header = json.loads(text)
        parts = [await self.socket.read_message() for _ in range(2 + 2 * header.get("num_buffers", 0))]
        return header, json.loads(parts[1]), parts[3::2]
