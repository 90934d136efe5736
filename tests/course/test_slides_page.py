"""A deck, and a lesson in Present mode, in a browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import run_server

FIXTURE_DIRECTORY = Path(__file__).with_name("deck_course")


@pytest.fixture(scope="module")
def server():
    with run_server("--no-warm-up", "--lessons", FIXTURE_DIRECTORY) as running_server:
        yield running_server


def press_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_clicker_goes_through_a_deck_wherever_the_focus_is(open_page):
    page = open_page("slides/week-1", reduced_motion="reduce")
    press_keys(page, "PageDown")
    expect(page.get_by_text("The first point.")).to_be_visible()
    expect(page.get_by_text("The second point.")).to_be_hidden()
    press_keys(page, "Space")
    expect(page.get_by_text("The second point.")).to_be_visible()

    press_keys(page, "ArrowRight")
    determinant = page.locator("#tour output[name=det]")
    expect(determinant).to_have_text("2.000")
    page.locator("#tour [data-box=a]").focus()
    press_keys(page, "PageDown")
    expect(page.get_by_text("It triples it.")).to_be_visible()
    expect(determinant).to_have_text("6.000")
    page.locator("#tour").get_by_role("button", name="Share").click()
    expect(page.locator("dialog")).to_be_visible()
    press_keys(page, "PageDown")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_text("A caption about")).to_be_visible()

    press_keys(page, "PageDown", "PageDown")
    expect(page.get_by_text("Its determinant is 1.")).to_be_visible()
    assert "slide=4" in page.url
    press_keys(page, "PageUp")
    expect(page.get_by_text("Its determinant is 1.")).to_be_hidden()

    press_keys(page, "p")
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(500, 400)
    page.mouse.up()
    stroke = page.locator(".pen-overlay polyline")
    assert stroke.bounding_box()["width"] == pytest.approx(200, abs=20)
    for key, expected_count in (("PageUp", 0), ("PageDown", 1), ("e", 0)):
        press_keys(page, key)
        expect(stroke).to_have_count(expected_count)

    page.evaluate("() => { window.print = () => (window.isPrinted = true); }")
    press_keys(page, "Control+p")
    page.wait_for_function("window.isPrinted")
    expect(page.locator(".deck-slide:visible")).to_have_count(5)
    expect(page.locator(".step-counter")).to_have_text(["2 of 2", "1 of 1"])
    assert page.pdf().count(b"/Subtype /Image") >= 1


def test_the_presenter_window_shows_private_notes_and_the_projector_does_not(open_page):
    page = open_page("slides/week-1?slide=2")
    with page.expect_popup() as popup_info:
        press_keys(page, "s")
    presenter = popup_info.value
    expect(presenter.locator(".presenter-preview")).to_contain_text("The circle")
    expect(presenter.locator(".presenter-preview canvas")).to_be_visible()
    expect(presenter.locator(".presenter-schedule")).to_have_text("Leave this slide by 2:00 of 5:00")
    expect(presenter.locator(".presenter-elapsed")).not_to_have_text("0:00")
    presenter.set_input_files("input[type=file]", FIXTURE_DIRECTORY / "shears.md")
    expect(presenter.get_by_role("alert")).to_contain_text("is not the file")
    presenter.set_input_files("input[type=file]", FIXTURE_DIRECTORY / "slides/week-1.md")
    expect(presenter.locator(".presenter-notes")).to_have_text("A private remark, with [the answers](../answers.txt).")
    assert "private remark" not in page.content()
    press_keys(presenter, "PageDown", "PageDown")
    expect(page.locator(".slide .slide-title")).to_have_text("The circle")


def test_present_builds_slides_from_a_lesson_and_counts_widgets_in_its_url(open_page):
    page = open_page("lessons/shears?present=2&plain.a=4", reduced_motion="reduce")
    expect(page.locator(".widget:visible")).to_have_id("plain")
    expect(page.locator("#plain [data-box=a]")).to_have_value("4")
    expect(page.locator("#plain output[name=det]")).to_be_hidden()
    press_keys(page, "PageUp")
    expect(page.get_by_text("What does a shear do to areas?")).to_be_visible()
    press_keys(page, "Home", *["PageDown"] * 4)  # two steps and a prediction
    expect(page.locator(".formula")).to_be_visible()
    press_keys(page, "PageDown")
    expect(page.get_by_text("The first line of working.")).to_be_visible()
    expect(page.get_by_text("The second line of working.")).to_be_hidden()
    for is_visible, key in ((False, "PageDown"), (True, "PageUp")):  # a display comes with its sentence
        expect(page.locator(".example .display")).to_be_visible(visible=is_visible)
        press_keys(page, key)
    press_keys(page, "Escape")
    expect(page.get_by_text("The second line of working.")).to_be_visible()
    assert page.url.endswith("?plain.a=4")
