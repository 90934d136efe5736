"""The workbench in Chromium. test_every_page.py checks its accessibility and its fit on a phone."""

import subprocess
import sys

import numpy as np
from playwright.sync_api import expect

from harness import find_free_port, get_readouts, run_server, set_control_value, wait_for_url, wait_until_idle

NAMES = ["$$x$$", "\\(y\\)", "@across", "<img src=x onerror=alert(1)>"]
SELECTION_STATUS = ".bench-find [role=status]"
AMBIGUOUS_DECIMALS = "a;b\n1,234;2,345\n3,456;1,111\n2,222;5,432\n4,001;3,210"
DISPATCH_TRANSFER = """([type, text]) => {
    const data = new DataTransfer();
    if (type === "paste") data.setData("text/plain", text);
    const picture = new File(["x"], "image.png", { type: "image/png" }); // a spreadsheet copies one with its cells
    data.items.add(type === "paste" ? picture : new File([text], "dropped.csv"));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""
RECORD_SCREE_TEXTS = """() => {
    window.screeTexts = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...parameters) {
        const plot = this.canvas.getRootNode().host?.getRootNode().host;
        if (plot?.closest("[data-plot=scree]")) screeTexts.push(parameters[0]);
        fillText.apply(this, parameters);
    };
}"""


def format_clusters(separator=","):
    """Two groups of 20 rows, far apart along the first component."""
    values = np.random.default_rng(0).normal(size=(40, 4)) + np.tile([[-9], [9]], (20, 1))
    rows = [
        [f"<b>row</b> {index}", ("low", "<i>high</i>")[index % 2], *row] for index, row in enumerate(values.round(4))
    ]
    return "\n".join(separator.join(map(str, row)) for row in [["name", "kind", *NAMES], *rows])


def wait_for_table(page, name):
    expect(page.locator(".bench-name")).to_have_text(name, timeout=60_000)
    expect(page.locator("#workbench")).to_have_attribute("aria-busy", "false", timeout=60_000)


def select_right_half(page):
    plot = page.locator("[data-plot=biplot]")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.57, box["y"] + 14)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 4, box["y"] + box["height"] - 4, steps=5)
    page.mouse.up()
    expect(page.locator(SELECTION_STATUS)).to_contain_text("20 of 40")


def test_dots_and_rows_select_each_other_and_names_are_escaped(open_page):
    page = open_page("workbench")
    page.evaluate(RECORD_SCREE_TEXTS)
    page.evaluate(DISPATCH_TRANSFER, ["drop", format_clusters()])
    wait_for_table(page, "dropped.csv")
    assert "0" in page.evaluate("screeTexts")  # the axis was logarithmic, with the label 1 at this position
    select_right_half(page)
    groups = page.locator(".bench-list .tabulator-cell[tabulator-field=group]")
    expect(groups).to_have_text(["<i>high</i>"] * 6)

    row_plot = page.locator("[data-plot=row-scores]")
    previous_image = row_plot.screenshot()
    checkbox = page.locator(".bench-list").get_by_role("checkbox").first
    checkbox.press("Space")
    expect(page.locator(SELECTION_STATUS)).to_contain_text("19 of 40")
    expect(checkbox).to_be_focused()
    wait_until_idle(page)
    assert row_plot.screenshot() != previous_image
    page.get_by_role("button", name="low", exact=True).press("Enter")
    expect(groups).to_have_text(["low"] * 6)
    page.get_by_role("searchbox").fill("</b> 17")
    expect(page.locator(SELECTION_STATUS)).to_contain_text("1 of 40")
    assert page.locator("#workbench :is(img, i), .bench-table b").count() == 0


def test_the_table_and_its_plan_survive_cancel_back_reload_and_another_process(open_page):
    with run_server("--no-warm-up") as first_server:
        page = open_page(f"{first_server.url}workbench", fail_on_error=False)
        page.evaluate(DISPATCH_TRANSFER, ["paste", format_clusters("\t")])
        wait_for_table(page, "pasted.txt")
        page.get_by_label("Analyse @across").uncheck()
        set_control_value(page, "rank", 1)
        wait_until_idle(page)
        expect(page.get_by_label("Role of @across")).to_have_value("ignore")
        expected_readouts = get_readouts(page)
        assert expected_readouts["columns_used"] == "3"

        def check_unchanged():
            expect(page.locator(".bench-name")).to_have_text("pasted.txt", timeout=60_000)
            expect(page.locator("[data-plot=scree]")).to_be_attached(timeout=60_000)  # it comes with the verdict
            assert get_readouts(page) == expected_readouts and "across" not in page.url
            expect(page.get_by_role("slider", name="Rank k")).to_have_value("1")
            expect(page.get_by_label("Analyse @across")).not_to_be_checked()

        page.evaluate(DISPATCH_TRANSFER, ["drop", AMBIGUOUS_DECIMALS])
        page.get_by_role("button", name="Cancel").click()
        check_unchanged()
        page.get_by_role("link", name="Glossary").first.click()
        page.go_back()
        check_unchanged()
        page.get_by_label("Or try a bundled table").select_option("walks")
        page.wait_for_url("**workbench.sample=walks")
        page.reload()
        expect(page.locator(".bench-name")).to_have_text("20 unrelated random walks", timeout=60_000)
        page.get_by_label("Or try a bundled table").select_option("own")
        check_unchanged()
        first_server.process.kill()
    expect(page.locator(".bench-status")).to_have_text("Reconnecting…")
    expect(page.get_by_label("Role of @across")).to_be_visible()
    page.evaluate(DISPATCH_TRANSFER, ["drop", AMBIGUOUS_DECIMALS])
    with run_server("--no-warm-up", "--port", first_server.port):
        expect(page.locator(".bench-prompt")).to_contain_text("dropped.csv", timeout=60_000)
        check_unchanged()
        page.get_by_role("button", name="Cancel").click()
        wait_until_idle(page)
        select_right_half(page)
        page.close()


def test_pasted_text_outlives_a_refusal_and_the_report_opens_offline(open_page, tmp_path):
    page = open_page("workbench?workbench.sample=walks&workbench.transform=changes&workbench.chosen_for=walks")
    expect(page.get_by_label("Transform", exact=True)).to_have_value("changes")
    page.get_by_role("button", name="Paste a table").click()
    textarea, button = page.get_by_label("The table", exact=True), page.get_by_role("button", name="Analyse")
    textarea.fill("a,b\nx,y\nz,w")
    button.click()
    expect(page.locator("dialog .problem")).to_contain_text("number")
    expect(textarea).to_have_value("a,b\nx,y\nz,w")
    textarea.fill(AMBIGUOUS_DECIMALS)
    button.click()
    page.get_by_role("button", name="Comma: 1.234,5").click()
    wait_for_table(page, "pasted.txt")
    with page.expect_download() as download:
        page.get_by_role("button", name="Report (HTML)").click()
    download.value.save_as(tmp_path / "report.html")
    page.close()
    page.context.set_offline(True)
    report = open_page((tmp_path / "report.html").as_uri(), context=page.context)
    expect(report.locator(".bench-explanation")).to_contain_text("rows are too few")
    widths = report.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 10 and min(widths) > 200


def test_the_viewer_is_live_in_another_panel_app(open_page, tmp_path):
    (tmp_path / "clusters.csv").write_text(format_clusters())
    (tmp_path / "mine.py").write_text(
        "import panel as pn, svd_lab\n"
        "workbench = svd_lab.Workbench('clusters.csv')\n"
        "button = pn.widgets.Button(name='Replace', on_click=lambda _: setattr(workbench, 'data', [[3, 0], [0, 2]]))\n"
        "count = pn.pane.Str(workbench.param.readouts.rx()['columns_used'].rx.pipe('{} in Python'.format))\n"
        "pn.Column(button, count, workbench, sizing_mode='stretch_width').servable()\n"
    )
    host = f"127.0.0.1:{(port := find_free_port())}"
    command = [sys.executable, "-m", "panel", "serve", "mine.py", "--address", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*command, "--allow-websocket-origin", host], cwd=tmp_path) as process:
        try:
            wait_for_url(f"http://{host}/favicon.ico")
            page = open_page(f"http://{host}/mine")
            wait_for_table(page, "clusters.csv")
            select_right_half(page)
            page.get_by_label("Analyse @across").uncheck()
            expect(page.get_by_text("3 in Python")).to_be_visible()
            page.get_by_role("button", name="Replace").click()
            expect(page.locator("output[name=sigma1]")).to_have_text("3")
            page.close()
        finally:
            process.terminate()
