"""The bid and ask sizes of an order-book table, level by level."""

import re
from dataclasses import dataclass

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.names import normalize_name
from svd_lab.inputs.refusal import Refusal, format_names

_SIDES = {"bid": "bids?|buy|b", "ask": "asks?|offers?|sell|a"}
_SIZE = "sz|size|vol|volume|qty|quantity|amount|depth|shares|s|v|q"
_NAMES = {side: re.compile(f"(?:{word})(?:{_SIZE})|(?:{_SIZE})(?:{word})") for side, word in _SIDES.items()}
_EMPTY_LEVEL = 9_999_999_999  # the price that LOBSTER gives a level with no orders


@dataclass(frozen=True, eq=False)
class BookSizes:
    """The sizes on offer at L levels in T snapshots, best level first. NaN where a cell is missing."""

    bids: Array  # T x L
    asks: Array
    bid_columns: tuple[str, ...]
    ask_columns: tuple[str, ...]


def find_book_sizes(table: NumericTable) -> BookSizes:
    """Pick the size columns by name (bid_sz_00, BidSize1, ask_volume_3) or, with no header, by LOBSTER's layout."""
    bids, asks = _find_sizes_by_name(table) if table.has_header else _find_sizes_by_layout(table.values)
    names = [tuple(table.columns[index] for index in side) for side in (bids, asks)]
    return BookSizes(table.values[:, bids], table.values[:, asks], *names)


def _find_sizes_by_name(table: NumericTable) -> tuple[list[int], list[int]]:
    found: dict[str, dict[int, int]] = {side: {} for side in _SIDES}
    for index, name in enumerate(table.columns):
        letters = re.sub(r"\b(level|lvl|l|best)(?![a-z])|\d| ", "", normalize_name(name))
        digits = re.findall(r"\d{1,4}", name)
        for side, pattern in _NAMES.items():
            if pattern.fullmatch(letters) and found[side].setdefault(int(digits[0]) if digits else 0, index) != index:
                raise Refusal(f"Two columns give the {side} size at one level; the second is {format_names([name])}.")
    levels = sorted(found["bid"])
    if not levels or levels != sorted(found["ask"]):
        raise Refusal(
            "An order book needs a bid size and an ask size for each level, named like 'bid_sz_00' or 'AskSize1'; "
            f"this table has {format_names(table.columns)}."
        )
    return [found["bid"][level] for level in levels], [found["ask"][level] for level in levels]


def has_book_layout(values: Array) -> bool:
    """Whether T x N `values` have LOBSTER's layout: ask price, ask size, bid price and bid size by level."""
    if values.shape[1] % 4:
        return False
    prices = np.hstack([values[:, 2::4][:, ::-1], values[:, 0::4]])  # lowest bid to highest ask
    is_ascending = (np.diff(prices) > 0) | (np.abs(prices[:, 1:]) == _EMPTY_LEVEL) | (prices[:, :-1] == -_EMPTY_LEVEL)
    has_narrow_spread = values[:, 0] - values[:, 2] < 0.1 * values[:, 0]
    return bool(is_ascending.mean() > 0.95 and has_narrow_spread.mean() > 0.9 and not (values[:, 1::2] < 0).any())


def _find_sizes_by_layout(values: Array) -> tuple[list[int], list[int]]:
    if not has_book_layout(values):
        raise Refusal(
            "An order book with no header needs four columns for each level: ask price, ask size, bid price, bid size."
        )
    return list(range(3, values.shape[1], 4)), list(range(1, values.shape[1], 4))
