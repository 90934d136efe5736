"""Finds a course's decks, and splits a deck's Markdown into slides."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from markupsafe import Markup

from svd_lab.course.assets import LESSONS
from svd_lab.course.course import Course
from svd_lab.course.directive import Directive, parse_directive
from svd_lab.course.discovery import get_privacy_reason, is_lesson_file
from svd_lab.course.errors import LessonError
from svd_lab.course.lesson import LessonSource, read_lesson
from svd_lab.course.markdown_parser import parse_blocks

_DIRECTORY_NAME = "slides"


@dataclass
class Slide:
    title: Markup
    minutes: float = 0
    hides_numbers: bool = False
    html: Markup = field(default_factory=Markup)
    notes: list[Markup] = field(default_factory=list)
    step_notes: dict[int, Markup] = field(default_factory=dict)  # the lesson's prose, by 0-based step index
    private_note_lines: list[tuple[int, int]] = field(default_factory=list)  # lines of the opening and closing fences


def is_deck_file(path: Path, root: Path) -> bool:
    """Return whether `path` is a public `slides/<deck>.md`."""
    is_markdown = path.suffix.lower() == ".md" and path.stem.lower() != "readme" and path.is_file()
    is_excluded = get_privacy_reason(path, root) or is_lesson_file(path, root)
    return path.parent == root / _DIRECTORY_NAME and is_markdown and not is_excluded


def read_decks(root: Path, errors: list[LessonError]) -> dict[str, LessonSource]:
    """Read the published `slides/<deck>.md` files under `root`, by slug. Errors are appended to `errors`."""
    decks: dict[str, LessonSource] = {}
    for path in sorted((root / _DIRECTORY_NAME).glob("*")):
        if not is_deck_file(path, root):
            continue
        deck_errors: list[LessonError] = []
        deck = read_lesson(path, deck_errors)
        if deck.draft:
            continue
        errors += deck_errors
        if deck.slug in decks:
            errors.append(LessonError(path, 1, f"{decks[deck.slug].path} has the same name."))
        decks[deck.slug] = replace(deck, publish_notes=True) if root == LESSONS.resolve() else deck
    return decks


def read_borrowed_decks(course: Course) -> dict[str, LessonSource]:
    """Return the decks of the built-in lessons that a teacher's course includes. A selection may have any."""
    lessons = course.source_lessons if course.is_selection else course.lessons
    slugs = {slug for slug, lesson in lessons.items() if not course.is_own_lesson(lesson)}
    return {slug: deck for slug, deck in read_decks(LESSONS.resolve(), []).items() if slug in slugs}


def split_slides(deck: LessonSource) -> list[Directive]:
    """Split at each top-level `##` heading. The text before the first one is the title slide."""
    tokens, lines = parse_blocks(deck.body), deck.body.split("\n")
    headings = [(0, deck.title_markdown)]
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.markup == "##" and token.level == 0 and token.map:
            headings.append((token.map[0] + 1, tokens[index + 1].content))
    end_lines = [*(line - 1 for line, _ in headings[1:]), len(lines)]
    return [
        parse_directive("slide", title, "\n".join(lines[line:end_line]), line)
        for (line, title), end_line in zip(headings, end_lines, strict=True)
    ]
