import numpy as np
import pytest

from quoting import check_quoted
from svd_lab.core.markets.depth import build_depth_matrix, find_nearest_template
from svd_lab.core.markets.order_book_diagnostics import compute_component_diagnostics, compute_shifted_depth
from svd_lab.core.noise.marchenko_pastur import MarchenkoPastur, effective_rows
from svd_lab.data import order_book
from svd_lab.data.simulated_books import Contract, simulate_order_book
from svd_lab.widgets.order_book import OrderBook
from svd_lab.widgets.order_book.analysis import THRESHOLD_NAMES
from svd_lab.widgets.two_books import TwoBooks
from svd_lab.widgets.two_books.summary import summarise_contract


def compute_shapes_frame(**values):
    return OrderBook(show="shapes", **values).view()


def get_check_cells(**values):
    """Each check's cells: book, chance and verdict."""
    return [row[1:] for row in OrderBook(show="checks", **values).view().subplots[-1].rows]


def get_verdicts(**values):
    return [cells[2] for cells in get_check_cells(**values)]


def compute_two_books_frame(preset, **values):
    return TwoBooks(**TwoBooks.presets[preset] | values).view()


def compute_edge(rows):
    return MarchenkoPastur(10 / rows).upper


def simulate_other_hours(form):
    books = (simulate_order_book(seed=seed) for seed in range(60))
    return [
        compute_component_diagnostics(build_depth_matrix(book.bid_sizes[:, :5], book.ask_sizes[:, :5], form))
        for book in books
    ]


def test_quoted_numbers():
    spectra = np.array([each.eigenvalues for each in simulate_other_hours("log")])
    assert np.isin((spectra > compute_edge(3600)).sum(axis=1), [3, 4]).mean() > 0.9
    likeness = np.median([each.compute_template_cosine(1) for each in simulate_other_hours("cumulative")])
    real, null = compute_shapes_frame(bar="textbook"), compute_shapes_frame(source="simulated", bar="textbook")
    invented = [{"source": "simulated", "form": "cumulative", "component": component} for component in (1, 2)]
    price, walk = (OrderBook(show="price", source=source).view() for source in ("real", "simulated"))
    fine, differ = compute_two_books_frame("Fine tick"), compute_two_books_frame("All differ")
    small, large = np.linalg.eigvalsh([[1, 0.5**0.5], [0.5**0.5, 1]])
    worth, exercise = effective_rows(3600, 0.95), effective_rows(2000, 0.9)
    check_quoted(
        "order-book",
        [
            "{:,} rows and {} columns".format(*OrderBook().get_analysis().depth.shape),
            "{:,} rows by {} columns".format(*OrderBook(source="simulated").get_analysis().depth.shape),
            f"It explains {real['share']:.1%} of",
            f"at {real['bar_height']:.2f}. Have we",
            f"about {np.median(spectra[:, 0]):.1f} is usual",
            f"less well, at about {likeness:.2f}",
            f"The largest is {null['eigenvalue']:.2f}, far beyond the edge at {null['bar_height']:.2f}",
            rf"\varphi = {OrderBook().phi}$, our 3,600 rows count as about {worth:.0f}",
            f"from {compute_edge(3600):.2f} to {compute_edge(worth):.2f}",
            f"draws the edge at {compute_shapes_frame(source='simulated')['bar_height']:.2f}",
            f"worth about {compute_shapes_frame()['effective_rows']:.0f}",
            "halves lie {} apart, which is far from identical. Among the surrogates, the closest pair lay {}".format(
                *get_check_cells()[2]
            ),
            "explain {:.0%} and {:.0%} of".format(*(compute_shapes_frame(**state)["share"] for state in invented)),
            "cosines of {} and {}".format(*(get_check_cells(**state)[3][0] for state in invented)),
            f"turns by only {get_check_cells(form='cumulative', component=2)[2][0]}",
            f"here {large:.2f} and {small:.2f}. The first component explains {large / 2:.0%}",
            f"a correlation of {price['flow_during']:.2f} with",
            f"you still get {walk['flow_during']:.2f}",
            f"only {price['depth_ahead']:.2f}, and the previous interval's flow {price['flow_ahead']:.2f}",
            f"from {price['intervals']} intervals",
            f"explains {fine['birch_share']:.0%} against Alder's {fine['alder_share']:.0%}",
            f"from {fine['angle']:.0f}° to {compute_two_books_frame('Fine tick', columns='distance')['angle']:.0f}°",
            f"drops to {compute_two_books_frame('Thin')['birch_share']:.0%}",
            f"the shares are {differ['alder_share']:.0%} and {differ['birch_share']:.0%}",
            "explains 60% of the variance in one futures contract and 35% in another",
            "2,000 snapshots of 10 levels, each with persistence 0.9. The largest eigenvalue of their correlation "
            "matrix is 1.35",
            f"{{10/2000}})^2 = {compute_edge(2000):.2f}$",
            f"back at {OrderBook().phi}",
            rf"{1 - 0.9**2:.2f}/{1 + 0.9**2:.2f}$, which is about {exercise:.0f}",
            f"moves the edge to {compute_edge(exercise):.2f}",
        ],
    )


def test_the_real_tick_is_one_dollar():
    assert np.diff(np.unique(order_book.load().bid_prices)).min() == 1


def test_persistence_fools_the_textbook_band_and_shuffling_only():
    assert [compute_shapes_frame(source="simulated", bar=bar)["above"] for bar in THRESHOLD_NAMES] == [3, 2, 0, 0]
    assert [compute_shapes_frame(bar=bar)["above"] for bar in THRESHOLD_NAMES] == [3, 3, 1, 1]
    assert compute_shapes_frame(source="simulated", bar="textbook", phi=0)["above"] == 0


def test_the_real_book_has_one_clear_factor_and_it_is_imbalance():
    assert get_verdicts() == ["yes"] * 4
    assert get_verdicts(component=2) == ["no"] * 4
    assert "“imbalance”" in compute_shapes_frame().note


def test_another_set_of_copies_might_win_on_halves():
    analysis = OrderBook().get_analysis()
    turns = np.array(
        [
            compute_component_diagnostics(
                compute_shifted_depth(*analysis.sides, "log", seed=seed)
            ).compute_half_sample_angle(1)
            for seed in range(300)
        ]
    )
    assert 0 < np.mean(turns < analysis.diagnostics.compute_half_sample_angle(1)) < 0.05


def test_cumulating_manufactures_factors_that_shifted_copies_expose():
    assert (
        compute_shapes_frame(source="simulated", form="cumulative")["above"]
        == compute_shapes_frame(form="cumulative")["above"]
        == 2
    )
    assert get_verdicts(source="simulated", form="cumulative") == ["yes", "no", "no", "no"]
    assert get_verdicts(form="cumulative", component=2) == ["yes", "no", "no", "no"]


def test_lining_up_cures_the_grid_and_the_calendar_but_not_thinness():
    lined_up = compute_two_books_frame("Fine tick", spacing=2, expiry="tue", columns="distance", days="expiry")
    assert lined_up["birch_share"] == pytest.approx(lined_up["alder_share"], abs=0.02)
    assert lined_up["angle"] < 5 and lined_up["weekly_match"] > 0.99
    assert compute_two_books_frame("Twins", expiry="tue")["weekly_match"] < 0
    assert (
        compute_two_books_frame("Fine tick", spacing=4)["angle"]
        == compute_two_books_frame("Fine tick", tick=1)["angle"]
    )
    assert compute_two_books_frame("All differ", columns="distance")["birch_share"] < 0.3


def test_imbalance_comes_first_in_every_preset_but_not_with_wider_spacing():
    def find_template_name(tick, spacing, orders, **_):
        return find_nearest_template(summarise_contract(Contract(tick, spacing, orders, 3), tick * spacing, 1).shape)[0]

    assert {find_template_name(**values) for values in TwoBooks.presets.values()} == {"imbalance"}
    assert find_template_name(2, 2, 40) == "overall depth"


def test_wider_bands_make_the_first_component_overall_depth_in_both_books():
    alder_shape = summarise_contract(Contract(2, 1, 40, 3), width=4, seed=0).shape
    assert find_nearest_template(alder_shape)[0] == "overall depth"
    assert compute_two_books_frame("Twins", spacing=2, columns="distance")["angle"] < 5


def test_the_challenge():
    assert not compute_shapes_frame(bar="textbook").achieved
    assert not compute_shapes_frame(source="simulated", factor=0.1).achieved
    assert not compute_shapes_frame(source="simulated", phi=0.99).achieved
    assert compute_shapes_frame(source="simulated", factor=0.1, phi=0.99).achieved == ["hide"]


def simulate_sizes(rows, levels):
    return np.random.default_rng(0).integers(0, 500, (rows, 2 * levels)).astype(float)


def upload_sizes(sizes, symbols=("X",)):
    names = [f"{side}_sz_{level:02}" for level in range(sizes.shape[1] // 2) for side in ("bid", "ask")]
    lines = (",".join([*map(str, row), symbols[at % len(symbols)]]) for at, row in enumerate(sizes))
    widget = OrderBook()
    widget.load_upload(
        "file", "\n".join([",".join([*names, "symbol"]), *lines]).replace("nan", "").encode(), "mine.csv"
    )
    return widget


def test_a_long_deep_upload_is_cut_and_the_credit_says_so():
    sizes = simulate_sizes(4001, 12)
    sizes[-1, 3] = np.nan
    widget = upload_sizes(sizes)
    np.testing.assert_array_equal(widget.file.asks, sizes[:-1:2, 1:20:2])
    for expected_text in (
        "'mine.csv'",
        "best 10 levels",
        "1 snapshot with gaps",
        "one snapshot in 2, which leaves 2,000",
    ):
        assert expected_text in widget.view().credit
    assert "mine.csv" not in OrderBook().view().credit


@pytest.mark.parametrize("levels", [1, 10])
@pytest.mark.parametrize("show", OrderBook.param.show.options)
def test_the_shortest_upload_with_a_constant_level_shows_in_every_view(show, levels):
    sizes = simulate_sizes(50, levels)
    sizes[:, 0] = 0
    widget = upload_sizes(sizes)
    widget.param.update(show=show, component=3, levels=10, snapshot=3000)
    frame = widget.view()
    assert all(panel.serialize_marks() for panel in frame.subplots if panel.has_canvas)
    assert "nan" not in frame.render_html().lower() and "mine.csv" in frame.credit


@pytest.mark.parametrize(
    ("sizes", "symbols", "cause"),
    [
        (simulate_sizes(20, 2), "X", "20 complete snapshots"),
        (simulate_sizes(60, 2) - 5, "X", "size of -"),
        (np.full((60, 4), 7.0), "X", "never change"),
        (simulate_sizes(60, 2), "XY", "several books"),
    ],
)
def test_a_refusal_names_its_cause(sizes, symbols, cause):
    with pytest.raises(ValueError, match=cause):
        upload_sizes(sizes, symbols)


def test_the_credit_gives_the_levels_in_use():
    assert "the best 5 of 10 on each side" in upload_sizes(simulate_sizes(60, 10)).view().credit


def test_a_snapshot_beyond_the_book_is_reported():
    assert "ends at snapshot 1,797" in OrderBook(snapshot=3000).view().note
