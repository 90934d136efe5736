"""MathML Core output for the TeX subset of `svd_lab.notation.tex`."""

from markupsafe import Markup, escape

from svd_lab.notation.tex import Node, parse_tex, split_prose

_TAGS = {"fraction": "mfrac", "root": "msqrt", "subscript": "msub", "superscript": "msup", "scripts": "msubsup"}
_BRACKETS = set("()[]{}|‖⟨⟩")
_OPERAND_ENDINGS = set(")]}|‖⟩′!")
TRANSPOSE_SIGN = "\N{MATHEMATICAL SANS-SERIF CAPITAL T}"
_COLOURED_SYMBOLS = {"σ", "u", "v"}
_COLOURS_BY_SUBSCRIPT = {"1": "first", "2": "second", "3": "third"}


def get_symbol_colour(symbol: str, subscript: str) -> str | None:
    """Return the CSS class of σ, u or v with a `subscript` from 1 to 3, and None for any other symbol."""
    return _COLOURS_BY_SUBSCRIPT.get(subscript) if symbol in _COLOURED_SYMBOLS else None


def render_math(source: str, *, display: bool = False) -> Markup:
    """Render the TeX formula `source` as a ``<math>`` element. Raises ValueError outside the supported subset."""
    attribute = ' display="block"' if display else ""
    return Markup(f"<math{attribute}>{_render_node(parse_tex(source))}</math>")


def render_prose(source: str) -> Markup:
    """Render text with ``$…$`` and ``$$…$$`` formulas as HTML phrasing content. The text is escaped."""
    parts: list[Markup] = []
    previous_kind = ""
    for kind, content in split_prose(source):
        if kind != "text":
            parts.append(render_math(content, display=kind == "display"))
        elif previous_kind == "inline" and content[0] in ".,:;?":  # prevent a line break before the punctuation
            parts[-1] = Markup('<span class="unbroken">{}{}</span>{}').format(parts[-1], content[0], content[1:])
        else:
            parts.append(escape(content))
        previous_kind = kind
    return Markup("").join(parts)


def _render_row(children: tuple[Node, ...]) -> str:
    parts = []
    for index, child in enumerate(children):
        previous = children[index - 1] if index else Node("space")
        follows_operator = previous.kind == "operator" and previous.text not in _OPERAND_ENDINGS
        if child.kind == "operator" and child.text in "+−±" and (follows_operator or previous.kind == "space"):
            parts.append(f'<mo lspace="0" rspace="0">{child.text}</mo>')  # a unary sign
            continue
        if previous.kind == "function" and child.kind not in {"operator", "fenced"}:
            parts.append('<mspace width="0.17em"></mspace>')
        parts.append(_render_node(child))
    return f"<mrow>{''.join(parts)}</mrow>"


def _render_node(node: Node) -> str:
    text = escape(node.text)
    match node.kind:
        case "row":
            return _render_row(node.children)
        case "number":
            return f"<mn>{text}</mn>"
        case "identifier" if node.text in "ΔΛΣΩ":
            return f'<mi mathvariant="normal">{text}</mi>'
        case "identifier" if node.text == TRANSPOSE_SIGN:
            return f'<mi class="transpose">{text}</mi>'
        case "identifier" | "function":
            return f"<mi>{text}</mi>"
        case "operator" if node.text in _BRACKETS or node.text == "/":
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        case "operator":
            return f"<mo>{text}</mo>"
        case "text":
            return "<mtext>{}</mtext>".format(text.replace(" ", "\N{NO-BREAK SPACE}"))
        case "space":
            return f'<mspace width="{text}"></mspace>'
        case "accent" if text == "¯":  # Chromium misplaces a macron, so CSS draws the rule
            return f'<mrow class="overline">{_render_node(node.children[0])}</mrow>'
        case "accent":
            return f'<mover accent="true">{_render_node(node.children[0])}<mo stretchy="false">{text}</mo></mover>'
        case "fenced":
            return _add_brackets(_render_node(node.children[0]), node.text)
        case "matrix":
            rows = ("".join(f"<mtd>{_render_node(cell)}</mtd>" for cell in row.children) for row in node.children)
            return _add_brackets(f"<mtable>{''.join(f'<mtr>{row}</mtr>' for row in rows)}</mtable>", node.text)
    tag, colour = _TAGS[node.kind], _find_node_colour(node)
    attribute = f' class="{colour}"' if colour else ""
    return f"<{tag}{attribute}>{''.join(map(_render_node, node.children))}</{tag}>"


def _find_node_colour(node: Node) -> str | None:
    if node.kind not in {"subscript", "scripts"}:
        return None
    return get_symbol_colour(node.children[0].text, _unwrap_row(node.children[1]).text)


def _unwrap_row(node: Node) -> Node:
    """Return the child of a row that has exactly one, and otherwise `node`."""
    return node.children[0] if node.kind == "row" and len(node.children) == 1 else node


def _add_brackets(content: str, brackets: str) -> str:
    return f"<mrow><mo>{brackets[0]}</mo>{content}<mo>{brackets[1]}</mo></mrow>"
