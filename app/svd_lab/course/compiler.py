"""Compiles and validates the lessons of a course."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from markupsafe import Markup

from svd_lab.course.course import Course
from svd_lab.course.directive import Directive
from svd_lab.course.directives import render_directive
from svd_lab.course.errors import LessonError
from svd_lab.course.figures import find_figures
from svd_lab.course.lesson import read_markdown
from svd_lab.course.link_targets import resolve_data_file
from svd_lab.course.links import Links
from svd_lab.course.markdown_renderer import MarkdownRenderer
from svd_lab.course.render_context import RenderContext
from svd_lab.course.slides.compiler import DeckCompiler
from svd_lab.course.thumbnails import parse_thumbnail


class CourseCompiler:
    """Converts each lesson's Markdown to HTML once. With `static`, links point to directories."""

    def __init__(self, course: Course, *, static: bool = False) -> None:
        self.course, self.static = course, static
        self.compile_lesson = cache(self._compile_lesson)
        self.render_inline = cache(self._render_inline)
        self.decks = DeckCompiler(course, static=static)

    def compile_lessons(self) -> list[RenderContext]:
        return [self.compile_lesson(slug) for slug in self.course.lessons]

    def compile_own_lessons(self) -> list[RenderContext]:
        return [self.compile_lesson(slug) for slug in self.course.own_slugs]

    def validate_lessons(self) -> list[LessonError]:
        """Compile the course's own lessons and decks, and return all errors, ordered by file and line."""
        errors = [
            *self.course.errors,
            *(error for slug in self.course.own_slugs for error in self.validate_lesson(slug)),
            *self.decks.validate_decks(self.compile_lesson),
        ]
        return sorted({str(error): error for error in errors}.values(), key=lambda error: (error.path, error.line))

    def validate_lesson(self, slug: str) -> list[LessonError]:
        context = self.compile_lesson(slug)
        broken_links = [
            error
            for target_slug, element_id, error in context.fragment_links
            if element_id not in self.compile_lesson(target_slug).element_ids
        ]
        return [*context.errors, *broken_links]

    def render_excerpt(self, slug: str, directive: Directive, links: Links) -> Markup:
        """Render one directive of lesson `slug` for another page, whose URLs are given by `links`."""
        return render_directive(self._create_excerpt_renderer(slug, links), directive)

    def _render_inline(self, slug: str, text: str, links: Links) -> Markup:
        """Render one line of Markdown from lesson `slug`, for the page whose URLs are given by `links`."""
        return self._create_excerpt_renderer(slug, links).render_inline(text)

    def _create_excerpt_renderer(self, slug: str, links: Links) -> MarkdownRenderer:
        lesson = self.course.source_lessons[slug]
        context = RenderContext(lesson, self.course, links, lesson.path, is_excerpt=True)
        return MarkdownRenderer(context, render_directive)

    def _compile_lesson(self, slug: str) -> RenderContext:
        lesson = self.course.lessons[slug]
        context = RenderContext(lesson, self.course, Links(f"lessons/{slug}", self.static), lesson.path)
        context.figures = find_figures(lesson.body, context.report_error, partial(resolve_data_file, context))
        context.html = MarkdownRenderer(context, render_directive).render_block(lesson.body)
        _validate_front_matter(context)
        if path := lesson.notes_path:
            notes = read_markdown(path, context.errors)
            context.notes = _create_side_renderer(context, path).render_block(notes)
        return context


def _create_side_renderer(context: RenderContext, path: Path) -> MarkdownRenderer:
    """Create a renderer for text outside the lesson's body, which adds its errors and files to `context`."""
    side_context = replace(context, path=path, is_excerpt=True, figures=[], items=[], formulas=[], reading=[])
    return MarkdownRenderer(side_context, render_directive)


def _validate_front_matter(context: RenderContext) -> None:
    lesson = context.lesson
    texts: dict[tuple[str, ...], str] = {
        ("title",): lesson.title_markdown,
        ("question",): lesson.question,
        **{("objectives", name): text for name, text in lesson.objectives.items()},
        **{("terms", name): text for name, text in lesson.terms.items()},
    }
    renderer = _create_side_renderer(context, lesson.path)
    for key, text in texts.items():
        renderer.render_inline(text, lesson.key_lines.get(key, 1))
    for slug in lesson.prerequisites:
        if slug not in context.course.source_lessons:
            context.report_error(lesson.key_lines[("prerequisites",)], f"The prerequisite “{slug}” is not a lesson.")
    try:
        if lesson.thumbnail:
            parse_thumbnail(lesson.thumbnail)
    except ValueError as error:
        context.report_error(lesson.key_lines[("thumbnail",)], str(error))
