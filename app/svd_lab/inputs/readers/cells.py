"""The content of one cell: a date, a gap, text, or a number in any usual format (1.234,5  (3.2)  $1.2M  4%)."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from svd_lab.inputs.options import DECIMALS
from svd_lab.inputs.readers.dates import DATE, MONTH
from svd_lab.inputs.refusal import Refusal, quote_text


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1  # a mark such as N/A
    NUMBER = 2
    TEXT = 3
    DATE = 4


class Cell(NamedTuple):
    kind: Kind
    value: float = np.nan
    unit: str = ""
    suffix: str = ""  # a key of MULTIPLIERS in its original case; `value` includes the multiplier


MULTIPLIERS = {
    "k": 1e3,
    "m": 1e6,
    "mn": 1e6,
    "mm": 1e6,
    "mio": 1e6,
    "b": 1e9,
    "bn": 1e9,
    "mrd": 1e9,
    "t": 1e12,
    "tn": 1e12,
}
_MISSING = re.compile(
    r"[-–—.:…*?_=]+|n[./]?[acdm]\.?|nan|nat|null|none|nil|missing|<na>|\\n|#n/a.*|#[\w/]+[!?]|#+|#nv|: [a-z]+", re.I
)
CURRENCY_CODES = "USD|EUR|GBP|CHF|JPY|CAD|AUD"
_CURRENCY = rf"(?:[A-Z]{{0,2}}[$€£¥₹₩]|(?:{CURRENCY_CODES}) )"
_FORMATTED_NUMBER = re.compile(
    rf"(?:[<>≤≥~]=? ?)?(?P<before>[-+(]?) ?(?P<currency>{_CURRENCY})? ?(?P<sign>[-+(]?)"
    r"(?P<digits>\d(?:[\d.,'’ ]*\d)?|[.,]\d+)(?P<exponent>[eE][-+]?\d{1,3})?"
    r"(?P<suffix> ?(?:[kKMBT]|bn|Bn|mn|MM|tn|Mio\.?|Mrd\.?)\b|[mb]\b)?"
    r"(?P<unit> ?[%‰$€£¥]| ?°[CF]?| [^\W\d_][\w/]{0,7}|bps?|[kmµμ]?g|[kcm]m|m?s|m?l|lbs?|h|x)?"
    r"(?P<after>[-)]?)\*{0,3}"
)
_PERIOD = re.compile(f"y|yrs?|years?|mo|mths?|months?|w|wks?|weeks?|{MONTH}")
_STATUS_FLAG = re.compile(r"[bdeprsu]|b[dep]|d[ep]|ep")  # statistical offices mark a value as estimated or provisional
_AMBIGUOUS_DIGITS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED_DIGITS = r"[1-9]\d{{0,2}}(?:[{0}'’ ]\d{{2,3}})*[{0}'’ ]\d{{3}}"
_DIGIT_PATTERNS = {
    "point": re.compile(rf"({_GROUPED_DIGITS.format(',')}|\d*)(?:\.(\d+))?"),
    "comma": re.compile(rf"({_GROUPED_DIGITS.format('.')}|\d*)(?:,(\d+))?"),
}


def parse_cell(text: str, decimal: str = "point") -> Cell:
    """Parse the `text` of one cell. `decimal`, 'point' or 'comma', settles 1.234 and 1,234."""
    text = _normalize_cell(text)
    if not text:
        return Cell(Kind.EMPTY)
    if DATE.fullmatch(text):
        return Cell(Kind.DATE)
    if not (match := _FORMATTED_NUMBER.fullmatch(text)):
        if text.lstrip("+-") == "∞":
            return Cell(Kind.NUMBER, np.inf)
        return Cell(Kind.MISSING if _MISSING.fullmatch(text) else Kind.TEXT)
    before, currency, sign, digits, exponent, suffix, unit, after = match.groups("")
    other_decimal = "comma" if decimal == "point" else "point"
    parts = _DIGIT_PATTERNS[decimal].fullmatch(digits) or _DIGIT_PATTERNS[other_decimal].fullmatch(digits)
    unit, suffix = unit.strip(), suffix.strip(" .")
    if not parts or ("(" in before + sign) != (after == ")") or _PERIOD.fullmatch(unit.lower()):
        return Cell(Kind.TEXT)
    value = float(f"{''.join(filter(str.isdecimal, parts[1]))}.{parts[2] or 0}{exponent}")
    value *= MULTIPLIERS.get(suffix.lower(), 1) * (-1 if after or "-" in before + sign else 1)
    return Cell(Kind.NUMBER, value, currency.strip() or ("" if _STATUS_FLAG.fullmatch(unit) else unit), suffix)


def detect_decimal_mark(cells: Iterable[object], delimiter: str) -> str:
    """Return 'point' or 'comma', from those sample `cells` that have one reading. Refuse if it stays ambiguous."""
    matches = [_FORMATTED_NUMBER.fullmatch(_normalize_cell(cell)) for cell in cells if isinstance(cell, str)]
    numbers = [match["digits"] for match in matches if match]
    ambiguous = [digits for digits in numbers if _AMBIGUOUS_DIGITS.fullmatch(digits)]
    counts = {mark: sum(map(bool, map(pattern.fullmatch, numbers))) for mark, pattern in _DIGIT_PATTERNS.items()}
    if counts["point"] != counts["comma"] or not ambiguous:
        return "comma" if counts["comma"] > counts["point"] else "point"
    has_hundreds = any(len(digits) == 3 and digits.isdigit() for digits in numbers)  # as in 987 beside 1.012
    if not any("," in digits for digits in ambiguous):
        if delimiter == "," or (delimiter != ";" and not has_hundreds):
            return "point"
    elif delimiter == "," and has_hundreds:
        return "point"
    raise Refusal(
        f"{quote_text(ambiguous[0])} could be a decimal or a number of thousands, and nothing in the file settles it. "
        "Say which decimal mark the file uses.",
        "decimal",
        DECIMALS[1:],
    )


def _normalize_cell(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").replace("\u200b", "")
    return text[:200].strip().lstrip("'=").strip('"')
