"""Markdown as one line of plain text. A formula is linearized, since dropping its layout would change its meaning."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from markdown_it.token import Token

from svd_lab.course.markdown_parser import PARSER, split_role_content
from svd_lab.course.maths import convert_tex

_COMBINING_ACCENTS = {"ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304"}
_SUBSCRIPT_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RELATIONS = {"=", "≈", "≠", "<", ">", "≤", "≥"}
_ATOM = re.compile(r"√?(?:[\d.]+|.)")
_REPLACEMENTS = str.maketrans({"\N{FUNCTION APPLICATION}": " ", "\N{INVISIBLE SEPARATOR}": "", "𝖳": "T"})


def extract_plain_text(markdown: str) -> str:
    """Return the text of inline Markdown."""
    return join_token_text(PARSER.parseInline(markdown)[0].children or ())


def join_token_text(tokens: Iterable[Token]) -> str:
    return " ".join("".join(map(_get_token_text, tokens)).split())


def _get_token_text(token: Token) -> str:
    match token.type:
        case "softbreak" | "hardbreak":
            return " "
        case "myst_role":
            return extract_plain_text(split_role_content(token.content)[0])
        case "math_inline" | "math_inline_display" | "math_block":
            try:
                text = _linearize_node(convert_tex(token.content))
            except ValueError:  # the renderer reports it
                return token.content
            return re.sub(r" +(?=[),.])", "", text.translate(_REPLACEMENTS).strip())
    return token.content


def _linearize_node(node: Element) -> str:
    parts = [_linearize_node(child) for child in node]
    match node.tag, parts:
        case "msqrt", _:
            return f"√{_add_parentheses(''.join(parts))} "
        case "mroot", [base, index]:
            return f"{_add_parentheses(base)}^(1/{_add_parentheses(index)}) "
        case "mfrac", [numerator, denominator]:
            return f"({_add_parentheses(numerator)}/{_add_parentheses(denominator)})"
        case "msub" | "munder", [base, subscript]:
            return base + _format_subscript(subscript)
        case "mover", [base, accent] if accent in _COMBINING_ACCENTS:
            return base + _COMBINING_ACCENTS[accent]
        case "msup" | "mover", [base, superscript]:
            return f"{base}^{_add_parentheses(superscript)} "
        case "msubsup" | "munderover", [base, subscript, superscript]:
            return f"{base}{_format_subscript(subscript)}^{_add_parentheses(superscript)} "
        case "mrow", _ if node.get("class") == "overline":
            return _add_parentheses("".join(parts)) + _COMBINING_ACCENTS["¯"]
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return " ".join(cells)
        case "mo", _ if node.text in _RELATIONS:
            return f" {node.text} "
        case "mspace", _:
            return " " if node.get("width") else ""
    return (node.text or "") + "".join(parts)


def _add_parentheses(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


def _format_subscript(text: str) -> str:
    """A single letter or digit follows its base directly, as in σ₁."""
    return text.translate(_SUBSCRIPT_DIGITS) if len(text) == 1 and text.isalnum() else f"_{_add_parentheses(text)}"
