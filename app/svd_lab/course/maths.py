"""TeX to MathML Core, which browsers typeset with no script."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from svd_lab.notation.mathml import TRANSPOSE_SIGN, get_symbol_colour

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_REWRITES = (  # TeX that the converter rejects or misreads
    (re.compile(r"\\top(?![a-zA-Z])"), r"{\\mathsf{T}}"),
    (re.compile(r"\\\\\*?\[-?[\d.]+ *[a-z]{2}\]"), r"\\\\"),
    (re.compile(r"\\(begin|end)\{split\}"), r"\\\1{aligned}"),
    (re.compile(r"\\(begin|end)\{(align|equation|gather|multline)\}"), r"\\\1{\2*}"),  # numbers would restart at 1
    (re.compile(r"\\textcolor(\{\w+\})\{"), r"{\\color\1 "),
)
_ANNOTATION = re.compile(r"\\(class|part)\{([^{}]*)\}\s*(?:\{|(\\[a-zA-Z]+|\w))")
_ANNOTATION_COLOUR = 0xFEFD00  # an annotation passes through the converter as this colour plus its index
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_PERCENT_AFTER_DIGIT = re.compile(r"\d%")
_RULE_CLASSES = {"mover": "overline", "munder": "underline"}
_RULE_CHARACTERS = {"\N{COMBINING LOW LINE}", "\N{MACRON}"}  # Chromium misplaces both, so CSS draws the rule


def render_mathml(tex: str, *, display: bool = False, part_names: Collection[str] = ()) -> Markup:
    """Typeset `tex`, with σ, u and v numbered 1 to 3 in their colours. Raises ValueError if it is invalid.

    A subscripted symbol whose name ("v1", "sigma2") is in `part_names` gets that name as `data-parts`.
    """
    return Markup(ElementTree.tostring(convert_tex(tex, display, tuple(part_names)), "unicode", method="html"))


def find_part_names(tex: str) -> list[str]:
    r"""Return the names in the `\part{names}{…}` commands of `tex`."""
    return [name for match in _ANNOTATION.finditer(tex) if match[1] == "part" for name in match[2].split()]


@cache
def convert_tex(tex: str, display: bool = False, part_names: tuple[str, ...] = ()) -> Element:
    """Return the `math` element for `tex`. It is cached, so callers must not modify it."""
    if _PERCENT_AFTER_DIGIT.search(tex):
        raise ValueError(f"In “{tex.strip()}”, % starts a TeX comment. Write \\% for per cent.")
    attributes_by_style: dict[str, tuple[str, str]] = {}

    def encode_annotation(match: re.Match[str]) -> str:
        colour = f"{_ANNOTATION_COLOUR + len(attributes_by_style):X}"
        attributes_by_style[f"color:#{colour};"] = ("class" if match[1] == "class" else "data-parts", match[2])
        opening = rf"{{\color[HTML]{{{colour}}} "
        return f"{opening}{match[3]}}}" if match[3] else opening

    source = _ANNOTATION.sub(encode_annotation, tex)
    for pattern, replacement in _REWRITES:
        source = pattern.sub(replacement, source)
    try:
        xml = _CONVERTER.convert_with_local_state(_add_environment(source), displaystyle=display)
    except LatexError as error:
        raise ValueError(f"Cannot typeset “{' '.join(tex.split())}”, at character {error}") from None
    root = ElementTree.fromstring(xml.replace("&ApplyFunction;", "\N{FUNCTION APPLICATION}"))
    for node in list(root.iter()):
        _refine_node(node, part_names)
        if attribute := attributes_by_style.get(node.get("style", "")):
            del node.attrib["style"]
            node.set(*attribute)
    if len(root) and root[-1].tag == "mi" and (root[-1].text or "").isupper():
        root.set("class", "slanted-end")
    return root


def _add_environment(tex: str) -> str:
    r"""Wrap a formula that has a top-level `\\` or `\tag`, which have meaning only inside an environment."""
    depth, top_level_tokens = 0, set()
    for token in _TOKEN.findall(tex):
        if token in {"{", r"\begin"}:
            depth += 1
        elif token in {"}", r"\end"}:
            depth -= 1
        elif depth == 0:
            top_level_tokens.add(token)
    if r"\tag" in top_level_tokens:
        environment = "align*" if "&" in top_level_tokens else "gather*"
    elif r"\\" in top_level_tokens:
        environment = "aligned" if "&" in top_level_tokens else "gathered"
    else:
        return tex
    return f"\\begin{{{environment}}}{tex}\n\\end{{{environment}}}"


def _refine_node(node: Element, part_names: Collection[str]) -> None:
    if node.tag == "mi" and node.text == TRANSPOSE_SIGN:
        node.set("class", "transpose")
    elif node.tag == "msqrt":  # over a short letter the radical would extend far below the baseline
        ElementTree.SubElement(node, "mspace", height="0.62em")
    elif node.tag in _RULE_CLASSES and node[1].text in _RULE_CHARACTERS:
        node.attrib = {"class": _RULE_CLASSES[node.tag]}
        node.tag = "mrow"
        del node[1]
    elif node.tag in {"msub", "msubsup"} and node[0].tag == "mi" and node[1].tag == "mn":
        symbol, index = unicodedata.normalize("NFKC", node[0].text or ""), node[1].text or ""
        if colour := get_symbol_colour(symbol, index):
            node.set("class", colour)
        if (name := transliterate_greek(symbol) + index) in part_names:
            node.set("data-parts", name)


def transliterate_greek(symbol: str) -> str:
    """Return the name of a lower-case Greek letter, such as "sigma". Any other text is returned unchanged."""
    if len(symbol) == 1 and "α" <= symbol <= "ω":
        return unicodedata.name(symbol).split()[-1].lower().replace("lamda", "lambda")
    return symbol
