import numpy as np
import pytest
from scipy.linalg import subspace_angles

from svd_lab.core.linalg.perturbation import align_sign_sequence, sample_unit_perturbations, wedin_bound


@pytest.mark.parametrize("shape", [(3, 3), (7, 4), (4, 7)])
def test_no_perturbation_exceeds_wedins_bound_on_either_side(shape):
    rng = np.random.default_rng(0)
    for nudge in sample_unit_perturbations(150, *shape):
        matrix, k = rng.normal(size=shape), rng.integers(1, 3)
        u, s, vt = np.linalg.svd(matrix)
        gap = s[k - 1] - s[k]
        size = rng.uniform(0, 0.5) * gap
        new_u, _, new_vt = np.linalg.svd(matrix + size * nudge)
        turn = max(subspace_angles(u[:, :k], new_u[:, :k])[0], subspace_angles(vt[:k].T, new_vt[:k].T)[0])
        assert turn <= wedin_bound(gap, size)


def test_values_of_the_bound():
    np.testing.assert_allclose(wedin_bound([0, 1, 2, 3], 1), np.radians([90, 90, 90, 30]))
    assert wedin_bound(1, 0) == 0
    with pytest.raises(ValueError, match="not negative"):
        wedin_bound(-1, 1)


def test_perturbations_have_spectral_norm_one():
    np.testing.assert_allclose(np.linalg.norm(sample_unit_perturbations(5, 4, 3), 2, axis=(1, 2)), 1)


def test_sign_alignment_recovers_a_smooth_rotation():
    angles = np.linspace(0, 5, 30)
    path = np.column_stack([np.cos(angles), np.sin(angles)])
    random_signs = np.random.default_rng(0).choice([-1, 1], (30, 1))
    np.testing.assert_array_equal(align_sign_sequence(path * random_signs), path * random_signs[0])
