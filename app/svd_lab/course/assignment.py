"""Reads and validates an assignment's YAML file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from svd_lab.course.catalogue_names import check_problem_name
from svd_lab.course.discovery import get_assignment_name
from svd_lab.course.errors import CourseError, LessonError
from svd_lab.course.yaml_reader import YamlReader, compose_yaml
from svd_lab.practice.steps import render_paragraph

MAX_PROBLEM_COUNT = 50
MAX_POINTS = 1000
_OPTION_DEFAULTS = {"hints": True, "solutions": False, "feedback": True}
_ASSIGNMENT_KEYS = ("title", "instructions", *_OPTION_DEFAULTS, "problems")
_PROBLEM_KEYS = ("kind", "points", "id")


@dataclass(frozen=True)
class AssignedProblem:
    id: str  # unique in the assignment; an input of the seed, and the key of a submission's answers
    kind: str
    points: float


@dataclass(frozen=True)
class Assignment:
    name: str  # from the filename; an input of the seed
    title: str
    instructions: Sequence[str]  # paragraphs of prose
    problems: Sequence[AssignedProblem]
    hints: bool
    solutions: bool
    feedback: bool

    @property
    def total_points(self) -> float:
        return sum(problem.points for problem in self.problems)


def read_assignment(path: Path) -> Assignment:
    """Read the assignment at `path`.

    Raises
    ------
    CourseError
        If the file is unreadable or invalid. Its `errors` holds every mistake, with its line.
    """
    try:
        root = compose_yaml(path)
    except LessonError as error:
        raise CourseError([error]) from None
    if not isinstance(root, yaml.MappingNode):
        message = "An assignment must be lines of the form key: value, with title: and problems:."
        raise CourseError([LessonError(path, 1, message)])
    parser = _AssignmentParser(path, [])
    assignment = parser.parse_assignment(root)
    if parser.errors:
        raise CourseError(sorted(parser.errors, key=lambda error: error.line))
    return assignment


def validate_assignments(paths: Iterable[Path]) -> list[LessonError]:
    """Return the errors in all the assignment files at `paths`."""
    errors = []
    for path in paths:
        try:
            read_assignment(path)
        except CourseError as error:
            errors += error.errors
    return errors


class _AssignmentParser(YamlReader):
    def parse_assignment(self, root: yaml.MappingNode) -> Assignment:
        entries = self.read_mapping(root, _ASSIGNMENT_KEYS, required_keys=("title", "problems"))
        title = " ".join(self._parse_text(entries["title"], "title").split()) if "title" in entries else ""
        instructions = self._parse_instructions(entries["instructions"]) if "instructions" in entries else []
        problems = self._parse_problems(entries["problems"]) if "problems" in entries else []
        options = {key: self._parse_boolean(entries[key], key) for key in _OPTION_DEFAULTS if key in entries}
        return Assignment(get_assignment_name(self.path), title, instructions, problems, **_OPTION_DEFAULTS | options)

    def _parse_text(self, node: yaml.Node, key: str) -> str:
        if isinstance(node, yaml.ScalarNode) and node.value.strip():
            return node.value.strip()
        self.report_error(node, f"{key} must be text, and not empty.")
        return ""

    def _parse_boolean(self, node: yaml.Node, key: str) -> bool:
        value = yaml.SafeLoader.bool_values.get(str(node.value).lower())
        if value is None:
            self.report_error(node, f"{key} must be true or false.")
        return bool(value)

    def _parse_points(self, node: yaml.Node) -> float:
        with suppress(ValueError, TypeError):
            if 0 < float(node.value) <= MAX_POINTS:
                return float(node.value)
        self.report_error(node, f"points must be a number above 0 and at most {MAX_POINTS}, such as 2 or 1.5.")
        return 0

    def _parse_instructions(self, node: yaml.Node) -> list[str]:
        separator = r"\n\s*\n" if getattr(node, "style", None) == "|" else r"\n+"  # other styles fold line breaks
        paragraphs = re.split(separator, self._parse_text(node, "instructions"))
        for paragraph in paragraphs:
            try:
                render_paragraph(paragraph)
            except ValueError as error:
                self.report_error(node, f"In instructions: {error}")
        return paragraphs

    def _parse_problems(self, node: yaml.Node) -> list[AssignedProblem]:
        if not isinstance(node, yaml.SequenceNode) or not 1 <= len(node.value) <= MAX_PROBLEM_COUNT:
            self.report_error(node, f"problems must be a list of 1 to {MAX_PROBLEM_COUNT} entries “- kind: …”.")
            return []
        problems: dict[str, AssignedProblem] = {}
        kind_counts = Counter[str]()
        for entry_node in node.value:
            entries = {"kind": entry_node}
            if isinstance(entry_node, yaml.MappingNode):
                entries = self.read_mapping(entry_node, _PROBLEM_KEYS, required_keys=("kind",))
            points = self._parse_points(entries["points"]) if "points" in entries else 1
            kind = self._parse_text(entries["kind"], "kind") if "kind" in entries else ""
            if not kind:
                continue
            try:
                check_problem_name(kind)
            except ValueError as error:
                self.report_error(entries["kind"], str(error))
            kind_counts[kind] += 1
            default_id = kind if kind_counts[kind] == 1 else f"{kind}-{kind_counts[kind]}"
            problem_id = self._parse_text(entries["id"], "id") if "id" in entries else default_id
            if problem_id in problems:
                self.report_error(entry_node, f"Two problems have the id “{problem_id}”.")
            problems[problem_id] = AssignedProblem(problem_id, kind, points)
        return list(problems.values())
