"""The `use` directive, which places a lesson's block on a slide."""

import re
from dataclasses import replace

from markupsafe import Markup

from svd_lab.course.directive import STEP_SEPARATOR, Directive, parse_directive, read_directive
from svd_lab.course.directives import render_directive
from svd_lab.course.figures import Figure
from svd_lab.course.markdown_parser import parse_blocks
from svd_lab.course.markdown_renderer import MarkdownRenderer
from svd_lab.course.render_context import RenderContext
from svd_lab.course.slides.context import DeckContext, SourceContext
from svd_lab.course.slides.library import LessonLibrary

_STEP_RANGE = re.compile(r"(\d+)(?: *[-–] *(\d+))?")
_RETAINED_DIRECTIVES = ("predict", "question")  # stay in a step whose prose is replaced by a caption


def render_used_block(deck: DeckContext, library: LessonLibrary, directive: Directive) -> Markup:
    """The argument is a kind of block and its name. `:lesson:` defaults to the lesson with the deck's slug."""
    index = library.get_index(directive.options.get("lesson", deck.lesson.slug))
    kind, _, name = directive.argument.partition(" ")
    block = index.find_block(kind, name.strip())
    context = deck.get_source_context(index)
    if directive.body.strip() and block.name != "staged":
        raise ValueError("Only a staged figure takes captions. Put this text before or after the {use}.")
    if kind == "figure":
        deck.data_files.update(index.data_files)
        return _render_figure(deck, context, block, directive)

    for option in directive.omit_options("lesson").options:
        deck.report_error(directive.option_lines[option], f"{{use}} {kind} has no option :{option}:.")
    has_figure = bool(context.figures) and (
        context.get_figure(block.options.get("figure"), block.line).id in deck.placements
    )
    if "plot" in block.options and not has_figure:
        raise ValueError("This prediction is marked on a figure. Use that figure first, on the same slide.")
    is_interactive = kind == "problem" or (has_figure and kind != "formula")
    return _render_block(replace(context, is_excerpt=not is_interactive), block)


def _render_block(context: RenderContext, block: Directive) -> Markup:
    context = replace(context, open_directives=[block], items=[])
    return render_directive(MarkdownRenderer(context, render_directive), block)


def _render_figure(deck: DeckContext, context: SourceContext, block: Directive, directive: Directive) -> Markup:
    source_id, figure = next(entry for entry in context.figures_by_source_id.items() if entry[1].line == block.line)
    figure.id, figure.state = deck.reserve_element_id(source_id), figure.initial_state
    block = block.omit_options("challenge")
    if block.name == "staged":
        block = _select_steps(deck, context, figure, block, directive)
        if directive.body.strip():
            context = replace(context, path=deck.path, errors=[])  # `_replace_prose` reported the captions' errors
    elif "steps" in directive.options:
        deck.report_error(directive.option_lines["steps"], f"The figure “{source_id}” has no steps.")
    state_options = directive.omit_options("lesson", "steps")
    figure.initial_state = figure.state = figure.apply_options(figure.state, state_options, deck.report_error)
    deck.figures.append(replace(figure, line=directive.line))  # the deck's own text can then refer to it
    deck.figures.sort(key=lambda other: other.line)
    return _render_block(context, block)


def _select_steps(
    deck: DeckContext, context: SourceContext, figure: Figure, block: Directive, directive: Directive
) -> Directive:
    """Return `block` with only the steps in `:steps:`, and advance `figure.state` through the earlier ones."""
    sections = block.split_body(STEP_SEPARATOR)[1:]
    steps = [parse_directive("step", "", source, line - 1) for source, line in sections]
    start, stop = _parse_step_range(deck, directive, len(steps))
    scratch_context = replace(context, open_directives=[block], items=[], element_ids=set(), errors=[])
    for step in steps[:start]:
        figure.state = figure.apply_options(figure.state, step, scratch_context.report_error)
        # Rendering applies the state that a prediction reveals.
        MarkdownRenderer(scratch_context, render_directive).render_block(step.body, step.body_line)
    if directive.body.strip():
        sources = _replace_prose(deck, scratch_context, figure, steps[start:stop], directive)
    else:
        sources = [source for source, _ in sections[start:stop]]
    body = "\n".join(f"{STEP_SEPARATOR}\n{source}" for source in sources)
    return replace(block, body=body, body_line=steps[start].line)


def _parse_step_range(deck: DeckContext, directive: Directive, step_count: int) -> tuple[int, int]:
    """Convert the 1-based, inclusive `:steps:` to the bounds of a slice."""
    match = _STEP_RANGE.fullmatch(directive.options.get("steps", f"1-{step_count}").strip())
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= first <= last <= step_count:
        message = f":steps: must be a step or a range, such as 1-2. This figure has {step_count} steps."
        raise deck.create_error(directive.option_lines.get("steps", directive.line), message)
    return first - 1, last


def _replace_prose(
    deck: DeckContext, context: SourceContext, figure: Figure, steps: list[Directive], directive: Directive
) -> list[str]:
    """Return each step's source with a caption from `directive` in place of its prose, which becomes a note."""
    (preamble, _), *captions = directive.split_body(STEP_SEPARATOR)
    if preamble.strip() or len(captions) != len(steps):
        raise ValueError(f"Write one caption for each of the {len(steps)} steps, each after a line of +++.")
    note_renderer = MarkdownRenderer(replace(context, is_excerpt=True), render_directive)
    state, sources = figure.state, []
    for step_index, (step, (caption, caption_line)) in enumerate(zip(steps, captions, strict=True)):
        state = figure.apply_options(state, step, context.report_error)
        figures = [replace(figure, state=state)]
        caption_context = replace(context, path=deck.path, errors=deck.errors, figures=figures)
        MarkdownRenderer(caption_context, render_directive).render_block(caption, caption_line)

        prose, retained_source = _split_prose(step.body)
        deck.slides[-1].step_notes[step_index] = note_renderer.render_block(prose, step.body_line)
        options = "".join(f":{name}: {text}\n" for name, text in step.options.items())
        sources.append(f"{options}{caption}\n\n{retained_source}")
    return sources


def _split_prose(source: str) -> tuple[str, str]:
    """Return the Markdown outside the top-level `_RETAINED_DIRECTIVES`, and the Markdown of those directives."""
    retained_indexes: set[int] = set()
    for token in parse_blocks(source):
        if token.map and (directive := read_directive(token, 1)) and directive.name in _RETAINED_DIRECTIVES:
            retained_indexes.update(range(*token.map))
    lines = source.split("\n")
    prose = "\n".join("" if index in retained_indexes else line for index, line in enumerate(lines))
    return prose, "\n".join(lines[index] for index in sorted(retained_indexes))
