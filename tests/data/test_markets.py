import numpy as np
import pytest

from svd_lab.core.multivariate.components import pca
from svd_lab.data import order_book, stocks, vix


def test_the_cleaned_stocks_have_a_market_then_energy():
    market = stocks.load()
    assert market.returns.shape == (1257, 452)
    assert len(set(market.sectors)) == 10
    edge = (1 + np.sqrt(452 / 1257)) ** 2
    components = pca(market.returns, scale=True)
    assert edge == pytest.approx(2.559, abs=5e-4)
    assert components.variances[0] == pytest.approx(123.2, abs=0.05)
    assert (components.variances > edge).sum() == 13
    assert (components.loadings[1, market.sectors == "Energy"] ** 2).sum() == pytest.approx(0.75, abs=0.005)
    shuffled = np.random.default_rng(0).permuted(market.returns, axis=0)
    assert pca(shuffled, scale=True).variances[0] < edge


def test_unadjusted_splits_hide_part_of_the_market():
    market = stocks.load()
    assert pca(market.raw_returns, scale=True).variances[0] == pytest.approx(99.1, abs=0.05)
    assert (market.raw_returns != market.returns).sum() == 209


@pytest.mark.parametrize(
    ("ticker", "date"), [("BIIB", "2005-02-28"), ("ETFC", "2007-11-12"), ("NVDA", "2004-08-06"), ("MRK", "2004-09-30")]
)
def test_crashes_are_kept(ticker, date):
    market = stocks.load()
    assert market.returns[market.dates == np.datetime64(date), market.tickers == ticker].item() < -0.3


def test_dates_and_splits_agree_with_an_independently_adjusted_source():
    market, large = stocks.load(), stocks.load_large()
    assert market.dates[[0, -1]].astype(str).tolist() == ["2003-01-03", "2007-12-31"]
    shared, market_indices, large_indices = np.intersect1d(market.tickers, large.tickers, return_indices=True)
    gaps = np.abs(
        market.returns[:, market_indices] - large.returns[np.isin(large.dates, market.dates)][:, large_indices]
    )
    assert len(shared) == 20
    assert np.median(gaps) < 1e-4
    assert (gaps > 0.03).sum() == 2  # Merck's and Microsoft's one-off payouts
    assert gaps.max() < 0.11


def test_tickers_names_and_sectors_line_up():
    market = stocks.load()
    apple = market.tickers == "AAPL"
    assert (market.names[apple].item(), market.sectors[apple].item()) == ("Apple Inc.", "Information Technology")


def test_the_vix_peaks_in_march_2020():
    index = vix.load()
    assert len(index.dates) == 8695
    assert (index.close.max(), str(index.dates[index.close.argmax()])) == (82.69, "2020-03-16")
    friday, sunday, monday = index.on(np.array(["2020-03-13", "2020-03-15", "2020-03-16"], dtype="datetime64[D]"))
    assert friday == sunday < monday == 82.69
    with pytest.raises(ValueError, match="lie from 1990-01-02"):
        index.on(np.array(["1989-12-29"], dtype="datetime64[D]"))


def test_the_book_is_ordered_and_never_crossed():
    book = order_book.load()
    ladder = np.hstack([book.bid_prices[:, ::-1], book.mid[:, None], book.ask_prices])
    assert ladder.shape == (1798, 21)
    assert (np.diff(ladder) > 0).all()
    assert min(book.bid_sizes.min(), book.ask_sizes.min()) > 0
    assert (np.diff(book.times) == np.timedelta64(1, "s")).all()


def test_the_book_has_one_leading_factor():
    book = order_book.load()
    depth = np.log(np.hstack([book.bid_sizes[:, :5], book.ask_sizes[:, :5]]))
    assert 100 * pca(depth, scale=True).shares[:3] == pytest.approx([18.7, 12.3, 11.8], abs=0.05)
