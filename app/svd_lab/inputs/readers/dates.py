"""Dates, as text in any usual format or as numbers."""

import re
import warnings

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.names import normalize_name
from svd_lab.inputs.options import DATES
from svd_lab.inputs.refusal import Refusal, quote_text

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_YEAR = r"(?:1[6-9]|2[01])\d\d"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_UNIT = r"(?:\.|[^\x00-\x7f]) ?"  # after each part of 2024. 1. 5. and 2024年1月5日
CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?", re.I)
_ZONE = r" ?(?:Z|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?|(?![ap]m)[A-Z]{3,4})"
DATE = re.compile(
    rf"(?:{_WEEKDAY})?"
    rf"(?:{_YEAR}(?:[-/]|{_UNIT})\d\d?(?:[-/]|{_UNIT})\d\d?(?:{_UNIT})??"
    rf"|\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|\d\d)|{_YEAR}\d{{4}}(?=[T ])"
    rf"|{_DAY}[- /]?{MONTH}[- /,]*(?:{_YEAR}|\d\d)|{MONTH}[- /]{_DAY}[- /,]+(?:{_YEAR}|\d\d)"
    rf"|{MONTH}[- /']*(?:{_YEAR}|\d\d)|{_YEAR}[- /]?{MONTH}(?:[- /]?\d\d?)?"
    rf"|{_YEAR}(?:[-/:]|[- ]?M)(?:0?[1-9]|1[0-2])|\d\d?[-/]{_YEAR}|{_YEAR}[- :]?Q[1-4]|Q[1-4][- /]?{_YEAR})"
    rf"(?:(?:T|,? +){CLOCK.pattern}(?:{_ZONE})?)?",
    re.I,
)
_DATE_WORDS = "dates?|datetime|timestamp|ts|datum"
TIME_WORDS = f"{_DATE_WORDS}|time|period|day|week|month|year|yr"
_DAY_AND_MONTH = re.compile(r"(?:[a-z]+,? )?(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b,?(.*)", re.I)
_SUBSTITUTIONS = (
    (re.compile(f"^{_WEEKDAY}", re.I), ""),
    (
        re.compile(rf"^({MONTH}[- /]{_DAY})[- /,]+(\d\d)\b(?!:)", re.I),
        lambda match: f"{match[1]} {_expand_year(match[2])}",
    ),
    (re.compile(r"^(\d{4})[- :]?Q(\d)$", re.I), lambda match: f"{match[1]}-{int(match[2]) * 3 - 2:02}"),
    (re.compile(r"^Q(\d)[- /]?(\d{4})$", re.I), lambda match: f"{match[2]}-{int(match[1]) * 3 - 2:02}"),
    (re.compile(r"^(\d{4})(?:[- ]?M|:)(\d\d?)$", re.I), lambda match: f"{match[1]}-{match[2]:0>2}"),
    (re.compile(rf"^(\d{{4}}){_UNIT}(\d+){_UNIT}(\d+)(?:{_UNIT})?"), r"\1-\2-\3 "),
    (
        re.compile(rf"^(?:(\d\d?)[- /]?)?({MONTH})[- /']*(\d\d)\b(?![-/, ]+\d+\b(?!:))", re.I),
        lambda match: f"{match[1] or 1} {match[2]} {_expand_year(match[3])}",
    ),
    (re.compile(r"(?:UTC|GMT)(?=[-+])"), ""),  # the parser would take GMT+1 for an hour behind
    (re.compile(r" (?![AP]M)[A-Z]{3,4}$"), ""),
)
_ISO_DATE = re.compile(rf"{_YEAR}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
_END_OF_DAY = re.compile(r"(?<=[T ])24:00")
_NAT = np.datetime64("NaT", "us")


def is_date_name(name: str) -> bool:
    """Whether a header says that its column holds dates."""
    return bool(re.search(rf"\b({_DATE_WORDS})\b", normalize_name(name)))


def is_time_name(name: str) -> bool:
    """Whether a header mentions dates or time. Its column may still be a measurement, such as 'Reaction time'."""
    return bool(re.search(rf"\b({TIME_WORDS})\b", normalize_name(name)))


def are_iso_dates(cells: Array) -> bool:
    """Whether every cell is an ISO 8601 date or local time. This is much faster than `match_dates`."""
    if not len(cells) or not _ISO_DATE.fullmatch(str(cells[0])):
        return False
    return all(isinstance(cell, str) and _ISO_DATE.fullmatch(cell) for cell in cells.tolist())


def match_dates(cells: Array) -> Array:
    """Return, for each string, whether it has the form of a date."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    return np.array([bool(DATE.fullmatch(str(cell).strip())) for cell in distinct], bool)[codes]


def has_unreadable_dates(cells: Array) -> bool:
    """Whether several strings are not dates but are shaped like those that are, as '1. Mai 2024' and '1. Jun 2024'."""
    distinct = pd.unique(cells[:2000])
    shapes = np.array([re.sub(r"[^\W\d]+\.?", "a", re.sub(r"\d+", "0", cell)) for cell in distinct])
    is_date = match_dates(distinct)
    return np.isin(shapes[~is_date], [shape for shape in set(shapes[is_date]) if "a" in shape]).sum() >= 3


def parse_text_dates(cells: Array, order: str, row_numbers: Array | None = None) -> tuple[Array, list[str]]:
    """Parse strings as dates.

    Parameters
    ----------
    cells : ndarray of str, shape (T,)
    order : {'auto', 'day-first', 'month-first'}
    row_numbers : ndarray of shape (T,), optional
        Each cell's row in the file, for the message that refuses an impossible date.

    Returns
    -------
    dates : ndarray of datetime64[us], shape (T,)
        NaT where a cell does not have the form of a date.
    notes : list of str
    """
    if are_iso_dates(cells) and not np.isnat(dates := _parse_strings(cells.tolist(), "ISO8601")).any():
        return dates, []
    codes, distinct = pd.factorize(cells)
    is_date = match_dates(distinct)
    strings, notes = _reorder_dates(distinct[is_date].tolist(), order)
    if all(re.search(rf"[T ]00:00(:00(\.0+)?)?{_ZONE}$", string) for string in strings):
        strings = [re.sub(r"[T ]00:00.*", "", string) for string in strings]  # local midnights name days
    ends_day = np.array([bool(_END_OF_DAY.search(string)) for string in strings], bool)
    strings = [_END_OF_DAY.sub("00:00", string) for string in strings]
    parsed = _parse_strings(strings, "ISO8601")
    if (remaining := np.flatnonzero(np.isnat(parsed))).size:
        parsed[remaining] = _parse_strings([_normalize_date(strings[index]) for index in remaining], "mixed")
    if np.isnat(parsed).any():
        invalid = distinct[is_date][np.isnat(parsed)][0]
        position = "" if row_numbers is None else f" in row {row_numbers[np.argmax(cells == invalid)]:,}"
        raise Refusal(f"{quote_text(invalid)}{position} is not a possible date. Correct it in the file.")
    dates = np.full(len(distinct), _NAT)
    dates[is_date] = parsed + ends_day.astype("timedelta64[D]")
    return dates[codes], notes


def parse_compact_dates(values: Array) -> Array:
    """Parse numbers such as 20240131 or 202401, whichever is the commoner; NaT for the other numbers."""
    days = (values >= 18000101) & (values <= 21001231)
    months = (values >= 180001) & (values <= 210012)
    is_date, digits = (days, values) if days.sum() > months.sum() else (months, np.where(months, values, 0) * 100 + 1)
    is_date &= values == np.floor(values)
    dates = np.full(len(values), _NAT)
    dates[is_date] = _parse_strings(digits[is_date].astype(np.int64).astype(str).tolist(), "%Y%m%d")
    return dates


def are_years(values: Array) -> bool:
    """Whether every number could be a year."""
    return bool(((values >= 1600) & (values <= 2200) & (values == np.floor(values))).all())


def parse_serial_dates(values: Array) -> tuple[Array, str] | None:
    """Parse spreadsheet day numbers or Unix times. Return the dates and the name of the convention."""
    if values.min() >= 10_000 and values.max() <= 73_050:
        seconds = np.round(values * 86_400).astype("timedelta64[s]")
        return np.datetime64("1899-12-30", "us") + seconds, "spreadsheet day numbers"
    for per_second in (1, 1e3, 1e6, 1e9):
        if values.min() >= 1e8 * per_second and values.max() <= 4.1e9 * per_second:
            return np.round(values * (1e6 / per_second)).astype(np.int64).astype("datetime64[us]"), "Unix times"
    return None


def _parse_strings(strings: list[str], date_format: str) -> Array:
    with warnings.catch_warnings(action="ignore"):
        parsed = pd.to_datetime(strings, format=date_format, errors="coerce", utc=True)
    return parsed.tz_localize(None).to_numpy().astype("datetime64[us]")


def _normalize_date(string: str) -> str:
    for pattern, replacement in _SUBSTITUTIONS:
        string = pattern.sub(replacement, string)
    return string


def _expand_year(digits: str) -> int:
    """Expand a two-digit year to lie at most ten years ahead."""
    latest = pd.Timestamp.now().year + 10
    return int(digits) if len(digits) == 4 else latest - (latest - int(digits)) % 100


def _reorder_dates(strings: list[str], order: str) -> tuple[list[str], list[str]]:
    """Rewrite dates such as 03/04/2021 with the year first."""
    matches = [_DAY_AND_MONTH.fullmatch(string) for string in strings]
    if not (found := [match for match in matches if match]):
        return strings, []
    years = {digits: _expand_year(digits) for digits in {match[4] for match in found}}

    def format_date(match: re.Match[str], order: str) -> str:
        day, month = (match[1], match[3]) if order == "day-first" else (match[3], match[1])
        return f"{years[match[4]]}-{month:0>2}-{day:0>2}"

    if order == "auto":
        readings = {
            each: _parse_strings([format_date(match, each) for match in found], "ISO8601") for each in DATES[1:3]
        }
        order = _infer_date_order(readings, found[0])
    reordered = [
        format_date(match, order) + match[5] if match else text for match, text in zip(matches, strings, strict=True)
    ]
    return reordered, [f"Dates such as {quote_text(found[0][0])} were read {order.replace('-', ' ')}."]


def _infer_date_order(readings: dict[str, Array], example: re.Match[str]) -> str:
    day_first, month_first = readings.values()
    failures = np.isnat(day_first).sum(), np.isnat(month_first).sum()
    if any(failures):
        return "day-first" if failures[0] <= failures[1] else "month-first"
    if example[2] == "." or (day_first == month_first).all():  # nobody writes month.day.year
        return "day-first"
    # Over a year of the first of each month is not twelve days of each January.
    steps = {order: np.diff(np.unique(dates)).astype(float) for order, dates in readings.items()}
    even = [order for order, step in steps.items() if len(step) > 3 and step.max() < 3 * step.min()]
    if len(even) == 1:
        return even[0]
    raise Refusal(
        f"Dates such as {quote_text(example[0])} are ambiguous: nothing in the file says whether the day or the month "
        "comes first.",
        "dates",
        DATES[1:],
    )
