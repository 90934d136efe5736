"""Finds the blocks of a lesson that a deck can use."""

from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path

from svd_lab.course.course import Course
from svd_lab.course.directive import Directive, iter_directives
from svd_lab.course.directives.boxes import BOX_LABELS
from svd_lab.course.errors import suggest_name
from svd_lab.course.figures import FIGURE_DIRECTIVES, Figure, find_figures
from svd_lab.course.lesson import LessonSource
from svd_lab.course.link_targets import resolve_data_file
from svd_lab.course.links import Links, slugify
from svd_lab.course.render_context import RenderContext

BLOCK_KINDS = ("figure", "formula", "question", "predict", "exercise", "recall", "problem", *BOX_LABELS)


@dataclass
class LessonIndex:
    lesson: LessonSource
    course: Course  # resolves the lesson's terms and links
    data_files: set[Path] = field(default_factory=set)  # those that `figures` loads

    @cached_property
    def figures(self) -> list[Figure]:
        context = RenderContext(self.lesson, self.course, Links(""), self.lesson.path, data_files=self.data_files)
        # Errors stay in `context`, since the lesson's own compilation reports them.
        return find_figures(self.lesson.body, context.report_error, partial(resolve_data_file, context))

    @cached_property
    def _directives(self) -> list[Directive]:
        return list(iter_directives(self.lesson.body))

    def find_block(self, kind: str, name: str) -> Directive:
        """Return the block with the id or title `name`, which may be empty if the lesson has one block of `kind`."""
        if kind not in BLOCK_KINDS:
            raise ValueError(f"After {{use}}, write one of: {', '.join(BLOCK_KINDS)}. Then write its id or title.")
        if kind == "figure":
            ids = {figure.line: figure.id for figure in self.figures}
            figure_blocks = (block for block in self._directives if block.name in FIGURE_DIRECTIVES)
            blocks = [(ids[block.line], block) for block in figure_blocks if block.line in ids]
        else:
            blocks = [(block.argument, block) for block in self._directives if block.name == kind]
        if not name and len(blocks) == 1:
            return blocks[0][1]
        for block_name, block in blocks:
            if slugify(block_name) == slugify(name):
                return block
        names = [block_name for block_name, _ in blocks]
        problem = f"has no {kind} “{name}”.{suggest_name(name, names)}" if name else f"has {len(blocks)} of {kind}."
        raise ValueError(f"The lesson “{self.lesson.slug}” {problem} It has: {'; '.join(names) or 'none'}.")


class LessonLibrary:
    """The lessons of `course`, then the built-in lessons that it does not include."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self.get_index = cache(self._create_index)

    @cached_property
    def _built_in_course(self) -> Course:
        return Course.read().select_lessons(())  # with no lesson selected, links and terms render as text

    def _create_index(self, slug: str) -> LessonIndex:
        course = self._course if slug in self._course.source_lessons else self._built_in_course
        if slug not in course.source_lessons:
            hint = suggest_name(slug, [*self._course.source_lessons, *course.source_lessons])
            raise ValueError(f"There is no lesson “{slug}”.{hint} Name the lesson with :lesson:.")
        return LessonIndex(course.source_lessons[slug], course)
