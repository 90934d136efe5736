"""Simulated learners. Each speaks its app's socket protocol as the page would, without drawing."""

import asyncio
import html
import json
import re
from dataclasses import dataclass
from random import Random
from typing import Any

from tornado.httpclient import AsyncHTTPClient

from page_socket import PageSocket, fetch_page

AsyncHTTPClient.configure(None, max_clients=200)


@dataclass(frozen=True)
class SliderSpec:
    name: str
    low: float
    high: float
    step: float
    template: str = "{:g}"

    def list_values(self) -> list[float]:
        step_count = round((self.high - self.low) / self.step)
        return [round(self.low + self.step * index, 6) for index in range(step_count + 1)]


class LabClient:
    """Opens a page, requests a frame of each widget, and then moves one slider of the first widget."""

    def __init__(self, server_url: str, path: str, slider: SliderSpec, *, fetch_assets: bool = True) -> None:
        self.server_url, self.path, self.slider, self.fetch_assets = server_url, path, slider, fetch_assets

    async def open_session(self, max_widget_count: int | None = None) -> None:
        page, token = await fetch_page(self.server_url + self.path)
        if self.fetch_assets:
            options = {"decompress_response": False, "headers": {"Accept-Encoding": "gzip"}}
            for name in re.findall(r'(?:href|src)="[./]*(static/[^"]+)"', page):
                await AsyncHTTPClient().fetch(self.server_url + name, **options)
        self.socket = await PageSocket.open(self.server_url + self.path, token)
        for tag in reversed(re.findall(r"<section[^>]* data-widget=[^>]*>", page)[:max_widget_count]):
            attributes = {
                name: html.unescape(value) for name, _, value in re.findall(r"""([\w-]+)=(["'])(.*?)\2""", tag)
            }
            self.widget_id, self.widget_name = attributes["id"], attributes["data-widget"]
            await self.finish_frames(await self.send_request(values=json.loads(attributes["data-values"])))

    async def move_slider(self, rng: Random) -> Any:
        value = self.slider.template.format(rng.choice(self.slider.list_values()))
        return await self.send_request(values={self.slider.name: value})

    async def finish_frames(self, reply: Any) -> None:
        while reply["more"]:
            reply = await self.send_request(action="more")
        if reply["rough"]:
            await asyncio.sleep(0.2)
            await self.send_request(action="settle")

    async def send_request(self, **fields: Any) -> Any:
        reply = await self.socket.request(self.widget_name, id=self.widget_id, **fields)
        if reply.get("problems"):
            raise RuntimeError(reply["problems"])
        return reply


class HoloViewsClient:
    """The same interface, for the HoloViews peer."""

    def __init__(self, app_url: str, workload: str, slider: SliderSpec) -> None:
        self.url, self.slider, self.value = f"{app_url}?work={workload}", slider, None

    async def open_session(self) -> None:
        page = (await AsyncHTTPClient().fetch(self.url, request_timeout=120)).body.decode()
        self.socket = await PageSocket.open(self.url, re.search(r'"token":\s*"([^"]+)"', html.unescape(page))[1])
        self.slider_id = re.search(r'"name":\s*"Slider",\s*"id":\s*"([^"]+)"', json.dumps(self.socket.document))[1]
        await self.socket.send_event("document_ready")

    async def move_slider(self, rng: Random) -> None:
        self.value = rng.choice([value for value in self.slider.list_values() if value != self.value])
        change = {"kind": "ModelChanged", "model": {"id": self.slider_id}, "attr": "value", "new": self.value}
        await self.socket.write_message("PATCH-DOC", {"events": [change]})
        while "ColumnDataChanged" not in str((await self.socket.read_message())[1]):
            pass

    async def finish_frames(self, reply: None) -> None:
        """Read the remaining messages of this step, so that they are not taken for the next step's."""
        while True:
            try:
                await asyncio.wait_for(self.socket.read_message(), 0.5)
            except TimeoutError:
                return
