import pytest

from svd_lab.course.plain_text import extract_plain_text
from svd_lab.course.site import load_site


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\sqrt{m}+\sqrt{n}", "√m +√n"),
        (r"\sqrt{m+n}", "√(m+n)"),
        (r"(1-\sqrt{q})^2", "(1−√q)^2"),
        (r"\frac{1-\rho}{N}x", "((1−ρ)/N)x"),
        (r"\sigma_{k+1}^2", "σ_(k+1)^2"),
        (r"\sigma_1 < 10^{-16}", "σ₁ < 10^(−16)"),
        (r"\hat{y}", "y\u0302"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[1 2; 3 4]"),
    ],
)
def test_a_formula_keeps_its_meaning(tex, text):
    assert extract_plain_text(f"So ${tex}$.") == f"So {text}."


def test_search_text_keeps_its_roots():
    context = load_site(None).compiler.compile_lesson("marchenko-pastur")
    assert any("(1±√q)^2" in text for section in context.sections for _, text in section.passages)
