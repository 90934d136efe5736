"""Markers for numbers, lists, vectors, matrices and bases. Each accepts exact or sensibly rounded answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svd_lab.notation.expression import parse_expression
from svd_lab.practice.answers import MAX_RELATIVE_ERROR, RELATIVE_TOLERANCE, Answer, match_entries, read_answer

# Allowed multiple of the norm of the rounding errors; above 1 so that truncated digits pass.
ROUNDING_SLACK = 1.5
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


@dataclass(frozen=True)
class Mark:
    """The verdict on an answer, which is truthy if correct.

    Attributes
    ----------
    is_correct : bool
    message : str
        Plain text for the learner, or the advice of the matching `Slip` as it was given.
    slip : str
        The name of the mistake; empty if correct. "unreadable" should not count as an attempt.
    """

    is_correct: bool
    message: str
    slip: str = ""

    def __bool__(self) -> bool:
        return self.is_correct


@dataclass(frozen=True)
class Slip:
    """A typical mistake: its `name`, the `value` that it produces (in the form of `expected`), and `advice`."""

    name: str
    value: Any
    advice: str


CORRECT = Mark(True, "Correct.")


def mark_number(answer: str | complex, expected: Any, slips: Sequence[Slip] = ()) -> Mark:
    """Mark a real or complex number. In text, ``1,5`` is a decimal."""

    def read_number(source: Any) -> Answer:
        if not isinstance(source, str):
            return read_answer(source)
        expression = parse_expression(source)
        return Answer(np.array([[expression.value]]), np.array([[expression.rounding_error]]))

    def compare_number(given: Answer, target: NDArray) -> Mark:
        if given.values.size != 1:
            return Mark(False, "Give one number.", "shape")
        if match_entries(given.values, given.errors, target, abs(target) or 1e-3).all():
            return CORRECT
        if _is_nearest_integer(given.values.item(), target.item()):
            return CORRECT
        if is_coarsely_rounded(given.values.item(), given.errors.item(), target.item()):
            return Mark(False, "That is close. Give the exact value, or more digits.", "precision")
        return Mark(False, "That is not the right value.", "value")

    return _mark_answer(answer, expected, slips, compare_number, read_number)


def mark_values(answer: str | ArrayLike, expected: Any, slips: Sequence[Slip] = (), *, ordered: bool = True) -> Mark:
    """Mark a list of numbers against `expected` of shape (n,), in the same order if `ordered`."""

    def compare_values(given: Answer, target: NDArray) -> Mark:
        if min(given.values.shape) != 1 or given.values.size != target.size:
            return Mark(False, f"Give a list of length {target.size}.", "shape")
        values, errors = given.values.ravel(), given.errors.ravel()
        matches = match_values(values, errors, target)
        if matches.all():
            return CORRECT
        unused = np.ones(len(target), dtype=bool)
        for index in np.argsort(errors):  # the most precise values first, as they have the fewest candidates
            candidates = np.flatnonzero(unused & match_values(values[index], errors[index], target))
            if not candidates.size:
                return Mark(
                    False, _describe_wrong_value(np.argmin(matches) if ordered else index, len(target)), "value"
                )
            unused[candidates[np.abs(target[candidates] - values[index]).argmin()]] = False
        return Mark(False, "The values are right, but their order is not.", "order") if ordered else CORRECT

    return _mark_answer(answer, expected, slips, compare_values)


def mark_vector(
    answer: str | ArrayLike,
    expected: Any,
    slips: Sequence[Slip] = (),
    *,
    up_to: Literal["sign", "scale"] | None = None,
) -> Mark:
    """Mark a row or column against `expected` of shape (n,). For a complex vector, "sign" is any unit factor."""

    def compare_vector(given: Answer, target: NDArray) -> Mark:
        if min(given.values.shape) != 1 or given.values.size != target.size:
            return Mark(False, f"Give a vector of length {target.size}.", "shape")
        values, errors = given.values.ravel(), given.errors.ravel()
        if up_to is None or not target.any():
            return _compare_entries(values, errors, target)
        if not values.any():
            return Mark(False, "The zero vector has no direction.", "zero")
        factor = np.vdot(target, values) / np.vdot(target, target)
        if not target.imag.any():
            factor = factor.real
        if not _is_within_rounding(values, errors, factor * target):
            return Mark(False, "That vector does not point along the right line.", "direction")
        if up_to == "scale":
            return CORRECT
        aligned = target * factor / abs(factor)
        if target.imag.any():
            is_match = _is_within_rounding(values, errors, aligned)
        else:
            is_match = _compare_entries(values, errors, aligned).is_correct
        return CORRECT if is_match else Mark(False, "The direction is right, but the length is not.", "length")

    return _mark_answer(answer, expected, slips, compare_vector)


def mark_matrix(answer: str | ArrayLike, expected: Any, slips: Sequence[Slip] = ()) -> Mark:
    """Mark a matrix against `expected` of shape (m, n), entry by entry."""

    def compare_matrix(given: Answer, target: NDArray) -> Mark:
        mark = Mark(False, f"The answer should be {target.shape[0]} × {target.shape[1]}.", "shape")
        if given.values.shape == target.shape:
            mark = _compare_entries(given.values, given.errors, target)
        if (
            not mark
            and given.values.T.shape == target.shape
            and _compare_entries(given.values.T, given.errors.T, target)
        ):
            return Mark(False, "That is the transpose of the answer.", "transpose")
        return mark

    return _mark_answer(answer, expected, slips, compare_matrix)


def mark_basis(
    answer: str | ArrayLike, expected: Any, slips: Sequence[Slip] = (), *, orthonormal: bool = False
) -> Mark:
    """Mark a basis of the column space of `expected`, of shape (n, k) and rank at least 1.

    The answer's vectors are its columns or, if only the rows have n entries, its rows.
    """

    def compare_basis(given: Answer, target: NDArray) -> Mark:
        if len(given.values) != len(target):
            given = given.transpose_entries()
        if len(given.values) != len(target):
            return Mark(False, f"Each vector should have {len(target)} entries.", "shape")
        values = given.values
        dimension = np.linalg.matrix_rank(target)
        subspace = np.linalg.svd(target)[0][:, :dimension]
        if values.shape[1] != dimension:
            return Mark(False, "A basis has as many vectors as the subspace has dimensions. Check the rank.", "count")
        for index, (vector, errors) in enumerate(zip(values.T, given.errors.T, strict=True)):
            if not vector.any():
                return Mark(False, "A basis cannot contain the zero vector.", "zero")
            if not _is_within_rounding(vector, errors, subspace @ (subspace.conj().T @ vector)):
                return Mark(False, f"Vector {index + 1} is not in the subspace.", "subspace")
        lengths = np.linalg.norm(values, axis=0)
        uncertainty = np.linalg.norm(np.minimum(given.errors / lengths, MAX_RELATIVE_ERROR / 4))
        if np.linalg.svd(values / lengths, compute_uv=False)[-1] <= uncertainty + RELATIVE_TOLERANCE:
            return Mark(False, "The vectors are not independent.", "dependent")
        if orthonormal:
            return check_orthonormal(given, [f"vector {index + 1}" for index in range(dimension)])
        return CORRECT

    return _mark_answer(answer, expected, slips, compare_basis)


def match_values(values: NDArray, errors: NDArray, expected: NDArray) -> NDArray:
    """Return whether each of `values` matches `expected`, relative to that value's own size."""
    largest = np.abs(expected).max(initial=0) or 1.0
    is_noise = np.abs(values - expected) <= 1e-13 * largest
    is_rounded_zero = (np.abs(expected) <= 1e-13 * largest) & (np.abs(values) <= np.minimum(errors, 1e-5 * largest))
    return is_noise | is_rounded_zero | match_entries(values, errors, expected, np.abs(expected))


def is_coarsely_rounded(value: complex, error: float, expected: complex) -> bool:
    """Return whether `value` is `expected` rounded to too few digits, or to a whole number."""
    if not error and value == round(value.real):
        error = 0.5
    return abs(value - expected) <= min(error, 0.1 * abs(expected))


def limit_unit_errors(answer: Answer) -> NDArray:
    """Return the rounding errors of unit vectors' entries, taken as accurate to at least two decimals."""
    return np.minimum(answer.errors, 0.005) * (np.sqrt(2) if np.iscomplexobj(answer.values) else 1) + 1e-7


def check_orthonormal(answer: Answer, names: Sequence[str]) -> Mark:
    """Check that the columns of `answer`, called `names` in messages, are orthonormal to within rounding."""
    values, errors = answer.values, 2 * limit_unit_errors(answer)
    gram = values.conj().T @ values
    bound = np.abs(values).T @ errors
    failures = np.abs(gram - np.eye(len(gram))) > bound + bound.T + errors.T @ errors
    if failures.diagonal().any():
        index = failures.diagonal().argmax()
        length = np.sqrt(gram[index, index].real)
        if not length:
            return Mark(False, f"You have the zero vector for {names[index]}, which must be a unit vector.", "zero")
        advice = "Give more digits, or exact entries." if abs(length - 1) < 0.02 else "Divide it by its length."
        return Mark(False, f"The length of {names[index]} is {length:.6g}, not 1. {advice}", "length")
    if failures.any():
        first, second = np.argwhere(failures)[0]
        return Mark(False, f"The dot product of {names[first]} and {names[second]} is not 0.", "orthogonality")
    return CORRECT


def _is_nearest_integer(value: complex, expected: complex) -> bool:
    """Return whether `value` is `expected` rounded to an integer of at least three digits."""
    return abs(value) >= 100 and value == round(value.real) and abs(value - expected) <= 0.5


def _is_within_rounding(values: NDArray, errors: NDArray, expected: NDArray) -> bool:
    length = np.linalg.norm(values)
    tolerance = min(ROUNDING_SLACK * np.linalg.norm(errors), MAX_RELATIVE_ERROR * length)
    return bool(np.linalg.norm(values - expected) <= tolerance + RELATIVE_TOLERANCE * length)


def _describe_wrong_value(index: int | np.integer, count: int) -> str:
    if count == 1:
        return "Check your working."
    return f"Check your {_ORDINALS[index]} value." if index < len(_ORDINALS) else f"Check value number {index + 1}."


def _compare_entries(values: NDArray, errors: NDArray, expected: NDArray) -> Mark:
    matches = match_entries(values, errors, expected, np.abs(expected).max() or 1e-3)
    if matches.all():
        return CORRECT
    index = np.argwhere(~matches)[0] + 1
    location = f"entry {index[0]}" if values.ndim == 1 else f"row {index[0]}, column {index[1]}"
    return Mark(False, f"Check {location}.", "value")


def _mark_answer(
    answer: Any,
    expected: Any,
    slips: Sequence[Slip],
    compare: Callable[[Answer, NDArray], Mark],
    read: Callable[[Any], Answer] = read_answer,
) -> Mark:
    try:
        given = read(answer)
    except ValueError as error:
        return Mark(False, str(error), "unreadable")
    mark = compare(given, np.asarray(expected).astype(complex))
    if not mark:
        for slip in slips:
            if compare(given, np.asarray(slip.value).astype(complex)):
                return Mark(False, slip.advice, slip.name)
    return mark
