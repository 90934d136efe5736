"""The `problem` directive."""

from markupsafe import Markup

from svd_lab.course.catalogue_names import check_problem_name
from svd_lab.course.directive import Directive
from svd_lab.course.markdown_renderer import MarkdownRenderer
from svd_lab.course.placement import Placement
from svd_lab.kit.html.markup import render_element
from svd_lab.kit.html.widget_html import render_widget
from svd_lab.notation.mathml import render_prose
from svd_lab.practice.problems.catalogue import load_kind
from svd_lab.widgets import CATALOGUE

PROBLEM_OPTION_NAMES = {"id", "objective", "seed", "hints"}


def render_problem(renderer: MarkdownRenderer, directive: Directive) -> Markup:
    """Render the practice widget or, in an excerpt, a link to the practice page, which draws new numbers."""
    context, name, options = renderer.context, directive.argument, directive.options
    check_problem_name(name)
    if directive.body.strip():
        context.report_error(directive.body_line, "A {problem} has no text of its own. Put this before it.")
    kind, item_id = load_kind(name), options.get("id", f"problem-{name}")
    is_own_lesson = kind.lesson == context.lesson.slug and kind.objective in context.lesson.objectives
    key = context.add_item("problem", item_id, directive, default_objective=kind.objective if is_own_lesson else "")
    if context.is_excerpt:
        url = f"{context.links.get_page_url('practice')}?item={key}"
        return render_element(
            "div",
            render_element("p", render_element("span", "Problem", class_="kind"), render_prose(kind.title)),
            render_element("p", render_element("a", "Try it with new numbers", href=url, class_="button")),
            class_="box exercise",
            data_item=key,
        )
    model = CATALOGUE["practice"](problem=name)
    for option in sorted(options.keys() & {"seed", "hints"}):
        try:
            model.set_serialized_value(option, options[option])
        except ValueError as error:
            context.report_error(directive.option_lines[option], str(error))
    element_id = context.reserve_element_id(item_id)
    context.placements[element_id] = Placement.from_model(model)
    widget_html = render_widget(model, element_id, controls=())
    return render_element("div", widget_html, class_="placement problem-placement", data_item=key)
