"""One small table, as different people and publishers write it."""

import numpy as np
import pytest

from svd_lab.inputs.table import read_table_bytes

VALUES = [[1.5, 20.25], [2.5, 21.0], [-3.0, 1234.5]]
DAYS = ["2024-01-12", "2024-01-15", "2024-01-16"]
BODY = "2024-01-12,1.5,20.25\n2024-01-15,2.5,21\n2024-01-16,-3,1234.5\n"
CLEAN = "Date,A,B\n" + BODY


def read_text(text, **options):
    return read_table_bytes(text.encode(), **options)


def format_dated_table(*days):
    rows = zip(days, VALUES, strict=True)
    return "Date;A;B\n" + "".join(f"{day};{a};{b}\n" for day, (a, b) in rows)


SAME_TABLE = {
    "clean": CLEAN,
    "pasted": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", "   "),
    "markdown": "| Date | A | B |\n|---|---|---|\n"
    + "".join(f"| {row.replace(',', ' | ')} |\n" for row in BODY.split()),
    "continental": "sep=;\nDate;A;B\n12.01.2024;1,5;20,25\n15.01.2024;2,5;21\n16.01.2024;-3;1.234,5\n",
    "accountant": 'Date,A,B\n1/12/24,1.5%,$20.25\n1/15/24,2.5%,$21\n1/16/24,(3%),"$1,234.50"\n',
    "sizes": "Date,A,B\n2024-01-12,1.5 p,20.25\n2024-01-15,2.5,21\n2024-01-16,−3,1.2345K\n",
    "newest first": "Date,A,B\n" + "\n".join(BODY.split()[::-1]),
    "title and footer": "Prices, daily\nSeries,2\n\n" + CLEAN + "Total,1,1275.75\n\nSource: an office, 2024\n",
    "metadata above": "Description,One,Two\nUnit:,Percent,Percent\nMultiplier:,1,1\nTime Period,A,B\n" + BODY,
    "metadata below": ",A,B\n,First series,Second series\nDecimals,4,4\nUnit,USD,USD\n" + BODY,
    "units row": "Date,A,B\n,kg,cm\n" + BODY,
    "table in preamble": '"SERIES"\nid,label,about\nA,2 year,Bonds\nB,3 year,Bonds\n\n"OBSERVATIONS"\n' + CLEAN,
    "stacked": "Made in 2024.\n\n  Value weighted\n,A,B\n"
    + BODY.replace("2024-01-", "202401")
    + "\n  Equal weighted\n,A,B\n20240112,9,9\n20240115,8,9\n20240116,7,9\n\nCopyright 2024\n",
    "header repeated": CLEAN.replace("2024-01-16", "Date,A,B\n2024-01-16"),
    "empty rows and columns": ",,,,\n" + "".join(f",{row.replace(',', ',,', 1)},\n\n" for row in CLEAN.split()),
    "long": "KEY,FREQ,TIME_PERIOD,OBS_VALUE,DECIMALS,OBS_FLAG\n"
    + "".join(
        f"{key},D,{day},{row[index]},4,\n"
        for index, key in enumerate("AB")
        for day, row in zip(DAYS, VALUES, strict=True)
    ),
    "dates across": f"Series,{','.join(DAYS)}\nA,1.5,2.5,-3\nB,20.25,21,1234.5\n",
    "tickers over fields": ",A,B\nDates,PX_LAST,PX_LAST\n" + BODY,
    "month names": format_dated_table("12-JAN-2024", "15-JAN-2024", "16-JAN-2024"),
    "short years": format_dated_table("12-Jan-24", "15-Jan-24", "16-Jan-24"),
    "in words": format_dated_table("Jan 12, 2024", "January 15 2024", "Tue, 16 Jan 2024"),
    "day first": format_dated_table("12/01/2024", "15/01/2024", "16/01/2024"),
    "local midnights": format_dated_table(*(f"{day} 00:00:00+09:00" for day in DAYS)),
    "day numbers": format_dated_table(45303, 45306, 45307),
    "unix times": format_dated_table(1705017600, 1705276800, 1705363200),
}


@pytest.mark.parametrize("layout", SAME_TABLE)
def test_every_layout_gives_the_same_table(layout):
    table = read_text(SAME_TABLE[layout])
    assert table.columns == ("A", "B")
    assert table.format_dates().tolist() == DAYS
    np.testing.assert_allclose(table.values, VALUES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_survive_each_encoding(encoding):
    table = read_table_bytes(";Coût;Größe;Région\nBrésil;1.5;2;Sud\nCorée;3;4.5;Est\nChili;2;1;Sud\n".encode(encoding))
    assert table.columns == ("Coût", "Größe")
    assert table.row_names.tolist() == ["Brésil", "Corée", "Chili"]
    assert table.labels["Région"].tolist() == ["Sud", "Est", "Sud"]


@pytest.mark.parametrize("mark", [".", "ND", "N/A", "-", "#VALUE!", "-99.99", "", ":", "..", "#N/A N/A", "closed"])
def test_missing_marks_keep_their_row(mark):
    table = read_text(CLEAN.replace("2.5,21", f"{mark},{mark}"))
    np.testing.assert_array_equal(table.values, [VALUES[0], [np.nan, np.nan], VALUES[2]])


@pytest.mark.parametrize(
    ("periods", "expected"),
    [
        ((202311, 202312, 202401), ["2023-11-01", "2023-12-01", "2024-01-01"]),
        (("2023M11", "2023M12", "2024M01"), ["2023-11-01", "2023-12-01", "2024-01-01"]),
        (("Nov-23", "Dec-23", "Jan-24"), ["2023-11-01", "2023-12-01", "2024-01-01"]),
        (("2023-Q3", "2023Q4", "Q1 2024"), ["2023-07-01", "2023-10-01", "2024-01-01"]),
        ((2021, 2022, 2023), ["2021-01-01", "2022-01-01", "2023-01-01"]),
    ],
)
def test_periods_are_dated_by_their_first_day(periods, expected):
    assert read_text(format_dated_table(*periods)).format_dates().tolist() == expected


def test_two_years_of_monthly_dates_settle_their_own_order():
    table = read_text(
        "Date,A,B\n" + "".join(f"01/{index % 12 + 1:02}/{2020 + index // 12},{index},1.5\n" for index in range(24))
    )
    assert table.format_dates()[1] == "2020-02-01"


def test_countries_by_year_are_transposed():
    table = read_text(
        '"Data Source","Indicators",\n\n"Last Updated Date","2024-06-28",\n\n'
        '"Country Name","Country Code","Indicator Name","2020","2021","2022","2023",\n'
        '"Aruba","ABW","GDP","1.5","2.5","3","",\n"Korea, Rep.","KOR","GDP","4","5.5","6","",\n'
        '"Chad","TCD","GDP","","7","8","",\n'
    )
    assert table.columns == ("Aruba", "Korea, Rep.", "Chad")
    assert table.format_dates()[0] == "2020-01-01"
    np.testing.assert_array_equal(table.values[1], [2.5, 5.5, 7])


def test_flagged_values_under_a_compound_key():
    table = read_text("freq,geo\\TIME_PERIOD\t2020 \t2021 \t2022 \nA,AT\t1.5 \t2.5 p\t: \nA,BE\t3.5 e\t4.5 \t5.5 \n")
    assert table.columns == ("A,AT", "A,BE")
    np.testing.assert_array_equal(table.values, [[1.5, 3.5], [2.5, 4.5], [np.nan, 5.5]])


def test_series_with_their_own_dates_are_matched_by_date():
    table = read_text(
        "A,,,B,\nDate,PX_LAST,,Date,PX_LAST\n1/12/2024,1,,1/12/2024,4\n1/15/2024,2,,1/16/2024,6\n1/16/2024,3,,,\n"
    )
    assert table.columns == ("A PX_LAST", "B PX_LAST")
    np.testing.assert_array_equal(table.values, [[1, 4], [2, np.nan], [3, 6]])


def test_merged_header_cells_span_their_columns():
    table = read_text(",X,,Y,\nDate,Open,Close,Open,Close\n2024-01-12,1,2,3,4\n2024-01-15,5,6,7,8\n")
    assert table.columns == ("X Open", "X Close", "Y Open", "Y Close")


@pytest.mark.parametrize("header", ["1M,3M,6M,1Y", "0.25,0.5,1,2", "0,1,2,3", "400,402,404,406"])
def test_a_header_of_numbers_is_not_data(header):
    values = np.random.default_rng(0).normal(4, 1, (12, 4)).round(2)
    table = read_text(header + "\n" + "\n".join(",".join(map(str, row)) for row in values))
    assert table.columns == tuple(header.split(","))
    np.testing.assert_array_equal(table.values, values)


def test_a_typed_matrix_keeps_every_row_and_column():
    table = read_text("1 2 3\n4 5 6\n7 8 10")
    assert not table.has_header
    np.testing.assert_array_equal(table.values, [[1, 2, 3], [4, 5, 6], [7, 8, 10]])


def test_row_names_without_a_header_cell():
    table = read_text('"x" "y"\n"New York" 1.5 2\n"Oslo" 3 4\n"Rome" 5 7\n')
    assert (table.columns, table.row_names[0]) == (("x", "y"), "New York")


def test_undated_long_form_becomes_a_matrix():
    table = read_text("person,film,rating\nAl,Up,1\nAl,Jaws,2\nBo,Up,3\nBo,Jaws,4\nCy,Jaws,5\n")
    assert table.columns == ("Up", "Jaws")
    np.testing.assert_array_equal(table.values, [[1, 2], [3, 4], [np.nan, 5]])


def test_tenors_down_the_side_are_names_not_millions():
    table = read_text(f"Tenor,{','.join(DAYS)}\n1M,5.1,5.2,5.3\n3M,5,5.1,5.2\n1Y,4,4.1,4.3\n")
    assert table.columns == ("1M", "3M", "1Y")


@pytest.mark.parametrize(
    "text",
    [
        "When,A\n2024/01/12 3:10 PM GMT+1,1\n2024/01/13 3:10 PM GMT+1,2\n",
        "Date,Time,A\n12.01.2024,14:10,1\n13.01.2024,14:10,2\n",
    ],
)
def test_times_of_day_are_kept(text):
    table = read_text(text)
    assert (table.format_dates()[0], table.labels) == ("2024-01-12T14:10:00", {})


def test_numbers_inside_names_do_not_make_spaces_the_separator():
    assert read_text("name,x,y\nFlat 12345 north,1,2\nFlat 23456 south,3,5\n").values.tolist() == [[1, 2], [3, 5]]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("shift-jis", ("東京電力", "ソニー")), ("gbk", ("中国银行", "贵州茅台")), ("windows-1251", ("Газпром", "Лукойл"))],
)
def test_a_named_encoding_is_used_and_noted(encoding, names):
    data = f"Date,{','.join(names)}\n{BODY}".encode(encoding)
    table = read_table_bytes(data, encoding=encoding)
    assert table.columns == names
    assert f"The text was read as {encoding}." in table.notes
    assert "windows-1252; if names look garbled" in read_table_bytes(data).notes[0]
    with pytest.raises(ValueError, match="not written in utf-8"):
        read_table_bytes(data, encoding="utf-8")


def test_a_time_with_no_zone_does_not_inherit_an_offset():
    table = read_text("When,A\n2024-01-12T10:00:00+02:00,1\n2024-01-13T10:00:00,2\n")
    assert table.format_dates().tolist() == ["2024-01-12T08:00:00", "2024-01-13T10:00:00"]
