"""A plot as a list of marks. Building one costs microseconds, so a widget builds a new one for every frame."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from svd_lab.kit.html.markup import render_element
from svd_lab.kit.plots.axis import Axis, to_coordinates
from svd_lab.kit.plots.colours import ROLES
from svd_lab.kit.plots.subplot import Subplot

Colours = str | Sequence[str]
Dash = Literal["solid", "dashed", "dotted"]
Side = Literal["centre", "above", "below", "left", "right", "above left", "above right", "below left", "below right"]


class Plot(Subplot):
    """Marks on two axes.

    The z-order is fixed: heatmap, bars, areas, lines, points, labels.

    Parameters
    ----------
    title : str
    description : str
        What the current state shows, for screen readers.
    x, y : Axis
    equal : bool
        Whether both axes have the same scale in pixels.
    bare : bool
        Whether the axes are hidden.
    hold : bool
        Whether the axis ranges are frozen during a drag.
    key : mapping of str to str, optional
        A legend, as text to colour, for marks that cannot be labelled directly. An entry is hidden with the part that
        holds all marks of its colour.
    width, part
        See `Subplot`.
    """

    has_canvas = True

    def __init__(
        self,
        title: str,
        description: str,
        x: Axis,
        y: Axis,
        *,
        width: float = 1,
        equal: bool = False,
        bare: bool = False,
        hold: bool = False,
        key: Mapping[str, str] | None = None,
        part: str | None = None,
    ) -> None:
        super().__init__(title, width=width, part=part)
        self.description, self.x, self.y, self.key = description, x, y, key or {}
        self.equal, self.bare, self.hold, self.is_square = equal, bare, hold, bare
        self.marks: list[dict[str, Any]] = []
        self.handles: list[Markup] = []
        self.canvas_attributes: dict[str, str] = {}
        self._active_parts: tuple[str, ...] = ()

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """Name the marks and handles that are added inside the `with` block, so that a page can hide or highlight them.

        Parameters
        ----------
        name : str
            A key of `Widget.parts`, or a readout's name. In nested blocks, a mark is shown only if all of its parts
            are shown, and is highlighted if any of them is.
        """
        if name.split() != [name]:
            raise ValueError(f"name must be non-empty and contain no whitespace; got {name!r}.")
        enclosing_parts = self._active_parts
        self._active_parts = (*enclosing_parts, name)
        try:
            yield
        finally:
            self._active_parts = enclosing_parts

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "ink",
        *,
        width: float = 2,
        dash: Dash = "solid",
        alpha: float = 1,
        label: str = "",
        side: Side = "above",
        at: float = 1,
    ) -> None:
        """Add a polyline.

        Parameters
        ----------
        x, y : array_like, shape (n,)
            NaN leaves a gap.
        colour : str
            A colour role, or "#rrggbb".
        width : float
            In pixels.
        dash : {"solid", "dashed", "dotted"}
        alpha : float
        label : str
        side : str
            The label's position relative to its anchor, such as "above left".
        at : float
            The anchor's position along the line, from 0 to 1.
        """
        mark = self._add_mark("line", colour, x=x, y=y, width=width, dash=dash, alpha=alpha, name=label)
        if label and (finite_indices := np.flatnonzero(np.isfinite(mark["x"] + mark["y"]))).size:
            index = finite_indices[round(at * (finite_indices.size - 1))]
            self.label(mark["x"][index], mark["y"][index], label, colour, side=side)

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: str = "noise", **style: Any
    ) -> None:
        """Add separate line segments.

        Parameters
        ----------
        x0, y0, x1, y1 : array_like, broadcastable to shape (n,)
        colour : str
            A colour role, or "#rrggbb".
        **style
            Passed to `line`.
        """
        ends = [to_coordinates(values) for values in (x0, x1, y0, y1)]
        x, y = np.full((2, np.broadcast(*ends).size, 3), np.nan)  # NaN separates the segments
        x[:, 0], x[:, 1], y[:, 0], y[:, 1] = ends
        self.line(x.ravel(), y.ravel(), colour, **style)

    def hline(self, y: float, colour: str = "muted", **style: Any) -> None:
        """Add a horizontal line across the plot at `y`. `style` is passed to `line`."""
        self.line(self.x.bounds, [y, y], colour, **{"width": 1.25, "dash": "dashed", **style})

    def vline(self, x: Any, colour: str = "muted", **style: Any) -> None:
        """Add a vertical line across the plot at `x`. `style` is passed to `line`."""
        self.line([x, x], self.y.bounds, colour, **{"width": 1.25, "dash": "dashed", "side": "below right", **style})

    def area(self, x: ArrayLike, y: ArrayLike, colour: str = "noise", *, alpha: float = 0.2) -> None:
        """Add a filled polygon with vertices `x` and `y`, each of shape (n,)."""
        self._add_mark("area", colour, x=x, y=y, alpha=alpha)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = "noise", *, alpha: float = 0.2) -> None:
        """Fill the region between `low` and `high`, each a scalar or of the same shape (n,) as `x`."""
        positions, lows, highs = np.broadcast_arrays(*map(to_coordinates, (x, low, high)))
        self.area(np.r_[positions, positions[::-1]], np.r_[lows, highs[::-1]], colour, alpha=alpha)

    def bars(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Colours = "ink",
        *,
        width: ArrayLike = 0.8,
        base: ArrayLike = 0,
        alpha: float = 1,
        name: str = "",
    ) -> None:
        """Add vertical bars. For a horizontal bar, centre it on half its length.

        Parameters
        ----------
        x, y : array_like, shape (n,)
            The centres and the tops.
        colour : str or sequence of str
            One colour, or one for each element.
        width, base : array_like, broadcastable to shape (n,)
            In data units.
        alpha : float
        name : str
            The series name in the CSV download.
        """
        centres, tops, widths, bases = np.broadcast_arrays(*map(to_coordinates, (x, y, width, base)))
        self._add_mark("bars", colour, x=centres, y=tops, width=widths, base=bases, alpha=alpha, name=name)

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Colours = "ink",
        *,
        size: ArrayLike = 6,
        alpha: ArrayLike = 1,
        marker: str = "circle",
        hollow: bool = False,
        tips: Sequence[str] | None = None,
        name: str = "",
    ) -> None:
        """Add markers.

        Parameters
        ----------
        x, y : array_like, shape (n,)
        colour : str or sequence of str
            One colour, or one for each element.
        size, alpha : float or array_like, shape (n,)
            `size` is in pixels.
        marker : str
            A Bokeh marker name.
        hollow : bool
        tips : sequence of str, optional
            A tooltip for each marker.
        name : str
            The series name in the CSV download.
        """
        sizes, alphas = (np.asarray(value, dtype=float) if np.ndim(value) else value for value in (size, alpha))
        self._add_mark(
            "points", colour, x=x, y=y, size=sizes, alpha=alphas, marker=marker, hollow=hollow, tips=tips, name=name
        )

    def arrow(
        self,
        tip: ArrayLike,
        colour: str = "ink",
        *,
        tail: ArrayLike = (0, 0),
        width: float = 2.5,
        dash: Dash = "solid",
        alpha: float = 1,
        label: str = "",
    ) -> None:
        """Add an arrow, with `label` beyond its tip.

        Parameters
        ----------
        tip, tail : array_like, shape (2,)
        colour, width, dash, alpha, label
            See `line`.
        """
        x, y = np.array([tail, tip]).T
        self._add_mark("arrow", colour, x=x, y=y, width=width, dash=dash, alpha=alpha, name=label)

    def label(self, x: Any, y: Any, text: str, colour: str = "ink", *, side: Side = "centre", size: float = 1) -> None:
        """Add text, which is shifted to stay inside the plot and clear of earlier labels.

        Parameters
        ----------
        x, y : float or date
            The anchor.
        text : str
        colour, side
            See `line`.
        size : float
            Relative to the default font size.
        """
        self._add_mark("label", colour, x=x, y=y, name=text, side=side, size=size)

    def heatmap(self, matrix: ArrayLike, low: float, high: float, *, box: Sequence[Any] | None = None) -> None:
        """Add a grid of coloured cells.

        Parameters
        ----------
        matrix : array_like, shape (rows, columns)
            NaN is transparent.
        low, high : float
            The ends of the colour scale, which is diverging if low = -high.
        box : sequence, optional
            The outer edges of the first column, last column, first row and last row. By default the grid fills the
            plot, with the first row on top.
        """
        values = np.asarray(matrix, dtype=float)
        edges = [float(to_coordinates(edge)[0]) for edge in box or (*self.x.bounds, *self.y.bounds[::-1])]
        levels = np.nan_to_num(np.clip((values - low) / (high - low or 1), 0, 1) * 254, nan=255).round()
        palette = "diverging" if low == -high else "sequential"
        self._add_mark("heatmap", "ink", x=edges[:2], y=edges[2:], levels=levels.astype(np.uint8), palette=palette)
        self.marks[-1] |= {"shape": values.shape, "_values": values}

    def handle(self, name: str, x: Any, y: Any, label: str, *, step: float = 0.1, colour: str = "accent") -> None:
        """Add a draggable handle that calls ``Widget.drag(name, x, y)``.

        Parameters
        ----------
        name : str
        x, y : float or date
        label : str
            The accessible name.
        step : float
            The movement for one arrow key, in data units.
        colour : str
            A colour role, or "#rrggbb".
        """
        self.handles.append(
            render_element(
                "button",
                type="button",
                class_="handle",
                data_handle=name,
                data_x=to_coordinates(x)[0],
                data_y=to_coordinates(y)[0],
                data_step=step,
                data_colour=colour,
                data_part=" ".join(self._active_parts) or None,
                title=label,
                aria_label=f"{label}: drag, or use the arrow keys",
            )
        )

    def scrub(self, name: str) -> None:
        """Call ``Widget.drag(name, x, y)`` on a press or drag anywhere on the plot.

        Keyboard users need a control or a handle too. If `name` is a field whose control the author has omitted,
        and the plot has no handle of that name, presses are ignored.
        """
        self.canvas_attributes["data_scrub"] = name

    def render_content(self) -> Markup:
        canvas = render_element(
            "div", class_="canvas", role="img", aria_label=self.description, **self.canvas_attributes
        )
        entries = (
            render_element(
                "span", text, style=f"--swatch:{_resolve_css_colour(colour)}", data_part=self._find_common_parts(colour)
            )
            for text, colour in self.key.items()
        )
        key = render_element("div", *entries, class_="key") if self.key else Markup()
        return render_element("div", canvas, *self.handles, class_="surface") + key

    def serialize_marks(self) -> dict[str, Any]:
        marks = [{name: value for name, value in mark.items() if name != "_values"} for mark in self.marks]
        axes = {"x": self.x.serialize_marks(), "y": self.y.serialize_marks()}
        return {"kind": "plot", **axes, "equal": self.equal, "bare": self.bare, "hold": self.hold, "marks": marks}

    def iter_csv_rows(self) -> Iterator[Sequence[object]]:
        for index, mark in enumerate(self.marks, start=1):
            series = mark.get("name") or f"{mark['type']} {index}"
            if mark["type"] == "heatmap":
                yield from ((f"row {row}", column, value) for (row, column), value in np.ndenumerate(mark["_values"]))
            elif mark["type"] not in {"label", "area"} and mark["colour"] != "grid":
                tips = mark.get("tips") or [series] * len(mark["x"])
                for name, x, y in zip(tips, mark["x"].tolist(), mark["y"].tolist(), strict=True):
                    if np.isfinite(x + y):
                        yield name, np.datetime64(round(x), "D") if self.x.scale == "date" else x, y

    def _find_common_parts(self, colour: str) -> str | None:
        """Return the space-separated names of the parts that contain every mark of `colour`, or None."""
        part_sets = [
            set(mark.get("parts", ()))
            for mark in self.marks
            if mark["type"] != "label"
            and (colour == mark["colour"] if isinstance(mark["colour"], str) else colour in mark["colour"])
        ]
        common_parts = set.intersection(*part_sets) if part_sets else set()
        return " ".join(sorted(common_parts)) or None

    def _add_mark(self, kind: str, colour: Colours, *, x: Any, y: Any, **properties: Any) -> dict[str, Any]:
        xs, ys = to_coordinates(x), to_coordinates(y)
        if xs.shape != ys.shape:
            xs, ys = np.broadcast_arrays(xs, ys)
        colours = colour if isinstance(colour, str) else list(colour)
        for name in {colours} if isinstance(colours, str) else set(colours):
            _resolve_css_colour(name)
        mark = {"type": kind, "colour": colours, "x": xs, "y": ys, **properties}
        if self._active_parts:
            mark["parts"] = self._active_parts
        self.marks.append(mark)
        return mark


def _resolve_css_colour(colour: str) -> str:
    if colour in ROLES:
        return f"var(--{colour})"
    if colour.startswith("#"):
        return colour
    raise ValueError(f"“{colour}” is not a colour role. Choose from {sorted(ROLES)}.")
