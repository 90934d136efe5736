"""Load tests over loopback sockets: python -m benchmarks.load {lecture,capacity,visits,neighbour}"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np
import psutil

from benchmarks.measuring import print_table
from benchmarks.page_load import wait_until_warm
from benchmarks.peers import run_peer
from benchmarks.simulated_clients import HoloViewsClient, LabClient, SliderSpec
from benchmarks.uploads import write_price_file
from harness import Server, run_server

LATENCY_LIMIT_MS = 250
ENTRY, RANK, DAYS = SliderSpec("a", -4, 4, 0.1), SliderSpec("rank", 1, 100, 1), SliderSpec("t", 1000, 1257, 1)
HEADLINE_LESSONS = [
    ("lessons/rotate-stretch-rotate", ENTRY),
    ("lessons/eigen-vs-singular", ENTRY),
    ("lessons/image-compression", RANK),
    ("lessons/yield-curve", SliderSpec("start", 2006, 2020, 1, "{:.0f}-02-09")),
    ("lessons/marchenko-pastur", DAYS),
]
WORKLOADS = [("ellipse", "", ENTRY), ("picture", "image=coffee&show=compare", RANK), ("noise-band", "", DAYS)]


@dataclass(frozen=True)
class LoadResult:
    step_ms: list[float]
    steady_p95_ms: float  # of the steps after the last client has connected
    errors: list[BaseException]
    megabytes: float


def measure_megabytes(server: Server) -> float:
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


async def run_clients(
    create_client: Callable[[int], Any], client_count: int, ramp_seconds: float, steady_seconds: float, server: Server
) -> LoadResult:
    """Clients connect evenly over `ramp_seconds`. Each moves a slider every 2 s until `steady_seconds` after that."""
    start, steps = time.monotonic(), []

    async def run_client(index: int) -> Any:
        rng, client = Random(index), create_client(index)
        await asyncio.sleep(ramp_seconds * index / client_count)
        await client.open_session()
        next_step_time = time.monotonic() + 2 * rng.random()
        while next_step_time < start + ramp_seconds + steady_seconds:
            await asyncio.sleep(next_step_time - time.monotonic())
            step_start = time.monotonic()
            reply = await client.move_slider(rng)
            steps.append((step_start - start, 1000 * (time.monotonic() - step_start)))
            await client.finish_frames(reply)
            next_step_time = max(next_step_time + rng.uniform(1.8, 2.2), time.monotonic())
        return client

    timeout = ramp_seconds + steady_seconds + 60
    tasks = (asyncio.wait_for(run_client(index), timeout) for index in range(client_count))
    clients = await asyncio.gather(*tasks, return_exceptions=True)
    megabytes, errors = measure_megabytes(server), [each for each in clients if isinstance(each, BaseException)]
    for client in clients:
        if client not in errors:
            client.socket.close()
    steady_ms = [ms for elapsed, ms in steps if elapsed > ramp_seconds] or [np.inf]
    return LoadResult([ms for _, ms in steps], float(np.quantile(steady_ms, 0.95)), errors, megabytes)


def create_lesson_client(server: Server, index: int, *, fetch_assets: bool = True) -> LabClient:
    return LabClient(server.url, *HEADLINE_LESSONS[index % len(HEADLINE_LESSONS)], fetch_assets=fetch_assets)


def measure_lecture(server: Server, minutes: float) -> None:
    idle_megabytes = measure_megabytes(server)
    result = asyncio.run(run_clients(partial(create_lesson_client, server), 100, 30, 60 * minutes, server))
    quantiles = np.quantile(result.step_ms, [0.5, 0.95])
    row = (len(result.step_ms), len(result.errors), *quantiles, (result.megabytes - idle_megabytes) / 100)
    header = ("Steps", "Errors", "Median, ms", "95%, ms", "MB a learner")
    print_table(f"100 learners on the five headline lessons for {minutes:g} minutes", header, [row])
    for error in result.errors[:3]:
        print(repr(error))


def measure_capacity(server: Server, minutes: float) -> None:
    def iter_rows(title: str, app: Server, create_client: Callable[[int], Any], counts: list[int]) -> Iterator[Any]:
        failure_count = 0
        for count in counts:
            result = asyncio.run(run_clients(create_client, count, max(count / 5, 10), 30, app))
            yield title, count, result.steady_p95_ms, len(result.errors)
            failure_count = failure_count + 1 if result.steady_p95_ms > LATENCY_LIMIT_MS or result.errors else 0
            if failure_count == 2:  # one failure may be noise from the host
                return

    def create_lab_client(index: int) -> LabClient:
        name, query, slider = WORKLOADS[index % 3]
        return LabClient(server.url, f"embed/{name}?{query}", slider, fetch_assets=False)

    rows = list(iter_rows("SVD Lab", server, create_lab_client, [90, 120, 150, 180, 240, 300]))
    with run_peer("holoviews") as app:

        def create_peer_client(index: int) -> HoloViewsClient:
            name, _, slider = WORKLOADS[index % 3]
            return HoloViewsClient(app.url, name, slider)

        rows += iter_rows("HoloViews", app, create_peer_client, [3, 6, 9, 12, 18, 24, 36, 48])
    print_table("Learners spread over the three workloads", ("App", "Learners", "95% of steps, ms", "Errors"), rows)


def measure_visits(server: Server, minutes: float) -> None:
    async def run_visit(index: int) -> None:
        client = create_lesson_client(server, index, fetch_assets=False)
        await client.open_session(max_widget_count=1)
        await client.move_slider(Random(index))
        client.socket.close()

    async def run_visits(visit_count: int) -> None:
        for first_index in range(0, visit_count, 10):
            await asyncio.gather(*map(run_visit, range(first_index, first_index + 10)))
        await asyncio.sleep(20)  # Panel destroys closed sessions, and then collects garbage, on timers

    def iter_rows() -> Iterator[tuple[object, ...]]:
        for visit_count in range(200, 1001, 200):
            asyncio.run(run_visits(200))
            yield visit_count, measure_megabytes(server)

    print_table("Memory as visits come and go", ("Visits", "MB"), iter_rows())


def measure_neighbour(server: Server, minutes: float) -> None:
    async def measure_upload(content: bytes) -> float:
        client = LabClient(server.url, "embed/market-mode", ENTRY, fetch_assets=False)
        await client.open_session()
        await asyncio.sleep(8)
        start = time.monotonic()
        reply = await client.send_request(attachment=content, action="upload", subject="table", filename="large.csv")
        await client.finish_frames(reply)
        return time.monotonic() - start

    async def run_trial(content: bytes) -> tuple[object, ...]:
        lecture = run_clients(partial(create_lesson_client, server), 20, 5, 30, server)
        seconds, result = await asyncio.gather(measure_upload(content), lecture)
        return len(content) / 1e6, seconds, *np.quantile(result.step_ms, [0.5, 0.95, 1]), len(result.errors)

    with tempfile.TemporaryDirectory() as directory:
        row = asyncio.run(run_trial(write_price_file(directory, 23_000, 500).read_bytes()))
    header = ("Upload, MB", "Its result, s", "Others: median, ms", "95%, ms", "Worst, ms", "Errors")
    print_table("20 learners while another uploads the largest table", header, [row])


def main() -> None:
    trials = {
        "lecture": measure_lecture,
        "capacity": measure_capacity,
        "visits": measure_visits,
        "neighbour": measure_neighbour,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=5, help="of the lecture")
    arguments = parser.parse_args()
    with run_server("--workers", arguments.workers) as server:
        wait_until_warm(server)
        trials[arguments.trial](server, arguments.minutes)


if __name__ == "__main__":
    main()
