"""Resolves the targets of a lesson's Markdown links and images."""

import base64
import os
import re
import zlib
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from svd_lab.course.assets import get_media_type
from svd_lab.course.course import Course
from svd_lab.course.discovery import find_assignment_files, get_privacy_reason
from svd_lab.course.lesson import LessonSource
from svd_lab.course.links import slugify
from svd_lab.course.render_context import RenderContext
from svd_lab.course.slides.deck import read_borrowed_decks, read_decks

_PAGE_NAMES = {
    "",
    "glossary",
    "formulas",
    "bibliography",
    "search",
    "review",
    "progress",
    "widgets",
    "workbench",
    "calculator",
    "practice",
}


def resolve_link(context: RenderContext, href: str, line: int) -> str:
    """Return the URL for `href`, and register a linked file as an attachment. Raises LessonError if it is broken."""
    url = urlsplit(href)
    if url.scheme or url.netloc or url.path.startswith("/"):
        return href
    query = f"?{url.query}" if url.query else ""
    if not url.path:
        fragment = _resolve_fragment(context, context.lesson, url.fragment, line)
        is_own_page = context.links.page_path == f"lessons/{context.lesson.slug}"
        return ("" if is_own_page else context.links.get_lesson_url(context.lesson.slug)) + query + fragment

    path = _get_local_path(context, url.path)
    site_path = urljoin(f"/lessons/{context.lesson.slug}", url.path).strip("/")
    for lesson in context.course.source_lessons.values():
        if lesson.path in {path, path / "lesson.md"} or site_path == f"lessons/{lesson.slug}":
            if lesson.slug not in context.course.lessons:
                return ""
            fragment = _resolve_fragment(context, lesson, url.fragment, line)
            return context.links.get_lesson_url(lesson.slug) + query + fragment
    fragment = f"#{url.fragment}" if url.fragment else ""
    if not path.is_file() and _is_site_page(site_path):
        return context.links.get_page_url(site_path) + query + fragment
    for page_path, source_path in _find_deck_and_assignment_pages(context.course).items():
        if path == source_path or site_path == page_path:
            return "" if context.course.is_selection else context.links.get_page_url(page_path) + query + fragment

    _check_publishable(context, path, f"There is no file or lesson “{unquote(url.path)}”.", line)
    if path.suffix.lower() == ".md":
        raise context.create_error(line, f"“{unquote(url.path)}” is not one of the published lessons.")
    checksum = zlib.crc32(path.relative_to(context.course.directory).as_posix().encode())
    attachment_path = f"files/{checksum:08x}/{re.sub(r'[^A-Za-z0-9_.]+', '-', path.name)}"
    context.attachments[attachment_path] = path
    return context.links.root + attachment_path + fragment


def resolve_image(context: RenderContext, source: str, line: int) -> str:
    """Return a data URL for a local image, so that it also shows in another app's page."""
    if urlsplit(source).scheme:
        return source
    path = _get_local_path(context, source)
    _check_publishable(context, path, f"There is no picture {path}.", line)
    media_type = get_media_type(path.name)
    if not media_type.startswith("image/"):
        raise context.create_error(line, f"{path.name} is not a picture that browsers show. Link to it instead.")
    context.images.add(path)
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"


def resolve_data_file(context: RenderContext, name: str, line: int) -> Path:
    """Return the file that a figure's option names. Raises LessonError if it is absent or private."""
    path = _get_local_path(context, quote(name))
    _check_publishable(context, path, f"There is no file “{name}”.", line)
    context.data_files.add(path)
    return path


def _is_site_page(site_path: str) -> bool:
    return site_path in _PAGE_NAMES or site_path.startswith(("embed/", "widgets/"))


def _find_deck_and_assignment_pages(course: Course) -> dict[str, Path]:
    """Map each such page's path within the site to its source file. A selection may omit any of them."""
    decks = read_borrowed_decks(course) | read_decks(course.directory, [])
    pages = {f"slides/{slug}": deck.path for slug, deck in decks.items()}
    return pages | {f"assignments/{name}": path for name, path in find_assignment_files(course.directory).items()}


def _get_local_path(context: RenderContext, url_path: str) -> Path:
    return Path(os.path.normpath(context.path.parent / unquote(url_path)))


def _check_publishable(context: RenderContext, path: Path, missing_message: str, line: int) -> None:
    if not path.is_file():
        raise context.create_error(line, missing_message)
    if reason := get_privacy_reason(path, context.course.directory):
        raise context.create_error(line, f"{path.name} is not published ({reason}). Copy it beside the lesson.")


def _resolve_fragment(context: RenderContext, lesson: LessonSource, fragment: str, line: int) -> str:
    """Map "the-norm" to "#section-the-norm". A figure's id or a full section id is kept."""
    if not fragment:
        return ""
    name = unquote(fragment)
    names_figure = re.search(rf"(?::id:|\{{widget\}}|\{{staged\}}) +{re.escape(name)} *$", lesson.body, re.MULTILINE)
    element_id = name if names_figure or name.startswith("section-") else f"section-{slugify(name)}"
    error = context.create_error(line, f"“{lesson.title}” has no heading or figure “{name}”.")
    context.fragment_links.append((lesson.slug, element_id, error))
    return f"#{element_id}"
