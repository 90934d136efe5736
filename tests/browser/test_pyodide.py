"""Every widget, snippet, coding task and scratchpad, in the bundle of Pyodide that a site publishes."""

import re

import pytest

from svd_lab.course.course import Course
from svd_lab.kit.protocol.encoding import decode_reply
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import MAX_WIDGET_COUNT, Session
from svd_lab.practice.coding.catalogue import get_task, list_task_names
from svd_lab.runtime.build import CODE_ARCHIVES
from svd_lab.widgets import CATALOGUE

MACHINE_DEPENDENT_SUFFIXES = ("_ms", "_speedup", "_digits")  # timings, and counts of rounding errors
SNIPPET = re.compile(r"```python\n(.*?)```\s*```output\n(.*?)```", re.DOTALL)
START_WIDGET_WORKER = """async () => {
    const { startWidgetWorker } = await import("svd-lab/transport/worker.js");
    const { unpack } = await import("svd-lab/widget/wire.js");
    let resolveReply, send;
    await new Promise((opened, reject) => send = startWidgetWorker({
        opened, waiting: (text) => text.includes("could not") && reject(text), received: (reply) => resolveReply(reply),
    }));
    window.sendWidgetRequest = async (request) => {
        const reply = await new Promise((resolve) => (resolveReply = resolve, send(request)));
        const { html, more, problems, download } = unpack(reply);
        if (download) window.scratchpad = JSON.parse(download.text);
        return { html, more, problems };
    };
}"""
RUN_CODE = """async (request) => {
    const { sendRequest } = await import("svd-lab/code/interpreter.js");
    const { archive, code } = request.code ? request : scratchpad;
    const content = archive && Uint8Array.from(atob(archive), (character) => character.charCodeAt(0)).buffer;
    const streams = { stdout: "", stderr: "" };
    const onOutput = ({ stream, text }) => stream && (streams[stream] += text);
    return { ...await sendRequest({ action: "run", ...request, code }, content, { onOutput }), ...streams };
}"""


@pytest.fixture(scope="module")
def page(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}glossary")
        yield page


def compute_final_readouts(send_request, convert_number=float):
    reply = send_request("show")
    while reply["more"]:
        reply = send_request("more")
    assert reply["html"] and not reply.get("problems")
    return {
        name: convert_number(float(text)) if re.fullmatch(r"-?[\d.]+(e.\d+)?", text) else text
        for name, text in re.findall(r'<output name="([^"]+)" data-value="([^"]*)"', reply["html"])
        if not name.endswith(MACHINE_DEPENDENT_SUFFIXES)
    }


@pytest.fixture(scope="module")
def send_widget_request(page):
    """Send a request to a widget worker. A new one is started when a session has reached its limit of widgets."""
    widget_names = set()

    def send_request(name, action, subject=""):
        if name not in widget_names and len(widget_names) % MAX_WIDGET_COUNT == 0:
            page.evaluate(START_WIDGET_WORKER)
        widget_names.add(name)
        request = {"id": name, "widget": name, "action": action, "subject": subject}
        return page.evaluate("request => sendWidgetRequest(request)", request)

    return send_request


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_widget_gives_cpythons_readouts_and_its_scratchpad_runs(page, send_widget_request, name):
    session = Session(CATALOGUE)
    expected = compute_final_readouts(
        lambda action: decode_reply(session.handle_request(Request(name, name, action))),
        lambda value: pytest.approx(value, rel=1e-4, abs=1e-6),
    )
    assert compute_final_readouts(lambda action: send_widget_request(name, action)) == expected
    assert not send_widget_request(name, "download", "scratchpad")["problems"]
    reply = page.evaluate(RUN_CODE, {})
    assert (reply["failed"], reply["stderr"]) == (False, "")

    for worker in (worker for worker in page.workers if worker.evaluate("name") == "widgets"):
        urls = worker.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
        archive_names = {url.rpartition("/")[2].partition(".")[0] for url in urls}
        assert "base" in archive_names and archive_names.isdisjoint(CODE_ARCHIVES)


@pytest.mark.parametrize("lesson", Course.read().lessons.values(), ids=lambda lesson: lesson.slug)
def test_snippets_print_what_the_lesson_shows(page, lesson):
    snippets = SNIPPET.findall(lesson.body)
    assert len(snippets) == lesson.body.count("```python")
    for code, expected_output in snippets:
        reply = page.evaluate(RUN_CODE, {"code": code})
        assert (reply["stderr"], reply["stdout"].split()) == ("", expected_output.split())


@pytest.mark.parametrize("name", list_task_names())
def test_a_task_accepts_its_solution_and_not_its_starter(page, name):
    task = get_task(name)
    for code, expected in ((task.solution, True), (task.starter, False)):
        reply = page.evaluate(RUN_CODE, {"code": code, "task": name})
        assert (reply["stderr"], reply.get("correct")) == ("", expected), reply.get("advice")
