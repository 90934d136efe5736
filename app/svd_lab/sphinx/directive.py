"""The `svd-widget` directive."""

import zlib
from collections.abc import Callable
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from svd_lab.course.catalogue_names import check_problem_name, check_widget_name
from svd_lab.course.directive import Directive
from svd_lab.course.figures import Figure
from svd_lab.course.placement import Placement
from svd_lab.export.contents import iter_placement_files
from svd_lab.kit.html.widget_html import render_widget
from svd_lab.widgets import CATALOGUE

logger = logging.getLogger(__name__)

_LESSON_ONLY_OPTIONS = {"parts", "panels", "highlight"}


class WidgetNode(nodes.General, nodes.Element):
    """Attributes: `widget_name`, `widget_id`, `title`, `html`, and `files`, which maps filenames to bytes."""


class _OpenOptionSpec(dict[str, Callable[[str], str]]):
    """Accepts every option name, since the valid names depend on the widget."""

    def __bool__(self) -> bool:
        return True

    def __missing__(self, name: str) -> Callable[[str], str]:
        return directives.unchanged


class WidgetDirective(SphinxDirective):
    """The argument is a widget's name, the options are its state, and the content is its caption."""

    optional_arguments = 1
    has_content = True
    option_spec = _OpenOptionSpec()

    def run(self) -> list[nodes.Node]:
        errors: list[str] = []
        figure = self._create_figure(errors)
        for message in errors:
            logger.error("svd-widget: %s", message, location=self.get_location())
        if errors or figure is None:
            self.env.note_reread()  # so that the next build reports the error again
            return []
        model = figure.create_model(figure.state.values)
        controls = () if model.get_slug() == "practice" else figure.state.controls
        node = WidgetNode(
            widget_name=model.get_slug(),
            widget_id=figure.id,
            title=model.title,
            html=str(render_widget(model, figure.id, controls=controls)),
            files=dict(iter_placement_files(figure.id, Placement.from_model(model))),
        )
        return [nodes.container("", node, *self.parse_content_to_nodes(), classes=["svd-figure"])]

    def _create_figure(self, errors: list[str]) -> Figure | None:
        """Append a message to `errors` for each invalid argument or option."""
        options: dict[str, str] = {key: text.strip() for key, text in self.options.items()}
        line: int = self.lineno
        name = self.arguments[0] if self.arguments else "practice"
        if not self.arguments and "problem" not in options:
            errors.append("Name a widget, or give :problem: a kind of problem.")
            return None
        try:
            check_widget_name(name)
            if name == "practice" and "problem" in options:
                check_problem_name(options["problem"])
        except ValueError as error:
            errors.append(str(error))
            return None
        for option in sorted(options.keys() & _LESSON_ONLY_OPTIONS - CATALOGUE[name].get_fields().keys()):
            errors.append(f":{option}: works only in a lesson.")
        document_checksum = zlib.crc32(self.env.docname.encode())
        widget_id = f"{name}-{document_checksum:08x}-{self.env.new_serialno('svd-widget')}"
        figure = Figure(name, CATALOGUE[name], line)
        directive = Directive("svd-widget", name, options, dict.fromkeys(options, line), "", line, line)
        figure.initialize_state(directive, lambda _, message: errors.append(message), self._resolve_file)
        figure.id = widget_id  # after the messages, which name the widget
        return figure

    def _resolve_file(self, name: str, line: int) -> Path:
        """Resolve `name` against the document's directory or, if it starts with /, the source directory."""
        path = Path(self.env.relfn2path(name)[1])
        if not path.is_file():
            raise ValueError("There is no such file.")
        self.env.note_dependency(path)
        return path
