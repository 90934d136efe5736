"""Snippets, coding tasks and the scratchpad, in served pages."""

import os
from concurrent.futures import ThreadPoolExecutor

import nbclient
import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness import run_server, set_control_value

START_TIMEOUT = 180_000  # the first request may build the runtime
LESSON = """\
# Week 1

```{widget} ellipse
```

```python
print(1 + 1)
```

```output
2
```

```{task} truncate
Finish it.
```
"""
SECOND_TIER_CODE = """\
import statistics, xml.dom.minidom
import numpy as np
from svd_lab import core
from svd_lab.data import photos
from svd_lab.plotting import plot_lines, show_image

np.testing.assert_allclose(np.fft.ifft(np.fft.fft([1, 2])), [1, 2])
assert np.polynomial.Polynomial([1, 2])(3) == 7 and np.random.default_rng(0).random() < 1
assert all(each.__doc__ for each in (np.linalg.svd, np.zeros, np.random.default_rng, np.fft.fft, core.svd))
pixels = photos.load("camera").pixels
show_image(pixels)
plot_lines(core.singular_values(pixels[:40]), log_y=True)
pixels.shape"""


@pytest.fixture(scope="module")
def lessons_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("lessons")
    (directory / "week-1.md").write_text(LESSON)
    return directory


@pytest.fixture(scope="module")
def lesson_url(lessons_directory):
    with run_server("--no-warm-up", "--prefix", "/svd", "--lessons", lessons_directory) as server:
        yield f"{server.url}lessons/week-1"


def run_cell(cell, code=None, button="Run"):
    if code is not None:
        cell.locator("textarea").fill(code)
    cell.get_by_role("button", name=button, exact=True).click()
    expect(cell).to_have_attribute("aria-busy", "false", timeout=START_TIMEOUT)
    return cell.locator(".cell-output")


def test_code_runs_stops_and_is_marked_while_the_figure_stays_live(open_page, lesson_url):
    page = open_page(
        lesson_url, script="addEventListener('attempt', e => (window.results ??= []).push(e.detail.right))"
    )
    snippet, task = page.locator(".cell").first, page.locator(".task .cell")
    output = run_cell(snippet, SECOND_TIER_CODE)
    expect(output).to_have_text("(512, 512)")
    assert output.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)") == [512, 520]
    expect(run_cell(snippet, "import scipy")).to_contain_text("has NumPy")

    snippet.locator("textarea").fill("print('looping')\nwhile True: pass")
    page.keyboard.press("Shift+Enter")
    expect(output).to_have_text("looping")
    set_control_value(page, "a", 4)
    expect(page.locator("output[name=det]")).to_have_text("14.000")
    snippet.get_by_role("button", name="Stop").click()
    expect(snippet.locator(".cell-status")).to_have_text("Stopped.")

    run_cell(task, "def truncate(A, k): return A", "Check")
    expect(page.locator(".task-verdict")).to_contain_text("Not yet. With k = 2, your result has rank 5")
    run_cell(task, page.locator(".task details pre").text_content(), "Check")
    expect(page.locator(".task-verdict")).to_contain_text("Correct.")
    assert page.evaluate("results") == [False, True]


def test_edits_are_restored_without_running_and_tab_leaves_the_editor(open_page, lesson_url):
    page = open_page(lesson_url)
    snippet = page.locator(".cell").first
    textarea = snippet.locator("textarea")
    textarea.press("Tab")
    expect(snippet.locator(".run")).to_be_focused()
    textarea.fill("if 1:")
    for key in ("Enter", "Tab", "x", "Enter", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(snippet.locator(".run")).to_be_focused()
    page.reload()
    expect(textarea).to_have_value("if 1:\n        x\n        ")
    assert not page.workers
    snippet.get_by_role("button", name="Reset").click()
    page.reload()
    expect(textarea).to_have_value("print(1 + 1)")


def test_the_scratchpad_takes_own_files_and_its_notebook_runs_without_svd_lab(open_page, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (30, 900, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "photo.png")
    (tmp_path / "marks.csv").write_text("name;score\nx;1,5\ny;2\n")
    page = open_page("embed/ellipse?a=1.23456789")
    page.get_by_role("button", name="Open in Python").click()
    cell = page.locator(".scratchpad .cell")
    page.set_input_files(".scratchpad input[type=file]", [tmp_path / "photo.png", tmp_path / "marks.csv"])
    expect(cell).to_have_attribute("aria-busy", "false", timeout=START_TIMEOUT)
    expect(cell.locator(".cell-status")).to_be_empty()
    code = cell.locator("textarea").input_value() + "\nprint(A[0, 0], photo.shape, photo.sum(), marks.sum())"
    expected = f"1.23456789 (30, 900, 3) {float(pixels.sum())} 3.5"
    expect(run_cell(cell, code)).to_contain_text(expected)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a notebook").click()

    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['svd_lab'] = None"))
    (working_directory := tmp_path / "elsewhere").mkdir()
    with ThreadPoolExecutor(1) as executor:  # Playwright's event loop occupies this thread
        executor.submit(nbclient.execute, notebook, cwd=str(working_directory)).result()
    outputs = notebook.cells[-1].outputs
    assert expected in "".join(output.get("text", "") for output in outputs)
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)


def test_run_says_why_when_the_server_is_offline_with_no_runtime(open_page, lessons_directory, tmp_path):
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with run_server("--no-warm-up", "--offline", "--lessons", lessons_directory, env=environment) as server:
        page = open_page(f"{server.url}lessons/week-1", fail_on_error=False)
        run_cell(page.locator(".cell").first)
        expect(page.locator(".cell-status").first).to_contain_text("started with --offline")
        set_control_value(page, "a", 4)
        expect(page.locator("output[name=det]")).to_have_text("14.000")
    assert not (tmp_path / "svd-lab").exists()
