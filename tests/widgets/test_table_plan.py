"""The plan and the questions that the widgets show for an uploaded table."""

import html
import json
import re

import numpy as np
import pandas as pd
import pytest

from inputs.workbook_files import create_sheet, create_xlsx
from svd_lab.kit.protocol.encoding import decode_reply
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import Session
from svd_lab.widgets import CATALOGUE

RNG = np.random.default_rng(0)
DATES = pd.bdate_range("2021-01-04", periods=120, name="Date")
STEPS = RNG.normal(size=(120, 3)) + RNG.normal(size=(120, 1))
PRICES = pd.DataFrame(100 * np.exp(0.01 * STEPS.cumsum(axis=0)), DATES, ["AAA", "BBB", "CCC"]).round(4)
VOLUMES = pd.DataFrame(RNG.integers(10**5, 10**6, (120, 3)), DATES, PRICES.columns)
CURVES = pd.DataFrame(4 + 0.02 * STEPS.cumsum(axis=0), DATES, ["1Y", "5Y", "10Y"]).round(3)
BOOK = VOLUMES.set_axis(["bid_sz_00", "ask_sz_00", "trades"], axis=1)
TABLES = {"noise-band": PRICES, "market-mode": PRICES, "yield-curve": CURVES, "rate-risk": CURVES, "order-book": BOOK}
for_every_widget = pytest.mark.parametrize("name", TABLES)


def write_workbook(**sheets):
    dated = {name: table.set_axis(DATES.astype(str)).reset_index() for name, table in sheets.items()}
    return create_xlsx({name: create_sheet([list(table), *table.values.tolist()]) for name, table in dated.items()})


def write_ambiguous_dates(table):
    """Return a CSV file whose dates are irregular, and valid both day first and month first."""
    pairs = [(1, 2), (2, 3), (3, 5), (4, 6), (6, 7), (7, 9), (9, 10), (10, 12)]
    dates = [f"{first:02}/{second:02}/{year}" for year in range(2001, 2016) for first, second in pairs]
    return table.set_axis(pd.Index(dates, name="Date")).to_csv().encode()


def upload_file(widget, content, filename="mine.csv"):
    widget.load_upload(*widget.get_uploads(), content, filename)
    return widget


def get_readouts(widget):
    return {readout.name: readout.value for readout in widget.final_frame().readouts}


def choose_answer(widget, label):
    """Set the values that the page sends for the plan's button or menu option whose text contains `label`."""
    page = widget.final_frame().render_html()
    attribute, text = re.search(rf'(data-preset|value)="([^"]*)"[^>]*>[^<]*{label}', page).groups()
    values = json.loads(html.unescape(text)) if attribute == "data-preset" else {"plan": html.unescape(text)}
    assert widget.set_serialized_values(values) == []


@pytest.mark.parametrize("name", ["noise-band", "market-mode"])
def test_a_workbook_names_its_sheet_and_offers_the_others(name):
    widget = upload_file(CATALOGUE[name](), write_workbook(Volume=VOLUMES, Prices=PRICES), "mine.xlsx")
    assert "sheet 'Volume'" in widget.final_frame().credit
    choose_answer(widget, "Prices")
    assert "sheet 'Prices'" in widget.final_frame().credit
    assert get_readouts(widget) == pytest.approx(get_readouts(upload_file(CATALOGUE[name](), PRICES.to_csv().encode())))


@pytest.mark.parametrize("name", ["yield-curve", "rate-risk", "order-book"])
def test_an_unusable_sheet_is_a_question_that_offers_the_others(name):
    widget = upload_file(CATALOGUE[name](), write_workbook(Other=PRICES, Data=TABLES[name]), "mine.xlsx")
    assert widget.file is None
    choose_answer(widget, "Use the sheet")
    assert "Data" in widget.final_frame().credit


def test_the_transform_and_the_columns_can_be_changed_and_undone():
    widget = upload_file(CATALOGUE["noise-band"](), PRICES.to_csv().encode())
    expected = widget.table.values
    widget.columns = "AAA, c*"
    choose_answer(widget, "Turned into changes")
    np.testing.assert_allclose(widget.table.values, np.diff(PRICES[["AAA", "CCC"]], axis=0))
    widget.columns = ""
    choose_answer(widget, "Undo")
    np.testing.assert_array_equal(widget.table.values, expected)


@for_every_widget
def test_a_question_can_be_declined_with_nothing_lost_or_answered(name):
    widget = upload_file(CATALOGUE[name](), TABLES[name].to_csv().encode())
    widget.columns = "*"
    expected = widget.serialize_values(), widget.final_frame().render_html()
    readouts = get_readouts(widget)
    upload_file(widget, write_ambiguous_dates(TABLES[name]), "<next>.csv")
    assert get_readouts(widget) == readouts
    assert "&lt;next&gt;.csv" in widget.final_frame().render_html()
    choose_answer(widget, "Cancel")
    assert (widget.serialize_values(), widget.final_frame().render_html()) == expected
    upload_file(widget, write_ambiguous_dates(TABLES[name]), "next.csv")
    choose_answer(widget, "Day first")
    assert "next.csv" in widget.final_frame().credit and not widget.columns


@for_every_widget
@pytest.mark.parametrize("values", [{"columns": "absent"}, {"plan": "[1"}, {"plan": '{"sheet": "absent"}'}])
def test_a_setting_that_fails_keeps_the_table(name, values):
    widget = upload_file(CATALOGUE[name](), TABLES[name].to_csv().encode())
    expected = widget.final_frame().render_html()
    assert widget.set_serialized_values(values) == []
    assert "plan-question" in widget.final_frame().render_html()
    choose_answer(widget, "Cancel")
    assert widget.final_frame().render_html() == expected


def test_the_unit_of_yields_can_be_changed_without_moving_the_window():
    widget = upload_file(CATALOGUE["yield-curve"](), (CURVES / 40).round(3).to_csv().encode())
    widget.set_serialized_values({"start": "2021-02-01"})
    yields = widget.file.history.yields
    widget.unit = "fractions"
    np.testing.assert_allclose(widget.file.history.yields, 100 * yields)
    assert str(widget.start) == "2021-02-01" and "as fractions" in widget.final_frame().credit


def test_a_reconnection_replays_the_answers_and_then_the_values():
    content = write_workbook(Other=PRICES, Data=CURVES)
    widget = CATALOGUE["yield-curve"]()
    previous_values = widget.serialize_values()
    choose_answer(upload_file(widget, content), "Use the sheet")
    widget.set_serialized_values({"start": "2021-02-01", "unit": "percent"})
    values = widget.serialize_values()
    request = Request(
        "w", "yield-curve", "restore", values, "file", filename="mine.csv", previous_values=previous_values
    )
    reply = decode_reply(Session(CATALOGUE).handle_request(request, content))
    assert reply["html"] == widget.final_frame().render_html() and not reply["corrections"]


def test_a_plan_applies_to_a_table_that_is_given_in_python():
    widget = CATALOGUE["noise-band"](table=PRICES, plan='{"transform": "changes"}')
    np.testing.assert_allclose(widget.table.values, np.diff(PRICES, axis=0))
