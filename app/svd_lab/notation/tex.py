"""A parser for the TeX subset in which problems and worked solutions are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass


def _pair_words(text: str) -> dict[str, str]:
    words = text.split()
    return {f"\\{name}": symbol for name, symbol in zip(words[::2], words[1::2], strict=True)}


_IDENTIFIERS = _pair_words(
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε eta η theta θ kappa κ lambda λ mu μ nu ν pi π rho ρ "
    "sigma σ tau τ phi ϕ varphi φ omega ω Delta Δ Lambda Λ Sigma Σ Omega Ω infty ∞ ell ℓ top 𝖳 dots … ldots … "
    "cdots ⋯ vdots ⋮ ddots ⋱ % %"
)
_OPERATORS = _pair_words(
    "cdot ⋅ times × pm ± mp ∓ approx ≈ ne ≠ neq ≠ le ≤ leq ≤ ge ≥ geq ≥ to → mapsto ↦ Rightarrow ⇒ iff ⇔ in ∈ "
    "perp ⊥ sum ∑ prod ∏ | ‖ { { } } langle ⟨ rangle ⟩"
) | {"-": "−", "*": "∗", "'": "′"}
_FUNCTIONS = {f"\\{name}" for name in ("det", "dim", "max", "min", "sin", "cos", "tan", "exp", "ln", "log")}
_SPACE_WIDTHS = {r"\,": "0.17em", r"\;": "0.28em", "\\ ": "0.33em", r"\quad": "1em", r"\qquad": "2em"}
_MATRIX_BRACKETS = {"bmatrix": "[]", "pmatrix": "()", "vmatrix": "||"}
_ACCENTS = {r"\hat": "^", r"\bar": "¯", r"\tilde": "~"}
_DOUBLE_STRUCK = {"R": "ℝ", "C": "ℂ"}
_TOKEN = re.compile(
    r"\\(?:text|mathrm|operatorname|mathbb|begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|(?<=[_^])\d|\d+(?:\.\d+)?|\S"
)


@dataclass(frozen=True)
class Node:
    """A node of a formula's syntax tree.

    Attributes
    ----------
    kind : str
        A leaf ("number", "identifier", "function", "operator", "text", "space"), or "row", "fraction", "root",
        "subscript", "superscript", "scripts", "accent", "fenced" or "matrix".
    text : str
        A leaf's symbol, a space's width, an accent's mark, or the two brackets of "fenced" and "matrix".
    children : tuple of Node
        For "matrix", one "row" of cells for each matrix row.
    """

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()


def parse_tex(source: str) -> Node:
    """Parse `source` into a "row" node. Raises ValueError for an unsupported command or an unbalanced group."""
    try:
        return _TexParser(source).parse_row({""})[0]
    except ValueError as error:
        raise ValueError(f"Invalid TeX {source!r}: {error}") from None


def split_prose(source: str) -> Iterator[tuple[str, str]]:
    r"""Yield (kind, content) for each "text", "inline" (``$…$``) and "display" (``$$…$$``) span. ``\$`` is a dollar."""
    parts = re.split(r"(?<!\\)(\$\$?)(.+?)\1", source, flags=re.DOTALL)
    for index in range(0, len(parts), 3):
        if parts[index]:
            yield "text", parts[index].replace(r"\$", "$")
        if index + 1 < len(parts):
            yield "display" if parts[index + 1] == "$$" else "inline", parts[index + 2]


class _TexParser:
    def __init__(self, source: str) -> None:
        self.tokens = ["", *reversed(_TOKEN.findall(source))]  # a stack; "" marks the end

    def consume_token(self) -> str:
        if not self.tokens[-1]:
            raise ValueError("an argument or a closing delimiter is missing.")
        return self.tokens.pop()

    def parse_row(self, terminators: set[str]) -> tuple[Node, str]:
        children = []
        while self.tokens[-1] not in terminators:
            children.append(self.parse_scripts(self.parse_atom()))
        return Node("row", children=tuple(children)), self.tokens.pop()

    def parse_scripts(self, base: Node) -> Node:
        scripts = {}
        while self.tokens[-1] in {"_", "^"}:
            marker = self.consume_token()
            scripts[marker] = self.parse_atom()
        if len(scripts) == 2:
            return Node("scripts", children=(base, scripts["_"], scripts["^"]))
        if "_" in scripts:
            return Node("subscript", children=(base, scripts["_"]))
        return Node("superscript", children=(base, scripts["^"])) if scripts else base

    def parse_matrix(self, environment: str) -> Node:
        end_token = rf"\end{{{environment}}}"
        rows, cells, terminator = [], [], ""
        while terminator != end_token:
            cell, terminator = self.parse_row({"&", r"\\", end_token})
            cells.append(cell)
            if terminator != "&":
                rows.append(Node("row", children=tuple(cells)))
                cells = []
        return Node("matrix", _MATRIX_BRACKETS[environment], tuple(rows))

    def parse_bracket(self) -> str:
        token = self.consume_token()
        bracket = _OPERATORS.get(token, token)
        if bracket not in set("()[]{}|‖⟨⟩"):
            raise ValueError(f"{token} is not a supported bracket.")
        return bracket

    def parse_atom(self) -> Node:
        token = self.consume_token()
        command, _, argument = token.removesuffix("}").partition("{")
        if token == "{":
            return self.parse_row({"}"})[0]
        if token in _OPERATORS:
            return Node("operator", _OPERATORS[token])
        if token in _IDENTIFIERS or token.isalpha():
            return Node("identifier", _IDENTIFIERS.get(token, token))
        if token in _SPACE_WIDTHS:
            return Node("space", _SPACE_WIDTHS[token])
        if token in _FUNCTIONS or command == r"\operatorname":
            return Node("function", argument or token[1:])
        if token in _ACCENTS:
            return Node("accent", _ACCENTS[token], (self.parse_atom(),))
        if token in {r"\frac", r"\tfrac", r"\dfrac"}:
            return Node("fraction", children=(self.parse_atom(), self.parse_atom()))
        if token == r"\sqrt" and self.tokens[-1] != "[":
            return Node("root", children=(self.parse_atom(),))
        if token == r"\left":
            opening = self.parse_bracket()
            body = self.parse_row({r"\right"})[0]
            return Node("fenced", opening + self.parse_bracket(), (body,))
        if command in {r"\text", r"\mathrm"}:
            return Node("text", argument)
        if command == r"\mathbb" and argument in _DOUBLE_STRUCK:
            return Node("identifier", _DOUBLE_STRUCK[argument])
        if command == r"\begin" and argument in _MATRIX_BRACKETS:
            return self.parse_matrix(argument)
        if token[0] in "\\}&_^":
            raise ValueError(f"{token} is unsupported or unexpected.")
        return Node("number" if token[0].isdigit() else "operator", token)
