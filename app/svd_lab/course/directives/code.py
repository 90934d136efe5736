"""Coding tasks, and the spelling of a snippet in a library that the browser lacks."""

from markupsafe import Markup

from svd_lab.course.directive import Directive
from svd_lab.course.directives.boxes import render_label
from svd_lab.course.highlighting import render_python_listing
from svd_lab.course.markdown_renderer import MarkdownRenderer
from svd_lab.kit.html.markup import render_element
from svd_lab.practice.coding.catalogue import get_task


def render_task(renderer: MarkdownRenderer, directive: Directive) -> Markup:
    """The argument names the task. The body is the prompt and, after ---, code that replaces the task's starter."""
    task = get_task(directive.argument)
    (prompt, prompt_line), *other_sections = directive.split_body("---")
    if not prompt.strip() or len(other_sections) > 1:
        raise ValueError("A {task} holds its prompt and then, optionally, one line of --- and the starter code.")
    starter = other_sections[0][0] if other_sections else task.starter
    if starter.lstrip().startswith(("```", "~~~")):
        raise ValueError("Write the starter code after --- as it is, with no fence around it.")
    key = renderer.context.add_item("task", directive.argument, directive)
    return render_element(
        "div",
        render_label("Write the code"),
        renderer.render_block(prompt, prompt_line),
        render_python_listing(starter, "starter"),
        render_element("details", render_element("summary", "Show a solution"), render_python_listing(task.solution)),
        class_="box task",
        data_item=key,
        data_task=directive.argument,
    )


def render_library_spelling(renderer: MarkdownRenderer, directive: Directive) -> Markup:
    """The argument names the library. The body is the code, a line of ---, and what the code prints."""
    sections = [text.strip("\n") for text, _ in directive.split_body("---")]
    if not directive.argument or len(sections) != 2:
        raise ValueError("A {library} needs the library's name, then the code, a line of ---, and what it prints.")
    note = f"This continues the code above. Run it in your own Python: this page has no {directive.argument}."
    return render_element(
        "details",
        render_element("summary", f"The same with {directive.argument}"),
        render_element("p", note),
        render_python_listing(sections[0]),
        render_element("pre", render_element("code", sections[1]), class_="code output", tabindex=0),
        class_="library",
        open=True,
    )
