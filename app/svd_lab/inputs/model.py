"""A table as it was read."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from svd_lab.core.arrays import Array
from svd_lab.inputs.options import ReadOptions
from svd_lab.inputs.plan import ColumnPlan, Omission
from svd_lab.inputs.refusal import Refusal, format_count


@dataclass(frozen=True, eq=False)
class NumericTable:
    """T rows of N numeric columns, oldest first if the rows are dated."""

    values: Array  # T x N floats, NaN where a cell is missing
    columns: tuple[str, ...]  # distinct
    row_numbers: Array  # T positions in the file, from 1; in the reshaped table if `is_reshaped`
    dates: Array | None = None  # T of datetime64[us]
    labels: Mapping[str, Array] = field(default_factory=dict)  # text columns, T strings each
    row_names: Array | None = None  # T strings
    units: Mapping[str, str] = field(default_factory=dict)  # by column, where the file gives one
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by column, from further header rows
    has_header: bool = True
    is_matrix: bool = False
    is_reshaped: bool = False  # pivoted, transposed or joined
    order: tuple[str, ...] = ()  # the names of all columns, numeric or not, in order
    file_columns: tuple[str, ...] = ()  # the same before any reshaping, including empty columns
    date_column: str | None = None
    id_column: str | None = None  # the source of `row_names`
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    table_count: int = 1  # of tables stacked in the file
    options: ReadOptions = field(default_factory=ReadOptions)
    roles: Mapping[str, ColumnPlan] = field(default_factory=dict)  # by column; see `get_role` for the default
    questions: Mapping[str, Refusal] = field(default_factory=dict)  # by column; `prepare` raises them if it matters
    omissions: tuple[Omission, ...] = ()
    notes: tuple[str, ...] = ()  # each automatic decision, in words

    def select_rows(self, indices: Array | slice) -> "NumericTable":
        """Return the table with only the rows at `indices`, in that order."""
        return replace(
            self,
            values=self.values[indices],
            row_numbers=self.row_numbers[indices],
            dates=None if self.dates is None else self.dates[indices],
            labels={name: column[indices] for name, column in self.labels.items()},
            row_names=None if self.row_names is None else self.row_names[indices],
        )

    def drop_rows(self, mask: Array, reason: str) -> "NumericTable":
        """Return the table without the rows that T booleans mark, and record `reason`."""
        if not mask.any():
            return self
        table = replace(self, omissions=(*self.omissions, Omission(reason, self.row_numbers[mask])))
        note = f"Left out {format_count(int(mask.sum()), 'row')}: {reason}."
        return table.select_rows(to_slice(np.flatnonzero(~mask))).add_notes(note)

    def select_columns(self, mask: Array) -> "NumericTable":
        """Return the table with only the numeric columns that N booleans mark."""
        return replace(self, values=self.values[:, to_slice(np.flatnonzero(mask))], columns=self.get_names(mask))

    def get_names(self, mask: Array) -> tuple[str, ...]:
        """Return the names of the numeric columns that N booleans mark."""
        return tuple(self.columns[index] for index in np.flatnonzero(mask))

    def get_column(self, name: str) -> Array:
        """Return the T values of a numeric column."""
        return self.values[:, self.columns.index(name)]

    def get_role(self, name: str) -> ColumnPlan:
        """Return the plan of a column. By default numbers are values and text is a label."""
        if name in self.roles:
            return self.roles[name]
        if name in self.labels:
            return ColumnPlan(name, "label", "it holds text")
        return ColumnPlan(name, "value", "it holds numbers")

    def has_role(self, role: str) -> Array:
        """Return N booleans: whether each numeric column has `role`."""
        return np.array([self.get_role(name).role == role for name in self.columns], bool)

    def assign_role(self, names: Iterable[str], role: str, reason: str, *, is_explicit: bool = False) -> "NumericTable":
        """Return the table with `role` recorded for the columns `names`."""
        return replace(
            self, roles={**self.roles, **{name: ColumnPlan(name, role, reason, is_explicit) for name in names}}
        )

    def add_notes(self, *notes: str) -> "NumericTable":
        """Return the table with more notes."""
        return replace(self, notes=(*self.notes, *notes))

    def format_dates(self) -> Array | None:
        """Return the dates as ISO 8601 text, with a time of day only if some row has one."""
        if self.dates is None:
            return None
        if (self.dates == self.dates.astype("datetime64[D]")).all():
            return np.datetime_as_string(self.dates, "D")
        return np.datetime_as_string(self.dates, "s" if (self.dates == self.dates.astype("M8[s]")).all() else "us")

    def describe_row(self, index: int) -> str:
        """Name the row at `index` for a message: 'row 42 (2024-02-27)'."""
        row = self.select_rows(slice(index, index + 1))
        names = row.format_dates() if row.row_names is None else row.row_names
        return f"row {row.row_numbers[0]:,}" + ("" if names is None else f" ({str(names[0])[:40]})")


def to_slice(indices: Array) -> Array | slice:
    """Return a slice for consecutive `indices`, so that indexing makes no copy; otherwise `indices`."""
    if len(indices) and (np.diff(indices) == 1).all():
        return slice(int(indices[0]), int(indices[-1]) + 1)
    return indices


def iter_column_blocks(values: Array) -> Iterator[Array]:
    """Yield views of adjacent columns, of about 250,000 cells each, to bound the size of temporary arrays."""
    width = max(1, 250_000 // max(len(values), 1))
    for start in range(0, values.shape[1], width):
        yield values[:, start : start + width]


def find_integer_columns(values: Array) -> Array:
    """Return N booleans: whether each column of T x N `values` holds only whole numbers and gaps."""
    mask: Array = ~np.any(values[:20] % 1 > 0, axis=0)
    for index in np.flatnonzero(mask):
        mask[index] = not (np.floor(values[:, index]) < values[:, index]).any()
    return mask


def get_extremes(values: Array) -> tuple[Array, Array]:
    """Return the minimum and the maximum of each column, ignoring gaps."""
    return np.fmin.reduce(values, axis=0, initial=np.nan), np.fmax.reduce(values, axis=0, initial=np.nan)
