"""The `widget` and `staged` directives."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from svd_lab.course.catalogue_names import check_widget_name
from svd_lab.course.directive import STEP_SEPARATOR, Directive, parse_directive
from svd_lab.course.figures import Figure, FigureState, split_names
from svd_lab.course.markdown_renderer import MarkdownRenderer
from svd_lab.course.placement import Placement
from svd_lab.course.render_context import RenderContext
from svd_lab.kit.html.markup import render_element
from svd_lab.kit.html.widget_html import render_widget

_MISWRITTEN_OPTION = re.compile(r"\s*(\w+) *[:=] *(\S+) *(?:\n|$)")


def render_widget_figure(renderer: MarkdownRenderer, directive: Directive) -> Markup:
    if renderer.context.is_excerpt:
        return _render_lesson_reference(renderer.context, directive)
    figure = _get_figure(renderer.context, directive)
    if "keep" in directive.options:
        renderer.context.report_error(directive.option_lines["keep"], "Only a {staged} figure has :keep:.")
    caption = _render_body(renderer, figure, directive)
    return _render_figure(renderer.context, figure, directive, [figure.initial_state], caption)


def render_staged_figure(renderer: MarkdownRenderer, directive: Directive) -> Markup:
    """Render a figure and its steps. Each step holds the figure's whole state, so steps can be visited in any order."""
    context = renderer.context
    if context.is_excerpt:
        return _render_lesson_reference(context, directive)
    figure = _get_figure(context, directive)
    (caption_source, _), *step_sources = directive.split_body(STEP_SEPARATOR)
    if not step_sources:
        raise ValueError(f"Start each step of a {{staged}} figure with a line of {STEP_SEPARATOR}.")
    kept_names = split_names(directive.options.get("keep", ""))
    figure.check_names(kept_names, list(figure.widget_class.get_fields()), "setting")
    figure.state = figure.initial_state
    figure.list_part_names(figure.state.values)  # formulas link to readouts, as $\sigma_1$ does to sigma1
    caption = _render_body(renderer, figure, replace(directive, body=caption_source))

    states, steps = [], []
    for number, (source, line) in enumerate(step_sources, start=1):
        step = parse_directive("step", "", source, line - 1)
        if not step.body.strip():
            context.report_error(step.line, "This step has no text.")
        state = figure.state = figure.apply_options(figure.state, step, context.report_error)
        steps.append(_render_step(number, len(step_sources), state, _render_body(renderer, figure, step)))
        states += [state, figure.state]  # a prediction in the step may have changed `figure.state`
    return render_element(
        "div",
        _render_figure(context, figure, directive, states, caption, _render_step_bar(len(steps))),
        render_element("div", *steps, class_="figure-steps"),
        class_="staged",
        data_kept_names=json.dumps(kept_names),
    )


def _get_figure(context: RenderContext, directive: Directive) -> Figure:
    check_widget_name(directive.argument)
    figure = next((figure for figure in context.figures if figure.line == directive.line), None)
    if figure is None:
        raise ValueError("A figure cannot be here. Move it out of this block.")
    return figure


def _render_lesson_reference(context: RenderContext, directive: Directive) -> Markup:
    link = render_element("a", "the lesson", href=context.links.get_lesson_url(context.lesson.slug))
    return render_element("p", f"See the figure “{directive.argument}” in ", link, ".", class_="aside")


def _render_body(renderer: MarkdownRenderer, figure: Figure, directive: Directive) -> Markup:
    match = _MISWRITTEN_OPTION.match(directive.body)
    if match and match[1] in figure.widget_class.get_fields():
        line = directive.body_line + directive.body.count("\n", 0, match.start(1))
        renderer.context.report_error(line, f"Write this setting as “:{match[1]}: {match[2]}”.")
    return renderer.render_block(directive.body, directive.body_line)


def _render_figure(
    context: RenderContext,
    figure: Figure,
    directive: Directive,
    states: Sequence[FigureState],
    caption: Markup,
    step_bar: Markup | None = None,
) -> Markup:
    """Render the widget in the first of `states`, with every control that any of them shows."""
    context.check_id(figure.id, context.placements, directive.line)
    context.element_ids.add(figure.id)
    model = figure.create_model(states[0].values)
    context.placements[figure.id] = Placement.from_model(model)

    challenge, item_key = directive.options.get("challenge", ""), None
    if challenge in model.challenges:
        item_key = context.add_item("challenge", f"challenge-{directive.argument}-{challenge}", directive)
    elif challenge:
        message = (
            f"{directive.argument} has no challenge “{challenge}”. It has: {', '.join(model.challenges) or 'none'}."
        )
        context.report_error(directive.option_lines["challenge"], message)
    shows_all_controls = any(state.controls is None for state in states)
    controls = None if shows_all_controls else {name for state in states for name in state.controls or ()}
    return render_element(
        "figure",
        render_widget(model, figure.id, controls=controls, challenge=challenge if item_key else ""),
        step_bar,
        render_element("figcaption", caption) if caption else None,
        class_="placement",
        data_item=item_key,
        data_uploads=f"uploads-{figure.id}.bin" if figure.uploads else None,
        data_figure_state=states[0].serialize(),
    )


def _render_step(number: int, step_count: int, state: FigureState, body: Markup) -> Markup:
    button = render_element(
        "button", number, type="button", class_="step-number", aria_label=f"Show step {number} in the figure"
    )
    return render_element(
        "div",
        button,
        body,
        class_="figure-step",
        role="group",
        aria_label=f"Step {number} of {step_count}",
        data_figure_state=state.serialize(),
    )


def _render_step_bar(step_count: int) -> Markup:
    def render_button(text: str, action: str, **attributes: object) -> Markup:
        return render_element("button", text, type="button", data_action=action, **attributes)

    return render_element(
        "div",
        render_button("‹", "previous", aria_label="Previous step"),
        render_element("span", f"1 of {step_count}", class_="step-counter"),
        render_button("›", "next", aria_label="Next step"),
        render_button("Back to the text", "restore", hidden=True),
        render_button("Show all", "show-all", aria_pressed="false"),
        class_="step-bar",
        role="group",
        aria_label="Steps of the figure",
    )
