import numpy as np
import pytest

from svd_lab.core.multivariate.components import standardise
from svd_lab.core.noise.surrogates import (
    compute_gram,
    compute_gram_spectrum,
    compute_shuffled_spectrum,
    compute_surrogate_spectrum,
    correlation_spectrum,
    flip_signs,
    shift_columns,
    shuffle_columns,
)

DATA = np.random.default_rng(0).standard_normal((100, 7))


@pytest.mark.parametrize("fraction", [0, 0.3, 1])
def test_shuffle_moves_that_fraction_within_each_column(fraction):
    shuffled = shuffle_columns(DATA, fraction)
    assert ((shuffled != DATA).sum(axis=0) == 100 * fraction).all()
    np.testing.assert_array_equal(np.sort(shuffled, axis=0), np.sort(DATA, axis=0))


def test_shuffles_are_nested():
    assert ((shuffle_columns(DATA, 0.5) != shuffle_columns(DATA, 0.51)).sum(axis=0) == 2).all()


def test_shuffle_refuses_a_fraction_above_one():
    with pytest.raises(ValueError, match="between 0 and 1"):
        shuffle_columns(DATA, 1.5)


def test_shifts_rotate_each_column_by_a_different_offset():
    shifted = shift_columns(np.tile(np.arange(9.0)[:, None], 9))
    assert (np.diff(shifted, axis=0) % 9 == 1).all()
    assert len(set(shifted[0])) == 9


def test_flips_keep_sizes():
    np.testing.assert_array_equal(np.abs(flip_signs(DATA)), np.abs(DATA))


@pytest.mark.parametrize("surrogate", [shuffle_columns, shift_columns, flip_signs])
def test_surrogates_are_seeded_and_destroy_a_factor_in_a_copy(surrogate):
    data = np.asfortranarray(DATA + 3 * DATA[:, :1])
    assert compute_surrogate_spectrum(surrogate(data))[0] < 2
    assert correlation_spectrum(data)[0] > 6
    np.testing.assert_array_equal(surrogate(data, seed=1), surrogate(data, seed=1))
    assert (surrogate(data, seed=1) != surrogate(data, seed=2)).any()


@pytest.mark.parametrize("spectrum", [correlation_spectrum, compute_surrogate_spectrum])
@pytest.mark.parametrize("data", [DATA, DATA.T, DATA[:7]])
def test_spectra_hold_all_eigenvalues(spectrum, data):
    np.testing.assert_allclose(spectrum(data), np.linalg.eigvalsh(np.corrcoef(data.T))[::-1], atol=1e-12)
    assert np.count_nonzero(spectrum(data)) == min(len(data) - 1, data.shape[1])


def test_an_entry_is_as_likely_to_land_in_any_other_row():
    shuffled = shuffle_columns(np.tile(np.arange(5.0)[:, None], 20_000))
    row_frequencies = np.stack([(shuffled == entry).mean(axis=1) for entry in range(5)])
    np.testing.assert_allclose(row_frequencies, (1 - np.eye(5)) / 4, atol=0.012)


@pytest.mark.parametrize("platform", ["linux", "emscripten"])
@pytest.mark.parametrize("data", [DATA, DATA.T])
def test_shuffled_spectrum_matches_the_direct_computation(data, platform, monkeypatch):
    expected = np.linalg.eigvalsh(np.corrcoef(shuffle_columns(data, 0.6, seed=3).T))[::-1]
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        found = compute_shuffled_spectrum(standardise(data), 0.6, seed=3)
    np.testing.assert_allclose(found, expected, atol=2e-5)


@pytest.mark.parametrize("rows", [1, 4095, 4096, 40_000])
def test_columns_of_any_length_are_permuted(rows):
    ramps = np.tile(np.arange(float(rows))[:, None], 3)
    shuffled = shuffle_columns(ramps)
    np.testing.assert_array_equal(np.sort(shuffled, axis=0), ramps)
    assert np.abs(shuffled - ramps).mean() == pytest.approx((rows - 1) / 3, rel=0.03)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-12), (np.float32, 2e-6)])
def test_a_large_gram_spectrum_matches_the_singular_values(dtype, tolerance):
    scores = standardise(np.random.default_rng(0).normal(size=(400, 200)))
    expected = np.linalg.svdvals(scores) ** 2 / 399
    np.testing.assert_allclose(
        compute_gram_spectrum(scores.astype(dtype)), expected, atol=tolerance * expected[0], rtol=0
    )


@pytest.mark.parametrize("shape", [(200, 130), (5, 64), (3, 1)])
def test_the_blocked_gram_matrix_is_the_product(shape, monkeypatch):
    monkeypatch.setattr("sys.platform", "emscripten")
    matrix = np.random.default_rng(0).normal(size=shape)
    np.testing.assert_allclose(compute_gram(matrix), matrix.T @ matrix, atol=1e-12)
