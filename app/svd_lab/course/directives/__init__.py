"""The fenced blocks that a lesson can contain."""

from collections.abc import Callable

from markupsafe import Markup

from svd_lab.course.directive import Directive
from svd_lab.course.directives.boxes import BOX_LABELS, render_box, render_formula
from svd_lab.course.directives.code import render_library_spelling, render_task
from svd_lab.course.directives.data import render_data_file
from svd_lab.course.directives.predictions import render_prediction
from svd_lab.course.directives.problems import PROBLEM_OPTION_NAMES, render_problem
from svd_lab.course.directives.questions import render_question, render_self_graded_item
from svd_lab.course.directives.widgets import render_staged_figure, render_widget_figure
from svd_lab.course.markdown_renderer import MarkdownRenderer

_RENDERERS: dict[str, Callable[[MarkdownRenderer, Directive], Markup]] = {
    "widget": render_widget_figure,
    "staged": render_staged_figure,
    "question": render_question,
    "predict": render_prediction,
    "problem": render_problem,
    "exercise": render_self_graded_item,
    "recall": render_self_graded_item,
    "formula": render_formula,
    "task": render_task,
    "library": render_library_spelling,
    "data": render_data_file,
    **dict.fromkeys(BOX_LABELS, render_box),
}
# The directives that are not listed take widget parameters as options, and validate them themselves.
_OPTION_NAMES = {
    "problem": PROBLEM_OPTION_NAMES,
    "formula": {"objective", "conditions", "symbols"},
    "task": {"objective"},
    "library": set(),
    "data": set(),
    **{name: {"objective"} for name in ("question", "exercise", "recall", *BOX_LABELS)},
}
_FORBIDDEN_CHILDREN = {
    # HTML forms cannot be nested.
    "question": {"widget", "staged", "question", "predict", "problem", "exercise", "recall"},
    "staged": {"widget", "staged", "problem"},
}


def render_directive(renderer: MarkdownRenderer, directive: Directive) -> Markup:
    context, name = renderer.context, directive.name
    if name not in _RENDERERS:
        raise ValueError(f"Unknown directive {{{name}}}. Use one of: {', '.join(_RENDERERS)}.")
    for parent in context.open_directives[:-1]:
        if name in _FORBIDDEN_CHILDREN.get(parent.name, ()):
            raise ValueError(f"A {{{name}}} cannot be inside a {{{parent.name}}}. Put it before or after.")
    for option in directive.options:
        if name in _OPTION_NAMES and option not in _OPTION_NAMES[name]:
            context.report_error(directive.option_lines[option], f"{{{name}}} has no option :{option}:.")
    return _RENDERERS[name](renderer, directive)
