"""One cell of a widget's figure."""

from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from svd_lab.kit.html.markup import render_element, render_text


class Subplot:
    """A title over some content.

    Parameters
    ----------
    title : str
    width : float
        Its relative share of the row.
    part : str, optional
        Names the whole subplot, as a key of `Widget.parts`.
    """

    has_canvas = False  # whether the content is a canvas, which `serialize_marks` describes
    is_square = False  # whether the content is roughly square, and needs a taller canvas on a phone
    style_name = ""  # the prefix of its CSS class, if that is not the name of its Python class

    def __init__(self, title: str, *, width: float = 1, part: str | None = None) -> None:
        self.title, self.width, self.part_name = title, width, part

    def render_html(self) -> Markup:
        shape = "compact" if self.is_square else "wide"
        heading = render_element("div", render_text(self.title), class_="panel-title") if self.title else None
        return render_element(
            "div",
            heading,
            self.render_content(),
            class_=f"panel {shape} {self.style_name or type(self).__name__.lower()}-panel",
            style=f"--share:{self.width:g}",
            data_part=self.part_name,
        )

    def render_content(self) -> Markup:
        raise NotImplementedError

    def serialize_marks(self) -> dict[str, Any]:
        """Return the input of `static/js/draw/<kind>.js`, with that `kind`. Arrays and bytes are sent in binary."""
        raise NotImplementedError

    def iter_csv_rows(self) -> Iterator[Sequence[object]]:
        """Yield the subplot's numbers as (series, x, y)."""
        return iter(())
