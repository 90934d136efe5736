"""Finds and parses submission files. Only the student's id, name and answers are read."""

import json
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from io import FileIO
from pathlib import Path, PurePath
from typing import IO

from svd_lab.practice.problems.seeding import clean_student_id

FORMAT = "svd-lab-submission"
VERSION = 1
MAX_FILE_BYTES = 10**6
_MAX_NAME_LENGTH = 200
_METADATA_NAMES = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
# zipfile raises RuntimeError for an encrypted entry or an unknown compression method.
_READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Submission:
    assignment_name: str
    student_id: str
    student_name: str
    answers: Mapping[str, Mapping[str, str]]  # by problem id, then by input name


@dataclass(frozen=True)
class SubmissionFile:
    """The `content` of a file, truncated after MAX_FILE_BYTES + 1, or the `error` that prevented reading it."""

    label: str
    content: bytes = b""
    error: str = ""

    def parse_submission(self) -> Submission:
        """Raises ValueError, with the reason, unless the file is a valid submission."""
        if self.error:
            raise ValueError(self.error)
        if len(self.content) > MAX_FILE_BYTES:
            raise ValueError(f"It is larger than {MAX_FILE_BYTES // 10**6} MB, so it is not a file of answers.")
        try:
            document = json.loads(self.content)  # detects UTF-8, UTF-16 and a byte-order mark
        except (ValueError, RecursionError):
            raise ValueError("It is damaged, or is not a file of answers.") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise ValueError("It is not a file of answers saved from an assignment.")
        if document.get("version") != VERSION:
            raise ValueError("It was saved by another version of SVD Lab.")
        match document:
            case {"assignment": str(name), "student": {"id": str(id_), "name": str(student)}, "answers": dict(answers)}:
                if all(map(_is_text_mapping, answers.values())):
                    student_name = sanitize_text(student)[:_MAX_NAME_LENGTH]
                    return Submission(name, clean_student_id(id_), student_name, answers)
        raise ValueError("Its assignment, student or answers are damaged.")


def sanitize_text(text: str) -> str:
    """Return `text` on one line, without control characters or lone surrogates."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def iter_submission_files(paths: Iterable[Path], excluded_paths: Iterable[Path] = ()) -> Iterator[SubmissionFile]:
    """Yield each file at `paths` once, except `excluded_paths`. Directories and zip archives are expanded."""
    visited_paths = {path.resolve() for path in excluded_paths}
    for root in paths:
        for path in sorted(filter(Path.is_file, root.rglob("*"))) if root.is_dir() else [root]:
            if _is_metadata(path) or path.resolve() in visited_paths:
                continue
            visited_paths.add(path.resolve())
            if path.suffix.lower() == ".zip":
                yield from _iter_archive(path)
            else:
                yield _read_file(str(path), partial(FileIO, path))


def _iter_archive(path: Path) -> Iterator[SubmissionFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if not entry.is_dir() and not _is_metadata(PurePath(entry.filename)):
                    yield _read_file(f"{path}/{entry.filename}", partial(archive.open, entry))
    except _READ_ERRORS as error:
        yield SubmissionFile(str(path), error=_describe_read_error(error))


def _read_file(label: str, open_stream: Callable[[], IO[bytes]]) -> SubmissionFile:
    try:
        with open_stream() as stream:
            return SubmissionFile(label, stream.read(MAX_FILE_BYTES + 1))
    except _READ_ERRORS as error:
        return SubmissionFile(label, error=_describe_read_error(error))


def _describe_read_error(error: Exception) -> str:
    reason = error.strerror if isinstance(error, OSError) and error.strerror else error
    return f"It cannot be read ({reason})."


def _is_metadata(path: PurePath) -> bool:
    return path.name.startswith("._") or not _METADATA_NAMES.isdisjoint(path.parts)


def _is_text_mapping(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())
