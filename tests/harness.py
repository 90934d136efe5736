"""A real server and a real browser, for the tests, the benchmarks and the screenshot tool."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import urlopen

NO_CHROMIUM = "Browser tests need Chromium: install it (apt install chromium), or set SVD_LAB_CHROMIUM to its path"
_DISABLED_FEATURES = (
    # Each new browser context would start three renderers that no page uses, at about a second of CPU time.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "SpareRendererForSitePerProcess",
    # Playwright disables these too, but Chromium reads only the last --disable-features.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
)
DISABLE_FEATURES_FLAG = f"--disable-features={','.join(_DISABLED_FEATURES)}"  # not for benchmarks of a page's load


def find_chromium():
    names = (os.environ.get("SVD_LAB_CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


def get_launch_options(*flags):
    return {"executable_path": find_chromium(), "args": ["--disable-gpu", *flags]}


@contextmanager
def launch_chromium(*flags):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**get_launch_options(*flags))
        try:
            yield browser
        finally:
            browser.close()


@dataclass
class Server:
    url: str
    process: subprocess.Popen

    @property
    def port(self):
        return urlsplit(self.url).port


@contextmanager
def run_server(*options, command=(sys.executable, "-m", "svd_lab"), **popen_options):
    arguments = [*command, "serve", "--no-browser", "--port", "0", *map(str, options)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **popen_options) as process:
        try:
            yield Server(re.search(r"http\S+", process.stdout.readline())[0], process)
        finally:
            process.terminate()


def collect_page_errors(page, *hosts):
    """A list that fills with the page's errors, and with its requests to hosts other than loopback and `hosts`."""
    errors = []

    def check_request(request):
        if urlsplit(request.url).hostname not in {None, "127.0.0.1", "localhost", *hosts}:
            errors.append(f"request to {request.url}")

    page.on("pageerror", lambda error: errors.append(f"{error.stack or error}"))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("request", check_request)
    return errors


def wait_until_idle(page, timeout=120):
    """Wait until every widget has drawn its final frame."""
    condition = "[...document.querySelectorAll('.widget')].every(each => each.ariaBusy === 'false')"
    page.wait_for_function(f"() => {condition}", timeout=timeout * 1000)
    page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), 20))")


def get_readouts(scope):
    return scope.locator("output").evaluate_all("all => Object.fromEntries(all.map(o => [o.name, o.dataset.value]))")


def set_control_value(scope, name, value):
    """Put a control at a value, as the end of a drag would."""
    scope.locator(f"[name={name}]:not(output)").first.evaluate(
        """(control, value) => {
            if (control.type === "checkbox") control.checked = value === "true"; else control.value = value;
            control.dispatchEvent(new Event("input", { bubbles: true }));
        }""",
        str(value),
    )


class _QuietFileHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def run_file_server(directory):
    """A plain static host. Yields its port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFileHandler, directory=directory)) as http_server:
        Thread(target=http_server.serve_forever, daemon=True).start()
        try:
            yield http_server.server_address[1]
        finally:
            http_server.shutdown()


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_url(url):
    for _ in range(300):
        with suppress(OSError), urlopen(url, timeout=60):
            return
        time.sleep(0.2)
    raise TimeoutError(url)
