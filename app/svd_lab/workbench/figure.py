"""One plot: its HoloViews elements, and the HTML around them."""

from collections.abc import Mapping, Sequence

import holoviews as hv
from markupsafe import Markup

from svd_lab.kit import Axis
from svd_lab.kit.html.markup import render_element
from svd_lab.kit.plots.subplot import Subplot


class Figure(Subplot):
    """The content of one pane. The page mounts that pane in the element whose `data-plot` is `name`.

    Parameters
    ----------
    name
        Figures of one name must have the same sequence of element types, since they share a pane.
    title
    description
        The text alternative.
    x, y
        Linear axes. Without `ticks`, BokehJS chooses them.
    elements
        From back to front.
    key
        A legend, as text to colour role.
    width
        The relative share of the row.
    is_selectable
        Whether the first element's points can be selected.
    """

    def __init__(
        self,
        name: str,
        title: str,
        description: str,
        x: Axis,
        y: Axis,
        elements: Sequence[hv.Element],
        *,
        key: Mapping[str, str] | None = None,
        width: float = 1,
        is_selectable: bool = False,
    ) -> None:
        super().__init__(title, width=width)
        self.name, self.description, self.x, self.y, self.elements = name, description, x, y, elements
        self.key, self.is_selectable = key or {}, is_selectable

    def render_content(self) -> Markup:
        canvas = render_element("div", class_="canvas", role="img", aria_label=self.description, data_plot=self.name)
        return render_element("div", canvas, class_="surface") + render_key(self.key)


class Placeholder(Subplot):
    """Text in the space of a plot that is pending or does not apply."""

    def __init__(self, title: str, text: str = "Computing…") -> None:
        super().__init__(title)
        self.text = text

    def render_content(self) -> Markup:
        return render_element("div", self.text, class_="bench-placeholder")


def render_key(roles_by_text: Mapping[str, str]) -> Markup:
    entries = [render_element("span", text, style=f"--swatch:var(--{role})") for text, role in roles_by_text.items()]
    return render_element("div", *entries, class_="key") if entries else Markup()
