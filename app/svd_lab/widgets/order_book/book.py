"""Sources of order-book data: bundled, simulated and uploaded."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.data import order_book, simulated_books
from svd_lab.widgets._table_plan import TablePlan, keep_requested_columns, open_table

if TYPE_CHECKING:
    from svd_lab.inputs.model import NumericTable

MAX_ROW_COUNT, MAX_LEVEL_COUNT = simulated_books.SECONDS, simulated_books.LEVELS
MIN_ROW_COUNT = 50
MAX_SIZE = 1e30  # its square does not overflow
_INSTRUMENT = re.compile(r"symbol|ticker|instrument|contract", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Book:
    bids: Array  # T x L sizes, best level first
    asks: Array
    unit: str
    credit: str
    clock: str = "Seconds"
    best_prices: tuple[Array, Array] | None = None  # bid and ask
    plan: TablePlan | None = None  # for an upload


def load_real_book() -> Book:
    return _create_book(order_book.load(), "bitcoin", order_book.CREDIT)


def simulate_book(phi: float, factor: float) -> Book:
    credit = "Simulated: an hour of persistent sizes, and a price that ignores them."
    return _create_book(simulated_books.simulate_order_book(phi=phi, factor=factor), "lots", credit)


def _create_book(book: order_book.OrderBook, unit: str, credit: str) -> Book:
    best = book.bid_prices[:, 0], book.ask_prices[:, 0]
    return Book(book.bid_sizes, book.ask_sizes, unit, credit, best_prices=best)


def read_book(content: bytes, filename: str, **options: Any) -> Book:
    """Parse an upload, limited to MAX_ROW_COUNT rows and MAX_LEVEL_COUNT levels. `credit` lists omissions."""
    with open_table(content, filename, options) as (table, plan):
        return _convert_to_book(table, plan)


def _convert_to_book(table: "NumericTable", plan: TablePlan) -> Book:
    from svd_lab.inputs.order_book import find_book_sizes
    from svd_lab.inputs.refusal import Refusal, format_count, format_names, quote_text

    name = quote_text(plan.filename)
    if column := _find_instrument_column(table):
        raise Refusal(
            f"{name} mixes several books, told apart by {quote_text(column)}. Bring one instrument at a time."
        )
    book = find_book_sizes(keep_requested_columns(table, plan.options))
    sizes = np.stack([book.bids, book.asks])
    _, rows, depth = sizes.shape
    mostly_filled = np.isnan(sizes).any(axis=0).mean(axis=0) <= 0.5
    levels = int(np.clip(np.cumprod(mostly_filled).sum(), 1, MAX_LEVEL_COUNT))
    complete = np.flatnonzero(~np.isnan(sizes[:, :, :levels]).any(axis=(0, 2)))
    if len(complete) < MIN_ROW_COUNT:
        raise Refusal(
            f"{name} has {format_count(len(complete), 'complete snapshot')}; at least {MIN_ROW_COUNT} are needed."
        )
    stride = -(-len(complete) // MAX_ROW_COUNT)
    sizes = sizes[:, complete[::stride], :levels]
    if sizes.min() < 0 or sizes.max() > MAX_SIZE:
        raise Refusal(f"{name} holds a size of {sizes.min() if sizes.min() < 0 else sizes.max():g}, which cannot be.")
    if not np.ptp(sizes, axis=1).any():
        raise Refusal(f"The sizes in {name} never change, so there is nothing to decompose.")
    sheet = f", sheet {quote_text(table.sheet)}" if len(table.sheets) > 1 else ""
    columns = format_names([book.bid_columns[0], book.ask_columns[0]])
    notes = [
        f"Your file {name}{sheet}: {format_count(rows, 'snapshot')}, {format_count(depth, 'level')} a side.",
        f"Sizes start at the columns {columns}.",
    ]
    if levels < depth:
        notes.append(f"Kept the best {format_count(levels, 'level')}.")
    if len(complete) < rows:
        notes.append(f"Left out {format_count(rows - len(complete), 'snapshot')} with gaps.")
    if stride > 1:
        notes.append(f"Thinned to one snapshot in {stride:,}, which leaves {sizes.shape[1]:,}.")
    return Book(
        sizes[0],
        sizes[1],
        "as in the file",
        " ".join(notes),
        "Snapshot",
        plan=plan.add_details([*table.notes, *notes[2:]]),
    )


def _find_instrument_column(table: "NumericTable") -> str | None:
    """Return the name of a column that holds more than one instrument identifier, or None."""
    columns = {**table.labels, **dict(zip(table.columns, table.values.T, strict=True))}
    naming = (name for name in columns if _INSTRUMENT.match(name))
    return next((name for name in naming if len(set(columns[name].astype(str)) - {"", "nan"}) > 1), None)
