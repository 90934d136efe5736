import numpy as np
import pytest

from quoting import check_quoted
from svd_lab.core.approximation.truncation import truncation_errors
from svd_lab.core.denoising import errors_against, estimate_noise, gavish_donoho, noise_edge
from svd_lab.core.linalg.decomposition import singular_values, svd
from svd_lab.data.ripples import ripples
from svd_lab.widgets.denoise import Denoise
from svd_lab.widgets.denoise.trial import SHAPE

NOISE = np.random.default_rng(0).normal(size=SHAPE)


def compute_frame(**values):
    return Denoise(**values).view()


def test_quoted_numbers():
    truth, noisy = singular_values(ripples()), singular_values(ripples() + 40 * NOISE)
    known, estimated, five = compute_frame(rule="known"), compute_frame(rule="unknown"), compute_frame(threshold=1280)
    photo, faint = compute_frame(signal="photo", rule="known"), compute_frame(signal="photo", rule="unknown", noise=10)
    omega = gavish_donoho(SHAPE, estimate_noise(SHAPE, np.ones(256)))
    assert (known["kept"], estimated["kept"], five["kept"]) == (4, 4, 5)
    assert np.linalg.norm(ripples()) == pytest.approx(np.linalg.norm(40 * NOISE), rel=0.05)
    true, found = svd(ripples()), svd(ripples() + 40 * NOISE)
    angles = np.degrees(np.arccos(np.abs([true.u[:, 4] @ found.u[:, 4], true.vt[4] @ found.vt[4]])))
    unit = 40 * np.sqrt(SHAPE[0])
    strength = truth[4] / unit
    check_quoted(
        "denoising",
        [
            f"about {gavish_donoho(SHAPE, 1) / noise_edge(SHAPE, 1) - 1:.0%} above",
            f"from {40 * NOISE.std():.0f} grey levels down to {known['error']:.0f}",
            f"it is {SHAPE[0]} × {SHAPE[1]}, with rank {np.linalg.matrix_rank(ripples())}",
            f"= {40 * np.sqrt(SHAPE[0]):.0f}$.",
            f":answer: {singular_values(40 * NOISE)[0]:,.0f}",
            f"spread from {singular_values(40 * NOISE)[0]:,.0f} down",
            f"or {noise_edge(SHAPE, 40):,.0f}",
            "noise to 150, and the best count falls to "
            f"{errors_against(ripples(), svd(ripples() + 150 * NOISE)).argmin()}",
            f"singular value is {truth[4]:.0f}. In the data it is {noisy[4]:,.0f}",
            f"from {known['error']:.1f} to {five['error']:.1f}",
            *(f"about {round(angle, -1):.0f}° away" for angle in angles),
            f"use {omega:.3f} times",
            f"it gives {known['cut']:,.0f}",
            rf"it puts $\eta$ at {estimated['estimated_noise']:.1f}",
            "A 100 × 100 table of measurements has noise of standard deviation 0.5.",
            "begin 40, 18, 11, 9.8, 9.6",
            f"edge is at {noise_edge((100, 100), 0.5):.0f}, and",
            f"or {gavish_donoho((100, 100), 0.5):.1f}. Keep two",
            f"keeps {photo['kept']} terms, and the error falls to {photo['error']:.1f}",
            rf"and puts $\eta$ at {faint['estimated_noise']:.1f}",
            f"the error is {faint['error']:.1f}, a little worse",
            f"keeps {compute_frame(threshold=870)['kept']} terms, not five",
            '"Keep 90% of the energy."',
            f"recipe keeps {np.argmax(truncation_errors(noisy).energy >= 0.9)} terms",
            "400 × 400 matrix holds",
            r"The edge is $\sqrt{400} + \sqrt{400}$",
            f"One near {singular_values(np.ones((400, 400)))[0]:.0f}, and",
            f"spread over all {len(noisy)}",
            f"smallest singular value, {truth[4]:.0f}, into",
            f"that unit is {unit:.0f}, so",
            f"$x = {truth[4]:.0f}/{unit:.0f} = {strength:.2f}$",
            f"predicts {unit * (strength + 1 / strength):,.0f}, close",
            f"predicts {np.degrees(np.arcsin(1 / strength)):.0f}°",
            f"dropping costs {strength**2:.1f} and keeping costs {2 + 3 / strength**2:.1f}",
            f"up to about {noise_edge((400, 400), 1):.0f} The edge",
            f"is {omega:.3f} times 7, or about {7 * omega:.0f}",
        ],
    )


def test_noise_singular_values_are_spread_not_equal():
    counts = [compute_frame(signal="none", threshold=threshold)["kept"] for threshold in (100, 640, 1200, 1280)]
    assert 256 > counts[0] > 2 * counts[1] > 20 * counts[2] > counts[3] == 0


@pytest.mark.parametrize("strength", [1.5, 3])
def test_the_quoted_singular_value_and_squared_error_of_a_true_term(strength):
    observed_values, squared_errors = [], []
    for seed in range(8):
        truth = np.full(SHAPE, strength / 256)
        factors = svd(truth + np.random.default_rng(seed).normal(size=SHAPE) / 16)
        observed_values.append(factors.s[0])
        squared_errors.append((256 * errors_against(truth, factors)[1]) ** 2)
    assert np.mean(observed_values) == pytest.approx(strength + 1 / strength, rel=0.03)
    assert np.mean(squared_errors) == pytest.approx(2 + 3 / strength**2, rel=0.1)


def test_the_challenge_is_met_only_by_hand():
    figure = Denoise(rule="known")
    assert not figure.view().achieved
    figure.drag("threshold", 0, 1600)
    assert figure.view().achieved == ["best-cut"]
    assert not compute_frame(threshold=1280).achieved


@pytest.mark.parametrize("rule", ["known", "unknown"])
@pytest.mark.parametrize("noise", [1, 40, 1000])
def test_switching_to_by_hand_keeps_the_threshold(rule, noise):
    figure = Denoise(rule=rule, noise=noise)
    automatic = figure.view()
    figure.set_serialized_values({"rule": "hand"})
    assert figure.view()["cut"] == pytest.approx(automatic["cut"], abs=0.5)
    assert figure.view()["kept"] == automatic["kept"]


def test_heavy_tailed_noise_gives_false_terms():
    draws = np.random.default_rng(0).standard_t(3, size=(20, *SHAPE)) / np.sqrt(3)
    assert np.mean([singular_values(draw)[0] > gavish_donoho(SHAPE, 1) for draw in draws]) > 0.6


def test_the_formula_meets_the_challenge_at_the_lessons_noise_level():
    assert compute_frame(noise=75, threshold=round(gavish_donoho(SHAPE, 75))).achieved == ["best-cut"]
    assert not compute_frame(noise=75).achieved
