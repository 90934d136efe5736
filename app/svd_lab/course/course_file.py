"""Reads course.yaml: a course's title, and the order of its lessons."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from svd_lab.course.errors import LessonError
from svd_lab.course.yaml_reader import YamlReader, compose_yaml

COURSE_FILENAME = "course.yaml"
_KEYS = ("title", "description", "lessons")
_PART_KEYS = ("part", "lessons")


@dataclass(frozen=True)
class LessonEntry:
    name: str  # as written
    part: str
    line: int


@dataclass(frozen=True)
class CourseFile:
    title: str = ""
    description: str = ""
    entries: list[LessonEntry] | None = None  # None if the file has no `lessons` key


def read_course_file(path: Path, errors: list[LessonError]) -> CourseFile:
    """Read `path`, and append its errors to `errors`. A file that cannot be parsed lists no lessons."""
    try:
        root = compose_yaml(path)
    except LessonError as error:
        errors.append(error)
        return CourseFile(entries=[])
    return _CourseFileReader(path, errors).read_course(root) if root else CourseFile()


class _CourseFileReader(YamlReader):
    def read_course(self, root: yaml.Node) -> CourseFile:
        if not isinstance(root, yaml.MappingNode):
            self.report_error(root, f"Write lines of the form key: value. The keys are: {', '.join(_KEYS)}.")
            return CourseFile(entries=[])
        nodes = self.read_mapping(root, _KEYS)
        entries = list(self._iter_entries(nodes["lessons"])) if "lessons" in nodes else None
        return CourseFile(self._read_text(nodes, "title"), self._read_text(nodes, "description"), entries)

    def _iter_entries(self, node: yaml.Node, part: str | None = None) -> Iterator[LessonEntry]:
        if not isinstance(node, yaml.SequenceNode) or not node.value:
            self.report_error(node, "lessons must be a list, with a line “- name” for each lesson.")
            return
        for item in node.value:
            if isinstance(item, yaml.ScalarNode):
                yield LessonEntry(item.value, part or "", item.start_mark.line + 1)
            elif isinstance(item, yaml.MappingNode) and part is None:
                nodes = self.read_mapping(item, _PART_KEYS)
                if len(nodes) == len(_PART_KEYS):
                    yield from self._iter_entries(nodes["lessons"], self._read_text(nodes, "part"))
                else:
                    self.report_error(item, "A part needs both “part: Its title” and “lessons:”.")
            else:
                self.report_error(item, "This must be the name of a lesson.")

    def _read_text(self, nodes: dict[str, yaml.Node], key: str) -> str:
        if key not in nodes:
            return ""
        if not isinstance(nodes[key], yaml.ScalarNode):
            self.report_error(nodes[key], f"{key} must be text. Put it in 'quotes'.")
            return ""
        return nodes[key].value.strip()
