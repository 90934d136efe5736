import csv
import io
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness import get_readouts, set_control_value, wait_until_idle

LESSON = "lessons/rotate-stretch-rotate"


def get_determinant(scope):
    return pytest.approx(float(get_readouts(scope)["det"]))


def test_the_picture_follows_a_drag_before_release_and_adds_no_history(open_page):
    page = open_page("embed/ellipse")
    history = page.evaluate("history.length")
    page.locator('[data-handle="column 1"]').hover()
    page.mouse.down()
    page.mouse.move(700, 250, steps=20)
    wait_until_idle(page)
    a, c = (float(page.input_value(f"input[name={name}]")) for name in "ac")
    assert a < 0 < c and get_determinant(page) == 3 * a - 2 * c
    page.mouse.up()
    page.wait_for_url("**/ellipse?a=*")
    assert page.evaluate("history.length") == history


def test_handles_respond_to_keyboard_and_touch(open_page):
    page = open_page("embed/ellipse", has_touch=True, viewport={"width": 360, "height": 740})
    handle = page.locator('[data-handle="column 2"]')
    for _ in range(3):
        handle.press("ArrowDown")
        wait_until_idle(page)
    assert page.input_value("input[name=d]") == "2.7"
    box, touch = handle.bounding_box(), page.context.new_cdp_session(page)
    for kind, offset in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60)):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 + offset}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_until_idle(page)
    assert float(page.input_value("input[name=d]")) < 0.5


def test_a_bad_url_value_is_explained_beside_a_working_widget(open_page):
    page = open_page("embed/ellipse?a=lots&d=0.125&zz=1")
    expect(page.get_by_role("alert")).to_contain_text("a must be a number from −1,000,000 to 1,000,000, not “lots”")
    assert get_determinant(page) == 2.25 and page.input_value("input[name=d]") == "0.125"
    set_control_value(page, "a", 4)
    wait_until_idle(page)
    assert get_determinant(page) == 2.5
    expect(page.locator(".problems")).to_be_empty()


def test_state_is_isolated_between_visitors_and_widgets_and_reset_restores(open_page):
    one, other = open_page(f"{LESSON}?steps.a=0"), open_page(LESSON)
    figure = one.locator("#ellipse")
    set_control_value(figure, "a", 1)  # without scrolling, which would move each staged figure to another step
    wait_until_idle(one)
    scopes = (figure, other.locator("#ellipse"), one.locator("#steps"), other.locator("#steps"))
    assert [get_determinant(scope) for scope in scopes] == [5, 8, 2, 8]
    figure.get_by_role("button", name="Reset").dispatch_event("click")
    wait_until_idle(one)
    assert get_determinant(figure) == 8


def test_plots_follow_the_theme_switch(open_page):
    page = open_page("")
    page.get_by_role("button", name="Switch between light and dark").click()
    wait_until_idle(page)
    pixels = np.asarray(Image.open(io.BytesIO(page.locator(".canvas").first.screenshot())).convert("RGB"))
    assert [(pixels == blue).all(axis=2).any() for blue in ((0x0B, 0x66, 0xB0), (0x62, 0xB4, 0xF5))] == [False, True]


def test_play_sweeps_to_the_end(open_page):
    page = open_page("embed/ellipse?stage=2.6")
    page.locator(".play").click()
    expect(page.locator("input[name=stage]")).to_have_value("3")
    expect(page.locator(".panel-title").last).to_have_text("After A")


def test_a_figure_saves_as_an_image_and_as_numbers(open_page):
    page = open_page("embed/ellipse?a=4")

    def download_file(label):
        page.get_by_role("button", name="Save").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        return download.value.path()

    pixels = np.asarray(Image.open(download_file("Image")).convert("RGB"))
    assert (pixels[: len(pixels) // 2] == (0x0B, 0x66, 0xB0)).all(axis=2).sum() > 300
    assert ["readouts", "det", "", "14.0"] in csv.reader(download_file("Numbers").read_text("utf-8-sig").splitlines())
    page.get_by_role("button", name="Share").click()
    page.wait_for_function("document.querySelector('.qr').naturalWidth > 20")


def test_present_mode_follows_a_clicker_and_hides_the_numbers(open_page):
    page = open_page(f"{LESSON}?present=3")
    sigma = page.locator("#steps output[name=sigma1]")
    box = page.locator("#steps").bounding_box()
    assert box["width"] > 850 and box["height"] > 600
    expect(sigma).to_be_hidden()
    page.keyboard.press("n")
    expect(sigma).to_be_visible()
    notes = page.locator(".present-notes").get_by_text("A five-minute demonstration")
    expect(notes).to_have_count(0)
    page.keyboard.press("t")
    expect(notes).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.locator("#steps")).to_be_hidden()
    expect(notes).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator(".widget:visible")).to_have_count(page.locator(".widget").count())
    assert "?" not in page.url


def test_present_mode_keeps_its_keys_after_typing_and_resets_to_its_bookmark(open_page):
    page = open_page(f"{LESSON}?present=4&flip.a=4", reduced_motion="reduce")
    page.locator(".slide [data-action=show-all]").click()
    widget = page.locator("#flip")
    box = widget.locator("[data-box=a]")
    box.fill("")
    box.press_sequentially("sqrt(.25)")
    box.press("Enter")
    for key, expected_mode in ((".", "revealed"), ("b", "hidden")):
        page.keyboard.press(key)
        expect(page.locator("html")).to_have_attribute("data-present", expected_mode)
    expect(widget.locator("input[name=a]")).to_have_value("0.5")
    expect(widget.locator(".matrix").first.locator(".entries > *").first).to_be_visible()
    expect(widget.locator(".matrix").last.locator(".entries > *").first).to_be_hidden()
    expect(widget.locator(".matrix-name").last).to_contain_text("?°")
    box.press("n")
    expect(widget.locator(".matrix-name").last).not_to_contain_text("?")
    widget.get_by_role("button", name="Reset").click()
    expect(box).to_have_value("4")


def test_present_mode_prints_the_whole_lesson(open_page):
    page_counts = [open_page(LESSON + query).pdf().count(b"/Type /Page\n") for query in ("", "?present=1")]
    assert page_counts[0] > 3 and abs(page_counts[0] - page_counts[1]) <= 1


def test_a_lesson_prints_with_its_figures_in_the_light_theme(open_page):
    page = open_page(LESSON, color_scheme="dark")
    page.evaluate("""addEventListener('beforeprint', () =>
        window.printed = [...document.querySelectorAll('.printed')].map(each => each.toDataURL()))""")
    assert page.pdf().count(b"/Subtype /Image") >= 3
    figures = [np.asarray(Image.open(urlopen(url)).convert("L")) for url in page.evaluate("printed")]
    plots = [figure[len(figure) // 5 : len(figure) // 2] for figure in figures]
    assert [np.median(plot) > 230 and np.sum(plot < 80) > 500 for plot in plots] == [True] * 4
    assert page.get_attribute("html", "data-theme") == "dark"


def test_search_finds_lessons_and_terms(open_page):
    page = open_page("search")
    page.get_by_role("searchbox").fill("orthogonal matrix")
    expect(page.locator(".results a").first).to_have_text("orthogonal matrix")
    page.get_by_role("searchbox").fill("egg bean")
    page.locator(".results a").first.click()
    expect(page.locator("h1")).to_have_text("Rotate, stretch, rotate")


RECORD_CANVAS_TEXT = """window.textsByCanvas = new Map();
const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...box) { textsByCanvas.set(this.canvas, []); clearRect.apply(this, box) },
    fillText(text, ...point) { textsByCanvas.get(this.canvas)?.push(text); fillText.call(this, text, ...point) },
});"""
LIST_CANVAS_TEXT = "[...textsByCanvas].flatMap(([canvas, texts]) => (canvas.isConnected ? texts : [])).sort()"


def test_a_plot_that_changes_its_axes_has_the_labels_of_a_new_plot(open_page):
    page = open_page("embed/stability?show=tiny", script=RECORD_CANVAS_TEXT)
    for view in ("ties", "windows"):
        set_control_value(page, "show", view)
        wait_until_idle(page)
        expected = open_page(f"embed/stability?show={view}", script=RECORD_CANVAS_TEXT).evaluate(LIST_CANVAS_TEXT)
        assert expected and page.evaluate(LIST_CANVAS_TEXT) == expected
