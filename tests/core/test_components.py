import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from reference import find_cases
from svd_lab.core.multivariate.components import pca, standardise

every_shape = pytest.mark.parametrize("shape", [(40, 5), (6, 6), (5, 12)])


def simulate_sample(shape):
    rng = np.random.default_rng(shape)
    return rng.normal(size=shape) @ rng.normal(size=(shape[1],) * 2) * rng.uniform(0.1, 9, shape[1]) + 7


@pytest.mark.parametrize("case", find_cases("pca."), ids=lambda case: case.id)
def test_reference_covariances(case):
    white = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * np.sqrt(3 / 4)
    data = white @ np.linalg.cholesky(case.inputs["C"]).T + [5, -3]
    found, standard = pca(data), standardise(data)
    computed = {
        "eigenvalues": found.variances,
        "shares": found.shares,
        "share1": found.shares[0],
        "vectors": found.loadings,
        "correlation": standard[:, 0] @ standard[:, 1] / 3,
    }
    case.check(**{name: computed[name] for name in case.expected})


@every_shape
@pytest.mark.parametrize("scale", [False, True])
def test_agrees_with_scikit_learn(shape, scale):
    data = simulate_sample(shape)
    given = data / data.std(axis=0, ddof=1) if scale else data
    actual, expected = pca(data, scale=scale), PCA(4, svd_solver="full").fit(given)
    np.testing.assert_allclose(actual.variances[:4], expected.explained_variance_)
    np.testing.assert_allclose(actual.shares[:4], expected.explained_variance_ratio_)
    np.testing.assert_allclose(actual.loadings[:4], expected.components_, atol=1e-10)
    np.testing.assert_allclose(actual.scores[:, :4], expected.transform(given), atol=1e-9)
    np.testing.assert_allclose(actual.rebuild(4) / actual.scale, expected.inverse_transform(expected.transform(given)))


@every_shape
def test_standardise_is_scikit_learns_with_divisor_t_minus_one(shape):
    data = simulate_sample(shape)
    expected = StandardScaler().fit_transform(data) * np.sqrt(1 - 1 / len(data))
    np.testing.assert_allclose(standardise(data), expected)
    np.testing.assert_array_equal(data, simulate_sample(shape))


@every_shape
def test_no_components_rebuild_the_mean_and_all_rebuild_the_data(shape):
    data = simulate_sample(shape)
    found = pca(data, scale=True)
    np.testing.assert_allclose(found.rebuild(0), np.broadcast_to(data.mean(axis=0), shape))
    np.testing.assert_allclose(found.rebuild(99), data)


def test_without_centring_it_is_the_plain_svd():
    data = simulate_sample((9, 3))
    np.testing.assert_allclose(pca(data, centre=False).factors.s, np.linalg.svd(data, compute_uv=False))


def test_a_constant_column_takes_no_share():
    data = np.column_stack([np.full(7, 0.1), np.arange(7)])
    assert not standardise(data)[:, 0].any()
    np.testing.assert_allclose(pca(data, scale=True).shares, [1, 0], atol=1e-15)
    assert not pca(data[:, :1]).shares.any()


@pytest.mark.parametrize("method", [pca, standardise])
@pytest.mark.parametrize(
    ("data", "cause"), [([[1, 2]], "2 rows"), ([[1, np.nan], [2, 3]], "NaN"), ([1, 2], "dimensions")]
)
def test_invalid_arguments_raise(method, data, cause):
    with pytest.raises(ValueError, match=cause):
        method(data)
