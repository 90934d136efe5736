"""Errors in a course's files."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class LessonError(ValueError):
    """An error in the file `path`, at a 1-based `line`."""

    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(f"{path}:{line}: {message}")
        self.path, self.line, self.message = path, line, message


class CourseError(ValueError):
    """All the `errors` found in a course's files."""

    def __init__(self, errors: Iterable[LessonError]) -> None:
        self.errors = list(errors)
        super().__init__("\n".join(map(str, self.errors)))


def suggest_name(name: str, known_names: Iterable[str]) -> str:
    """Return " Did you mean …?" for the closest of `known_names`, or "" if none is close."""
    matches = get_close_matches(name, list(known_names), n=1)
    return f" Did you mean “{matches[0]}”?" if matches else ""
