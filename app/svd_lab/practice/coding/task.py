"""A coding task, and what its checker is written with."""

import copy
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svd_lab.core.arrays import Array

_SEED = 0


class PropertyError(Exception):
    """The learner's function lacks a required property. The message is the advice."""


@dataclass(frozen=True)
class TaskResult:
    is_correct: bool
    advice: str
    error: BaseException | None = None  # what the learner's function raised


@dataclass(frozen=True)
class WrongSolution:
    """A typical slip: the reference solution with `old` replaced by `new`. Its advice must contain `advice`."""

    old: str
    new: str
    advice: str


@dataclass(frozen=True)
class Task:
    """A function for the learner to write.

    Attributes
    ----------
    function_name : str
    starter, solution : str
        Python source that defines that function.
    check : callable
        Takes the learner's function and a seeded generator, and calls `require_property` for each property.
    success : str
        What was checked, shown when every property holds.
    wrong_solutions : sequence of WrongSolution
    """

    function_name: str
    starter: str
    solution: str
    check: Callable[[Callable[..., Any], np.random.Generator], None]
    success: str
    wrong_solutions: Sequence[WrongSolution]

    def check_namespace(self, namespace: Mapping[str, Any]) -> TaskResult:
        """Mark the function that the learner's code left in `namespace`."""
        function = namespace.get(self.function_name)
        if not callable(function):
            return TaskResult(False, f"Define a function called {self.function_name}.")
        try:
            with redirect_stdout(io.StringIO()):
                self.check(lambda *arguments: self._call_function(function, arguments), np.random.default_rng(_SEED))
        except PropertyError as failure:
            return TaskResult(False, str(failure), failure.__cause__)
        return TaskResult(True, self.success)

    def _call_function(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        copies = copy.deepcopy(arguments)
        try:
            result = function(*copies)
        except Exception as error:
            described = (_describe_argument(argument) for argument in arguments)
            call = f"{self.function_name}({', '.join(described)})"
            raise PropertyError(f"The call {call} raised {type(error).__name__}.") from error
        require_property(result is not None and result is not ..., f"{self.function_name} returns nothing yet.")
        for original, passed in zip(arguments, copies, strict=True):
            is_unchanged = not isinstance(original, np.ndarray) or np.array_equal(original, passed, equal_nan=True)
            require_property(
                is_unchanged, "Your function changes the array that it is given. Write X = X - …, not X -= …."
            )
        return result


def require_property(condition: object, advice: str) -> None:
    """Fail the check with `advice` unless `condition` is true."""
    if not condition:
        raise PropertyError(advice)


def require_array(value: Any, shape: tuple[int, ...], name: str) -> Array:
    """Return `value` as finite floats of this `shape`, or fail the check with advice that calls it `name`."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise PropertyError(f"{name} should be one array, not several of different shapes.") from None
    require_property(array.dtype.kind in "biuf", f"{name} should hold real numbers.")
    require_property(array.shape == shape, f"{name} should have shape {shape} here, but has shape {array.shape}.")
    require_property(np.isfinite(array).all(), f"{name} holds NaN or infinity.")
    return array.astype(float)


def is_close(actual: ArrayLike, expected: ArrayLike) -> bool:
    """Compare to six digits of the largest expected entry."""
    return bool(np.abs(np.subtract(actual, expected)).max() <= 1e-6 * max(np.abs(expected).max(), 1e-6))


def _describe_argument(argument: Any) -> str:
    if isinstance(argument, np.ndarray):
        return f"an array of shape {argument.shape}"
    return "rng" if isinstance(argument, np.random.Generator) else repr(argument)
