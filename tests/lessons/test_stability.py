import numpy as np
import pytest
from scipy.linalg import subspace_angles

from quoting import check_quoted
from svd_lab.core.linalg.perturbation import wedin_bound
from svd_lab.core.linalg.principal_angles import principal_angles
from svd_lab.widgets.stability import Stability, rotated_factors, signs, ties, windows


def get_frame(**values):
    return Stability(**values).view()


def compute_rotation_degrees(a):
    v = np.linalg.svd([[a, 0.01], [0.01, 1]])[2][:1].T
    return np.degrees(principal_angles(np.eye(2, 1), v)[0])


def test_quoted_numbers():
    slope_fits, tied, years = get_frame(show="signs"), get_frame(gap12=0), get_frame(show="windows")
    rng, size = np.random.default_rng(0), 0.01
    chance = np.median([principal_angles(*rng.normal(size=(2, 20, 3)))[-1] for _ in range(500)])
    noise, many_real, many_noise = (
        get_frame(show="varimax", retest=True, answers=answers, people=people)["largest_angle"]
        for answers, people in (("a", 60), ("b", 1200), ("a", 1200))
    )
    planes = np.degrees(principal_angles(np.eye(3, 2), [[1, 0], [0, 1], [0, 1]]))
    check_quoted(
        "stability",
        [
            f"Here are {slope_fits['windows']} such fits",
            f"those {slope_fits['flips']} reversals",
            f"turns by only {slope_fits['turn']:.0f}°",
            f"of size {Stability().nudge}, turn {{first}}`v₁` by at most {get_frame()['vector_turn']:.0f}°",
            f"turns by up to {tied['vector_turn']:.0f}°",
            f"tilts by at most {tied['plane_turn']:.0f}°",
            f"tilts by up to {get_frame(gap12=0, gap23=0)['plane_turn']:.0f}°",
            f"is {compute_rotation_degrees(2):.2f}°. Wedin's bound is {np.degrees(wedin_bound(1, 0.01)):.2f}°",
            rf"putting {size} in both empty corners, so that $\|E\| = {np.linalg.norm([[0, size], [size, 0]], 2):g}$",
            rf"\frac{{2 \times {size}}}",
            "With $a = 1.01$",
            f"swings by {compute_rotation_degrees(1.01):.0f}°",
            f"turns by just {get_frame(show='windows', kept=1)['vector_turn']:.0f}°",
            f"The second turns by {years['vector_turn']:.0f}°",
            f"of 2008 is {abs(windows.fit_year(2007).loadings[1] @ windows.fit_year(2008).loadings[2]):.2f}",
            f"only {years['gap']:.0%} below",
            f"falls to {get_frame(show='windows', kept=3)['largest_angle']:.0f}°",
            f"the {np.degrees(chance):.0f}° that is typical",
            f"between the two spans is {noise:.0f}°",
            f"With 1,200 people in each group its largest angle is {many_real:.0f}°",
            f"while Survey A's is {many_noise:.0f}°",
            "were (0.71, −0.70). This month they are (−0.70, 0.71)",
            f"The gap beneath it is {9.9 - 5:.1f}",
            "near tie between 5 and 4.9",
            "10, 9.9, 5 and 4.9, and is perturbed by a matrix of norm 0.2",
            f"within {np.degrees(wedin_bound(9.9 - 5, 0.2)):.1f}°",
            f"Its gap is {10 - 9.9:.1f}",
            "the angles are {:.0f}° and {:.0f}°".format(*planes),
        ],
    )


def test_component_1_is_positive_and_sequential_alignment_removes_sign_flips():
    assert (signs.fit_windows()[1][:, 0] > 0).all()
    assert get_frame(show="signs", component=1)["flips"] == get_frame(show="signs", rule="previous")["flips"] == 0


@pytest.mark.parametrize("gaps", [(0.8, 0.5), (0, 0.5), (0.5, 0), (0.17, 0.17), (0, 0)])
def test_every_perturbation_satisfies_wedin_and_weyl(gaps):
    result = ties.perturb_matrix(*gaps, 0.08)
    assert (result.angles.max(axis=1) <= np.degrees(wedin_bound(gaps, 0.08))).all()
    assert result.shift <= 0.08


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_turns_are_the_largest_principal_angles(dimension):
    result = ties.perturb_matrix(0.1, 0.2, 0.08)
    expected = [subspace_angles(np.eye(3, dimension), vt[:dimension].T)[0] for vt in result.vectors]
    np.testing.assert_allclose(result.angles[dimension - 1], np.degrees(expected), atol=1e-9)


def test_small_angles_need_the_sine():
    frame = get_frame(show="tiny", power=-9)
    assert frame["by_cosine"] == 0
    assert frame["by_sine"] == pytest.approx(1e-9, rel=1e-9, abs=0)


def test_the_market_turns_little_in_every_year():
    assert max(get_frame(show="windows", year=year, kept=1)["largest_angle"] for year in range(2000, 2022)) < 30


def test_the_last_of_three_angles_is_usually_wide():
    assert np.median([get_frame(show="windows", year=year, kept=3)["largest_angle"] for year in range(2000, 2022)]) > 45


def test_varimax_gives_each_factor_a_block_of_statements_even_in_noise():
    rotated = rotated_factors.varimax(rotated_factors.compute_loadings("a", 60, 0))
    assert (np.sum(np.abs(rotated) > 0.5, axis=0) >= 2).all()
    assert np.var(rotated**2) > 1.3 * np.var(rotated_factors.compute_loadings("a", 60, 0) ** 2)


def test_challenge():
    assert not get_frame().achieved
    assert not get_frame(gap23=0).achieved
    assert get_frame(gap23=0, nudge=0.04).achieved == ["tip"]
