"""Maturities in any notation, as years."""

import re
from dataclasses import replace

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.refusal import Refusal, format_names

_UNITS = {
    r"y|yrs?|years?|j|jahre?|ans?|años?|年": 1.0,
    r"m|mos?|mths?|months?|monate?|mois|mes(?:es)?": 1 / 12,
    r"w|wks?|weeks?": 7 / 365,
    r"d|days?": 1 / 365,
}
_SPAN = re.compile(rf"(?<!\d)(?<!\d[.,])(\d+(?:[.,]\d+)?)[-_ ]?({'|'.join(_UNITS)})(?![a-z])")
_RANGE = re.compile(r"\d[-_ ]?[a-z]{0,6}?[_ ]?to[_ ]?\d|\d ?[-–] ?\d+ ?y|\bover\b|\d\+")
_CODED = re.compile(r"(?:^|[^a-z]|[a-z]{4})([ym])_?(\d\d?)(?!\d)")  # the unit first: Y10, SVENY05, RIFLGFCM03
_HUNDREDTHS = re.compile(r"(?<![\d.,])(0\d[05]|\d{1,2}[05]0|\d{1,2}[27]5)(?<=\d{3})yr?$")  # ZC025YR is 0.25 years
_SERIES = re.compile(r"(?:d?gs|dfii|dswp|cmt|ust|usgg|yield|rate|maturity|tenor|spot|zero)?[_ ]?(\d+(?:[.,]\d+)?)")


def parse_maturity(name: str, *, bare: bool = True) -> float | None:
    """Return the years that a name such as '3 Mo', '1Y6M', 'DGS10' or 'O/N' stands for. With `bare`, so does '0.5'."""
    name = name.strip().lower()[:300]
    if name in ("o/n", "on", "overnight"):
        return 1 / 365
    if _RANGE.search(name):
        return None
    if (hundredths := _HUNDREDTHS.search(name)) and name[0].isalpha():
        return int(hundredths[1]) / 100
    if spans := list(_SPAN.finditer(name)):
        joined = len(spans) > 1 and spans[1].start() - spans[0].end() <= 1
        return sum(_parse_number(span[1]) * _get_unit_years(span[2]) for span in spans[: 1 + joined])
    if not bare:
        return None
    if series := _SERIES.fullmatch(name):
        return _parse_number(series[1])
    return _parse_number(coded[2]) * _get_unit_years(coded[1]) if (coded := _CODED.search(name)) else None


def parse_maturities(table: NumericTable) -> Array:
    """Return each numeric column's maturity in years, from its name or else its description; NaN where it has none."""
    found = [
        parse_maturity(name) or parse_maturity(table.descriptions.get(name, ""), bare=False) for name in table.columns
    ]
    years = np.array([each or np.nan for each in found], float)
    bare = np.array([bool(re.fullmatch(r"[\d.,]+", name)) for name in table.columns], bool)
    if bare.any() and 100 < np.max(years, where=bare & ~np.isnan(years), initial=0) <= 600:
        years[bare] /= 12  # 3, 6, ... 120, 360 are months
    return np.where(years <= 100, years, np.nan)


def sort_by_maturity(table: NumericTable) -> tuple[NumericTable, Array]:
    """Return the columns that name a maturity, shortest first, and their years. Refuse all but one curve."""
    years = parse_maturities(table)
    known = ~np.isnan(years)
    if known.sum() < 3:
        raise Refusal(
            "A yield curve needs three or more columns named by maturity, such as '3M', '2 Yr' or '10'; "
            f"this table has {format_names(table.columns)}."
        )
    order = np.flatnonzero(known)[np.argsort(years[known], kind="stable")]
    names = tuple(table.columns[index] for index in order)
    if (ties := np.flatnonzero(np.diff(years[order]) == 0)).size:
        pair = format_names(names[ties[0] : ties[0] + 2])
        raise Refusal(f"{pair} have the same maturity. Keep the columns of one curve.", "columns", table.columns)
    if not known.all():
        table = table.add_notes(f"Left out, as they name no single maturity: {format_names(table.get_names(~known))}.")
    return replace(table, values=table.values[:, order], columns=names), years[order]


def is_curve(table: NumericTable) -> bool:
    """Whether most columns are named by maturity."""
    return bool((~np.isnan(parse_maturities(table))).mean() > 0.5)


def _parse_number(digits: str) -> float:
    return float(digits.replace(",", "."))


def _get_unit_years(unit: str) -> float:
    return next(years for pattern, years in _UNITS.items() if re.fullmatch(pattern, unit))
