import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests run side by side already

import pytest
from playwright.sync_api import expect

from harness import (
    DISABLE_FEATURES_FLAG,
    NO_CHROMIUM,
    collect_page_errors,
    find_chromium,
    launch_chromium,
    run_server,
    wait_until_idle,
)

expect.set_options(timeout=20_000)  # a busy machine is slow, not wrong


@pytest.fixture(scope="session")
def server():
    with run_server("--no-warm-up") as running_server:
        yield running_server


@pytest.fixture(scope="module")  # while it lives, Playwright's event loop keeps asyncio.run from working
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    resolver_flag = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with launch_chromium(resolver_flag, DISABLE_FEATURES_FLAG) as launched:
        yield launched


@pytest.fixture
def open_page(browser, server):
    """Opens a path or URL as a new visitor, or in `context`. The test fails if that page logs an error."""
    contexts, error_lists = [], []

    def open_new_page(path, *, context=None, script=None, fail_on_error=True, **options):
        if context is None:
            context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
            contexts.append(context)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        if fail_on_error:
            error_lists.append(collect_page_errors(page, "lab.test", "school.test"))
        page.goto(path if "://" in path else server.url + path)
        wait_until_idle(page)
        return page

    yield open_new_page
    errors = [error for page_errors in error_lists for error in page_errors]
    for context in contexts:
        context.close()
    assert errors == []
