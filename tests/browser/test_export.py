"""The static export, from a subdirectory of a plain file server. SVD_LAB_ALL_WIDGETS=1 sweeps every widget."""

import os
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness import get_readouts, run_file_server, set_control_value, wait_until_idle
from svd_lab.export.offline import write_service_worker
from svd_lab.export.static_site import export_site
from svd_lab.widgets import CATALOGUE

HEADLINE_WIDGETS = ["ellipse", "spectra", "picture", "yield-curve", "noise-band"]
FIGURES = [name for name in CATALOGUE if name != "practice"]  # test_problems.py exports that one
WIDGETS = FIGURES if os.environ.get("SVD_LAB_ALL_WIDGETS") else [*HEADLINE_WIDGETS, "factor-count"]
MACHINE_DEPENDENT_SUFFIXES = ("_ms", "_speedup", "_digits")  # timings, and counts of rounding errors
LESSON_PATH = "lessons/rotate-stretch-rotate/"


@pytest.fixture(scope="module")
def host_directory(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    export_site(root / "courses/svd", only=["rotate-stretch-rotate", *(f"embed/{name}" for name in WIDGETS)])
    (root / "favicon.ico").touch()
    return root


@pytest.fixture(scope="module")
def site_url(host_directory):
    with run_file_server(host_directory) as port:
        url = f"http://lab.test:{port}/courses/svd/"
        iframe = f'<iframe src="{url}embed/ellipse/?a=4" width="900" height="600"></iframe>'
        (host_directory / "index.html").write_text(iframe)
        yield url


def get_comparable_readouts(page, convert_number=float):
    def parse_value(text):
        try:
            return convert_number(float(text))
        except ValueError:
            return text

    return {
        name: parse_value(text)
        for name, text in get_readouts(page).items()
        if not name.endswith(MACHINE_DEPENDENT_SUFFIXES)
    }


@pytest.mark.parametrize("name", WIDGETS)
def test_exported_readouts_match_served_readouts(open_page, site_url, name):
    pages = open_page(f"{site_url}embed/{name}/"), open_page(f"embed/{name}")
    for page in pages:
        if (choice := page.locator("select[name]:visible").first).count():
            choice.press("ArrowDown")
            wait_until_idle(page)
            expect(page.locator(".problems")).to_be_empty()
        if page.locator("[data-preset]").count():
            page.locator("[data-preset]").last.click()
            wait_until_idle(page)
        if (slider := page.locator("input[type=range][name]:visible").first).count():
            slider.press("ArrowLeft" if slider.input_value() == slider.get_attribute("max") else "ArrowRight")
        wait_until_idle(page)
        page.wait_for_url("**?*")
        expect(page.locator(".problems")).to_be_empty()
    assert get_comparable_readouts(pages[0]) == get_comparable_readouts(
        pages[1], lambda value: pytest.approx(value, rel=1e-4, abs=1e-6)
    )


def test_the_first_frame_precedes_python_and_early_input_is_applied(browser, site_url):
    with browser.new_context() as context:
        blocked_routes = []
        context.route("**/python/base.*", blocked_routes.append)
        page = context.new_page()
        page.goto(site_url + LESSON_PATH)
        expect(page.locator("#ellipse .handle").first).to_be_visible(timeout=30_000)
        expect(page.locator("#ellipse .status")).to_contain_text("Loading Python")
        set_control_value(page, "a", 4)
        while not blocked_routes:
            page.wait_for_timeout(50)
        blocked_routes[0].continue_()
        expect(page.locator("#ellipse output[name=det]")).to_have_text("14.000", timeout=90_000)
        assert len(page.workers) == 1


def test_an_embed_runs_in_a_cross_site_iframe(open_page, site_url):
    frame = open_page(site_url.replace("lab.test", "school.test").removesuffix("courses/svd/")).frames[1]
    wait_until_idle(frame)
    expect(frame.locator("output[name=det]")).to_have_text("14.000")


def test_search_progress_and_gallery_pages_load(open_page, site_url):
    page = open_page(f"{site_url}search/?q=bean")
    page.locator(".results a").first.click()
    page.wait_for_url("**/lessons/**")
    expect(page.locator(".cell").first).to_be_attached()  # the page's modules have run, so Present has its listener
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".widget:visible")).to_have_count(1)
    page.goto(f"{site_url}progress/")
    expect(page.locator(".standing")).to_have_text("Started")
    page.get_by_role("link", name="Widgets", exact=True).first.click()
    expect(page.locator(".thumbnail .bk-Plot").first).to_be_visible()
    expect(page.get_by_role("link", name="Workbench")).to_have_count(0)


def test_the_browser_decodes_uploaded_images_over_white(open_page, site_url, tmp_path):
    pixels = np.zeros((30, 50, 4), np.uint8)
    pixels[:10, :20, 3] = 255  # a black corner on transparency: rank 2 over white, rank 0 over black
    Image.fromarray(pixels).save(tmp_path / "mine.png")
    (tmp_path / "bad.png").write_text("not a picture")
    page = open_page(f"{site_url}embed/picture/?rank=1")
    page.set_input_files("input[type=file]", tmp_path / "mine.png")
    expect(page.locator(".forget")).to_contain_text("mine.png")
    page.set_input_files("input[type=file]", tmp_path / "bad.png")
    expect(page.locator(".problems")).to_contain_text("“bad.png” is damaged")
    values = np.linalg.svd(255.0 - pixels[..., 3], compute_uv=False)
    assert float(get_readouts(page)["relative_error"]) == pytest.approx(values[1] / np.hypot(*values[:2]), rel=1e-4)


def test_the_first_lesson_downloads_at_most_7_megabytes_and_then_runs_code(open_page, site_url):
    page = open_page(site_url + LESSON_PATH)
    list_sizes = "performance.getEntries().map(entry => [entry.name, entry.encodedBodySize ?? 0])"
    sizes = dict(page.evaluate(list_sizes) + page.workers[0].evaluate(list_sizes))
    assert not [url for url in sizes if "/python/random." in url or "/python/code." in url]
    assert 5e6 < sum(sizes.values()) <= 7e6
    expect(page.locator("#ellipse")).to_have_attribute("data-runtime", "browser")
    page.locator(".cell textarea").first.fill("print(6 * 7)")
    page.locator(".cell .run").first.click()
    expect(page.locator(".cell-output").first).to_have_text("42", timeout=90_000)


WAIT_FOR_UPDATED_WORKER = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing || registration.waiting || registration.active.state !== "activated") {
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""


def test_a_visited_course_works_offline_and_a_new_export_replaces_it(browser, host_directory, tmp_path):
    directory = shutil.copytree(host_directory / "courses/svd", tmp_path / "svd")
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script("const set = setTimeout; setTimeout = (run, ms) => set(run, ms === 15_000 ? 0 : ms)")
        with run_file_server(tmp_path) as port:
            url = f"http://127.0.0.1:{port}/svd/"  # a service worker needs a secure context
            page.goto(url + LESSON_PATH)
            expect(page.locator("html")).to_have_attribute("data-offline", "course", timeout=120_000)
            glossary_path = directory / "glossary/index.html"
            glossary_path.write_text(glossary_path.read_text("utf-8").replace("<h1>", "<h1>Revised "), "utf-8")
            page.goto(f"{url}glossary/")
            expect(page.locator("h1")).to_contain_text("Revised")
            # Update while the page is idle. Otherwise Chromium can keep the old worker for five minutes.
            expect(page.locator("html")).to_have_attribute("data-offline", "course", timeout=60_000)
            write_service_worker(directory)
            page.evaluate(WAIT_FOR_UPDATED_WORKER)
            page.reload()  # the previous worker may have set data-offline, for a cache that its successor deleted
            expect(page.locator("html")).to_have_attribute("data-offline", "course", timeout=60_000)
        page.reload()
        expect(page.locator("h1")).to_contain_text("Revised")
        page.goto(f"{url}embed/yield-curve/?series=levels")  # never visited, and it reads a data file
        wait_until_idle(page)
        expect(page.locator(".widget")).to_have_attribute("data-state", "live")
