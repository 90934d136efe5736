from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

from svd_lab.notation.formatting import format_latex, format_numpy, format_text
from svd_lab.notation.mathml import render_math, render_prose
from svd_lab.notation.matrix_text import parse_matrix
from svd_lab.notation.terminal import render_terminal_text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\sigma_1^2", '<msubsup class="first"><mi>σ</mi><mn>1</mn><mn>2</mn></msubsup>'),
        (r"\frac{1}{\sqrt2}", "<mfrac><mrow><mn>1</mn></mrow><mrow><msqrt><mn>2</mn></msqrt></mrow></mfrac>"),
        ("x_12", "<msub><mi>x</mi><mn>1</mn></msub><mn>2</mn>"),
        ("a < -1", '<mo>&lt;</mo><mo lspace="0" rspace="0">−</mo>'),
        ("(a) - 1", "<mo>−</mo>"),
        (r"\Sigma", '<mi mathvariant="normal">Σ</mi>'),
        (r"A^\top", '<msup><mi>A</mi><mi class="transpose">𝖳</mi></msup>'),
        ("v_{2}", '<msub class="second">'),
        ("u_{12} + x_1", "<msub><mi>u</mi><mrow><mn>12</mn></mrow></msub><mo>+</mo><msub><mi>x"),
    ],
)
def test_mathml_structure(source, expected):
    assert expected in render_math(source)


def test_matrix_has_one_cell_for_each_entry():
    root = ElementTree.fromstring(render_math(format_latex([[1, Fraction(-1, 2), 3], [4, 5, 6]]), display=True))
    assert [len(row) for row in root.iter("mtr")] == [3, 3]
    assert root.get("display") == "block"


def test_prose_and_formula_text_are_escaped():
    html = render_prose(r"<b> costs \$2, $\text{<i>}$")
    assert html == "&lt;b&gt; costs $2, <math><mrow><mtext>&lt;i&gt;</mtext></mrow></math>"


@pytest.mark.parametrize("source", [r"\unknown", "{1", "1}", r"\frac{1}", r"\begin{bmatrix}1", r"\sqrt[3]{2}"])
def test_unsupported_tex_raises(source):
    with pytest.raises(ValueError, match="Invalid TeX"):
        render_math(source)


def test_terminal_text_keeps_precedence():
    assert render_terminal_text(r"$\frac{1+\sqrt5}{2\sqrt3} = -A^{-1}v_1$") == "(1 + √5)/(2√3) = −A⁻¹v₁"
    assert render_terminal_text(f"$$A = {format_latex([10, 2])}$$") == "    A = ⎡ 10 ⎤\n        ⎣  2 ⎦"


@pytest.mark.parametrize("format_matrix", [format_latex, format_text, format_numpy])
def test_formatted_matrices_parse_back(format_matrix):
    matrix = [[Fraction(-2, 3), 1.25e-7, 3], [1 - 2j, -1j, 2.5e20]]
    np.testing.assert_allclose(parse_matrix(format_matrix(matrix)).values, np.array(matrix, dtype=complex))


def test_punctuation_stays_with_its_inline_formula():
    assert render_prose("$x$. <") == f'<span class="unbroken">{render_math("x")}.</span> &lt;'
