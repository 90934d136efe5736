"""An author's parsed files reach the browser's Python unchanged, without a pickle."""

import dataclasses

import numpy as np
import pytest

from svd_lab.course.data_files import read_upload_option
from svd_lab.runtime.in_browser.upload_format import parse_uploads, serialize_uploads
from svd_lab.widgets import CATALOGUE

CURVE_COLUMNS = ["2Y", "5Y", "10Y", "30Y"]
BOOK_COLUMNS = [f"{side}_sz_0{level}" for level in range(3) for side in ("bid", "ask")]


@pytest.mark.parametrize(
    ("widget_name", "columns"),
    [
        ("yield-curve", CURVE_COLUMNS),
        ("rate-risk", CURVE_COLUMNS),
        ("noise-band", CURVE_COLUMNS),
        ("market-mode", CURVE_COLUMNS),
        ("order-book", BOOK_COLUMNS),
    ],
)
def test_a_parsed_table_survives_serialization(widget_name, columns, tmp_path):
    values = 4 + np.random.default_rng(0).normal(0, 0.05, (400, len(columns))).cumsum(axis=0)
    dates = np.datetime64("2020-01-01") + np.arange(len(values))
    rows = [["date", *columns], *([date, *row] for date, row in zip(dates, values.round(3), strict=True))]
    (path := tmp_path / "table.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    [field_name] = CATALOGUE[widget_name].get_uploads()
    expected, _ = read_upload_option(CATALOGUE[widget_name], field_name, path, {})
    actual = parse_uploads(serialize_uploads({field_name: expected}))[field_name]
    assert repr(actual) == repr(expected)
    np.testing.assert_equal(dataclasses.asdict(actual), dataclasses.asdict(expected))


def test_other_types_are_refused():
    with pytest.raises(TypeError, match="type set"):
        serialize_uploads({"file": {1}})
    foreign_class = dataclasses.make_dataclass("Foreign", [])
    with pytest.raises(ValueError, match="only dataclasses of svd_lab"):
        parse_uploads(serialize_uploads({"file": foreign_class()}))
