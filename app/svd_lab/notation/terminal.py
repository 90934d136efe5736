"""Unicode text output for the TeX subset of `svd_lab.notation.tex`."""

import re
import unicodedata

from svd_lab.notation.tex import Node, parse_tex, split_prose

_SUBSCRIPTS = dict(zip("0123456789+−ijkmnr", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙᵣ", strict=True))
_SUPERSCRIPTS = dict(zip("0123456789+−𝖳TH∗nk", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀᵀᴴ*ⁿᵏ", strict=True))
_COMBINING_ACCENTS = {"^": "\u0302", "¯": "\u0304", "~": "\u0303"}
_BINARY_OPERATORS = set("=≈≠<>≤≥→↦⇒⇔∈+−±∓×⋅")


def render_terminal_text(source: str) -> str:
    """Render text with ``$…$`` and ``$$…$$`` formulas as Unicode. Displayed matrices span several lines."""
    lines = [""]
    for kind, content in split_prose(source):
        if kind == "display":
            lines += ["", *(f"    {line}" for line in _render_display(parse_tex(content))), "", ""]
        elif kind == "inline":
            lines[-1] += _render_inline(parse_tex(content))
        else:
            lines[-1] += content if lines[-1] else content.lstrip()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")


def _measure_width(text: str) -> int:
    return sum(not unicodedata.combining(character) for character in text)


def _render_display(row: Node) -> list[str]:
    blocks = [
        _render_matrix(child) if child.kind == "matrix" else [text]
        for child, text in zip(row.children, _render_children(row), strict=True)
    ]
    height = max(map(len, blocks), default=0)
    lines = [""] * height
    for block in blocks:
        top = (height - 1) // 2 - (len(block) - 1) // 2
        for index in range(height):
            lines[index] += block[index - top] if 0 <= index - top < len(block) else " " * _measure_width(block[0])
    return lines


def _render_matrix(matrix: Node) -> list[str]:
    rows = [[_render_inline(cell) for cell in row.children] for row in matrix.children]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if matrix.text == "||" or len(rows) == 1:
        brackets = [matrix.text] * len(rows)
    else:
        brackets = ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"]
    return [
        f"{pair[0]} {'  '.join(map(str.rjust, row, widths))} {pair[1]}"
        for pair, row in zip(brackets, rows, strict=True)
    ]


def _render_children(row: Node) -> list[str]:
    parts: list[str] = []
    for index, child in enumerate(row.children):
        text = _render_inline(child)
        following = row.children[index + 1] if index + 1 < len(row.children) else Node("operator")
        if child.kind == "operator":
            is_unary = not parts or parts[-1].endswith((" ", "(", "["))
            if text in _BINARY_OPERATORS and not is_unary:
                text = f" {text} "
            elif text == ",":
                text = ", "
        elif child.kind == "fraction" and following.kind not in {"operator", "space"}:
            text = f"({text}) "
        elif child.kind in {"function", "root"} and following.kind not in {"operator", "fenced", "space"}:
            text += " "
        parts.append(text)
    return parts


def _render_operand(node: Node, simple_pattern: str) -> str:
    text = _render_inline(node)
    return text if re.fullmatch(simple_pattern, text) else f"({text})"


def _render_script(node: Node, characters: dict[str, str], marker: str) -> str:
    text = _render_inline(node).replace(" ", "")
    if set(text) <= characters.keys():
        return "".join(characters[character] for character in text)
    return marker + _render_operand(node, r"\w+")


def _render_inline(node: Node) -> str:
    children = node.children
    match node.kind:
        case "row":
            return "".join(_render_children(node))
        case "space":
            return "  " if node.text in {"1em", "2em"} else " "
        case "fraction":
            denominator = _render_operand(children[1], r"√?(?:[\d.]+|[^\W\d][₀-₉ᵢ]*|\([^()]*\))")
            return _render_operand(children[0], r"[^ /]+") + "/" + denominator
        case "root":
            return "√" + _render_operand(children[0], r"[\d.]+|[^\W\d][₀-₉ᵢ]*")
        case "subscript":
            return _render_inline(children[0]) + _render_script(children[1], _SUBSCRIPTS, "_")
        case "superscript":
            return _render_inline(children[0]) + _render_script(children[1], _SUPERSCRIPTS, "^")
        case "scripts":
            base = _render_inline(Node("subscript", children=children[:2]))
            return base + _render_script(children[2], _SUPERSCRIPTS, "^")
        case "accent":
            return _render_inline(children[0]) + _COMBINING_ACCENTS[node.text]
        case "fenced":
            return node.text[0] + _render_inline(children[0]) + node.text[1]
        case "matrix":
            rows = (", ".join(map(_render_inline, row.children)) for row in children)
            return node.text[0] + "; ".join(rows) + node.text[1]
    return node.text
