"""What a widget does with typed text, uploads and its opening state."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness import get_readouts, set_control_value, wait_until_idle
from svd_lab.widgets import CATALOGUE

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
READ_CIPHERTEXTS = """async () => {
    const getResult = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await getResult(indexedDB.open("svd-lab-uploads"));
    const buffers = await getResult(database.transaction("ciphertexts").objectStore("ciphertexts").getAll());
    return buffers.map((buffer) => new TextDecoder().decode(buffer));
}"""
DROP_FILE = """root => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['1'], 'dropped.png'));
    return !root.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
}"""


def type_text(page, box_key, text, commit_key="Enter"):
    box = page.locator(f"[data-box='{box_key}']")
    box.select_text()
    box.press_sequentially(text)
    box.press(commit_key)
    wait_until_idle(page)
    return box


def get_value(page, name):
    return page.evaluate("name => document.querySelector('.widget').mount.values[name]", name)


def press_button(page, name):
    page.get_by_role("button", name=name).click()
    wait_until_idle(page)


@pytest.fixture
def picture_path(tmp_path):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (40, 60), dtype=np.uint8)).save(tmp_path / "mine.png")
    return tmp_path / "mine.png"


def test_a_homework_matrix_is_typed_and_a_message_stays_until_its_box_is_corrected(open_page):
    page = open_page("embed/ellipse", **PHONE)
    rejected_box = type_text(page, "b", "11x")
    assert get_value(page, "b") == "2"
    expect(page.locator(".problem")).to_be_in_viewport()
    for name, text in {"a": "sqrt 16", "c": "14", "d": "8,0"}.items():
        type_text(page, name, text, "Tab")
    expect(rejected_box).to_have_accessible_description(page.locator(".problem").inner_text())
    type_text(page, "b", "11")
    assert float(get_readouts(page)["det"]) == 4 * 8 - 11 * 14
    assert page.locator(".problem").count() == 0 and page.input_value("input[name=c]") == "14"
    tops = [page.locator(f"[data-box={name}]").bounding_box()["y"] for name in "abcd"]
    assert tops[0] == tops[1] < tops[2] == tops[3]
    box = type_text(page, "a", "0.333")
    box.press("ArrowUp")
    assert box.input_value() == get_value(page, "a") == "0.433"
    assert type_text(page, "a", "-1.414").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_date_typed_by_key_is_committed_whole(open_page):
    page = open_page("embed/market-mode?day=2020-03-17", locale="en-US")
    page.locator("input[name=day]").press_sequentially("06302099")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("Still using 2020-03-17")
    assert get_value(page, "day") == "2020-03-17"


def test_a_box_shows_the_value_in_use_when_a_link_exceeds_the_data(open_page):
    assert open_page("embed/topics?rank=50").input_value("[data-box=rank]") == "9"


def test_typing_through_the_answer_of_a_challenge_does_not_reach_it(open_page):
    model = CATALOGUE["picture"]()
    answer = next(rank for rank in range(1, 50) if model.slide(rank=rank) or model.final_frame().achieved)
    record = (
        "window.frameLog = []; addEventListener('frame', ({ detail: d }) => frameLog.push([d.committed, d.achieved]))"
    )
    page = open_page("embed/picture", script=record)
    for text, expected in ((f"{answer}5", []), (str(answer), ["least-rank"])):
        page.evaluate("frameLog.length = 0")
        type_text(page, "rank", text)
        page.wait_for_function("frameLog.some(([committed]) => committed)")
        assert all(achieved == expected for _, achieved in page.evaluate("frameLog"))


def test_reset_and_embed_keep_the_state_and_controls_of_the_author_after_a_reload(open_page):
    page = open_page("embed/ellipse?a=1&b=1&c=0&d=1&controls=b")
    set_control_value(page, "b", 3)
    page.wait_for_url("**b=3**")
    page.reload()
    wait_until_idle(page)
    press_button(page, "Reset")
    assert [get_value(page, name) for name in "abcd"] == ["1", "1", "0", "1"]
    press_button(page, "Embed")
    page.wait_for_function("document.querySelector('dialog textarea').value.includes('d=1&amp;controls=b')")


@pytest.mark.parametrize("host", ["127.0.0.1", "lab.test"], ids=["secure context", "plain http"])
def test_an_upload_survives_back_and_reload_in_its_own_tab_only(open_page, server, picture_path, host):
    url = server.url.replace("127.0.0.1", host)
    page = open_page(f"{url}embed/picture")
    page.set_input_files("input[type=file]", picture_path)
    page.wait_for_function("Object.values(sessionStorage).some(text => text.includes('\"key\"'))")
    set_control_value(page, "rank", 7)
    page.goto(f"{url}glossary")
    for navigate in (page.go_back, page.reload):
        navigate()
        wait_until_idle(page)
        assert float(get_readouts(page)["bytes"]) == 4 * 7 * (40 + 60 + 1)
    expect(open_page(f"{url}embed/picture", context=page.context).locator(".forget")).to_be_hidden()
    page.locator(".forget").press("Enter")
    expect(page.locator("input[type=file]")).to_be_focused()
    assert page.evaluate("sessionStorage.length") == 0


@pytest.mark.parametrize("host", ["127.0.0.1", "lab.test"], ids=["secure context", "plain http"])
def test_a_stored_upload_is_encrypted_and_expires(open_page, server, picture_path, host):
    page = open_page(f"{server.url.replace('127.0.0.1', host)}embed/picture")
    page.set_input_files("input[type=file]", picture_path)
    page.wait_for_function("Object.values(sessionStorage).some(text => text.includes('\"key\"'))")
    (ciphertext,) = page.evaluate(READ_CIPHERTEXTS)
    assert "IHDR" not in ciphertext and len(ciphertext) > 1000
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 31 * 60000 }")
    page.reload()
    wait_until_idle(page)
    expect(page.locator(".problems")).to_contain_text("was not kept")
    assert page.evaluate(READ_CIPHERTEXTS) == []


def test_plain_http_stores_a_large_upload_with_the_standard_cipher(open_page, server):
    page = open_page(f"{server.url.replace('127.0.0.1', 'lab.test')}embed/ellipse")
    is_secure, is_intact, keystream = page.evaluate("""async () => {
        const { UploadStore } = await import("svd-lab/widget/upload-store.js");
        const { applyChaCha20 } = await import("svd-lab/widget/chacha20.js");
        const bytes = new Uint8Array(12_000_001).map((_, index) => index % 251);
        await new UploadStore("large").saveFile({ name: "large.csv", content: bytes.buffer, previousValues: {} }, {});
        const loaded = new Uint8Array((await new UploadStore("large").loadFile()).content);
        const [key, nonce] = [new Uint8Array(32).map((_, index) => index), Uint8Array.of(0,0,0,9,0,0,0,0x4a,0,0,0,0)];
        const keystream = new Uint8Array(applyChaCha20(new ArrayBuffer(80), key.buffer, nonce.buffer));
        const isIntact = loaded.length === bytes.length && loaded.every((byte, index) => byte === bytes[index]);
        return [isSecureContext, isIntact, [...keystream]];
    }""")
    assert is_intact and not is_secure
    assert bytes(keystream[64:]).hex() == "10f1e7e4d13b5915500fdd1fa32071c4"  # RFC 8439, section 2.3.2


def test_a_figure_ignores_a_drop_or_a_press_for_which_it_has_no_control(open_page):
    page = open_page("embed/picture?controls=image")
    assert page.locator(".widget").evaluate(DROP_FILE)
    page.locator(".plot-panel .canvas").first.click(position={"x": 200, "y": 60})
    wait_until_idle(page)
    assert get_value(page, "rank") == "10"
    expect(page.locator(".problems")).to_be_empty()


def test_while_disconnected_numbers_are_dimmed_and_typed_text_waits(open_page):
    page = open_page("embed/ellipse", **PHONE)
    page.evaluate("document.querySelector('.widget').mount.pause('Reconnecting…')")
    page.locator("[data-box=a]").fill("8/2")
    page.keyboard.press("Enter")
    expect(page.locator("output[name=det]")).to_have_css("opacity", "0.35")
    assert page.locator(".status").evaluate("status => status.scrollWidth <= status.clientWidth")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Numbers").click()
    expect(page.locator(".problems")).to_contain_text("cannot be made until")
    page.evaluate("document.querySelector('.widget').mount.open()")
    expect(page.locator("output[name=det]")).to_have_text("14.000")
    expect(page.locator(".problems")).to_be_empty()


def test_a_3d_view_turns_by_keyboard_and_by_finger_and_every_tab_stop_has_a_name(open_page):
    page = open_page("embed/subspaces", **PHONE)
    canvas = page.locator("[data-orbit]").first
    azimuth, elevation = (float(get_value(page, name)) for name in ("azimuth", "elevation"))
    canvas.press("ArrowLeft")
    assert float(get_value(page, "azimuth")) == azimuth + 5
    box, touch = canvas.bounding_box(), page.context.new_cdp_session(page)
    for kind, offset in (("touchStart", 120), ("touchMove", 90), ("touchMove", 60)):
        point = {"x": box["x"] + 100, "y": box["y"] + offset}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_until_idle(page)
    assert float(get_value(page, "elevation")) == elevation - 30 and page.evaluate("scrollY") == 0
    canvas.focus()
    for _ in range(4):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.matches('[aria-label], select, input')")


def test_the_gallery_gives_embed_code_when_the_server_does_not_answer(open_page):
    page = open_page("widgets", fail_on_error=False)
    page.context.set_offline(True)
    page.locator("[data-embed=ellipse]").click()
    expect(page.locator("dialog")).to_contain_text("the height is a guess")
    assert page.get_by_label("Embed code").input_value().startswith("<iframe")
