"""Answers in words to numbers: 'Strongly agree', '5 - Excellent', True and False."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svd_lab.core.arrays import Array
from svd_lab.inputs.names import fold_text, format_cell
from svd_lab.inputs.readers.cells import Kind
from svd_lab.inputs.readers.grid import Grid
from svd_lab.inputs.refusal import Alternative, Refusal, format_names

_MAX_LEVELS = 14
_MIN_SHARING_COLUMNS = 3
_NUMBERED_ANSWER = re.compile(r"[(\[]?(-?\d\d?)\W+([^\W\d]\D*)|([^\W\d]\D*?)((?<!\w)-\d|\d\d?)[)\]]?")
# The groups are in order of strength. An answer with no modifier has strength 2.5.
_MODIFIER = re.compile(r"\b(?:(slightly|a little)|(somewhat)|(strongly|very)|(completely|extremely|totally))\b")
_NEGATION = re.compile(r"^(dis|un|in|not )")
_NEUTRAL_ANSWER = re.compile(r"neutral|undecided|neither .*")
_ORDERED_SCALES = (
    ("never", "rarely", "seldom", "occasionally", "sometimes", "frequently", "often", "usually", "always"),
    ("very poor", "poor", "fair", "average", "good", "very good", "excellent"),
)
_BINARY_SCALES = ({"false": 0.0, "true": 1.0}, {"no": 0.0, "yes": 1.0})


@dataclass(frozen=True)
class _Vocabulary:
    """How often each cell with letters, and each plain number, occurs in one column."""

    words: Counter[str]
    numbers: Counter[float]


def encode_answers(grid: Grid, levels: Sequence[str] | None) -> None:
    """Replace answers in words by numbers, in place.

    Words are a scale only if several columns share them. If their order is unknown, raise a question. `levels` gives
    the order, lowest first; an empty sequence leaves all words as labels.
    """
    vocabularies = _count_answers(grid)
    for column, numbers in _find_numbered_answers(grid, vocabularies).items():
        _set_answers(grid, column, numbers)
        del vocabularies[column]
    if levels:
        scores = {fold_text(text): float(rank) for rank, text in enumerate(levels, 1)}
        columns = [column for column, each in vocabularies.items() if _get_coverage(each.words, scores) > 0.3]
        _apply_scale(grid, columns, scores)
    elif levels is None:
        worded = {
            column: each.words for column, each in vocabularies.items() if each.words.total() > each.numbers.total()
        }
        for scores in (_score_bipolar_answers(worded), *map(_rank_answers, _ORDERED_SCALES), *_BINARY_SCALES):
            if columns := _match_scale(worded, scores):
                used = {fold_text(text) for column in columns for text in worded.pop(column)} & scores.keys()
                # A bipolar scale is symmetric, so it has the opposite of each level, even if no row holds that.
                signs = (1, -1) if min(scores.values()) < 0 else (1,)
                steps = sorted({sign * scores[text] for text in used for sign in signs})
                ranks = {text: steps.index(scores[text]) + 1.0 for text in sorted(sorted(used), key=scores.__getitem__)}
                _apply_scale(grid, columns, scores if scores in _BINARY_SCALES else ranks)
        _check_unknown_scale(grid, worded)
        _check_worded_ends(grid, {column: each for column, each in vocabularies.items() if each.numbers})


def _count_answers(grid: Grid) -> dict[int, _Vocabulary]:
    """Return the vocabulary of each column that has words and few distinct cells."""
    vocabularies = {}
    for column in np.flatnonzero(grid.codes[1:].any(axis=0)).tolist():
        rows = np.flatnonzero(grid.kinds[:, column] != Kind.EMPTY)[1:]  # the first cell may be a header
        codes = grid.codes[rows, column]
        numbers = grid.values[rows[codes == 0], column]
        if max(len(pd.unique(codes[:200])), len(pd.unique(numbers))) > 2 * _MAX_LEVELS:
            continue
        words: Counter[str] = Counter()
        for code, count in Counter(codes[codes > 0].tolist()).items():
            text, kind = grid.strings[code], grid.cells[code].kind
            # 'None' marks a gap among numbers, but is an answer among words.
            if kind == Kind.TEXT or (kind == Kind.NUMBER and text[-1].isalpha()) or fold_text(text) == "none":
                words[text] += count
        if 0 < len(words) <= _MAX_LEVELS and (grid.kinds[rows, column] != Kind.MISSING).any():
            vocabularies[column] = _Vocabulary(words, Counter(numbers.tolist()))
    return vocabularies


def _find_numbered_answers(grid: Grid, vocabularies: Mapping[int, _Vocabulary]) -> dict[int, dict[str, float]]:
    """Return the answers that carry their own number, by column. Unlike '5 km' or 'Group 2', each has its own words."""
    totals = sum((each.words for each in vocabularies.values()), Counter[str]())
    by_label: dict[str, dict[str, float]] = defaultdict(dict)
    for text in totals:
        if match := _NUMBERED_ANSWER.fullmatch(text):
            by_label[match[2] or match[3]][text] = float(match[1] or match[4])
    parsed = {text: texts[text] for texts in by_label.values() if len(texts) == 1 for text in texts}
    result = {}
    for column, each in vocabularies.items():
        # A text that occurs once, near the top, may be a further header row.
        top_texts = set(grid.get_texts(np.flatnonzero(grid.kinds[:, column])[:3], column))
        numbers = {
            text: parsed[text] for text in each.words if text in parsed and (totals[text] > 1 or text not in top_texts)
        }
        scale = np.unique([*numbers.values(), *each.numbers])
        covered_count = each.numbers.total() + sum(each.words[text] for text in numbers)
        is_covered = covered_count > 0.7 * (each.numbers.total() + each.words.total())
        if numbers and is_covered and 2 < len(scale) < covered_count and np.ptp(scale) <= 10 and not (scale % 1).any():
            result[column] = numbers
    return result


def _rank_answers(texts: Sequence[str]) -> dict[str, float]:
    return {text: float(rank) for rank, text in enumerate(texts, 1)}


def _score_bipolar_answers(vocabularies: Mapping[int, Counter[str]]) -> dict[str, float]:
    """Return signed ranks for the answers whose stem also occurs negated: 'agree' beside 'strongly disagree'."""
    texts = {fold_text(text) for counts in vocabularies.values() for text in counts}
    by_stem: dict[str, dict[str, float]] = defaultdict(dict)
    for text in texts:
        modifier = _MODIFIER.search(text)
        by_stem[_MODIFIER.sub("", text).strip()][text] = (modifier and modifier.lastindex) or 2.5
    scores = {text: 0.0 for text in texts if _NEUTRAL_ANSWER.fullmatch(text)}
    for stem, negative in by_stem.items():
        if _NEGATION.match(stem) and (positive := by_stem.get(_NEGATION.sub("", stem))):
            for sign, side in ((-1.0, negative), (1.0, positive)):
                strengths = sorted({*side.values(), *max(side, negative, positive, key=len).values()})
                scores |= {text: sign * (strengths.index(strength) + 1) for text, strength in side.items()}
    return scores


def _get_coverage(counts: Counter[str], scores: Mapping[str, float]) -> float:
    return sum(count for text, count in counts.items() if fold_text(text) in scores) / counts.total()


def _match_scale(vocabularies: Mapping[int, Counter[str]], scores: Mapping[str, float]) -> list[int]:
    """Return the columns on the scale `scores`; none if they also hold an answer that may belong on it."""
    columns = [column for column, counts in vocabularies.items() if _get_coverage(counts, scores) > 0.5]
    if len(columns) < (1 if "true" in scores else _MIN_SHARING_COLUMNS):
        return []
    totals = sum((vocabularies[column] for column in columns), Counter[str]())
    level_count = len({scores[fold_text(text)] for text in totals if fold_text(text) in scores})
    # Beside five known levels, a rare answer is "Don't know". Beside fewer, it may be the missing level.
    max_count = max(2 * len(columns), (0.1 if level_count >= 5 else 0.02) * totals.total())
    is_complete = all(count <= max_count for text, count in totals.items() if fold_text(text) not in scores)
    return columns if is_complete else []


def _apply_scale(grid: Grid, columns: list[int], scores: Mapping[str, float]) -> None:
    for column in columns:
        _set_answers(grid, column, scores)
    if columns:
        scale = ", ".join(f"{text} = {score:g}" for text, score in scores.items())
        grid.notes.append(f"Answers in words were read as numbers: {scale}.")


def _set_answers(grid: Grid, column: int, numbers: Mapping[str, float]) -> None:
    rows = np.flatnonzero(grid.kinds[:, column] != Kind.EMPTY)[1:]
    lookup = {fold_text(text): number for text, number in numbers.items()}
    values = np.array([lookup.get(fold_text(text), np.nan) for text in grid.get_texts(rows, column)])
    rows, values = rows[~np.isnan(values)], values[~np.isnan(values)]
    grid.set_numbers((rows, column), values)
    grid.codes[rows, column] = 0


def _find_shared_words(vocabularies: Mapping[int, Counter[str]]) -> list[str]:
    column_counts = Counter(text for counts in vocabularies.values() for text in counts)
    return sorted(text for text, count in column_counts.items() if count >= _MIN_SHARING_COLUMNS)


def _check_unknown_scale(grid: Grid, vocabularies: Mapping[int, Counter[str]]) -> None:
    """Ask about words that several columns share, unless numeric columns far outnumber those columns."""
    shared = _find_shared_words(vocabularies)
    scores = _rank_answers([fold_text(text) for text in shared])
    columns = [column for column, counts in vocabularies.items() if _get_coverage(counts, scores) > 0.7]
    is_numeric = (grid.kinds == Kind.NUMBER).mean(axis=0) > 0.5 if columns else np.zeros(0, bool)
    has_text = any((grid.kinds[:, column] == Kind.TEXT).mean() > 0.1 for column in columns)
    if len(shared) < 2 or len(columns) < _MIN_SHARING_COLUMNS or 2 * len(columns) <= is_numeric.sum() or not has_text:
        return
    order = _infer_level_order(np.column_stack([grid.get_texts(slice(2000), column) for column in columns]), shared)
    raise _create_order_question(order, len(columns))


def _check_worded_ends(grid: Grid, vocabularies: Mapping[int, _Vocabulary]) -> None:
    """Ask about two frequent words among ratings that lack both ends of their scale, such as 2 to 6 or 1 to 9."""
    words = {column: each.words for column, each in vocabularies.items()}
    totals = sum(words.values(), Counter[str]())
    ends = sorted(_find_shared_words(words), key=totals.__getitem__)[-2:]
    columns = [column for column, counts in words.items() if counts.keys() & ends]
    numbers = sorted({number for column in columns for number in vocabularies[column].numbers})
    if len(ends) < 2 or not (numbers[0] == 2 or numbers == list(range(1, 10))) or numbers[-1] > 9:
        return
    answers = np.column_stack([grid.get_texts(slice(2000), column) for column in columns])
    middle = list(map(format_cell, numbers))
    order = _infer_level_order(answers, [*ends, *middle])
    low, high = sorted(ends, key=order.index, reverse=order.index(middle[0]) > order.index(middle[-1]))
    raise _create_order_question([low, *middle, high], len(columns))


def _create_order_question(order: list[str], column_count: int) -> Refusal:
    return Refusal(
        f"{column_count} columns hold answers in words, and the file does not give their order. From the answers that "
        f"go together, it seems to be {format_names(order, _MAX_LEVELS)}, or the reverse.",
        alternatives=[
            Alternative("Number them in this order", {"levels": order}),
            Alternative("Number them in reverse", {"levels": order[::-1]}),
            Alternative("Keep them as labels", {"levels": []}),
        ],
    )


def _infer_level_order(answers: Array, levels: list[str]) -> list[str]:
    """Order `levels` along the first axis of a correspondence analysis of each row's counts."""
    counts = np.column_stack([(answers == level).sum(axis=1) for level in levels]).astype(float)
    weights = np.sqrt(np.maximum(counts.sum(axis=0), 1))
    normalized = counts / np.sqrt(np.maximum(counts.sum(axis=1, keepdims=True), 1)) / weights
    positions = np.linalg.svd(normalized, full_matrices=False)[2][1] / weights
    return [levels[index] for index in np.argsort(positions)]
