"""From a key press or a drag to the drawing."""

import io
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any
from urllib.request import urlopen

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

from benchmarks.measuring import QUIET_MS, find_burst_end, measure_step_ms, open_timed_page, print_table, run_slow_relay
from benchmarks.peers import run_peer
from benchmarks.peers.workloads import create_photo
from harness import Server, wait_until_idle
from svd_lab.widgets import CATALOGUE

WORKLOADS = {  # title: the peers' name for it, our page, our slider
    "`ellipse`, peers with two panels as ours": ("ellipse", "embed/ellipse", "a"),
    "`ellipse`, peers with four panels": ("ellipse-4", "embed/ellipse", "a"),
    "`picture`, 1024 × 768 colour": ("picture", "embed/picture?rank=60&show=compare", "rank"),
    "`noise-band`, 452 × 1257": ("noise-band", "embed/noise-band", "t"),
}
PEER_PRESS_COUNT = 15
MOVE_TIMEOUT_MS = 30_000


def upload_photo(page: Any, width: int, height: int) -> None:
    file = io.BytesIO()
    create_photo(width, height).save(file, "JPEG", quality=92)
    page.set_input_files("input[type=file]", {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()})
    page.wait_for_selector(".forget")
    wait_until_idle(page)


def compare_with_peers(browser: Any, server: Server) -> None:
    def measure_ours(workload: str, path: str, slider: str) -> float:
        with open_timed_page(browser, server.url + path) as page:
            wait_until_idle(page)
            if workload == "picture":
                upload_photo(page, 1024, 768)
            return measure_step_ms(page, page.locator(f"input[name={slider}]"), "ArrowLeft", PEER_PRESS_COUNT)

    def measure_peer(app: Server, workload: str) -> float:
        with open_timed_page(browser, f"{app.url}?work={workload}") as page:
            page.wait_for_function("watch.draws.length")
            time.sleep(2)
            return measure_step_ms(
                page, page.get_by_role("slider").first, "ArrowLeft", PEER_PRESS_COUNT, pause_seconds=0.9
            )

    def iter_rows(holoviews: Server, streamlit: Server) -> Iterator[tuple[object, ...]]:
        for title, (workload, path, slider) in WORKLOADS.items():
            our_ms, first, second = (
                measure_ours(workload, path, slider),
                measure_peer(holoviews, workload),
                measure_peer(streamlit, workload),
            )
            yield title, our_ms, first, second, first / our_ms, min(first, second) / our_ms

    with run_peer("holoviews") as holoviews, run_peer("streamlit") as streamlit:
        header = ("Work", "SVD Lab", "HoloViews", "Streamlit", "× HoloViews", "× faster peer")
        print_table("Key press to drawing, ms", header, iter_rows(holoviews, streamlit))


def measure_first_step(page: Any, press_count: int = 4) -> float:
    """The step time of a widget's first slider with room to move or, failing that, of its first handle or list."""
    wait_until_idle(page)
    for slider in page.locator("input[type=range][name]:visible").all():
        down, up = slider.evaluate("s => [s.value - s.min, s.max - s.value].map(gap => gap / s.dataset.step)")
        if (step_count := int(max(down, up))) > 2:
            return measure_step_ms(
                page, slider, "ArrowLeft" if down > up else "ArrowRight", min(press_count, step_count - 1), 0.2
            )
    handles, choice = page.locator(".handle:visible"), page.locator("select").first
    if handles.count():
        initial_x = handles.first.get_attribute("data-x")
        handles.first.press("ArrowRight")
        wait_until_idle(page)
        sideways = handles.first.get_attribute("data-x") != initial_x  # some handles move one way only
        return measure_step_ms(page, handles.first, "ArrowLeft" if sideways else "ArrowUp", 2, 0.2)
    return measure_step_ms(page, choice, "ArrowDown", choice.locator("option").count() - 2, 0.2)


def list_timed_widgets() -> list[str]:
    """Return the names in SVD_LAB_WIDGETS, or else all but the two that benchmarks/practice.py covers."""
    names = os.environ.get("SVD_LAB_WIDGETS", "").split()
    return names or [name for name in CATALOGUE if name not in {"calculator", "practice"}]


def measure_every_widget(browser: Any, server: Server) -> None:
    def measure_step(url: str) -> float:
        with open_timed_page(browser, url) as page:
            return measure_first_step(page)

    rows = ((f"`{name}`", measure_step(f"{server.url}embed/{name}")) for name in list_timed_widgets())
    print_table("A step of each widget at its defaults, ms", ("Widget", "Served"), rows)


def measure_drag(page: Any, slider: str) -> tuple[float, float]:
    """Sweep `slider` for two seconds. Return the frames drawn a second, and the ms from release to the last value."""
    box = page.locator(f"input[name={slider}]").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.5, box["y"] + box["height"] / 2)
    page.mouse.down()
    start, move_count = time.monotonic(), 0
    page.evaluate("watch.draws = []")
    while time.monotonic() - start < 2:
        move_count += 1
        sweep = abs(move_count % 36 - 18) / 18
        page.mouse.move(box["x"] + box["width"] * (0.95 - 0.45 * sweep), box["y"] + box["height"] / 2)
    page.mouse.up()
    time.sleep(1)
    watch = page.evaluate("watch")
    during = [at for at in watch["draws"] if at < watch["released"]]
    paint_count = 1 + sum(after - before > 6 for before, after in pairwise(during))
    reply_count = sum(during[0] <= at < watch["released"] for at, _, _ in watch["frames"])
    rate = min(paint_count, reply_count) / (watch["released"] - during[0]) * 1000
    return rate, max(find_burst_end(watch["draws"], QUIET_MS) - watch["released"], 0.0)


def measure_drags(browser: Any, server: Server) -> None:
    def measure_row(path: str, slider: str) -> tuple[object, ...]:
        with open_timed_page(browser, f"{server.url}embed/{path}") as page:
            wait_until_idle(page)
            return f"`{path}`", *measure_drag(page, slider)

    drags = {"ellipse": "a", "spectra": "a", "picture": "rank", "picture?image=coffee": "rank", "noise-band": "t"}
    header = ("Widget", "Frames a second", "Release to last value drawn, ms")
    print_table("A fast two-second drag", header, (measure_row(*each) for each in drags.items()))


def measure_slow_link_drags(browser: Any, server: Server) -> None:
    """Compare a drag on the slow link with loopback: as soon as the widget is live, and after it has moved."""

    def measure_phase(page: Any, slider: str) -> tuple[float, float, str]:
        return *measure_drag(page, slider), page.locator(".widget").get_attribute("data-runtime")

    def measure_step(page: Any, slider: str) -> float:
        return measure_step_ms(page, page.locator(f"input[name={slider}]"), "ArrowLeft", 8, pause_seconds=0.3)

    def iter_rows(relay_url: str, name: str, slider: str) -> Iterator[tuple[object, ...]]:
        with open_timed_page(browser, f"{server.url}embed/{name}") as page:
            wait_until_idle(page)
            loopback_rate, lag_ms, runtime = measure_phase(page, slider)
            yield f"`{name}`, loopback", runtime, loopback_rate, 100.0, lag_ms, measure_step(page, slider)
        with open_timed_page(browser, f"{relay_url}embed/{name}") as page:
            page.wait_for_selector(".widget[data-state=live]")
            rate, lag_ms, runtime = measure_phase(page, slider)
            yield f"`{name}`, slow link, at once", runtime, rate, 100 * rate / loopback_rate, lag_ms, ""
            start = time.monotonic()
            with suppress(PlaywrightTimeoutError):  # the row then shows that it stayed on the server
                page.wait_for_selector(".widget[data-runtime=browser]", timeout=MOVE_TIMEOUT_MS)
            title = f"`{name}`, slow link, {time.monotonic() - start:.0f} s later"
            time.sleep(3)  # for the files that are prefetched after a move
            rate, lag_ms, runtime = measure_phase(page, slider)
            yield title, runtime, rate, 100 * rate / loopback_rate, lag_ms, measure_step(page, slider)

    urlopen(f"{server.url}python/manifest.json").close()  # the server builds its runtime once
    with run_slow_relay(server.url, server.port) as relay_url:
        header = ("Widget and link", "Runtime", "Frames a second", "% of loopback", "Release to drawn, ms", "Step, ms")
        rows = (row for each in (("ellipse", "a"), ("picture", "rank")) for row in iter_rows(relay_url, *each))
        print_table("A drag far from the server", header, rows)
