import numpy as np
import pytest

from quoting import check_quoted
from svd_lab.core.linalg.gram import EPS
from svd_lab.core.linalg.solving import condition_number, least_squares
from svd_lab.data import longley
from svd_lab.widgets.gram_trap import GramTrap
from svd_lab.widgets.pseudoinverse import Pseudoinverse
from svd_lab.widgets.pseudoinverse.widget import BUNCHED, STACKED


def get_perturbed_frame(**values):
    return Pseudoinverse(**{"points": BUNCHED, "nudge": 0.2} | values).view()


def get_marked_point(frame, name):
    mark = next(mark for mark in frame.subplots[1].marks if mark["type"] == "points" and mark["name"] == name)
    return np.r_[mark["x"], mark["y"]]


def measure_shift(frame):
    return np.linalg.norm(get_marked_point(frame, "perturbed") - get_marked_point(frame, "x"))


def format_pair(vector):
    return f"({vector[0]:g}, {vector[1]:g})"


def format_scientific(value, digits):
    mantissa, power = f"{value:.{digits}e}".split("e")
    return rf"{mantissa} \times 10^{int(power)}" if value > 1 else rf"{mantissa} \times 10^{{{power}}}"


def test_quoted_numbers():
    intercept, slope = get_marked_point(Pseudoinverse(points=STACKED).view(), "x")
    strong, weak, cut = get_perturbed_frame(), get_perturbed_frame(direction=90), get_perturbed_frame(keep=1)
    worked, design = least_squares([[1, 2], [2, 4]], [1, 0]), longley.load().design
    a, b, step = np.array([[4, 0], [0, 0.01], [0, 0]]), np.array([8, 0.03, 5]), 0.01
    check_quoted(
        "least-squares",
        [
            f"intercept {intercept:g} and slope {slope:g}. Every line through $(2, {intercept + 2 * slope:g})$",
            f"$x = {format_pair(worked.x)}$. Then $Ax = {format_pair(worked.fitted)}$",
            f"a perturbation of 0.2 moves $x$ by {measure_shift(strong):.3f}.",
            f"now moves $x$ by {measure_shift(weak):.2f}.",
            f"is {weak['kappa']:.1f}, yet the amplification is only {strong['amplification']:.2f} at 0° and "
            f"{weak['amplification']:.1f} at 90°",
            f"creeps from {weak['residual']:.2f} to {cut['residual']:.2f}",
            f"falls from {weak['length']:.2f} to {cut['length']:.2f}",
            f"or eps, is ${format_scientific(EPS, 1)}$",
            rf"\kappa = {format_scientific(condition_number(design), 2)}$",
            f"is only ${format_scientific(condition_number(design / np.linalg.norm(design, axis=0)), 1)}$",
            "condition number 50, and $b$ has a relative error of 1%",
            *(f"It is {relation} {50 * 0.01:.0%}" for relation in ("at most", "close to", "at least")),
            f"It is at most {0.01:.0%}",
            f"it is about ${format_scientific(EPS, 1)}$",
            rf"4 & 0 \\ 0 & {a[1, 1]} \\",
            f"$b = (8, {b[1]}, 5)$",
            f"rises by {step}",
            rf"$\kappa = {condition_number(a):.0f}$ and $x = {format_pair(least_squares(a, b).x)}$",
            f"gives $x = {format_pair(least_squares(a, b + step * np.eye(3)[1]).x)}$",
            f"rises only to {least_squares(a, b, rank=1).residual:.4f}",
        ],
    )


def test_kappa_is_a_worst_case_that_can_be_reached():
    rng = np.random.default_rng(0)
    for _ in range(50):
        frame = get_perturbed_frame(points=rng.uniform(0, 4, 8), direction=rng.uniform(0, 360))
        assert frame["amplification"] <= frame["kappa"]
    assert not any(get_perturbed_frame(direction=angle).achieved for angle in range(0, 360, 15))
    assert get_perturbed_frame(points=(1.9, 2.2, 2, 2.6, 2, 2.2, 2.1, 2.4), direction=90).achieved == ["worst-case"]


def test_truncation_ignores_the_weak_direction_and_reverses_the_slope():
    assert measure_shift(get_perturbed_frame(keep=1, direction=90)) == pytest.approx(0, abs=1e-12)
    assert get_marked_point(get_perturbed_frame(keep=1), "x")[1] > 0 > get_marked_point(get_perturbed_frame(), "x")[1]


def test_dragging_moves_one_point():
    widget = Pseudoinverse(points=STACKED)
    widget.drag("1", 0.33, 9)
    assert widget.points == (2, 1, 0.3, 4, 2, 3, 2, 4)


def test_the_normal_equations_fail_at_the_square_root_of_epsilon():
    before, after = GramTrap(power=5).view(), GramTrap(power=8).view()
    assert before["gram_digits"] > 4
    assert after["gram_digits"] < 1 < 12 < after["svd_digits"]
    hilbert = GramTrap(matrix="hilbert", size=10).view()
    assert 2 < hilbert["svd_digits"] < 7


def test_both_methods_exceed_the_worst_case_accuracy_on_longley():
    frame = GramTrap(matrix="longley").view()
    assert frame["svd_digits"] > 10
    assert 5 < frame["gram_digits"] < frame["svd_digits"] - 2


def test_only_the_relative_tolerance_survives_a_change_of_units():
    frames = {scale: GramTrap(scale=scale, fixed=True).view() for scale in range(-12, 13)}
    assert {frame["rank"] for frame in frames.values()} == {3}
    assert (frames[0]["fixed_rank"], frames[-11]["fixed_rank"]) == (3, 0)


def test_one_hilbert_matrix_meets_the_challenge():
    frames = [GramTrap(matrix="hilbert", size=size).view() for size in range(2, 11)]
    (achieved_index,) = (index for index, frame in enumerate(frames) if frame.achieved)
    assert frames[achieved_index]["gram_digits"] < 1 <= min(frame["gram_digits"] for frame in frames[:achieved_index])


def test_qr_keeps_the_singular_values_and_ten_digits_on_longley():
    data = longley.load()
    q, r = np.linalg.qr(data.design)
    np.testing.assert_allclose(np.linalg.solve(r, q.T @ data.employment), data.certified, rtol=1e-10)
    np.testing.assert_allclose(np.linalg.svdvals(r), np.linalg.svdvals(data.design), rtol=1e-6)
    assert np.all(data.design[:, 0] == 1)
    assert 2e5 < data.design.max() < 1e6


def test_ridge_regularisation_has_the_stated_filter():
    matrix, target, penalty = np.array([[1, 1.9], [1, 2], [1, 2.1]]), np.array([3, 1.4, 2.6]), 0.3
    u, s, vt = np.linalg.svd(matrix, full_matrices=False)
    expected = np.linalg.solve(matrix.T @ matrix + penalty * np.eye(2), matrix.T @ target)
    np.testing.assert_allclose((target @ u * s / (s**2 + penalty)) @ vt, expected)
