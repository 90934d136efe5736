"""Decides which files of a lessons directory may be published."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from svd_lab.course.errors import CourseError, LessonError

NOTES_FILENAME = "teaching.md"
ASSIGNMENTS_DIRECTORY_NAME = "assignments"
_DRAFT_NAME = re.compile(r"drafts?(?:\.md)?|.*\.draft(?:\.\w+)?", re.IGNORECASE)


def get_privacy_reason(path: Path, root: Path) -> str | None:
    """Return why `path` must not be published, or None. Both paths are absolute and normalized."""
    if not path.is_relative_to(root):
        return "outside the lessons directory"
    current = root
    for name in path.relative_to(root).parts:
        current /= name
        if name.startswith((".", "_", "#")):
            return f"its name starts with “{name[0]}”"
        if _DRAFT_NAME.fullmatch(name):
            return "a draft"
        if current.is_symlink():
            return "a symbolic link"
    return "teaching notes" if path.name.lower() == NOTES_FILENAME else None


def iter_files(root: Path, directory: Path | None = None) -> Iterator[Path]:
    """Yield every file under `root` but the assignments. A private directory is yielded itself, and not entered."""
    for path in sorted((directory or root).iterdir()):
        if not get_privacy_reason(path, root) and path.is_dir():
            yield from iter_files(root, path)
        elif not _is_assignment_file(path, root):
            yield path


def find_assignment_files(root: Path) -> dict[str, Path]:
    """Return each public `assignments/<name>.yaml`, by name. Raises CourseError if two have the same name."""
    files: dict[str, Path] = {}
    for path in sorted(root.glob(f"{ASSIGNMENTS_DIRECTORY_NAME}/*")):
        if _is_assignment_file(path, root) and files.setdefault(get_assignment_name(path), path) != path:
            raise CourseError([LessonError(path, 1, f"{files[get_assignment_name(path)].name} has the same name.")])
    return files


def get_assignment_name(path: Path) -> str:
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", path.stem).lower())


def _is_assignment_file(path: Path, root: Path) -> bool:
    is_yaml = path.suffix.lower() in {".yaml", ".yml"}
    return is_yaml and path.parent == root / ASSIGNMENTS_DIRECTORY_NAME and not get_privacy_reason(path, root)


def is_lesson_file(path: Path, root: Path) -> bool:
    """Return whether `path` is a public `<slug>.md` or `<slug>/lesson.md`."""
    if get_privacy_reason(path, root):
        return False
    if path.parent == root:
        return path.suffix.lower() == ".md" and path.stem.lower() != "readme"
    return path.parent.parent == root and path.name == "lesson.md"
