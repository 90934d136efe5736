"""The plan and the questions for an uploaded table, in a browser."""

from playwright.sync_api import expect

from harness import get_readouts, wait_until_idle
from widgets.test_table_plan import PRICES, VOLUMES, write_ambiguous_dates, write_workbook


def choose_file(page, filename, content):
    page.locator("input[type=file]").set_input_files({"name": filename, "mimeType": "text/plain", "buffer": content})


def wait_until_stored(page, *filenames):
    page.wait_for_function(
        """(expected) => {
            const records = Object.keys(sessionStorage).filter(key => key.startsWith("svd-lab-upload"))
                .map(key => JSON.parse(sessionStorage[key]));
            return String(records.map(record => record.key && record.name).sort()) === String(expected);
        }""",
        arg=list(filenames),
    )


def test_a_chosen_sheet_survives_a_declined_file_and_a_reload_during_its_question(open_page):
    page = open_page("embed/noise-band")
    credit = page.locator(".frame > .credit")
    choose_file(page, "mine.xlsx", write_workbook(Volume=VOLUMES, Prices=PRICES))
    expect(credit).to_contain_text("sheet 'Volume'")
    page.get_by_label("Sheet", exact=True).select_option(label="Prices")
    expect(credit).to_contain_text("sheet 'Prices'")
    page.reload()
    expect(credit).to_contain_text("sheet 'Prices'")
    wait_until_idle(page)
    expected = get_readouts(page)

    choose_file(page, "next.csv", write_ambiguous_dates(VOLUMES))
    expect(page.locator(".plan-question")).to_contain_text("ambiguous")
    wait_until_stored(page, "mine.xlsx", "next.csv")
    page.reload()
    expect(page.locator(".plan-question")).to_contain_text("ambiguous")
    wait_until_idle(page)
    assert get_readouts(page) == expected
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_label("Sheet", exact=True).locator("option:checked")).to_have_text("Prices")
    assert get_readouts(page) == expected

    choose_file(page, "next.csv", write_ambiguous_dates(VOLUMES))
    page.get_by_role("button", name="Day first").click()
    expect(credit).to_contain_text("next.csv")
    wait_until_stored(page, "next.csv")
