"""Reads a teacher's YAML file as nodes, which keep their lines. A scalar stays text, so `title: 18.06` is valid."""

import codecs
from collections.abc import Sequence
from pathlib import Path

import yaml

from svd_lab.course.errors import LessonError, suggest_name


def compose_yaml(path: Path) -> yaml.Node | None:
    """Return the root node of the file at `path`, or None if it is empty. Raises LessonError if it is unreadable."""
    try:
        content = path.read_bytes()
        text = content.decode("utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")
        return yaml.compose(text, yaml.SafeLoader)
    except OSError as error:
        line, message = 1, f"The file cannot be read: {error.strerror}."
    except UnicodeDecodeError as error:
        line, message = error.object.count(b"\n", 0, error.start) + 1, "This is not UTF-8 text. Save the file as UTF-8."
    except yaml.reader.ReaderError as error:
        line, message = text.count("\n", 0, error.position) + 1, "Remove the control character from this line."
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        message = f"Invalid YAML: {error.problem}. Indent with spaces, and put text that has a colon in 'quotes'."
    raise LessonError(path, line, message)


class YamlReader:
    """Converts the nodes of the file at `path`, and appends their errors to `errors`."""

    def __init__(self, path: Path, errors: list[LessonError]) -> None:
        self.path, self.errors = path, errors

    def report_error(self, node: yaml.Node, message: str) -> None:
        self.errors.append(LessonError(self.path, node.start_mark.line + 1, message))

    def read_mapping(
        self, node: yaml.MappingNode, known_keys: Sequence[str], required_keys: Sequence[str] = ()
    ) -> dict[str, yaml.Node]:
        """Return the value nodes by key. An unknown or repeated key is reported and omitted."""
        value_nodes = {}
        for key_node, value_node in node.value:
            key = key_node.value if isinstance(key_node, yaml.ScalarNode) else ""
            if key not in known_keys:
                hint = suggest_name(key, known_keys)
                self.report_error(key_node, f"Unknown key “{key}”.{hint} The keys are: {', '.join(known_keys)}.")
            elif key in value_nodes:
                self.report_error(key_node, f"The key “{key}” is used twice.")
            else:
                value_nodes[key] = value_node
        for key in required_keys:
            if key not in value_nodes:
                self.report_error(node, f"The key “{key}” is missing.")
        return value_nodes
