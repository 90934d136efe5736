"""The interface through which a lesson page drives a widget."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness import get_readouts, wait_until_idle

RECORD_EVENTS = """window.events = [];
for (const type of ['mounted', 'acted']) addEventListener(type, ({ target }) => target.mount && events.push(type));
addEventListener('frame', ({ target, detail }) =>
    detail.committed && events.push(`committed ${target.mount.values.a}`));"""
FIRST_COLOUR = (0x0B, 0x66, 0xB0)


def run_on_mount(page, expression):
    result = page.locator(".widget").evaluate(f"({{ mount }}) => {expression}")
    wait_until_idle(page)
    return result


def count_first_colour_pixels(page):
    pixels = np.asarray(Image.open(io.BytesIO(page.locator(".canvas").first.screenshot())).convert("RGB"))
    return (pixels == FIRST_COLOUR).all(axis=2).sum()


def test_parts_are_hidden_and_highlighted_without_a_request_or_a_layout_change(open_page):
    page = open_page("embed/ellipse")
    name_marks = """(() => { const show = mount.stage.show.bind(mount.stage);
        mount.stage.show = (html, drawings) => {
            for (const mark of drawings[0]?.marks ?? []) mark.parts = mark.colour === 'first' ? ['blue'] : [];
            show(html, drawings) };
        mount.set({ a: '3' }) })()"""
    run_on_mount(page, name_marks)
    box, pixel_count = page.locator(".readouts").bounding_box(), count_first_colour_pixels(page)
    page.evaluate("() => { WebSocket.prototype.send = (data) => { window.requested ||= typeof data !== 'string' } }")
    run_on_mount(page, "mount.showParts(['det'])")
    expect(page.locator("output:visible")).to_have_attribute("name", "det")
    expect(page.locator(".note")).to_be_hidden()
    assert count_first_colour_pixels(page) == 0 and page.locator(".readouts").bounding_box() == box
    run_on_mount(page, "(mount.showParts(null), mount.highlightParts(['blue']))")
    assert count_first_colour_pixels(page) > pixel_count > 0
    run_on_mount(page, "mount.highlightParts(['det'])")
    assert count_first_colour_pixels(page) == 0
    assert not page.evaluate("window.requested")


def test_an_animation_is_not_an_action_and_only_a_resting_state_is_committed(open_page):
    page = open_page("embed/ellipse", script=RECORD_EVENTS)
    assert run_on_mount(page, "mount.animateTo({ a: 4, d: '1' })")
    page.wait_for_timeout(1100)
    assert float(get_readouts(page)["det"]) == pytest.approx(6)
    assert page.evaluate("events") == ["mounted"] and "?" not in page.url
    page.locator("input[name=a]").focus()
    page.keyboard.down("ArrowLeft")
    page.wait_for_timeout(1100)
    page.keyboard.down("ArrowLeft")
    page.keyboard.up("ArrowLeft")
    page.wait_for_function("events.length > 3")
    assert page.evaluate("events") == ["mounted", "acted", "acted", "committed 3.8"]
    interrupt = "(() => { const result = mount.animateTo({ a: -4 }); mount.set({ a: '1' }); return result })()"
    assert run_on_mount(page, interrupt) is False
    assert page.input_value("input[name=a]") == "1"


def test_a_point_is_picked_by_pointer_or_keyboard_and_its_marker_outlasts_frames(open_page):
    page = open_page("embed/ellipse")
    box = page.locator('[data-handle="column 1"]').bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    run_on_mount(page, "void (window.picked = mount.pickPoint(1))")
    page.mouse.click(x, y)
    assert page.evaluate("picked") == pytest.approx([2, -1], abs=0.05)
    run_on_mount(page, "mount.set({ probe: '10' })")
    marker = page.locator(".guess").bounding_box()
    assert (marker["x"], marker["y"]) == pytest.approx((x, y), abs=2)
    run_on_mount(page, "void (window.picked = mount.pickPoint(0, { focus: true }))")
    for key in ("Shift+ArrowUp", "Enter"):
        page.keyboard.press(key)
    across, up = page.evaluate("picked")
    assert across == pytest.approx(0, abs=0.02) and up > 0.2
    expect(page.get_by_text("your guess")).to_have_count(1)
