"""The working of an SVD as a student would write it, from the Gram matrix to the check."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svd_lab.notation.formatting import format_latex
from svd_lab.practice.exact.decomposition import NullSpace
from svd_lab.practice.exact.polynomial import Factor, Polynomial
from svd_lab.practice.exact.radical import NestedRoot
from svd_lab.practice.exact.surd import Surd
from svd_lab.practice.solution import Form, Solution, convert_to_floats, remove_rounding_noise
from svd_lab.practice.steps import Step

_MAX_POLYNOMIAL_BIT_LENGTH = 80


@dataclass(frozen=True)
class Symbols:
    """LaTeX names. The Gram matrix gives the `first` vectors, and `operator` maps them to the `second`."""

    star: str
    gram: str
    first: str
    second: str
    operator: str
    adjoint: str


def choose_symbols(solution: Solution) -> Symbols:
    """Return the names for working from the smaller Gram matrix of `solution`."""
    star = "H" if solution.is_complex else r"{\top}"
    if solution.is_wide:
        return Symbols(star, f"AA^{star}", "u", "v", f"A^{star}", "A")
    return Symbols(star, f"A^{star} A", "v", "u", "A", f"A^{star}")


def format_equality(value: Any) -> str:
    r"""Format ``= 3``, ``= \sqrt{2} \approx 1.4142`` or, for floats, ``\approx 1.4142``."""
    if isinstance(value, np.ndarray):
        is_exact = value.dtype == object
    else:
        is_exact = not isinstance(value, float)
        if is_exact and not (isinstance(value, Surd) and value.is_rational):
            return rf"= {format_latex(value)} \approx {format_latex(float(value))}"
    return f"= {format_latex(value)}" if is_exact else rf"\approx {format_latex(value)}"


def build_working(solution: Solution, form: Form = "full") -> list[Step]:
    """Return the steps that derive `solution`, ending with the factors in `form` and their check."""
    symbols = choose_symbols(solution)
    steps = [_explain_gram(solution, symbols), _explain_eigenvalues(solution, symbols)]
    steps += [_explain_singular_values(solution), _explain_eigenvectors(solution, symbols)]
    if solution.rank:
        steps.append(_explain_images(solution, symbols))
    row_count, column_count = solution.matrix.shape
    vector_count = {"full": max(row_count, column_count), "thin": min(row_count, column_count), "compact": 0}[form]
    if solution.rank < vector_count:
        steps.append(_explain_completion(solution, symbols))
    return [*steps, _explain_factors(solution, symbols, form), _explain_check(solution, symbols)]


def _explain_gram(solution: Solution, symbols: Symbols) -> Step:
    row_count, column_count = solution.matrix.shape
    tall = solution.matrix.conj().T if solution.is_wide else solution.matrix
    gram = solution.derivation.gram
    if gram is None:
        gram = tall.conj().T @ tall
        gram = (gram + gram.conj().T) / 2
    choice = "the smaller of its two Gram matrices, " if row_count != column_count else ""
    paragraphs = [
        f"$$A = {format_latex(solution.matrix, 12)}$$",
        rf"$A$ is ${row_count} \times {column_count}$. Start from {choice}${symbols.gram}$, whose eigenvectors are "
        f"the columns of ${symbols.first.upper()}$. $${symbols.gram} {format_equality(gram)}$$",
    ]
    if solution.is_complex:
        paragraphs.append("Here $A^H$ is the conjugate transpose of $A$, also written $A^*$.")
    return Step("gram", "Form the Gram matrix", tuple(paragraphs))


def _format_polynomial(polynomial: Polynomial) -> str:
    terms = []
    for index, coefficient in enumerate(polynomial):
        if not coefficient:
            continue
        power = len(polynomial) - 1 - index
        is_negative = float(coefficient) < 0
        magnitude = -coefficient if is_negative else coefficient
        text = "" if magnitude == 1 and power else format_latex(magnitude)
        if len(magnitude.terms) > 1 and magnitude.denominator == 1:
            text = f"({text})"
        variable = {0: "", 1: r"\lambda"}.get(power, rf"\lambda^{{{power}}}")
        terms.append(f"{'-' if is_negative else '+'} {text}{variable}")
    return " ".join(terms).removeprefix("+ ")


def _format_factor(factor: Factor) -> str:
    text = _format_polynomial(factor.coefficients)
    if any(factor.coefficients[1:]):
        text = rf"\left({text}\right)" if r"\frac" in text else f"({text})"
    return text if factor.multiplicity == 1 else f"{text}^{{{factor.multiplicity}}}"


def _explain_eigenvalues(solution: Solution, symbols: Symbols) -> Step:
    derivation = solution.derivation
    polynomial, factors = derivation.polynomial, derivation.factors
    paragraphs = []
    is_short = all(value.bit_length <= _MAX_POLYNOMIAL_BIT_LENGTH and len(value.terms) <= 4 for value in polynomial)
    if polynomial and (is_short or solution.is_exact):
        equation = rf"\det(\lambda I - {symbols.gram}) = {_format_polynomial(polynomial)}"
        paragraphs.append(f"The characteristic polynomial is $${equation}$$")
        if any(polynomial[1:]) and sum(factor.multiplicity for factor in factors) > 1:
            paragraphs.append(f"It factorises as $${''.join(map(_format_factor, factors))}$$")
    if derivation.exact_svd is None:
        paragraphs.append(f"{solution.numerical_reason} From here on the working is numerical.")
        eigenvalues = list(solution.singular_values**2)
    else:
        for factor in factors:
            if len(factor.roots) == 2:
                total, product = -factor.coefficients[1], factor.coefficients[2]
                paragraphs.append(
                    f"For ${_format_polynomial(factor.coefficients)} = 0$ the quadratic formula gives "
                    rf"$$\lambda = \frac{{{format_latex(total)} \pm "
                    rf"\sqrt{{{format_latex(total * total - 4 * product)}}}}}{{2}}$$"
                )
        eigenvalues = derivation.exact_svd.eigenvalues
    listed = ", ".join(
        rf"$\lambda_{{{number}}} {format_equality(value)}$" for number, value in enumerate(eigenvalues, 1)
    )
    paragraphs.append(f"Largest first: {listed}.")
    return Step("eigenvalues", "Find its eigenvalues", tuple(paragraphs))


def _explain_singular_values(solution: Solution) -> Step:
    equations = " ".join(
        rf"$$\sigma_{{{number}}} = \sqrt{{\lambda_{{{number}}}}} {format_equality(value)}$$"
        for number, value in enumerate(solution.singular_values, 1)
    )
    conclusion = f"The rank of $A$ is the number of non-zero singular values: ${solution.rank}$."
    if not solution.is_exact and solution.rank < len(solution.singular_values):
        conclusion = (
            "A value too small to tell from rounding error is counted as zero, here and below. "
            f"That makes the numerical rank of $A$ equal to ${solution.rank}$; its exact rank may be higher."
        )
    return Step("singular-values", "Take square roots for the singular values", (equations, conclusion))


def _format_quotient(vector: NDArray, length: Surd | NestedRoot) -> str:
    if length == 1:
        return format_latex(vector)
    if isinstance(length, Surd) and length.denominator > 1 and len(length.terms) == 1:
        return format_latex(1 / length) + format_latex(vector)
    return rf"\frac{{1}}{{{format_latex(length)}}}{format_latex(vector)}"


def _format_vectors(vectors: list[NDArray]) -> str:
    return r", \quad ".join(map(format_latex, vectors))


def _explain_null_space(space: NullSpace, matrix_name: str, letter: str, first_number: int) -> list[str]:
    reduction = f"{matrix_name} = {format_latex(space.matrix)}"
    if not np.array_equal(space.matrix, space.reduced):
        reduction += rf" \to {format_latex(space.reduced)}"
    paragraphs = [f"$${reduction}$$"]
    directions = [vector.direction for vector in space.unit_vectors]
    if len(directions) == 1:
        instruction = "Take a non-zero solution and divide it by its length:"
    elif np.array_equal(directions, space.basis):
        instruction = f"There are {len(directions)} free variables. Take perpendicular solutions of unit length:"
    else:
        paragraphs.append(
            f"There are {len(directions)} free variables, which give the solutions $${_format_vectors(space.basis)}$$"
        )
        instruction = (
            "These are not perpendicular, so apply Gram–Schmidt: from each, subtract its projection on every vector "
            "already found, and divide what is left by its length."
        )
    equations = " ".join(
        f"$${letter}_{{{number}}} = {_format_quotient(vector.direction, vector.length)}$$"
        for number, vector in enumerate(space.unit_vectors, first_number)
    )
    return [*paragraphs, f"{instruction} {equations}"]


def _list_columns(solution: Solution, letter: str, start: int, stop: int | None) -> str:
    columns = (solution.u if letter == "u" else solution.v).T[start:stop]
    return " ".join(
        f"$${letter}_{{{number}}} {format_equality(column)}$$" for number, column in enumerate(columns, start + 1)
    )


def _explain_eigenvectors(solution: Solution, symbols: Symbols) -> Step:
    paragraphs = [rf"For each eigenvalue, solve $({symbols.gram} - \lambda I){symbols.first} = 0$ by row reduction."]
    exact = solution.derivation.exact_svd
    if exact is None:
        paragraphs = [
            rf"The unit solutions of $({symbols.gram} - \lambda_i I){symbols.first}_i = 0$ can be taken as",
            _list_columns(solution, symbols.first, 0, None),
        ]
    else:
        number = 1
        for eigenvalue, space in exact.eigenspaces.items():
            names = " = ".join(rf"\lambda_{{{number + offset}}}" for offset in range(len(space.basis)))
            matrix_name = rf"{symbols.gram} - \lambda_{{{number}}} I"
            reduction, *rest = _explain_null_space(space, matrix_name, symbols.first, number)
            paragraphs += [f"For ${names} = {format_latex(eigenvalue)}$: {reduction}", *rest]
            number += len(space.basis)
    return Step("eigenvectors", f"Find unit eigenvectors: the columns of ${symbols.first.upper()}$", tuple(paragraphs))


def _explain_images(solution: Solution, symbols: Symbols) -> Step:
    first, second, operator = symbols.first, symbols.second, symbols.operator
    paragraphs = [
        rf"For each non-zero $\sigma_i$, take ${second}_i = {operator}{first}_i / \sigma_i$. "
        "This makes the signs of each pair agree, which eigenvectors found separately need not do."
    ]
    exact = solution.derivation.exact_svd
    if exact is None:
        paragraphs.append(_list_columns(solution, second, 0, solution.rank))
    else:
        for index, (image, length) in enumerate(exact.images):
            result = exact.left_vectors[index]
            # ‖Aw‖ = σ‖w‖, so dividing Aw by its own length divides Av by σ.
            substituted = _format_quotient(image, length)
            stages = dict.fromkeys([substituted, _format_quotient(result.direction, result.length)])
            subscript = f"_{{{index + 1}}}"
            paragraphs.append(
                rf"$${second}{subscript} = \frac{{{operator}{first}{subscript}}}{{\sigma{subscript}}} = "
                f"{' = '.join(stages)}$$"
            )
    return Step("images", f"Find the matching columns of ${second.upper()}$", tuple(paragraphs))


def _explain_completion(solution: Solution, symbols: Symbols) -> Step:
    size = max(solution.matrix.shape)
    paragraphs = [
        f"A square ${symbols.second.upper()}$ needs {size} orthonormal columns, and we have {solution.rank}. "
        f"The vectors perpendicular to all those so far are the solutions of ${symbols.adjoint}x = 0$."
    ]
    exact = solution.derivation.exact_svd
    if exact is None or exact.completion is None:
        paragraphs.append(_list_columns(solution, symbols.second, solution.rank, None))
    else:
        paragraphs += _explain_null_space(exact.completion, symbols.adjoint, symbols.second, solution.rank + 1)
    return Step("completion", f"Complete ${symbols.second.upper()}$", tuple(paragraphs))


def _explain_factors(solution: Solution, symbols: Symbols, form: Form) -> Step:
    title = f"Write down the {form} SVD"
    if form == "compact" and not solution.rank:
        return Step("factors", title, ("The zero matrix has no non-zero singular values, so this form is empty.",))
    names = ("U", r"\Sigma", f"V^{symbols.star}")
    equations = " ".join(
        f"$${name} {format_equality(factor)}$$" for name, factor in zip(names, solution.get_factors(form), strict=True)
    )
    remark = "Changing the signs of both $u_i$ and $v_i$ gives another answer that is just as right."
    return Step("factors", title, (rf"$A = U\Sigma V^{symbols.star}$, where {equations}", remark))


def _explain_check(solution: Solution, symbols: Symbols) -> Step:
    product = rf"U\Sigma V^{symbols.star}"
    if solution.is_exact:
        text = f"Multiplying out, $${product} = {format_latex(solution.approximations[-1])} = A$$"
    else:
        u, sigma, vt = map(convert_to_floats, solution.get_factors())
        rebuilt = u @ sigma @ vt
        error = np.abs(rebuilt - solution.matrix).max()
        shown = remove_rounding_noise(rebuilt, solution.singular_values[0])
        text = (
            f"Multiplying out before rounding, $${product} {format_equality(shown)}$$ "
            f"The largest difference from an entry of $A$ is ${format_latex(error, 2)}$."
        )
    return Step("check", "Check", (text,))
