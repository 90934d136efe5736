"""A served page's connection to its Panel session."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from harness import get_readouts, run_server, set_control_value, wait_until_idle

RECORD_SOCKET = """const send = WebSocket.prototype.send;
window.requestCount = 0;
WebSocket.prototype.send = function (message) {
    window.socket = this;
    if (message instanceof Uint8Array) requestCount++;
    send.call(this, message);
};"""
# Delays all that the page sends. While `heldMessages` is an array, it collects the messages instead.
DELAY_SOCKET = """const send = WebSocket.prototype.send;
Object.assign(window, { requestCount: 0, heldMessages: null });
WebSocket.prototype.send = function (message) {
    window.socket = this;
    if (message instanceof Uint8Array) requestCount++;
    const deliver = () => this.readyState === WebSocket.OPEN && send.call(this, message);
    setTimeout(() => (heldMessages ? heldMessages.push(deliver) : deliver()), 250);
};"""
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } });"
RELEASE_MESSAGES = "() => { heldMessages.forEach((deliver) => deliver()); heldMessages = null }"
RECORD_FRAMES = """() => { window.frameLog = [];
    addEventListener('frame', ({ detail }) => frameLog.push(detail.committed ? 'committed' : 'frame')) }"""
MOVE_TIMEOUT_MS = 240_000  # the first test may have to build the runtime


def test_a_burst_of_input_sends_few_requests_and_ends_on_the_last_value(open_page):
    page = open_page("embed/ellipse", script=RECORD_SOCKET)
    page.evaluate("""() => { const a = document.querySelector('input[name=a]'); requestCount = 0;
        for (let i = -50; i <= 40; i++) { a.value = i / 10; a.dispatchEvent(new Event('input', {bubbles: true})) } }""")
    wait_until_idle(page)
    assert page.evaluate("requestCount") == 2 and float(get_readouts(page)["det"]) == 14


def test_a_dropped_link_is_replaced_with_the_same_values(open_page):
    page = open_page("embed/ellipse", script=RECORD_SOCKET)
    set_control_value(page, "a", 4)
    wait_until_idle(page)
    with page.expect_websocket():
        page.evaluate("socket.close()")
    set_control_value(page, "d", 1)
    expect(page.locator("output[name=det]")).to_have_text("6.000")


def test_the_page_recovers_by_itself_from_a_killed_server_with_its_controls_and_file(open_page, tmp_path):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (40, 60), dtype=np.uint8)).save(tmp_path / "mine.png")
    with run_server("--no-warm-up") as first:
        page = open_page(f"{first.url}embed/picture?rank=5", fail_on_error=False)
        page.set_input_files("input[type=file]", tmp_path / "mine.png")
        expect(page.locator(".forget")).to_contain_text("mine.png")
        (tmp_path / "mine.png").unlink()
        first.process.kill()
    expect(page.locator(".status")).to_have_text("Reconnecting…")
    set_control_value(page, "rank", 7)
    with run_server("--no-warm-up", "--port", first.port):
        expect(page.locator(".widget")).to_have_attribute("data-state", "live", timeout=60_000)
        assert float(get_readouts(page)["bytes"]) == 4 * 7 * (40 + 60 + 1)


def test_a_connection_that_fell_silent_is_replaced(browser, open_page):
    with browser.new_context() as context:
        context.clock.install()
        page = open_page("embed/ellipse?a=4", context=context, script=RECORD_SOCKET)
        page.evaluate("socket.send = () => {}")  # it still appears open, as after a laptop sleeps
        context.clock.fast_forward("01:00:00")
        with page.expect_websocket():
            context.clock.fast_forward("00:20")
        set_control_value(page, "d", 0)
        expect(page.locator("output[name=det]")).to_have_text("2.000")


def test_a_page_older_than_its_server_asks_for_a_reload(open_page):
    page = open_page("embed/ellipse", script=RECORD_SOCKET)
    newer_page = '<meta name="svd-lab-session" content="token" data-version="99">'
    page.route("**/embed/ellipse", lambda route: route.fulfill(body=newer_page, content_type="text/html"))
    page.evaluate("socket.close()")
    expect(page.locator(".status")).to_contain_text("Reload the page")


def open_distant_page(open_page, path, script="", **options):
    page = open_page(path, script=DELAY_SOCKET + script, **options)
    page.wait_for_function("document.querySelector('.widget').mount.route.pacer.isDistant")
    return page


def expect_runtime(page, runtime):
    expect(page.locator(".widget")).to_have_attribute("data-runtime", runtime, timeout=MOVE_TIMEOUT_MS)


def test_a_distant_drag_keeps_a_bounded_number_of_requests_in_flight_and_commits_the_last_value(open_page):
    page = open_distant_page(open_page, "embed/ellipse", SAVE_DATA)
    page.evaluate(RECORD_FRAMES)
    page.evaluate("""async () => { const a = document.querySelector('input[name=a]');
        Object.assign(window, { requestCount: 0, heldMessages: [] });
        for (let i = 1; i <= 40; i++) {
            a.value = i / 10;
            a.dispatchEvent(new Event('input', { bubbles: true }));
            await new Promise((resolve) => setTimeout(resolve, 20));
        } }""")
    assert 4 <= page.evaluate("requestCount") <= 12 and page.evaluate("frameLog") == []
    page.evaluate(RELEASE_MESSAGES)
    page.wait_for_function("frameLog.includes('committed')")
    frame_log = page.evaluate("frameLog")
    assert frame_log.index("committed") == len(frame_log) - 1
    assert float(get_readouts(page)["det"]) == 14


def test_corrections_and_entry_errors_stay_right_with_several_requests_in_flight(open_page):
    page = open_distant_page(open_page, "embed/ellipse", SAVE_DATA)
    page.evaluate("requestCount = 0; heldMessages = []")
    page.evaluate("document.querySelector('.widget').mount.drag('column 1', [1, 2])")
    set_control_value(page, "a", 4)
    page.wait_for_function("requestCount === 2")
    for name, text in (("b", "x"), ("d", "10/2")):
        page.locator(f"[data-box={name}]").fill(text)
        page.keyboard.press("Enter")
    page.evaluate(RELEASE_MESSAGES)
    expect(page.locator("output[name=det]")).to_have_text("16.000")
    expect(page.locator(".problem")).to_contain_text("Still using 2")
    values = page.evaluate("document.querySelector('.widget').mount.values")
    assert [values[name] for name in "abcd"] == ["4", "2", "2", "5"]


def test_python_is_not_downloaded_on_loopback_or_under_save_data(open_page):
    pages = open_page("embed/ellipse"), open_distant_page(open_page, "embed/ellipse", SAVE_DATA)
    control_page = open_distant_page(open_page, "embed/ellipse")
    while not control_page.workers:  # opened last, so the others have had longer to start one
        control_page.wait_for_event("worker", timeout=MOVE_TIMEOUT_MS)
    for page in pages:
        assert page.workers == []
        expect_runtime(page, "server")


def test_a_widget_moves_after_a_drag_without_redrawing_and_outlives_its_server(browser, open_page):
    with run_server("--no-warm-up") as server, browser.new_context() as context:
        held_routes, requested_urls = [], []
        context.route("**/python/manifest.json", lambda route: held_routes.append(route))
        context.on("request", lambda request: "/python/" in request.url and requested_urls.append(request.url))
        page = open_distant_page(open_page, f"{server.url}embed/ellipse?a=4", context=context, fail_on_error=False)
        while not held_routes:
            page.wait_for_timeout(100)
        page.locator("input[name=d]").hover()
        page.mouse.down()
        with context.expect_event("response", timeout=MOVE_TIMEOUT_MS):
            held_routes[0].continue_()
        for value in (2, 1):
            set_control_value(page, "d", value)
            wait_until_idle(page)
        assert len(requested_urls) == 1
        page.mouse.up()
        wait_until_idle(page)
        readouts = get_readouts(page)
        page.evaluate(RECORD_FRAMES)
        expect_runtime(page, "browser")
        assert get_readouts(page) == readouts and "frame" not in page.evaluate("frameLog")
        with page.expect_request("**/embed/ellipse"):
            server.process.kill()
        set_control_value(page, "d", 0)
        expect(page.locator("output[name=det]")).to_have_text("2.000")
        expect(page.locator(".status")).to_be_empty()


def test_an_upload_returns_a_moved_widget_to_the_server(open_page, tmp_path):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (40, 60), dtype=np.uint8)).save(tmp_path / "mine.tiff")
    page = open_distant_page(open_page, "embed/picture?image=text&show=compare")
    expect_runtime(page, "browser")
    set_control_value(page, "rank", 7)
    page.set_input_files("input[type=file]", tmp_path / "mine.tiff")  # a format that Chromium cannot decode
    expect(page.locator(".forget")).to_contain_text("mine.tiff")
    wait_until_idle(page)
    expect_runtime(page, "server")
    assert float(get_readouts(page)["bytes"]) == 4 * 7 * (40 + 60 + 1)


def test_without_a_runtime_a_distant_widget_stays_on_the_server(browser, open_page):
    with browser.new_context() as context:
        context.route("**/python/**", lambda route: route.fulfill(status=503, json={"reason": "offline"}))
        page = open_distant_page(open_page, "embed/ellipse", context=context, fail_on_error=False)
        with page.expect_worker(timeout=MOVE_TIMEOUT_MS):
            pass
        while page.workers:
            page.wait_for_timeout(100)
        set_control_value(page, "a", 4)
        expect(page.locator("output[name=det]")).to_have_text("14.000")
        expect(page.locator(".problems")).to_be_empty()
        expect_runtime(page, "server")
