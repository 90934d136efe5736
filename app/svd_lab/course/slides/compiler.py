"""Compiles and validates the decks of a course."""

import re
from collections.abc import Callable
from functools import cache, partial

from markupsafe import Markup

from svd_lab.course.course import Course
from svd_lab.course.directive import STEP_SEPARATOR, Directive
from svd_lab.course.directives import render_directive
from svd_lab.course.errors import LessonError
from svd_lab.course.figures import find_figures
from svd_lab.course.link_targets import resolve_data_file
from svd_lab.course.links import Links
from svd_lab.course.markdown_renderer import MarkdownRenderer
from svd_lab.course.render_context import RenderContext
from svd_lab.course.slides.context import DeckContext
from svd_lab.course.slides.deck import Slide, read_borrowed_decks, read_decks, split_slides
from svd_lab.course.slides.library import LessonLibrary
from svd_lab.course.slides.reuse import render_used_block
from svd_lab.kit.html.markup import render_element

_MINUTES = re.compile(r"\d{1,3}(\.\d+)?")


class DeckCompiler:
    """Converts each deck's Markdown to slides once. With `static`, links point to directories."""

    def __init__(self, course: Course, *, static: bool = False) -> None:
        self._course, self._static = course, static
        self._library = LessonLibrary(course)
        self._read_errors: list[LessonError] = []
        own_decks = read_decks(course.directory, self._read_errors)
        self.own_slugs = list(own_decks)
        self.sources = read_borrowed_decks(course) | own_decks
        self.compile_deck = cache(self._compile_deck)

    def validate_decks(self, compile_lesson: Callable[[str], RenderContext]) -> list[LessonError]:
        """Return all errors in the course's own decks. `compile_lesson` supplies the ids that links can point to."""
        errors = list(self._read_errors)
        for context in map(self.compile_deck, self.own_slugs):
            errors += context.errors
            errors += [
                error
                for slug, element_id, error in context.fragment_links
                if slug not in self._course.lessons or element_id not in compile_lesson(slug).element_ids
            ]
        return errors

    def _compile_deck(self, slug: str) -> DeckContext:
        deck = self.sources[slug]
        context = DeckContext(deck, self._course, Links(f"slides/{slug}", self._static), deck.path)
        context.figures = find_figures(deck.body, context.report_error, partial(resolve_data_file, context))
        context.element_ids.update(figure.id for figure in context.figures)
        renderer = MarkdownRenderer(context, self._render_directive)
        for source in split_slides(deck):
            title_line = source.line or deck.key_lines.get(("title",), 1)
            slide = Slide(renderer.render_inline(source.argument, title_line))
            context.slides.append(slide)
            _apply_options(context, slide, source)
            slide.html, *fragments = [renderer.render_block(*part) for part in source.split_body(STEP_SEPARATOR)]
            slide.html += Markup().join(render_element("div", html, class_="fragment") for html in fragments)
        context.html = renderer.render_inline(deck.question, deck.key_lines.get(("question",), 1))
        return context

    def _render_directive(self, renderer: MarkdownRenderer, directive: Directive) -> Markup:
        context = renderer.context
        assert isinstance(context, DeckContext)
        if directive.name == "use":
            if len(context.open_directives) > 1:
                raise ValueError("A {use} cannot be inside another block. Put it before or after.")
            return render_used_block(context, self._library, directive)
        if directive.name == "notes":
            _add_notes(context, directive)
            return Markup()
        return render_directive(renderer, directive)


def _apply_options(context: DeckContext, slide: Slide, source: Directive) -> None:
    for name, text in source.options.items():
        if name == "minutes" and _MINUTES.fullmatch(text):
            slide.minutes = float(text)
        elif name == "numbers" and text in {"hidden", "shown"}:
            slide.hides_numbers = text == "hidden"
        else:
            message = f"A slide takes “:minutes: 2.5” and “:numbers: hidden”, not “:{name}: {text}”."
            context.report_error(source.option_lines[name], message)


def _add_notes(context: DeckContext, directive: Directive) -> None:
    """Private notes are never rendered, so neither their text nor the files that they link to can be published."""
    slide = context.slides[-1]
    if directive.argument or directive.options:
        context.report_error(directive.line, "Start the text of {notes} on the next line, with no options.")
    if not context.lesson.publish_notes:
        slide.private_note_lines.append((directive.line, directive.body_line + directive.body.count("\n")))
        return
    notes_context = RenderContext(
        context.lesson,
        context.course,
        context.links,
        context.path,
        is_excerpt=True,
        attachments=context.attachments,
        images=context.images,
        data_files=context.data_files,
        errors=context.errors,
    )
    slide.notes.append(
        MarkdownRenderer(notes_context, render_directive).render_block(directive.body, directive.body_line)
    )
