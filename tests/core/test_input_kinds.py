"""Every function of `core.__all__` that takes data, on each container type, precision and scale."""

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
import scipy.sparse
from numpy.testing import assert_allclose

from svd_lab import core
from svd_lab.core.linalg import lapack
from svd_lab.core.markets.epps import Trades

GENERATOR = np.random.default_rng(0)
DATA = (GENERATOR.normal(size=(24, 1)) * 3 + GENERATOR.normal(size=(24, 4)) + 20).astype(np.float32).astype(float)
REFERENCE = GENERATOR.normal(size=(24, 4))


def convert_to_dense(matrix):
    return matrix.toarray() if scipy.sparse.issparse(matrix) else matrix


def get_column(matrix, index=0):
    return matrix.iloc[:, index] if isinstance(matrix, pd.DataFrame) else convert_to_dense(matrix)[:, index]


def get_groups(matrix):
    return (matrix.to_numpy(float) if isinstance(matrix, pd.DataFrame) else convert_to_dense(matrix)).reshape(4, 8, 3)


def create_trades(matrix, index):
    return Trades(np.arange(24) + index / 2, get_column(matrix, index))


def compute_noise_test_values(matrix):
    result = core.noise_test(matrix)
    return [*result.eigenvalues, result.threshold, result.factors_detected]


# Name: (a call on a (24, 4) matrix, the degree of homogeneity of its result).
CALLS = {
    "fit_rigid_motion": (lambda x: core.fit_rigid_motion(x, REFERENCE).orthogonal, 0),
    "polar": (lambda x: core.polar(x).stretch, 1),
    "ridge_regression": (lambda x: core.ridge_regression(x, REFERENCE[:, 0], 0).coefficients, -1),
    "add_rank_one": (lambda x: core.add_rank_one(core.svd(x), get_column(x), [1, 2, 3, 5]).s, 1),
    "align": (lambda x: core.align(core.svd(x), core.svd(REFERENCE)).vt, 0),
    "alternating_least_squares": (lambda x: core.alternating_least_squares(x, 2), 1),
    "append_row": (lambda x: core.append_row(core.randomised_svd(x, 2), get_column(x)[:4]).s, 1),
    "bidiagonalise": (lambda x: core.bidiagonalise(x)[-1].b, 1),
    "clipped": (lambda x: core.clipped(core.pca(x)).minimum_variance_weights(), 0),
    "condition_number": (core.condition_number, 0),
    "correlation_spectrum": (core.correlation_spectrum, 0),
    "covariance": (core.covariance, 2),
    "curve_factors": (lambda x: core.curve_factors(x, [1, 2, 5, 10]).scores, 1),
    "deflate": (lambda x: core.deflate(x, get_column(x)[:4]), 1),
    "denoise": (core.denoise, 1),
    "depth_imbalance": (lambda x: core.depth_imbalance(x, 3 * x), 0),
    "deseasonalise": (lambda x: core.deseasonalise(x, 4), 1),
    "estimate_noise": (lambda x: core.estimate_noise((24, 30), get_column(x)), 1),
    "factor_hedge": (lambda x: core.factor_hedge(get_column(x)[:4], [1, 2, 3, 4], REFERENCE, [0, 3]), 1),
    "fit_planes": (lambda x: core.fit_planes(get_groups(x)).normals, 0),
    "four_subspaces": (lambda x: core.four_subspaces(x).row_space, 0),
    "hayashi_yoshida": (lambda x: core.hayashi_yoshida(create_trades(x, 0), create_trades(x, 1)), 0),
    "iterated_svd": (lambda x: core.iterated_svd(x, 2, rounds=2), 1),
    "layers": (lambda x: core.layers(core.svd(x), 1, 3), 1),
    "least_squares": (lambda x: core.least_squares(REFERENCE, get_column(x)).residual, 1),
    "ledoit_wolf": (lambda x: core.ledoit_wolf(core.pca(x)).minimum_variance_weights(), 0),
    "nearest_neighbours": (lambda x: core.nearest_neighbours(x, x, 3), 0),
    "noise_test": (compute_noise_test_values, 0),
    "orient": (lambda x: core.orient(x, -x), 1),
    "partial_least_squares": (lambda x: core.partial_least_squares(x, x, 2).coefficients, 0),
    "pca": (lambda x: core.pca(x, scale=True).scores, 0),
    "plane_motion": (lambda x: core.plane_motion(core.truncate(core.svd(x), 4)[:2, :2]).at(3), 1),
    "power_iteration": (lambda x: core.power_iteration(x, get_column(x)[:4], 3, gram=True).estimates, 1),
    "principal_angles": (lambda x: core.principal_angles(x, REFERENCE), 0),
    "pseudoinverse": (core.pseudoinverse, -1),
    "randomised_svd": (lambda x: core.randomised_svd(x, 2).s, 1),
    "reduced_rank_regression": (lambda x: core.reduced_rank_regression(x, REFERENCE, 2).coefficients, -1),
    "rolling_top_share": (lambda x: list(core.rolling_top_share(x, 10, 5)), 0),
    "rotationally_invariant": (lambda x: core.rotationally_invariant(core.pca(x)).minimum_variance_weights(), 0),
    "semantic_space": (lambda x: core.semantic_space(x, tf_idf=True).similarities(get_column(x), 2), 0),
    "shuffle_columns": (core.shuffle_columns, 1),
    "singular_values": (core.singular_values, 1),
    "standardise": (core.standardise, 0),
    "svd": (lambda x: core.svd(x).s, 1),
    "truncate": (lambda x: core.truncate(core.svd(x), 2), 1),
    "truncation_errors": (lambda x: core.truncation_errors(get_column(x)).frobenius, 1),
    "value_at_risk": (lambda x: core.value_at_risk(get_column(x), 0.9), 1),
    "varimax": (core.varimax, 1),
    "wedin_bound": (lambda x: core.wedin_bound(get_column(x), float(get_column(x)[1]) / 9), 0),
    "winsorise": (lambda x: core.winsorise(x, 0.1), 1),
}
NAMES_WITHOUT_DATA = {
    *("PCA", "SVD", "MarchenkoPastur", "spiked", "tracy_widom"),
    *("effective_rows", "epps_correlation", "gavish_donoho", "stored_numbers"),
}
COMPLETION_NAMES = ["alternating_least_squares", "iterated_svd"]
CONTAINERS = {
    "float32": lambda x: x.astype(np.float32),
    "DataFrame": pd.DataFrame,
    "nullable DataFrame": lambda x: pd.DataFrame(x).astype("Float64"),
    "masked": np.ma.masked_invalid,
    "sparse": scipy.sparse.csr_array,
}


def assert_close(actual, expected):
    assert_allclose(actual, expected, atol=1e-6 * np.abs(expected).max(), rtol=0)


def mask_first_entry(matrix):
    return np.ma.masked_array(matrix, np.arange(matrix.size).reshape(matrix.shape) == 0)


def test_every_public_name_is_covered():
    assert set(CALLS) | NAMES_WITHOUT_DATA == set(core.__all__)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("name", CALLS)
def test_result_is_independent_of_the_container(name, container):
    call, _ = CALLS[name]
    assert_close(call(CONTAINERS[container](DATA)), call(DATA))


@pytest.mark.parametrize("exponent", [-200, -100, 100, 200])
@pytest.mark.parametrize("name", CALLS)
def test_result_is_homogeneous_at_extreme_scales(name, exponent):
    call, degree = CALLS[name]
    scale = 10.0 ** (exponent / max(degree, 1))  # the exact result must be representable
    assert_close(np.divide(call(DATA * scale), scale**degree), call(DATA))


@pytest.mark.parametrize("name", sorted(set(CALLS) - set(COMPLETION_NAMES)))
def test_a_masked_entry_is_refused(name):
    with pytest.raises(ValueError, match=r"masked|must be numbers"):
        CALLS[name][0](mask_first_entry(DATA))


@pytest.mark.parametrize("name", COMPLETION_NAMES)
def test_completion_accepts_every_kind_of_missing_entry(name):
    masked, complete = mask_first_entry(DATA), getattr(core, name)
    with_nan = masked.filled(np.nan)
    for matrix in (masked, pd.DataFrame(with_nan), pd.DataFrame(with_nan).astype("Float64")):
        assert_close(complete(matrix, 2), complete(with_nan, 2))


def test_rank_tolerance_follows_the_input_precision():
    matrix = np.float32([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    assert_allclose(core.pseudoinverse(matrix), scipy.linalg.pinv(matrix), atol=1e-4)
    assert core.condition_number(matrix) == np.inf
    assert core.four_subspaces(matrix).rank == core.least_squares(matrix, [1, 2, 3]).rank == 2
    assert core.randomised_svd(matrix, 3).rank() == core.append_row(core.svd(matrix), [0, 0, 0]).rank() == 2
    assert len(core.principal_angles(matrix, np.eye(3))) == 2


@pytest.mark.parametrize("method", [core.partial_least_squares, core.reduced_rank_regression])
def test_float32_collinearity_is_not_fitted(method):
    inputs = (REFERENCE[:, :2] @ REFERENCE[:2] + 100).astype(np.float32)
    assert core.pca(inputs).factors.rank() == method(inputs, DATA, 4).directions.shape[1] == 2


def test_a_tall_float32_matrix_keeps_its_small_singular_values():
    assert core.svd((np.random.default_rng(0).normal(size=(100_000, 2)) * [1, 1e-4]).astype(np.float32)).rank() == 2


def test_a_text_column_is_refused_with_its_value():
    with pytest.raises(ValueError, match=r"data must be numeric.*Oslo"):
        core.pca(pd.DataFrame({"city": ["Oslo", "Rome"], "size": [1, 2]}))


@pytest.mark.parametrize("failure", ["signature", "capsule"])
def test_an_unusable_lapack_export_falls_back_to_numpy_not_to_the_slow_driver(failure, monkeypatch):
    if failure == "signature":
        monkeypatch.setattr(lapack, "_INTEGER_ARGUMENT", b", long *")
    else:
        monkeypatch.setattr(scipy.linalg.cython_lapack, "__pyx_capi__", {})
    monkeypatch.setattr(lapack, "_load_routine", lapack._load_routine.__wrapped__)
    monkeypatch.delattr(scipy.linalg, "svd")
    assert_allclose(core.singular_values(3 * np.eye(150)), 3)
