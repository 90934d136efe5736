import asyncio
import gzip
import json
import re
import signal
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from bokeh.util.token import generate_jwt_token, generate_session_id, get_token_payload
from tornado.httpclient import HTTPClientError

from harness import run_server
from page_socket import PageSocket, fetch_page


def fetch_url(url, **headers):
    try:
        response = urlopen(Request(url, headers=headers), timeout=60)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


def test_a_lesson_is_whole_before_any_script(server):
    status, headers, body = fetch_url(server.url + "lessons/rotate-stretch-rotate", **{"Accept-Encoding": "gzip"})
    html = gzip.decompress(body).decode()
    assert status == 200 and "Set-Cookie" not in headers
    assert "<math" in html and 'name="sigma1" data-value="3.62258' in html


@pytest.mark.parametrize("path", ["glossary", "static/js/follow.js", "static/panel.min.js", "outline.json"])
def test_responses_without_a_session_are_compressed_and_revalidated(server, path):
    _, headers, _ = fetch_url(server.url + path, **{"Accept-Encoding": "gzip"})
    assert headers["Content-Encoding"] == "gzip"
    assert fetch_url(server.url + path, **{"Accept-Encoding": "gzip", "If-None-Match": headers["Etag"]})[0] == 304


def test_the_session_token_holds_no_cookie_header_or_argument(server):
    html = fetch_url(server.url + "embed/ellipse?a=0.4321", Cookie="login=secret", Authorization="secret")[2].decode()
    payload = get_token_payload(re.search(r'name="svd-lab-session" content="([^"]+)"', html)[1])
    assert (payload["cookies"], payload["headers"], payload["arguments"]) == ({}, {}, {})


def test_a_mistyped_address_gets_a_suggestion(server):
    status, _, body = fetch_url(server.url + "lesson/rotate-strech-rotate")
    assert status == 404 and b'href="../lessons/rotate-stretch-rotate"' in body


@pytest.mark.parametrize(
    "path", ["static/../pyproject.toml", "static/%2e%2e/README.md", "embed/nothing?a=1", "%3Cb%3E"]
)
def test_only_the_sites_own_paths_are_served(server, path):
    status, _, body = fetch_url(server.url + path)
    assert status == 404 and b"<b>" not in body


def test_bad_url_values_stay_text(server):
    status, _, body = fetch_url(server.url + "embed/ellipse?a=%3Cscript%3E&%3Ci%3E=1&b=%ff&d=0")
    assert status == 200 and b"<i>" not in body
    assert body.count(b"<script>") == fetch_url(server.url + "embed/ellipse")[2].count(b"<script>")
    assert b"a must be a number" in body and b'name="det" data-value="2.0"' in body


def test_the_socket_opens_to_our_pages_under_any_name_and_to_no_other_site(server):
    async def run_scenario():
        accepted_headers = [
            {"Host": "lab.example:8000", "Origin": "http://lab.example:8000"},
            {"X-Forwarded-Host": "lab.example", "Origin": "https://lab.example"},
            {"X-Forwarded-Host": "lab.example:443", "Origin": "https://lab.example"},
        ]
        for headers in accepted_headers:
            page = await PageSocket.open(server.url, headers=headers)
            assert (await page.request("ellipse"))["problems"] == []
            page.close()
        for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
            with pytest.raises(HTTPClientError, match="403"):
                await PageSocket.open(server.url, headers={"Origin": origin})

    asyncio.run(run_scenario())


def test_a_malformed_message_is_ignored_and_values_are_validated(server):
    async def run_scenario():
        page = await PageSocket.open(server.url + "embed/ellipse")
        await page.send_message("request", request="[[")
        for content in (b"request test [[", b"request \xff {}", b""):
            await page.socket.write_message(content, binary=True)
        assert (await page.request("ellipse", values={"a": "1e300"}))["corrections"] == {"a": "2"}
        page.close()

    asyncio.run(run_scenario())


def test_a_session_that_its_socket_creates_names_no_outside_host(server):
    async def run_scenario():
        page = await PageSocket.open(server.url + "embed/ellipse", generate_jwt_token(generate_session_id()))
        page.close()
        return re.findall(r'"url": "([^"]+)"', json.dumps(page.document))

    urls = asyncio.run(run_scenario())
    assert urls and all(url.startswith("../static/extensions/panel/") for url in urls), urls


def test_visitors_have_separate_models(server):
    async def run_scenario():
        first, second = [await PageSocket.open(server.url + "lessons/rotate-stretch-rotate") for _ in range(2)]
        assert 'name="det" data-value="5' in (await first.request("ellipse", values={"a": "1"}))["html"]
        assert 'name="det" data-value="8' in (await second.request("ellipse"))["html"]
        first.close()
        second.close()

    asyncio.run(run_scenario())


def test_past_capacity_a_newcomer_is_asked_to_wait_and_the_others_carry_on():
    async def run_scenario(server):
        _, spare_token = await fetch_page(server.url)
        first = await PageSocket.open(server.url)
        status, headers, body = fetch_url(server.url)
        assert (status, headers["Retry-After"]) == (503, "20") and b"The room is full" in body
        assert (await PageSocket.open(server.url, spare_token)).socket.close_code == 1013
        assert (await first.request("ellipse"))["problems"] == []
        assert json.loads(fetch_url(server.url + "healthz")[2])["visitors"] == 1
        first.close()

    with run_server("--capacity", 1, "--no-warm-up") as server:
        asyncio.run(run_scenario(server))


def test_workers_serve_under_a_prefix_are_replaced_and_end_cleanly():
    def list_workers(server):
        return [
            child for child in psutil.Process(server.process.pid).children() if "spawn_main" in str(child.cmdline())
        ]

    async def run_scenario(server):
        for page in [await PageSocket.open(server.url) for _ in range(6)]:
            assert (await page.request("ellipse"))["problems"] == []
        workers = list_workers(server)
        assert len(workers) == 2
        for worker in workers:
            worker.kill()
        psutil.wait_procs(workers, timeout=60)
        page = await PageSocket.open(server.url)
        assert (await page.request("ellipse"))["problems"] == []
        server.process.send_signal(signal.SIGTERM)
        assert await page.wait_until_closed() == 1001

    with run_server("--workers", 2, "--prefix", "svd/", "--no-warm-up", stderr=subprocess.PIPE) as server:
        assert server.url.endswith("/svd/") and fetch_url(server.url[:-1])[0] == 200
        asyncio.run(run_scenario(server))
        log_lines = server.process.communicate(timeout=60)[1].splitlines()
        assert len(log_lines) == 2 and all("starting another" in line for line in log_lines)
        assert server.process.returncode == 0


def test_a_port_in_use_is_said_plainly(server):
    command = [sys.executable, "-m", "svd_lab", "--no-browser", "--port", str(server.port)]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert run.returncode == 1 and "Cannot listen" in run.stderr and "Traceback" not in run.stderr
