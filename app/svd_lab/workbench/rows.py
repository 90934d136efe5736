"""The analysed rows as the score plots and the row list show them: named, grouped, subsampled and selected."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.model import NumericTable, find_integer_columns
from svd_lab.inputs.names import format_cells
from svd_lab.inputs.prepare import Prepared
from svd_lab.inputs.report import has_plain_id
from svd_lab.kit import CATEGORIES
from svd_lab.workbench.analysis import Analysis
from svd_lab.workbench.values import ViewOptions, clamp_index

MAX_PLOTTED_ROWS = 3_000
OUTLIER_COUNT = 200  # the rows farthest from the origin, which are always plotted
YEAR, NO_COLOUR = "(year)", "(nothing)"
_MAX_CODED_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class ScoredRows:
    """T analysed rows in the plane of two components."""

    data: NumericTable
    pair: tuple[int, int]  # component indices
    scores: Array  # T x 2
    ranking: Array  # T indices, farthest from the origin first
    plotted: Array  # sorted indices
    colour_options: list[str]
    colour: str  # one of `colour_options`
    labels: Array | None  # T strings; None for NO_COLOUR
    groups: dict[str, str]  # name -> colour role
    group_codes: Array  # T indices into `groups`

    def find_matches(self, view: ViewOptions) -> Array:
        """Return T booleans: the rows that the search, the group or the dragged box selects."""
        if query := view.search.strip().casefold():
            columns = [format_row_names(self.data), *([] if self.labels is None else [self.labels.tolist()])]
            return np.any([[query in text.casefold() for text in column] for column in columns], axis=0)
        if view.group in self.groups:
            return np.asarray(self.group_codes == list(self.groups).index(view.group))
        return self.create_mask(view.selection)

    def create_mask(self, indices: tuple[int, ...]) -> Array:
        mask = np.zeros(len(self.scores), bool)
        mask[[index for index in indices if index < len(mask)]] = True
        return mask


def compute_scored_rows(analysis: Analysis, across: int, up: int, colour: str) -> ScoredRows:
    """`across` and `up` are component numbers, from 1. An unknown `colour` gives the default."""
    prepared, factors = analysis.prepared, analysis.pca.factors
    pair = clamp_index(across, len(factors.s)), clamp_index(up, len(factors.s))
    scores = factors.u[:, pair] * factors.s[list(pair)]
    scores[np.abs(scores) < 1e-13 * factors.s[0]] = 0  # rounding error
    ranking = np.argsort(-np.hypot(*scores.T), kind="stable")
    plotted = np.arange(len(scores))
    if len(scores) > MAX_PLOTTED_ROWS:
        evenly_spaced = np.linspace(0, len(scores) - 1, MAX_PLOTTED_ROWS - OUTLIER_COUNT).astype(int)
        plotted = np.union1d(evenly_spaced, ranking[:OUTLIER_COUNT])
    options = _list_colour_options(prepared)
    colour = colour if colour in options else options[0]
    labels = None if colour == NO_COLOUR else _get_labels(prepared, colour, slice(None))
    groups, codes = ({"All rows": "first"}, np.zeros(len(scores), int)) if labels is None else _group_labels(labels)
    return ScoredRows(prepared.data, pair, scores, ranking, plotted, options, colour, labels, groups, codes)


def format_row_names(table: NumericTable) -> list[str]:
    """Name each row by its id, or else its date, or else its number in the file."""
    if table.row_names is not None:
        return list(map(str, table.row_names))
    if (dates := table.format_dates()) is not None:
        return [date.replace("T", " ") for date in dates.tolist()]
    return [f"Row {number}" for number in table.row_numbers.tolist()]


def has_exportable_names(prepared: Prepared) -> bool:
    """Whether a download may hold the rows' names: by the same rule as the scores file."""
    data = prepared.data
    return not data.id_column or data.get_role(data.id_column).is_explicit or has_plain_id(prepared)


def _list_colour_options(prepared: Prepared) -> list[str]:
    """List what can colour the rows, default first: a label with few distinct values, if there is one."""
    data, source = prepared.data, prepared.source
    subsample = slice(None, None, len(data.values) // MAX_PLOTTED_ROWS + 1)
    names = [*data.labels, *([] if data.dates is None else [YEAR])]
    max_group_count = min(len(CATEGORIES), len(data.values) / 2)
    defaults = [name for name in names if 1 < len(set(_get_labels(prepared, name, subsample))) <= max_group_count]
    values = source.values[subsample]
    integer_indices = np.flatnonzero(find_integer_columns(values))[:_MAX_CODED_COLUMNS]
    coded = [source.columns[index] for index in integer_indices if len(np.unique(values[:, index])) <= 20]
    return list(dict.fromkeys([*defaults, NO_COLOUR, *names, *source.labels, *coded]))


def _get_labels(prepared: Prepared, name: str, rows: slice) -> Array:
    data, source = prepared.data, prepared.source
    if name in data.labels:
        return data.labels[name][rows]
    if name == YEAR:
        return np.datetime_as_string(np.asarray(data.dates)[rows], "Y")
    order = np.argsort(source.row_numbers)
    indices = order[np.searchsorted(source.row_numbers, data.row_numbers[rows], sorter=order)]
    return source.labels[name][indices] if name in source.labels else format_cells(source.get_column(name)[indices])


def _group_labels(labels: Array) -> tuple[dict[str, str], Array]:
    """Give each frequent label a colour, and merge the rest into one group."""
    codes, names = pd.factorize(labels, sort=True)
    named_count = len(names) if len(names) <= len(CATEGORIES) else len(CATEGORIES) - 1
    named_codes = np.sort(np.argsort(-np.bincount(codes), kind="stable")[:named_count])
    groups = {str(names[code]) or "(blank)": colour for code, colour in zip(named_codes, CATEGORIES, strict=False)}
    if named_count < len(names):
        groups[f"{len(names) - named_count:,} others"] = "noise"
    group_by_code = np.full(len(names), named_count)
    group_by_code[named_codes] = np.arange(named_count)
    return groups, group_by_code[codes]
