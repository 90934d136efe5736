"""xlsx, xls and ods files give the same table as the equivalent CSV file."""

from datetime import date

import numpy as np
import pytest

from inputs.workbook_files import Merged, Percentage, create_ods, create_sheet, create_xls, create_xlsx
from svd_lab.inputs.table import Refusal, read_table_bytes

pytestmark = pytest.mark.parametrize("create_workbook", [create_xlsx, create_xls, create_ods])

CSV = b"""Day,Site,Margin,Sales,Open
2024-01-02,north,2%,5.5,True
2024-01-03,north,3.5%,,False
2024-01-04,north,-7%,8,True
2024-01-05,south,110%,6.25,True
"""
SHEET = create_sheet(
    [
        ["Day", "Site", "Margin", "Sales", "Open"],
        [date(2024, 1, 2), Merged("north", 3), Percentage(0.02), 5.5, True],
        [date(2024, 1, 3), None, Percentage(0.035), None, False],
        [date(2024, 1, 4), None, Percentage(-0.07), 8, True],
        [date(2024, 1, 5), "south", Percentage(1.1), 6.25, True],
    ]
)
OTHER_SHEET = create_sheet([["x", "y", "z"], *([row, row**2, 0.5] for row in range(8))])


def assert_equals_csv(table):
    expected = read_table_bytes(CSV)
    assert (table.columns, table.units) == (("Margin", "Sales", "Open"), {"Margin": "%"})
    assert table.labels["Site"].tolist() == expected.labels["Site"].tolist()
    np.testing.assert_array_equal(table.values, expected.values)
    np.testing.assert_array_equal(table.dates, expected.dates)


def test_dates_percentages_booleans_and_merged_cells_equal_the_csv(create_workbook):
    assert_equals_csv(read_table_bytes(create_workbook({"data": SHEET})))


def test_stray_cells_are_listed_and_do_not_count_towards_the_cell_limit(create_workbook, monkeypatch):
    monkeypatch.setenv("SVD_LAB_MEMORY_LIMIT", "384")
    sheets = {"data": SHEET | {(65_000, 255): 7}, "other": {(0, 0): "x", (0, 250): "y"}}
    table = read_table_bytes(create_workbook(sheets))
    assert_equals_csv(table)
    assert any("'IV65001', 'IQ1'" in note for note in table.notes)


def test_a_sparse_sheet_over_the_cell_limit_is_refused(create_workbook, monkeypatch):
    monkeypatch.setenv("SVD_LAB_MEMORY_LIMIT", "384")
    with pytest.raises(Refusal, match="million cells"):
        read_table_bytes(create_workbook({"data": {(250 * index, index): 1 for index in range(250)}}))


def test_the_active_sheet_is_read_and_a_hidden_sheet_only_on_request(create_workbook):
    sheets = {"other": OTHER_SHEET, "data": SHEET}
    assert read_table_bytes(create_workbook(sheets)).sheet == "other"
    assert_equals_csv(read_table_bytes(create_workbook(sheets, active=1)))
    assert_equals_csv(read_table_bytes(create_workbook(sheets, hidden=["other"])))
    assert read_table_bytes(create_workbook(sheets, hidden=["other"]), sheet="other").sheet == "other"


def test_a_truncated_workbook_is_refused(create_workbook):
    with pytest.raises(Refusal, match="damaged or truncated"):
        read_table_bytes(create_workbook({"data": SHEET})[:600])
