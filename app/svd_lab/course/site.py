"""Maps the paths of a course to its pages and data files, for the server and the static export."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from svd_lab import __version__
from svd_lab.course.assets import list_widget_modules, read_asset
from svd_lab.course.assignment import Assignment, read_assignment, validate_assignments
from svd_lab.course.assignment_page import build_assignment_variables
from svd_lab.course.compiler import CourseCompiler
from svd_lab.course.course import BUILT_IN_COURSE_ID, Course
from svd_lab.course.discovery import find_assignment_files
from svd_lab.course.errors import CourseError
from svd_lab.course.lesson import LessonSource
from svd_lab.course.links import Links
from svd_lab.course.outline import CHECKLIST_LABELS, build_outline
from svd_lab.course.page import TEMPLATES, Page
from svd_lab.course.placement import Placement
from svd_lab.course.practice_outline import build_practice_outline
from svd_lab.course.publication import describe_publication
from svd_lab.course.render_context import RenderContext
from svd_lab.course.search_index import build_search_index
from svd_lab.course.thumbnails import encode_lesson_thumbnail, encode_widget_thumbnail, parse_thumbnail
from svd_lab.kit import Widget
from svd_lab.kit.html.widget_html import render_widget
from svd_lab.widgets import CATALOGUE

_TEMPLATE_ONLY_PAGES = ("glossary", "formulas", "bibliography", "search", "review", "progress")
_EMBED_PAGE_OPTIONS = ("theme", "controls")  # query parameters that the page's script reads


class Site:
    """With `static`, each page is a directory's index.html, and its widgets run in the browser."""

    def __init__(
        self,
        course: Course,
        *,
        static: bool = False,
        widgets: Iterable[str] = CATALOGUE,
        assignments: Iterable[str] | None = None,
        decks: Collection[str] = (),
    ) -> None:
        self.course, self.static, self._widget_names = course, static, list(widgets)
        self._selected_deck_slugs = decks
        self.revision = ""  # set by `serve --watch`; a page reloads when the server's revision differs from its own
        self.compiler = CourseCompiler(course, static=static)
        files = find_assignment_files(course.directory)
        self.assignment_files = {name: files[name] for name in (files if assignments is None else assignments)}
        self._page_builders: dict[str, Callable[[str], Page]] = {
            "": self._build_home_page,
            **{f"lessons/{slug}": partial(self._build_lesson_page, slug) for slug in course.lessons},
            **{f"slides/{slug}": partial(self._build_deck_page, slug) for slug in self.decks},
            **({"slides": partial(self.build_page, "decks")} if self.decks else {}),
            **{f"assignments/{name}": partial(self._build_assignment_page, name) for name in self.assignment_files},
            **{f"embed/{name}": partial(self._build_embed_page, name, {}) for name in self._widget_names},
            **{name: partial(self.build_page, name) for name in _TEMPLATE_ONLY_PAGES},
            **({"practice": self._build_practice_page} if "practice" in self._widget_names else {}),
            **({"calculator": self._build_calculator_page} if "calculator" in self._widget_names else {}),
            **({} if static else {"workbench": partial(self.build_page, "workbench")}),
            "widgets": partial(self.build_page, "gallery"),
            **{f"widgets/{name}": partial(self._build_reference_page, name) for name in self._widget_names},
        }
        self._file_builders: dict[str, Callable[[], bytes]] = {
            "outline.json": lambda: self.serialize_outline().encode(),
            "search.json": self._build_search_index,
            **{f"thumbnails/{name}.bin": partial(self._build_thumbnail, name) for name in self._widget_names},
            **{
                f"thumbnails/lessons/{slug}.bin": partial(self._build_lesson_thumbnail, slug) for slug in course.lessons
            },
        }
        self._get_default_page = cache(lambda path: self._page_builders[path](path))

    @property
    def page_paths(self) -> list[str]:
        return list(self._page_builders)

    @property
    def file_paths(self) -> list[str]:
        return [*self._file_builders, *self._attachments]

    @cached_property
    def _attachments(self) -> dict[str, Path]:
        """The files that lessons link to, by path within the site."""
        if self.course.id == BUILT_IN_COURSE_ID:  # it has none, and compiling it would delay start-up
            return {}
        contexts = self._compile_own_documents()
        return {name: path for context in contexts for name, path in context.attachments.items()}

    @cached_property
    def widgets(self) -> dict[str, type[Widget]]:
        """The catalogue, in the order in which the lessons use it."""
        order = {lesson: index for index, lesson in enumerate(self.course.lessons.values())}
        first_use = {
            name: min(map(order.__getitem__, self.course.find_lessons_with_widget(name)), default=len(order))
            for name in self._widget_names
        }
        return {name: CATALOGUE[name] for name in sorted(self._widget_names, key=first_use.__getitem__)}

    @cached_property
    def decks(self) -> dict[str, LessonSource]:
        """By slug. Decks named after a lesson come last, in the course's order.

        A selection has only those in `decks` and those named after its lessons, and only if it has their widgets.
        """
        compiler, widget_names = self.compiler.decks, set(self._widget_names)
        if not self.course.is_selection:
            order = {slug: index for index, slug in enumerate(self.course.lessons)}
            return dict(sorted(compiler.sources.items(), key=lambda entry: order.get(entry[0], -1)))
        return {
            slug: deck
            for slug, deck in compiler.sources.items()
            if (slug in self._selected_deck_slugs or slug in self.course.lessons)
            and all(each.widget_name in widget_names for each in compiler.compile_deck(slug).placements.values())
        }

    @cached_property
    def assignments(self) -> dict[str, Assignment]:
        return {name: read_assignment(path) for name, path in self.assignment_files.items()}

    def get_page(self, path: str, query: Mapping[str, str] | None = None) -> Page:
        """Return the page at one of `page_paths`. Only an embed depends on `query`; all others are cached."""
        if query and path.startswith("embed/"):
            return self._build_embed_page(path.removeprefix("embed/"), query, path)
        return self._get_default_page(path)

    def read_file(self, path: str) -> bytes:
        """Return the content at one of `file_paths`."""
        return self._attachments[path].read_bytes() if path in self._attachments else self._file_builders[path]()

    def describe_contents(self) -> list[str]:
        """Return lines that say what is published and what is skipped, to print at start-up and on export."""
        if self.course.id == BUILT_IN_COURSE_ID:
            return [f"Published: {len(self.course.lessons)} of the built-in lessons, with their teaching notes."]
        return describe_publication(self.course, self._compile_own_documents(), self.assignment_files)

    def serialize_outline(self, *slugs: str) -> str:
        return json.dumps([build_outline(self.compiler.compile_lesson(slug)) for slug in slugs or self.course.lessons])

    def get_checklist(self, slug: str) -> dict[str, str]:
        return {step: CHECKLIST_LABELS[step] for step in build_outline(self.compiler.compile_lesson(slug))["steps"]}

    def build_page(
        self, template_name: str, path: str, placements: Mapping[str, Placement] | None = None, **variables: Any
    ) -> Page:
        """Bind a template to `variables`, and to those that base.html needs."""
        base_variables = {
            "site": self,
            "course": self.course,
            "links": Links(path, self.static),
            "live": bool(placements),
            "version": __version__,
            "widget_modules": list_widget_modules(),
            "theme_script": read_asset("js/page/theme.js").decode(),
        }
        return Page(TEMPLATES.get_template(f"{template_name}.html"), base_variables | variables, placements or {})

    def build_not_found_page(self, path: str) -> Page:
        is_embed = path.lstrip("/").startswith("embed/")
        candidates = [known for known in self.page_paths if known and known.startswith("embed/") == is_embed]
        paths_by_name = {known.rpartition("/")[2]: known for known in reversed(candidates)}
        matches = get_close_matches(path.strip("/").rpartition("/")[2][:80], paths_by_name, n=3, cutoff=0.5)
        return self.build_page("not_found", path, suggestions=[paths_by_name[name] for name in matches])

    def _build_lesson_page(self, slug: str, path: str) -> Page:
        context = self.compiler.compile_lesson(slug)
        return self.build_page("lesson", path, context.placements, lesson=context.lesson, context=context)

    def _compile_own_documents(self) -> list[RenderContext]:
        compiler = self.compiler.decks
        decks = [compiler.compile_deck(slug) for slug in compiler.own_slugs if slug in self.decks]
        return [*self.compiler.compile_own_lessons(), *decks]

    def _build_deck_page(self, slug: str, path: str) -> Page:
        deck = self.compiler.decks.compile_deck(slug)
        return self.build_page("deck", path, deck.placements, deck=deck)

    def _build_assignment_page(self, name: str, path: str) -> Page:
        variables = build_assignment_variables(self.assignments[name])
        return self.build_page("assignment", path, **variables)

    def _build_home_page(self, path: str) -> Page:
        if self.course.title or "ellipse" not in self._widget_names:
            return self.build_page("home", path, figure=None)
        controls = ("a", "b", "c", "d", "stage", "presets")
        return self._build_widget_page("home", path, CATALOGUE["ellipse"](), controls=controls)

    def _build_embed_page(self, name: str, query: Mapping[str, str], path: str) -> Page:
        model = CATALOGUE[name]()
        values = {option: text for option, text in query.items() if option not in _EMBED_PAGE_OPTIONS}
        problems = model.set_serialized_values(values)
        return self._build_widget_page("embed", path, model, problems=problems)

    def _build_practice_page(self, path: str) -> Page:
        model = CATALOGUE["practice"]()
        figure = render_widget(model, "practice", controls=())
        outline = build_practice_outline(self.compiler.compile_lessons())
        return self.build_page(
            "practice", path, {"practice": Placement.from_model(model)}, figure=figure, outline=outline
        )

    def _build_calculator_page(self, path: str) -> Page:
        return self._build_widget_page("calculator", path, CATALOGUE["calculator"]())

    def _build_reference_page(self, name: str, path: str) -> Page:
        return self._build_widget_page("widget", path, CATALOGUE[name]())

    def _build_widget_page(self, template_name: str, path: str, model: Widget, **render_options: Any) -> Page:
        name = model.get_slug()
        figure = render_widget(model, name, **render_options)
        placements = {name: Placement.from_model(model)}
        return self.build_page(template_name, path, placements, widget=type(model), figure=figure)

    def _build_thumbnail(self, name: str) -> bytes:
        return encode_widget_thumbnail(CATALOGUE[name]())

    def _build_lesson_thumbnail(self, slug: str) -> bytes:
        if thumbnail := self.course.lessons[slug].thumbnail:  # avoids compiling the lesson, which dominates the cost
            return encode_lesson_thumbnail(*parse_thumbnail(thumbnail))
        placements = self.compiler.compile_lesson(slug).placements.values()
        return encode_lesson_thumbnail(next((each for each in placements if each.widget_name != "practice"), None))

    def _build_search_index(self) -> bytes:
        index = build_search_index(self.compiler.compile_lessons())
        return json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()


def load_site(lessons_directory: Path | None, *, static: bool = False) -> Site:
    """Load the built-in course, or the one in `lessons_directory`. Raises CourseError if that course has errors."""
    site = Site(Course.read(lessons_directory), static=static)
    if lessons_directory:
        errors = [*site.compiler.validate_lessons(), *validate_assignments(site.assignment_files.values())]
        if errors:
            raise CourseError(errors)
    return site
