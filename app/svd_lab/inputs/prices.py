"""Choosing one price from the several fields that are quoted for each asset."""

import re
from collections.abc import Sequence

from svd_lab.inputs.names import normalize_name

# The fields that can stand for an asset's price, best first.
_CLOSING_FIELDS = (r"(?:close )?adj\w*(?: clos\w+)?", "clos(?:e|ing)(?: last)?", "last", r"settle\w*", "price|prc")
_OTHER_FIELDS = "(?:adj )?(?:open(?:ing)?|high|low|vol(?:ume)?)|vwap|dividends|stock splits|capital gains|change"
_FIELD = re.compile(rf"\b(?:px )?({_OTHER_FIELDS}|{'|'.join(_CLOSING_FIELDS)})(?: price)?\b")


def parse_price_field(name: str) -> tuple[str, str] | None:
    """Return the ticker and the field in a name such as 'SPY Adj Close', or None if it has no field."""
    text = normalize_name(name).strip(" %")
    if not (matches := list(_FIELD.finditer(text))):
        return None
    # LOW and OPEN are tickers too, and tickers are written in capitals.
    match = next((match for match in matches if match[0].upper() not in name), matches[-1])
    return " ".join((text[: match.start()] + text[match.end() :]).split()), match[1]


def find_unprefixed_fields(names: Sequence[str]) -> list[str]:
    """Return the names that are a field alone, with no ticker: 'Close' but not 'SPY Close'."""
    return [name for name in names if (parsed := parse_price_field(name)) and not parsed[0]]


def choose_closing_price(names: Sequence[str]) -> str | None:
    """Return the adjusted close among one asset's columns, or else the close."""
    fields = {name: parsed[1] for name in names if (parsed := parse_price_field(name))}
    return next((name for close in _CLOSING_FIELDS for name in fields if re.fullmatch(close, fields[name])), None)


def group_by_ticker(names: Sequence[str]) -> dict[str, list[str]]:
    """Map the closing price of each ticker that has several fields to all of that ticker's columns."""
    groups: dict[str, list[str]] = {}
    for name in names:
        if parsed := parse_price_field(name):
            groups.setdefault(parsed[0], []).append(name)
    return {close: group for group in groups.values() if len(group) > 1 and (close := choose_closing_price(group))}
