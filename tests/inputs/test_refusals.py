"""Bad, ambiguous and oversized tables get one exception, whose message names the cause."""

import contextlib
import random

import numpy as np
import pytest

from inputs.test_layouts import CLEAN, SAME_TABLE, read_text
from inputs.workbook_files import create_sheet, create_xlsx
from svd_lab.inputs.analysis import components
from svd_lab.inputs.prepare import prepare
from svd_lab.inputs.table import Refusal, read_table, read_table_bytes

CURVE = [["Spot curve"], ["years:", 0.5, 1, 1.5], ["", "#VALUE!"]] + [
    [f"2024-01-0{d}", d, 4.1, 4.2 + d] for d in (2, 3, 4)
]
BOOK = create_xlsx({"about": create_sheet([["Read me"], ["Edition", 2]]), "spot": create_sheet(CURVE)})


def test_a_prose_first_sheet_is_passed_over():
    table = read_table_bytes(BOOK)
    assert (table.sheet, table.sheets, table.columns) == ("spot", ("about", "spot"), ("0.5", "1", "1.5"))
    np.testing.assert_allclose(table.values[:, 2], [6.2, 7.2, 8.2])


def test_an_unknown_sheet_offers_the_real_ones():
    with pytest.raises(Refusal) as caught:
        read_table_bytes(BOOK, sheet="forward")
    assert (caught.value.option, caught.value.choices) == ("sheet", ("about", "spot"))


BAD = {
    "empty": b" \n",
    "only text": b"name,town\nAl,Oslo\nBo,Rome\n",
    "one usable numeric column": b"x\n1.5\n2.5\n0.5\n",
    "infinite": CLEAN.replace("21", "inf").encode(),
    "truncated: its last row": CLEAN[:-8].encode(),
    "never closed": CLEAN.replace("2.5", '"2.5').encode(),
    "4 cells where": CLEAN.replace("1234", "1,234").encode(),
    "not a possible date": CLEAN.replace("01-15", "13-45").encode(),
    "binary": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "JSON": b'[{"a": 1, "b": 2}]',
    "truncated workbook": BOOK[:-40],
    "duplicate": b"date,name,price\n"
    + b"".join(b"2024-01-0%d,%c,%d\n" % (d, n, d) for d in (1, 2, 3) for n in b"XY")
    + b"2024-01-03,Y,9\n",
    "5,000 columns": b"1.5," * 5000 + b"1\n",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_by_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        prepare(read_table_bytes(BAD[cause]))


@pytest.mark.parametrize(
    ("limit", "create_content"),
    [
        (
            "20 million cells",
            lambda: create_xlsx({"data": f'<sheetData><row r="900000">{"<c><v>1</v></c>" * 30}</row></sheetData>'}),
        ),
        ("100 MB", lambda: b"1" * 100_000_001),
        ("20 million cells", lambda: (b"1," * 999 + b"1\n") * 20_100),
        ("unpacks to more than the limit of 100 MB", lambda: create_xlsx({"data": " " * 100_000_001})),
    ],
)
def test_each_limit_is_named(limit, create_content):
    with pytest.raises(Refusal, match=limit):
        read_table_bytes(create_content())


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match="Cannot open"):
        read_table(tmp_path / "absent.csv")


def test_ambiguous_dates_are_asked_about():
    text = "Date,A,B\n03/04/2021,1,2\n03/05/2021,3,4\n"
    with pytest.raises(Refusal, match="03/04/2021") as caught:
        read_text(text)
    assert caught.value.option == "dates"
    assert read_text(text, dates="day-first").format_dates()[0] == "2021-04-03"
    assert read_text(text, dates="month-first").format_dates()[0] == "2021-03-04"
    assert read_text(text, dates="none").dates is None


def test_an_ambiguous_decimal_mark_is_asked_about():
    text = "A\tB\n1,234\t987\n2,500\t1,001\n"
    with pytest.raises(Refusal) as caught:
        read_text(text)
    assert (caught.value.option, caught.value.choices) == ("decimal", ("point", "comma"))
    assert read_text(text, decimal="point").values[0, 0] == 1234
    assert read_text(text, decimal="comma").values[0, 0] == 1.234


def mutate_file(seed):
    generator = random.Random(seed)
    data = bytearray(generator.choice([BOOK, *BAD.values(), *(text.encode() for text in SAME_TABLE.values())])[:2000])
    pieces = [
        b",",
        b"\n",
        b'"',
        b";",
        b" ",
        b"\t",
        b"-",
        b"0",
        b"9e99",
        b"inf",
        b"#",
        b"\xff",
        b"\0",
        b"2024",
        b"\n\n",
        b"",
    ]
    for _ in range(generator.randint(1, 6)):
        index, start = generator.randint(0, len(data)), generator.randint(0, len(data))
        data[index : index + generator.choice([0, 0, 1, 3, 20])] = generator.choice(
            [*pieces, *[data[start : start + 30]] * 4]
        )
    return bytes(data)


def test_only_refusals_escape_from_damaged_files():
    analysed = 0
    for seed in range(500):
        with contextlib.suppress(Refusal):
            assert np.isfinite(components(prepare(read_table_bytes(mutate_file(seed)))).shares).all()
            analysed += 1
    assert analysed > 25
