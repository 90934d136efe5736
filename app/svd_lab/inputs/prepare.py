"""A table as it was read to the matrix that is analysed, and the plan that records how."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs import questions
from svd_lab.inputs.missing import choose_missing_strategy, impute_low_rank
from svd_lab.inputs.model import NumericTable, get_extremes
from svd_lab.inputs.names import format_cells
from svd_lab.inputs.options import PrepareOptions, serialize_options
from svd_lab.inputs.order_book import has_book_layout
from svd_lab.inputs.outliers import create_cell_question, find_jumps, find_missing_codes, find_off_scale_cells
from svd_lab.inputs.plan import Omission, Plan
from svd_lab.inputs.readers.columns import resolve_roles
from svd_lab.inputs.refusal import Refusal, format_count, format_names, quote_text
from svd_lab.inputs.roles import keep_closing_prices, select_columns
from svd_lab.inputs.scaling import choose_scale
from svd_lab.inputs.transforms import DIFFERENCES, RETURNS, apply_transforms, choose_transforms

MIN_ROW_COUNT = 3


@dataclass(frozen=True, eq=False)
class Prepared:
    """What will be analysed, and how it came from the table."""

    source: NumericTable
    data: NumericTable  # complete and transformed, but not centred or scaled; its notes continue those of `source`
    plan: Plan
    is_imputed: Array | None = None  # marks the cells of `data.values` that are estimates

    @property
    def transforms(self) -> tuple[str, ...]:
        """The transform of each column of `data`."""
        by_name = {column.name: column.transform for column in self.plan.columns}
        return tuple(by_name[name] for name in self.data.columns)

    @property
    def transform(self) -> str:
        """The transform; where columns differ, the commonest that is not 'none'."""
        counts = Counter(transform for transform in self.transforms if transform != "none")
        return counts.most_common(1)[0][0] if counts else "none"

    @property
    def scale(self) -> str:
        """'none' or 'standardize'."""
        return self.plan.scale

    def get_unimputed_values(self) -> Array:
        """Return `data.values` with column means in place of estimates, which would confirm the fit that made them."""
        values = self.data.values
        if self.is_imputed is None:
            return values
        return np.where(self.is_imputed, np.mean(values, axis=0, where=~self.is_imputed), values)


def prepare(table: NumericTable, **options: Any) -> Prepared:
    """Choose the columns and rows to analyse, treat gaps, transform levels that wander, and decide on scaling.

    Parameters
    ----------
    table : NumericTable
    columns : str or sequence of str, optional
        Comma-separated globs in any letter case, or a list of names.
    transform : {'auto', 'none', 'changes', 'returns', 'log', 'log-returns'}
        'log' is log x, or log(1 + x) if there are zeros.
    transforms : mapping of str to str
        The transforms of single columns, by name. They outrank `transform`.
    scale : {'auto', 'none', 'standardize'}
    missing : {'auto', 'drop-rows', 'drop-columns', 'impute'}
    outliers : {'auto', 'keep', 'drop'}
        For cells far off a rating scale or a smooth series, and jumps such as splits. 'auto' asks.
    row_order : {'auto', 'time', 'none'}
        Whether the rows are in time order. With 'auto' they are if the table has a time axis.
    start_date, end_date : str, optional
        ISO dates, both included. A year or a month stands for the whole of it.
    correlation : bool, optional
        Whether the table is a correlation or covariance matrix. By default a symmetric table raises a question.

    Returns
    -------
    Prepared

    Raises
    ------
    Refusal
        If too little is left, or a reading is doubtful; then `alternatives` lists the answers.
    """
    settings = PrepareOptions(**options)
    if settings.correlation:
        return _prepare_correlation(table, settings)
    choices = {settings.transform, settings.scale, settings.missing, settings.start_date, settings.end_date}
    is_adjusted = settings.transforms or choices - {"auto", "none", None}
    if table.options.matrix and is_adjusted:
        raise Refusal("A matrix is decomposed as typed, so it takes no transform, scaling, dates or treatment of gaps.")
    if table.is_matrix and not is_adjusted:
        return _prepare_matrix(table, settings)

    data = keep_closing_prices(table) if settings.columns is None else select_columns(table, settings.columns)
    data = _apply_window(_keep_values(data), settings)
    if settings.correlation is None:
        questions.check_correlation_matrix(data)
    data = _drop_constants(data)
    data = _treat_off_scale_cells(data, settings)
    questions.check_columns(data)
    has_time_axis = _has_time_axis(data) and settings.row_order != "none"
    is_time_ordered = has_time_axis or settings.row_order == "time"
    data, breaks = _treat_jumps(data, settings) if is_time_ordered else (data, [])
    data, strategy = _drop_gaps(data, settings.missing)
    data = _drop_constants(data, 1e-12)

    data = _assign_transforms(data, settings, has_time_axis=has_time_axis)
    questions.check_price_fields(data, _get_transforms(data))
    data = apply_transforms(data, _get_transforms(data))
    jump_rows = [number for number, name in breaks if name in data.columns and data.roles[name].transform in RETURNS]
    data = data.drop_rows(np.isin(data.row_numbers, jump_rows), "a price jumps, as at a split")
    data = _drop_constants(data, 1e-12)
    transforms = _get_transforms(data)

    scale, reason = settings.scale, "that was asked for"
    if scale == "auto":
        scale, reason = choose_scale(_fill_with_medians(data) if strategy == "impute" else data, transforms)
    data, is_imputed = _impute_gaps(data) if strategy == "impute" else (data, None)
    outcome = "standardised" if scale == "standardize" else "centred but not scaled"
    data = data.add_notes(f"The columns were {outcome}, because {reason}.")
    is_time_ordered |= bool(np.isin(transforms, DIFFERENCES).any())
    plan = _create_plan(table, data, settings, missing=strategy, scale=scale, scale_reason=reason)
    return Prepared(table, data, replace(plan, is_time_ordered=is_time_ordered), is_imputed)


def _create_plan(source: NumericTable, data: NumericTable, settings: PrepareOptions, **decisions: Any) -> Plan:
    options = serialize_options(source.options) | serialize_options(settings)
    return Plan(options, tuple(map(data.get_role, source.order)), data.omissions, **decisions)


def _prepare_matrix(table: NumericTable, settings: PrepareOptions) -> Prepared:
    data = _keep_values(table if settings.columns is None else select_columns(table, settings.columns))
    if not data.columns:
        raise Refusal("The matrix has no column of numbers left.")
    if (gaps := np.argwhere(np.isnan(data.values))).size:
        row, column = gaps[0]
        column_name = quote_text(data.columns[column])
        raise Refusal(f"A matrix needs every cell, and {data.describe_row(row)} has no number in {column_name}.")
    data = data.add_notes("The numbers were taken as a matrix, as typed: nothing was dropped, centred or scaled.")
    return Prepared(table, data, _create_plan(table, data, settings, kind="matrix", scale_reason="it is a matrix"))


def _prepare_correlation(table: NumericTable, settings: PrepareOptions) -> Prepared:
    data = _keep_values(table)
    values = data.values
    if len(values) != values.shape[1] or len(values) < 2:
        raise Refusal(
            f"A correlation or covariance matrix must be square; this one is {len(values)} x {values.shape[1]}."
        )
    values = np.where(np.isnan(values), values.T, values)  # one triangle is enough
    if not (np.abs(values - values.T) <= 0.011 * np.abs(values).max()).all() or not (np.diag(values) > 0).all():
        raise Refusal("A correlation or covariance matrix must be complete and symmetric, with a positive diagonal.")
    data = replace(data, values=(values + values.T) / 2)
    if settings.columns is not None:
        is_selected = (data := select_columns(data, settings.columns)).has_role("value")
        data = data.select_columns(is_selected).select_rows(np.flatnonzero(is_selected))
    eigenvalues = np.linalg.eigvalsh(data.values)
    if eigenvalues[0] < -0.02 * eigenvalues[-1]:
        raise Refusal(
            f"This is no correlation or covariance matrix: it has the negative eigenvalue {eigenvalues[0]:.3g}."
        )
    data = data.add_notes(
        "The table was taken as a correlation or covariance matrix. "
        "The singular values are the square roots of its eigenvalues."
    )
    scale = "standardize" if settings.scale == "standardize" else "none"
    return Prepared(table, data, _create_plan(table, data, settings, kind="correlation", scale=scale))


def _keep_values(table: NumericTable) -> NumericTable:
    """Drop the numeric columns that are not values; those that are labels become text."""
    labels = {name: cells for name, cells in table.labels.items() if table.get_role(name).role != "ignore"}
    labels |= {name: format_cells(table.get_column(name)) for name in table.get_names(table.has_role("label"))}
    is_value = table.has_role("value")
    by_reason: dict[str, list[str]] = {}
    for plan in map(table.get_role, table.get_names(~is_value)):
        by_reason.setdefault(plan.reason, []).append(plan.name)
    notes = [f"Not analysed ({reason}): {format_names(names)}." for reason, names in by_reason.items()]
    if texts := [name for name in table.labels if name in labels]:
        notes.append(f"Kept as labels: {format_names(texts)}.")
    return replace(table.select_columns(is_value), labels=labels).add_notes(*notes)


def _ignore_columns(table: NumericTable, mask: Array, reason: str) -> NumericTable:
    if not (names := table.get_names(mask)):
        return table
    table = table.select_columns(~mask).assign_role(names, "ignore", reason)
    return table.add_notes(f"Not analysed ({reason}): {format_names(names)}.")


def _drop_constants(table: NumericTable, tolerance: float = 0.0) -> NumericTable:
    """Drop empty columns, and those whose range is at most `tolerance` times their size. Check what is left."""
    _check_size(table)
    lowest, highest = get_extremes(table.values)
    is_empty = np.isnan(highest)
    table = _ignore_columns(table, is_empty, "empty")
    table = _ignore_columns(table, (highest - lowest <= tolerance * np.abs(highest))[~is_empty], "constant")
    _check_size(table)
    return table


def _check_size(table: NumericTable) -> None:
    if len(table.columns) < 2:
        remaining = (
            f"only one usable numeric column, {quote_text(table.columns[0])}" if table.columns else "no usable column"
        )
        unused = [f"{quote_text(name)} ({plan.reason})" for name, plan in table.roles.items() if plan.role == "ignore"]
        details = f" Left out: {', '.join(unused[:6])}." if unused else ""
        raise Refusal(f"The table has {remaining}; finding components needs two or more columns.{details}")
    if len(table.values) < MIN_ROW_COUNT:
        remaining = format_count(len(table.values), "usable row")
        raise Refusal(f"The table has {remaining}; finding components needs {MIN_ROW_COUNT} or more complete rows.")


def _apply_window(table: NumericTable, settings: PrepareOptions) -> NumericTable:
    if settings.start_date is None and settings.end_date is None:
        return table
    if table.dates is None:
        raise Refusal("A start date or an end date needs a table with dates, and none were found.")
    is_outside = np.zeros(len(table.dates), bool)
    if settings.start_date is not None:
        is_outside |= table.dates < _parse_bound(settings.start_date)
    if settings.end_date is not None:
        is_outside |= table.dates >= _parse_bound(settings.end_date) + 1  # the next year, month or day
    if is_outside.all():
        first, last = np.datetime_as_string(table.dates[[0, -1]], "D")
        raise Refusal(f"No row lies between the start and end dates: the table runs from {first} to {last}.")
    return table.drop_rows(is_outside, "outside the chosen dates")


def _parse_bound(text: object) -> np.datetime64:
    try:
        bound = np.datetime64(str(text))
    except ValueError:
        bound = np.datetime64("NaT", "D")
    if np.isnat(bound) or not np.datetime64("1000") <= bound <= np.datetime64("9999"):
        raise Refusal(f"{quote_text(text)} is not a date. Write it as 2024-03-31, 2024-03 or 2024.")
    return bound


def _has_time_axis(table: NumericTable) -> bool:
    if table.dates is not None:
        return len(pd.unique(table.dates)) * 2 > len(table.dates)
    if not table.has_header and has_book_layout(table.values[:1000]):
        return True
    return any(plan.role == "time" for plan in table.roles.values())


def _record_cells(table: NumericTable, mask: Array, reason: str) -> NumericTable:
    columns = np.flatnonzero(mask.any(axis=0))
    omissions = [Omission(reason, table.row_numbers[mask[:, index]], table.columns[index]) for index in columns]
    return replace(table, omissions=(*table.omissions, *omissions))


def _mask_cells(table: NumericTable, mask: Array, reason: str) -> NumericTable:
    table = replace(_record_cells(table, mask, reason), values=np.where(mask, np.nan, table.values))
    return table.add_notes(f"Treated {format_count(int(mask.sum()), 'cell')} as missing: {reason}.")


def _treat_off_scale_cells(table: NumericTable, settings: PrepareOptions) -> NumericTable:
    if settings.outliers == "keep":
        return table
    mask, reason = find_off_scale_cells(table) or (np.zeros(table.values.shape, bool), "")
    if not mask.any() or settings.outliers == "drop":
        mask |= find_missing_codes(table)
    if not mask.any():
        return table
    reason = f"far off {reason}" if reason else "far from the column's other values, like a code for a gap"
    if settings.outliers == "auto":
        raise create_cell_question(table, mask, reason, is_code=True)
    return _mask_cells(table, mask, reason)


def _treat_jumps(table: NumericTable, settings: PrepareOptions) -> tuple[NumericTable, list[tuple[int, str]]]:
    """Mask spikes, and list the row number and column name of each split."""
    if settings.outliers == "keep" or settings.transform not in ("auto", *RETURNS):
        return table, []
    is_spike, is_break = find_jumps(table)
    if is_spike.any():
        reason = "far from the values before and after it"
        if settings.outliers == "auto":
            raise create_cell_question(table, is_spike, reason, is_code=bool((table.values[is_spike] <= 0).all()))
        table = _mask_cells(table, is_spike, reason)
    if is_break.any() and settings.outliers == "auto":
        raise create_cell_question(table, is_break, "a jump like that of an unadjusted split", is_code=False)
    return table, [(table.row_numbers[row], table.columns[column]) for row, column in np.argwhere(is_break)]


def _drop_gaps(table: NumericTable, strategy: str) -> tuple[NumericTable, str]:
    """Drop the rows and columns that the strategy gives up. Under 'impute', the other gaps stay."""
    is_missing: Array = np.isnan(table.values)
    if not is_missing.any():
        return table, "drop-rows"
    is_empty = is_missing.all(axis=1)
    strategy, is_dropped = choose_missing_strategy(is_missing[~is_empty], strategy)
    table = _ignore_columns(table, is_dropped, "too many gaps")
    is_missing = is_missing[:, ~is_dropped]
    if strategy == "impute":
        return table.drop_rows(np.all(is_missing, axis=1), "no values"), strategy
    return table.drop_rows(np.any(is_missing, axis=1), "missing cells"), strategy


def _impute_gaps(table: NumericTable) -> tuple[NumericTable, Array]:
    is_missing = np.isnan(table.values)
    values, rank = impute_low_rank(table.values)
    method = f"a fit of rank {rank}" if rank else "their columns' means"
    table = replace(_record_cells(table, is_missing, "a gap, filled with an estimate"), values=values)
    note = f"Estimated {format_count(int(is_missing.sum()), 'missing cell')} from {method}, but not for the noise test."
    return table.add_notes(note), is_missing


def _fill_with_medians(table: NumericTable) -> NumericTable:
    medians = np.nanquantile(table.values, 0.5, axis=0, method="lower")
    return replace(table, values=np.where(np.isnan(table.values), medians, table.values))


def _assign_transforms(table: NumericTable, settings: PrepareOptions, *, has_time_axis: bool) -> NumericTable:
    if unknown := [name for name in settings.transforms if not resolve_roles({name: ""}, table.order)]:
        raise Refusal(f"There is no column {format_names(unknown)} to transform.")
    explicit = {name: kind for name, kind in resolve_roles(settings.transforms, table.order).items() if kind != "auto"}
    if settings.transform != "auto":
        explicit = dict.fromkeys(table.columns, settings.transform) | explicit
    decisions = {name: (transform, "you chose it") for name, transform in explicit.items()}
    if any(name not in explicit for name in table.columns):
        transforms, reasons = choose_transforms(table, has_time_axis=has_time_axis, row_order=settings.row_order)
        decisions = dict(zip(table.columns, zip(transforms, reasons, strict=True), strict=True)) | decisions
    plans = {
        name: replace(table.get_role(name), transform=decisions[name][0], transform_reason=decisions[name][1])
        for name in table.columns
    }
    return replace(table, roles={**table.roles, **plans})


def _get_transforms(table: NumericTable) -> Array:
    return np.array([table.get_role(name).transform for name in table.columns])
