"""The shipped nginx configuration, with two real servers behind it."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from harness import find_free_port, run_server, set_control_value, wait_for_url


def count_visitors(server):
    return json.load(urlopen(server.url + "healthz"))["visitors"]


def test_learners_carry_on_when_one_of_two_servers_is_killed(open_page, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not nginx and not os.environ.get("CI"):
        pytest.skip("The proxy test needs nginx: apt install nginx-light")
    port, options = find_free_port(), ("--prefix", "/svd", "--no-warm-up")
    with run_server(*options) as one, run_server(*options) as two:
        site_config = (Path(__file__).parents[2] / "docs/nginx.conf").read_text()
        for old, new in {
            ":5006": f":{one.port}",
            ":5007": f":{two.port}",
            "listen 8080": f"listen 127.0.0.1:{port}",
        }.items():
            site_config = site_config.replace(old, new)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site_config} }}"
        )
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors"]) as proxy:
            try:
                wait_for_url(f"http://127.0.0.1:{port}/svd/healthz")
                pages = []  # asset requests in flight sway nginx's choice, so two learners may share a server
                while len(pages) < 6 and not (count_visitors(one) and count_visitors(two)):
                    pages.append(open_page(f"http://lab.test:{port}/svd/embed/ellipse?a=4", fail_on_error=False))
                assert count_visitors(one) and count_visitors(two)
                one.process.kill()
                for page in pages:
                    set_control_value(page, "d", 1)
                    expect(page.locator("output[name=det]")).to_have_text("6.000")
                assert count_visitors(two) == len(pages)
            finally:
                proxy.terminate()
