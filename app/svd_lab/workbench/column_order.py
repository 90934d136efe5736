"""Detects columns that lie along an axis, such as wavelengths, maturities or dates."""

import re
from dataclasses import dataclass

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.maturities import parse_maturities
from svd_lab.inputs.model import NumericTable
from svd_lab.kit import Axis
from svd_lab.workbench.names import truncate_name

_MIN_COLUMN_COUNT = 4
_NUMBERED_NAME = re.compile(r"(\D*?)(-?\d{1,12}(?:\.\d+)?)(\D*)")
_DATE_NAME = re.compile(r"\d{4}-\d\d.*")


@dataclass(frozen=True, eq=False)
class ColumnAxis:
    order: Array  # N column indices, left to right
    positions: Array  # N increasing coordinates
    axis: Axis


def find_column_axis(table: NumericTable) -> ColumnAxis | None:
    """Return the axis that the names of the columns describe, if any. Q1, Q2, ... only count, and describe none."""
    names = table.columns
    if len(names) < _MIN_COLUMN_COUNT:
        return None
    matches = [match for name in names if (match := _NUMBERED_NAME.fullmatch(name))]
    if len(matches) == len(names) and len({(match[1], match[3]) for match in matches}) == 1:
        numbers = np.array([float(match[2]) for match in matches])
        is_counter = numbers.min() <= 1 and (numbers % 1 == 0).all() and numbers.max() < 2 * len(names)
        has_prefix = bool(matches[0][1])
        if not is_counter and np.ptp(numbers) and (not has_prefix or numbers.min() >= 100):
            order = np.argsort(numbers)
            return ColumnAxis(
                order, numbers[order], Axis(numbers.min(), numbers.max(), remove_tex(matches[0][3].strip()))
            )
    if all(map(_DATE_NAME.fullmatch, names)):
        return create_index_axis(names, np.argsort(names))
    if not any(name.isdecimal() for name in names) and not np.isnan(maturities := parse_maturities(table)).any():
        return create_index_axis(names, np.argsort(maturities))
    return None


def create_index_axis(names: tuple[str, ...], order: Array) -> ColumnAxis:
    """Space the columns evenly in `order`, with as many names as ticks as fit."""
    tick_count = int(np.clip(30 // (max(map(len, names)) + 2), 2, 6))
    tick_indices = np.unique(np.linspace(0, len(order) - 1, tick_count).round().astype(int))
    ticks = {int(index): remove_tex(truncate_name(names[order[index]], 10)) for index in tick_indices}
    padding = 0.08 * len(order)
    return ColumnAxis(order, np.arange(len(order)), Axis(-padding, len(order) - 1 + padding, ticks=ticks))


def remove_tex(text: str) -> str:
    """Remove the delimiters that would make Bokeh typeset a tick or an axis label as TeX."""
    return re.sub(r"[$\\]", "", text)
