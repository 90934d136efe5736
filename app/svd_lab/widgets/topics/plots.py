"""Plots of documents, terms and a query in the latent space."""

import numpy as np

from svd_lab.core.approximation.truncation import truncate
from svd_lab.core.arrays import Array
from svd_lab.core.linalg.decomposition import SVD
from svd_lab.kit import Axis, Plot, charts, format_number, get_component_colour, shades
from svd_lab.kit.plots.plot import Side
from svd_lab.widgets.topics.corpus import Corpus

SHARED, UNSHARED = "muted", "accent"
KEY = {"has a query word": SHARED, "has none": UNSHARED}


def plot_title_map(corpus: Corpus, query: Array, stretch: bool) -> Plot:
    """Plot the titles and `query` (a count for each term) on components 1 and 2."""
    x, y = corpus.space.documents(2, stretch=stretch)
    extent = 1.15 * x.max()
    plot = Plot(
        "The titles on components 1 and 2",
        "The c titles lie along component 1 and the m titles along component 2.",
        Axis(-0.15 * extent, extent, "Component 1"),
        Axis(-0.42 * extent, 0.85 * extent * (1 if stretch else 1.2), "Component 2"),
        equal=True,
    )
    plot.segments(0, 0, x, y, "noise", width=1, alpha=0.6)
    plot.points(x, y, _get_document_colours(corpus, query), size=9, tips=corpus.names)
    for point_x, point_y, label in zip(x, y, corpus.labels, strict=True):
        side: Side = "below left" if point_y < 0 else "left" if point_x < 0.05 * extent else "right"
        plot.label(point_x, point_y, f" {label} ", side=side, size=0.9)
    if query.any():
        direction = corpus.space.place(query, 2, stretch=stretch)
        with plot.part("query"):
            plot.arrow(0.8 * extent * direction / np.linalg.norm(direction), "ink", width=1.5, label="query")
    return _set_compact(plot)


def plot_address_map(corpus: Corpus, best: Array, stretch: bool) -> Plot:
    """Plot the addresses on components 2 and 3, and outline those with the indices `best`."""
    _, x, y = corpus.space.documents(3, stretch=stretch)
    order = np.linspace(0, 1, len(x))
    plot = charts.scatter(
        "The addresses on components 2 and 3",
        "Each address is a point, coloured by its year. Near years lie together.",
        x,
        y,
        ("Component 2", "Component 3"),
        colour=shades(order),
        tips=corpus.names,
        key={
            corpus.labels[round(position * (len(x) - 1))]: shades([position])[0] for position in (0, 0.25, 0.5, 0.75, 1)
        },
    )
    if len(best):
        plot.points(x[best], y[best], "ink", size=12, hollow=True)
        side: Side = "left" if x[best[0]] < x[best].mean() else "right"
        plot.label(x[best[0]], y[best[0]], f"  {corpus.labels[best[0]]}  ", side=side, size=0.9)
    return plot


def plot_similarities(corpus: Corpus, query: Array, cosines: Array) -> Plot:
    """Plot `cosines` (one for each document), coloured by whether the document has a term of `query`."""
    title = "Cosine with the query"
    if not query.any():
        return charts.message(title, "No word of the query\nis in the vocabulary")
    best = int(cosines.argmax())
    lowest = -1 if cosines.min() < -0.5 else -0.5
    plot = Plot(
        title,
        f"The best match is {corpus.names[best]}, with cosine {cosines[best]:.2f}.",
        _create_document_axis(corpus),
        Axis(
            lowest,
            1.15,
            ticks={position: format_number(position, "g") for position in (-1, -0.5, 0, 0.5, 1) if position >= lowest},
        ),
        key=KEY,
    )
    plot.hline(0, "noise", dash="solid", width=1)
    colours = _get_document_colours(corpus, query)
    if corpus.years is None:
        plot.bars(np.arange(len(cosines)), cosines, colours, name="cosine")
        for index, cosine in enumerate(cosines):
            plot.label(index, max(cosine, 0), format_number(cosine), colours[index], side="above", size=0.75)
        return plot
    for colour, marker, size in ((UNSHARED, "circle", 4.5), (SHARED, "square", 6)):
        if (chosen := np.flatnonzero(np.array(colours) == colour)).size:
            tips = [corpus.names[index] for index in chosen]
            plot.points(corpus.years[chosen], cosines[chosen], colour, size=size, marker=marker, tips=tips)
            top = chosen[cosines[chosen].argmax()]
            if colour == UNSHARED and cosines[top].round(2) > 0:
                plot.label(corpus.years[top], cosines[top], f"{corpus.labels[top]} ", colour, side="left", size=0.9)
    return plot


def plot_term_weights(corpus: Corpus, pattern: int) -> Plot:
    """Plot the terms with the most extreme entries in left singular vector number `pattern` (from 0)."""
    weights = corpus.space.factors.u[:, pattern]
    order = np.argsort(weights)
    shown = order[-12:] if weights.min() >= 0 else np.r_[order[:6], order[-6:]]
    words, sizes = [corpus.terms[index] for index in shown], weights[shown]
    plot = Plot(
        f"The words of component {pattern + 1}",
        f"From the most positive weight down: {', '.join(words[::-1])}.",
        Axis.from_values(sizes, label="Weight in u", symmetric=True),
        Axis(-0.6, 11.6, ticks={}),
    )
    positions = np.arange(len(shown))
    plot.bars(sizes / 2, positions + 0.35, get_component_colour(pattern), width=np.abs(sizes), base=positions - 0.35)
    for position, word, size in zip(positions, words, sizes, strict=True):
        plot.label(0, position, word, side="left" if size >= 0 else "right", size=0.8)
    return _set_compact(plot)


def plot_document_coordinates(corpus: Corpus, pattern: int) -> Plot:
    """Plot each document's coordinate on component number `pattern` (from 0)."""
    coordinates = corpus.space.documents(pattern + 1)[pattern]
    plot = Plot(
        f"How much of it each {'title' if corpus.years is None else 'address'} has",
        f"The most is in {corpus.names[coordinates.argmax()]}, and the least in {corpus.names[coordinates.argmin()]}.",
        _create_document_axis(corpus),
        Axis.from_values(coordinates, 0, label="Coordinate"),
        width=1.3,
    )
    plot.hline(0, "noise", dash="solid", width=1)
    if corpus.years is None:
        plot.bars(np.arange(len(coordinates)), coordinates, get_component_colour(pattern), name="coordinate")
    else:
        plot.points(corpus.years, coordinates, get_component_colour(pattern), size=5, tips=corpus.names)
    return plot


def plot_table(corpus: Corpus, query: Array, cosines: Array, rank: int) -> Plot:
    """Plot 12 x 9 entries of the truncation at `rank`: for the addresses, those that best match `query`."""
    space = corpus.space
    words, documents = np.arange(12), np.arange(9)
    if corpus.years is not None:
        words = np.argsort(-(space.factors.u[:, :rank] @ space.place(query, rank)), kind="stable")[:12]
        documents = np.sort(np.argsort(-cosines, kind="stable")[:9])
    part = SVD(space.factors.u[words], space.factors.s, space.factors.vt[:, documents])
    cells, top = truncate(part, rank), truncate(part, len(part.s)).max()
    plot = Plot(
        "The whole table" if rank >= len(space.factors.s) and corpus.years is None else f"The table at rank {rank}",
        f"Twelve words by nine documents, with entries up to {cells.max():.2f}.",
        Axis(-2.7, 8.5, ticks={position: corpus.labels[index] for position, index in enumerate(documents)}),
        Axis(11.5, -0.5, ticks={}),
    )
    plot.heatmap(cells, -1.8 * top, 1.8 * top, box=(-0.5, 8.5, -0.5, 11.5))  # pale, so that the numbers can be read
    for row, word in enumerate(words):  # as labels, because a phone would thin out twelve ticks
        plot.label(-0.5, row, corpus.terms[word], "muted", side="left", size=0.85)
    rows, columns = np.nonzero(corpus.counts[np.ix_(words, documents)])
    box = 0.46 * np.array([[-1, 1, 1, -1, -1, np.nan], [-1, -1, 1, 1, -1, np.nan]])
    plot.line(np.add.outer(columns, box[0]).ravel(), np.add.outer(rows, box[1]).ravel(), "muted", width=1)
    if corpus.years is None:
        row, column = corpus.terms.index("trees"), corpus.labels.index("m4")
        with plot.part("trees_in_m4"):
            plot.line(column + box[0], row + box[1], "accent", width=2, dash="dashed")
    for row, column in np.argwhere(np.abs(cells) > top / 16):
        plot.label(column, row, format_number(round(cells[row, column], 2), "g" if top < 10 else ".0f"), size=0.8)
    return _set_compact(plot)


def _set_compact(plot: Plot) -> Plot:
    """Mark `plot` as compact: alone in a row on a narrow screen, it is then tall enough for 12 labels."""
    plot.is_square = True
    return plot


def _create_document_axis(corpus: Corpus) -> Axis:
    if corpus.years is None:
        return Axis.from_categories(corpus.labels)
    return Axis(1782, 2029, "Year", ticks={year: str(year) for year in range(1800, 2001, 50)})


def _get_document_colours(corpus: Corpus, query: Array) -> list[str]:
    return [SHARED if shares else UNSHARED for shares in corpus.count_query_words(query) > 0]
