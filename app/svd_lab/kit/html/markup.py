"""Escaped HTML elements and typeset numbers. Frames use these, since the browser's Python has no Jinja."""

from markupsafe import Markup, escape

SUBSCRIPTS = "₁₂₃₄₅₆₇₈₉"  # by index, counting from 0
_VOID_ELEMENTS = {"input", "img"}
_TRANSPOSE_HTML = Markup('<span class="transpose">ᵀ</span>')


def render_element(element: str, /, *children: object, **attributes: object) -> Markup:
    """Render an HTML element, escaping all that is not already `Markup`.

    Parameters
    ----------
    element : str
        The tag name.
    *children
        None is omitted.
    **attributes
        `data_x` becomes `data-x`, and `class_` becomes `class`. None and False are omitted.
    """
    attribute_html = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    if element in _VOID_ELEMENTS:
        return Markup(f"<{element}{attribute_html}>")
    content_html = "".join(
        [child if type(child) is Markup else escape(child) for child in children if child is not None]
    )
    return Markup(f"<{element}{attribute_html}>{content_html}</{element}>")


def render_text(text: str) -> Markup:
    """Escape `text`, and wrap each transpose sign so that the stylesheet can separate it from the preceding letter."""
    return _TRANSPOSE_HTML.join(text.split("ᵀ"))


def format_number(value: float, spec: str = ".2f") -> str:
    """Format a number with a true minus sign and power of ten, and never as −0.

    Parameters
    ----------
    value : float
    spec : str
        A format specification, such as ".3g".
    """
    text = format(value, spec)
    if text.startswith("-") and not any(digit in text for digit in "123456789i"):
        text = text[1:]
    digits, _, exponent = text.replace("inf", "∞").partition("e")
    if not exponent:
        return digits.replace("-", "−")
    return "0" if value == 0 else f"{digits.replace('-', '−')} × {format_power_of_ten(int(exponent))}"


def format_power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
