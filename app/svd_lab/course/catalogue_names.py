"""Validates the names of the widgets and problems that an author places."""

from svd_lab.course.errors import suggest_name
from svd_lab.practice.problems.catalogue import list_kind_names
from svd_lab.widgets import CATALOGUE


def check_widget_name(name: str) -> None:
    """Raise ValueError, with the closest name, unless `name` is a widget."""
    if name not in CATALOGUE:
        raise ValueError(f"There is no widget “{name}”.{suggest_name(name, CATALOGUE)} `svd-lab widgets` lists them.")


def check_problem_name(name: str) -> None:
    """Raise ValueError, with the closest name, unless `name` is a kind of problem."""
    if name not in list_kind_names():
        raise ValueError(f"There is no problem “{name}”.{suggest_name(name, list_kind_names())}")
