"""An uploaded file of yield curves."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.data.treasury import Treasury
from svd_lab.widgets._table_plan import TablePlan, keep_requested_columns, open_table

if TYPE_CHECKING:
    from svd_lab.inputs.model import NumericTable

DAYS = ("1700-01-01", "2199-12-31")
MAX_MATURITIES, MAX_CELLS = 120, 1_500_000  # so that a drag stays quick


@dataclass(frozen=True, eq=False)
class CurveFile:
    history: Treasury
    credit: str
    unit: str  # how the file's yields were read: 'percent' or 'fractions'
    plan: TablePlan


def read_curves(content: bytes, filename: str, **options: Any) -> CurveFile:
    """Read dated yields at three or more maturities, or raise ValueError with the cause.

    `options` are those of `read_table`, and also `columns` and `unit`: 'percent', 'fractions' or 'auto'.
    """
    with open_table(content, filename, options) as (table, plan):
        return _convert_to_curves(keep_requested_columns(table, options), plan, options.get("unit", "auto"))


def _convert_to_curves(table: "NumericTable", plan: TablePlan, unit: str) -> CurveFile:
    from svd_lab.inputs.maturities import sort_by_maturity
    from svd_lab.inputs.refusal import format_names

    table, years = sort_by_maturity(table)
    if table.dates is None:
        raise ValueError("A history of yield curves needs a column of dates, and none was found in this file.")
    table = table.drop_rows(~np.any(np.nan_to_num(table.values), axis=1), "no yields, or only zeros, as on a holiday")
    dates, yields = np.asarray(table.dates).astype("datetime64[D]"), table.values
    if len(dates) < 2:
        raise ValueError("A history of yield curves needs several dates, and this file has yields for fewer than two.")
    if (repeats := dates[1:][dates[1:] == dates[:-1]]).size:
        raise ValueError(f"The file has more than one curve for {repeats[0]}. Keep one row for each date.")
    if dates[0] < np.datetime64(DAYS[0]) or dates[-1] > np.datetime64(DAYS[1]):
        raise ValueError(f"The file runs from {dates[0]} to {dates[-1]}; dates must lie from {DAYS[0]} to {DAYS[1]}.")
    sizes = np.abs(yields[np.isfinite(yields)])
    if np.median(sizes) > 60 or sizes.max() > 1000:
        raise ValueError(
            f"The values reach {sizes.max():.6g}, too large for yields. Give yields in percent (4.25) or as fractions "
            "(0.0425), not prices or basis points."
        )
    if _resemble_changes(yields):
        raise ValueError("The values change sign from row to row, like changes in yield. Give the yields themselves.")
    if unit == "auto":
        # Both 0.15% and 15% are possible yields, but a fraction needs four decimals to show a basis point.
        unit = (
            "fractions"
            if sizes.max() < 0.25 and not np.allclose(sizes, sizes.round(3), rtol=0, atol=1e-9)
            else "percent"
        )
    count = min(len(years), MAX_MATURITIES, max(MAX_CELLS // len(dates), 3))
    kept = np.linspace(0, len(years) - 1, count).round().astype(int)
    tenors = tuple(table.columns[index] for index in kept)
    sheet = f", sheet “{table.sheet}”" if len(table.sheets) > 1 else ""
    sentences = [
        f"Your file “{plan.filename}”{sheet}: {len(dates):,} dates and {count} maturities ({format_names(tenors, 3)}), "
        f"with yields read as {unit}."
    ]
    if count < len(years):
        sentences.append(f"They are spread evenly over its {len(years):,} maturities.")
    history = Treasury(dates, tenors, years[kept], yields[:, kept] * (100 if unit == "fractions" else 1))
    return CurveFile(history, " ".join(sentences), unit, plan.add_details(table.notes))


def _resemble_changes(yields: Array) -> bool:
    products = yields[1:] * yields[:-1]
    return len(yields) >= 10 and (products < 0).sum() > 0.2 * np.isfinite(products).sum()
