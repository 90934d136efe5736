"""TeX keeps its meaning, however it is delimited."""

import re

import pytest

from svd_lab.course.maths import render_mathml
from svd_lab.course.plain_text import extract_plain_text
from svd_lab.course.site import load_site


@pytest.mark.parametrize(
    ("tex", "expected_text"),
    [
        (r"\mathbb R \mathbf v \boldsymbol\beta", "ℝ𝐯𝜷"),
        (r"a \not= b", "a ≠ b"),
        (r"a \not\perp b", "a⟂\u0338b"),
        (r"a = b \\ c = d", "a = b; c = d"),
        (r"\begin{vmatrix}1\\[4pt]2\end{vmatrix}", "|1; 2|"),
        (r"\overline{z + w}", "(z+w)\u0304"),
        (r"x \tag{1}", "x (1)"),
        (r"\begin{split}a &= b\end{split}", "a = b"),
    ],
)
def test_tex_keeps_its_meaning(tex, expected_text):
    assert extract_plain_text(f"${tex}$") == expected_text


@pytest.mark.parametrize(
    ("markdown", "expected_display"),
    [
        (r"So \(x\).", False),
        ("So $ x $.", False),
        ("So $$x$$ holds.", True),
        ("So\n$$\nx\n$$\nholds.", True),
        ("So\n\\[ x \\]", True),
    ],
)
def test_every_delimiter_is_typeset(tmp_path, markdown, expected_display):
    (tmp_path / "a.md").write_text(f"# A\n\n{markdown}\n", encoding="utf-8")
    assert render_mathml("x", display=expected_display) in load_site(tmp_path).compiler.compile_lesson("a").html


@pytest.mark.parametrize("text", ["$5 or $10", "5 $ or 10 $ each", "$ for cost and $ for price", "US$5, $6"])
def test_prices_stay_text(text):
    assert extract_plain_text(text) == text


def test_bars_in_a_table_and_maths_in_a_title_are_typeset(tmp_path):
    (tmp_path / "a.md").write_text("# On $A^2$\n\n| a | b |\n|-|-|\n| $\\|x\\|$ | $|y|$ |\n", encoding="utf-8")
    html = load_site(tmp_path).get_page("lessons/a").render_html()
    for expected in (render_mathml(r"\|x\|"), render_mathml("|y|"), render_mathml("A^2"), "<title>On A^2"):
        assert expected in html


def test_formulas_colour_the_first_three_directions_and_escape_their_text():
    html = render_mathml(r"\sigma_1^2 u_2 v_3 v_4 \lambda_1 \class{accent}{x + {y}} \class{noise}z")
    assert re.findall(r'class="(\w+)"', html) == ["first", "second", "third", "accent", "noise"]
    assert "<b" not in render_mathml(r"a<b \text{<b>}")


def test_symbols_link_to_the_parts_that_they_name():
    html = render_mathml(r"\sigma_1 v_1 v_2 \part{probe}{Ax}", part_names=["sigma1", "v2"])
    assert re.findall(r'data-parts="(\w+)"', html) == ["sigma1", "v2", "probe"]
