"""Whether columns share a unit. If they do not, the largest numbers would decide the components."""

import re

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import is_curve
from svd_lab.inputs.model import NumericTable, find_integer_columns, iter_column_blocks
from svd_lab.inputs.transforms import RETURNS


def choose_scale(table: NumericTable, transforms: Array) -> tuple[str, str]:
    """Return 'none' or 'standardize' for a complete, transformed table, and the reason."""
    if len(set(transforms)) > 1:
        return "standardize", "they mix different kinds of quantity"
    if transforms[0] in RETURNS:
        return "none", "returns share one unit"
    if transforms[0] == "log":
        return "none", "logarithms share one unit"
    units = {table.units.get(name, "") for name in table.columns}
    if len(units - {""}) > 1:
        return "standardize", "their units differ"
    lowest, highest, means, spreads = np.hstack(
        [_summarize_columns(block) for block in iter_column_blocks(table.values)]
    )
    spread_ratio = spreads.max() / max(spreads.min(), 1e-150)
    if "" not in units or (spread_ratio < 30 and is_curve(table)):
        return "none", "they share one unit"
    if lowest.min() >= 0 and np.ptp(highest) <= 2 and highest.max() <= 10 and find_integer_columns(table.values).all():
        return "none", "they are ratings on one scale"
    is_one_series = len({re.sub(r"[\d.]+", "", name) for name in table.columns}) == 1 and len(table.columns) >= 16
    if is_one_series and np.median(highest) > 0.5 * highest.max() > 0:
        return "none", "they are numbered readings on one scale"
    is_centred = (np.abs(means) < 0.5 * spreads).all()
    if spread_ratio < (6 if is_centred else 2) and np.ptp(means) < 2 * np.median(spreads):
        return "none", "their sizes and spreads are alike"
    return "standardize", "their sizes or spreads differ, as unlike units do"


def _summarize_columns(values: Array) -> Array:
    """Return the minimum, maximum, mean and deviation of each column, once its two extreme cells are clipped.

    The clipping keeps one mistyped cell from changing how the whole table is scaled.
    """
    if len(values) >= 20:
        ordered = np.sort(values, axis=0)
        varies = ordered[1] < ordered[-2]
        values = np.clip(values, np.where(varies, ordered[1], ordered[0]), np.where(varies, ordered[-2], ordered[-1]))
    return np.array([values.min(axis=0), values.max(axis=0), values.mean(axis=0), values.std(axis=0)])
