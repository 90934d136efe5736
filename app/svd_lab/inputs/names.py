"""Normalising the text of cells and the names of columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array

GENERATED_NAME = re.compile(r"column \d+")


def format_cell(cell: object) -> str:
    """Return a cell as one line of text; NaN is the empty string."""
    if isinstance(cell, float):
        return "" if np.isnan(cell) else f"{cell:.15g}"
    return unicodedata.normalize("NFC", " ".join(str(cell).split()))


def format_cells(cells: Array) -> Array:
    """Apply `format_cell` to a row or a column."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    return np.array([format_cell(cell) for cell in distinct], dtype=object)[codes]


def normalize_name(name: str) -> str:
    """Return `name` as lower-case words: 'AdjClose' and 'adj_close' give 'adj close'."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+|[%#]", spaced.lower()))


def fold_text(text: str) -> str:
    """Return a key that ignores letter case, full-width forms and a final full stop."""
    return unicodedata.normalize("NFKC", text).casefold().strip().removesuffix(".")


def unify_spellings(cells: Array) -> Array:
    """Replace each rare spelling by a much commoner one with the same `fold_text` key."""
    codes, distinct = pd.factorize(cells)
    counts = np.bincount(codes)
    commonest = {fold_text(distinct[index]): index for index in np.argsort(counts)}
    targets = np.array([commonest[fold_text(text)] for text in distinct])
    return np.where(counts[targets] > 3 * counts, distinct[targets], distinct)[codes]


def deduplicate_names(names: Iterable[str]) -> tuple[str, ...]:
    """Number the repeats among `names`: 'x', 'x (2)'."""
    counts: Counter[str] = Counter()
    result = []
    for name in names:
        counts[name] += 1
        while counts[name] > 1:
            name = f"{name} ({counts[name]})"
            counts[name] += 1
        result.append(name)
    return tuple(result)
