"""Staged figures and predictions, in a browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import collect_page_errors, get_readouts, run_server, set_control_value, wait_until_idle
from quoting import extract_prose
from svd_lab.course.course import Course

FIXTURE_DIRECTORY = Path(__file__).with_name("staged_lesson")
STAGED_SLUGS = [slug for slug, lesson in Course.read().lessons.items() if "{staged}" in lesson.body]
VIEWPORTS = {"laptop": {"width": 1366, "height": 768}, "phone": {"width": 375, "height": 667}}
SCROLL_TO_STEP = """step => {
    const figure = step.closest(".staged").querySelector(".placement");
    const isStacked = figure.getBoundingClientRect().left <= step.getBoundingClientRect().left;
    scrollBy(0, step.getBoundingClientRect().top - (isStacked ? figure.offsetHeight + 10 : innerHeight * 0.3));
}"""
MEASURE_STEP = """step => {
    const staged = step.closest(".staged");
    const box = staged.querySelector(".widget").getBoundingClientRect();
    const text = step.children[1].getBoundingClientRect();
    const frame = staged.querySelector(".frame").getBoundingClientRect();
    const canvases = [...staged.querySelectorAll(".panel:not([data-omitted]) .canvas")];
    const widget = staged.querySelector(".widget");
    const controls = widget.querySelector(".controls");
    return {
        is_current: step.ariaCurrent === "step",
        overflow_height: widget.scrollHeight - widget.offsetHeight,
        controls_overflow_height: controls.scrollHeight - controls.clientHeight,
        figure_fraction: (Math.min(box.bottom, innerHeight) - Math.max(box.top, 0)) / box.height,
        is_text_visible: step.contains(step.getRootNode().elementFromPoint(text.left + 20, text.top + 10)),
        clipped_count: canvases.filter(canvas => canvas.getBoundingClientRect().bottom > frame.bottom + 1).length,
        layout: [Math.round(text.top + scrollY), staged.offsetHeight, document.documentElement.scrollWidth],
    };
}"""
# One call for the whole page, since a round trip to the browser costs more than a step. Only a first frame is awaited.
MEASURE_ALL_STEPS = f"""async () => {{
    const [scrollToStep, measureStep] = [{SCROLL_TO_STEP}, {MEASURE_STEP}];
    const waitUntil = async (condition) => {{
        const deadline = performance.now() + 20_000;
        do await new Promise(requestAnimationFrame); while (!condition() && performance.now() < deadline);
    }};
    await document.fonts.ready;
    const steps = [...document.querySelectorAll(".figure-step")];
    const measurements = steps.map(step => [measureStep(step)]);
    for (const [index, step] of steps.entries()) {{
        const widget = step.closest(".staged").querySelector(".widget");
        scrollToStep(step);
        await waitUntil(() => step.ariaCurrent === "step");
        await waitUntil(() => !("stale" in widget.dataset));
        measurements[index].push(measureStep(step));
    }}
    return measurements;
}}"""


@pytest.fixture(scope="module")
def fixture_url():
    with run_server("--no-warm-up", "--lessons", FIXTURE_DIRECTORY) as server:
        yield f"{server.url}lessons/stretch"


@pytest.fixture(scope="module")
def shared_page(browser):
    """One page for all lessons, which keeps its scripts cached and compiled from one to the next."""
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        yield page, collect_page_errors(page)


@pytest.fixture
def page(open_page, fixture_url):
    return open_page(fixture_url, reduced_motion="reduce")


def scroll_to_step(page, index):
    step = page.locator(".figure-step").nth(index)
    step.evaluate(SCROLL_TO_STEP)
    expect(step).to_have_attribute("aria-current", "step")
    wait_until_idle(page)
    return step


def expect_determinant(page, expected, figure_id="tour"):
    expect(page.locator(f"#{figure_id} output[name=det]")).to_have_attribute("data-value", expected)


@pytest.mark.parametrize("slug", [None, *STAGED_SLUGS])
def test_each_step_is_on_screen_with_its_figure_and_nothing_moves(shared_page, server, fixture_url, slug):
    page, errors = shared_page
    errors.clear()
    page.set_viewport_size(VIEWPORTS["laptop"])
    page.goto(f"{server.url}lessons/{slug}" if slug else fixture_url)
    for device, viewport in VIEWPORTS.items():
        page.set_viewport_size(viewport)
        page.evaluate("scrollTo(0, 0)")
        wait_until_idle(page)
        measurements = page.evaluate(MEASURE_ALL_STEPS)
        assert measurements
        for number, (initial, measured) in enumerate(measurements, start=1):
            label = f"step {number} of the page, on a {device}"
            assert measured["is_current"] and measured["is_text_visible"] and measured["figure_fraction"] > 0.95, label
            assert measured["clipped_count"] == 0, f"{label}, needs fewer :panels: or :controls:"
            assert measured["overflow_height"] <= 1, label
            assert measured["controls_overflow_height"] <= 1, f"{label}, needs fewer :controls:"
            assert measured["layout"] == pytest.approx(initial["layout"], abs=1), label
            assert measured["layout"][2] <= viewport["width"], label
    assert not any(page.locator(".problems").all_inner_texts())
    assert errors == []


def test_a_step_has_the_same_state_from_either_direction(page):
    expect(page.locator("#tour .panel:visible")).to_have_count(1)
    expect(page.locator("#tour output[name=det]")).to_be_hidden()
    scroll_to_step(page, 3)
    expect_determinant(page, "0.0")
    scroll_to_step(page, 1)
    expect_determinant(page, "8.0")
    expect(page.locator("#tour .panel:visible")).to_have_count(2)
    assert "?" not in page.url


def test_the_learner_can_take_over_and_return(page):
    scroll_to_step(page, 1)
    page.get_by_role("button", name="a plain stretch").press("Enter")
    expect_determinant(page, "3.0")
    set_control_value(page.locator("#tour"), "d", 2)
    page.mouse.wheel(0, 10)
    expect_determinant(page, "6.0")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#tour output[name=det]")).to_be_visible()
    page.get_by_role("button", name="Back to the text").click()
    expect_determinant(page, "8.0")


def test_the_step_after_a_prediction_is_blurred_until_the_reveal(page):
    step = scroll_to_step(page, 2)
    next_content = page.locator(".figure-step").nth(3).locator(".predict")
    expect(next_content).not_to_have_css("filter", "none")
    step.get_by_text("Reveal without a guess").click()
    expect(next_content).to_have_css("filter", "none")


def test_a_shared_link_keeps_its_values(open_page, fixture_url):
    page = open_page(f"{fixture_url}?tour.a=1")
    assert get_readouts(page.locator("#tour"))["det"] == "5.0"
    expect(page.get_by_role("button", name="Back to the text")).to_be_visible()


def test_words_and_symbols_highlight_their_parts(page):
    step = scroll_to_step(page, 4)
    for name in ("det", "sigma2"):
        step.locator(f"[data-parts={name}]").hover()
        expect(page.locator("#tour .readout[data-part-state=highlighted] output")).to_have_attribute("name", name)
    page.mouse.move(0, 0)
    expect(page.locator("#tour [data-part-state]")).to_have_count(0)


def test_each_kind_of_prediction_takes_a_guess_before_its_reveal(page):
    page.evaluate("window.attempts = []; addEventListener('attempt', ({ detail }) => attempts.push(detail.answer))")
    step = scroll_to_step(page, 2)
    reveal_button = step.get_by_role("button", name="Reveal", exact=True)
    reveal_button.click()
    expect(page.locator("#tour output[name=sigma1]")).to_be_hidden()
    step.get_by_role("textbox").fill("7/2")
    reveal_button.click()
    expect(step.locator(".comparison")).to_have_text("Your guess 7/2The answer 3.62✓ Close enough.")
    expect(page.locator("#tour output[name=sigma1]")).to_be_visible()

    step = scroll_to_step(page, 3)
    step.get_by_role("button", name="Mark your guess").click()
    page.locator("#tour .picker").click()  # the centre, which is far from both answers
    step.get_by_role("button", name="Reveal", exact=True).click()
    expect(step.locator(".verdict")).to_contain_text("Not this time")
    expect(page.locator("#tour .guess span")).to_be_visible()

    prediction = page.locator("[data-item='stretch/mirror']")
    prediction.get_by_label("upside down").check()
    prediction.get_by_role("button", name="Reveal", exact=True).click()
    expect(prediction.locator(".option-tag")).to_have_text(["Your guess", "The answer"])
    expect_determinant(page, "-2.0", "flip")
    expect(page.locator("#flip output[name=det]")).to_be_visible()

    page.locator("[data-item='stretch/released-form'] summary").click()
    answers = page.evaluate("attempts")
    assert len(answers) == 4 and answers[0] == "7/2" and answers[3] == ""


def test_a_clicker_goes_through_the_steps_in_present_mode(open_page, fixture_url):
    page = open_page(f"{fixture_url}?present=1", reduced_motion="reduce")
    for _ in range(4):  # the third step's prediction takes one press
        page.keyboard.press("PageDown")
    expect(page.locator(".step-counter")).to_have_text("4 of 5")
    expect(page.locator(".step-counter")).to_be_in_viewport()
    expect_determinant(page, "0.0")
    for _ in range(3):  # so does the fourth step's
        page.keyboard.press("PageDown")
    expect(page.locator(".slide #flip")).to_be_visible()


def test_printing_shows_every_part(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#tour .printed")).to_have_count(1)
    expect(page.locator("#tour [data-part-state=hidden]")).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("#tour output[name=det]")).to_be_hidden()


def test_the_text_and_every_reveal_work_without_scripts(browser, fixture_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(fixture_url)
        page.locator("[data-item='stretch/longest'] summary").click()
        expect(page.get_by_text("That length is")).to_be_visible()
        expect(page.locator(".step-bar")).to_be_hidden()


def test_quoted_numbers_include_answers_but_not_settings():
    markdown = "+++\n:a: 0.25\nTry {set}`0.5 <b=0.75>` on {first}`it <v1>`.\n:answer: 3.62\n:tolerance: 0.3"
    assert extract_prose(markdown) == "Try 0.5 on {first}`it`. :answer: 3.62"
