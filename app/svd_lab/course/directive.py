"""The syntax of a directive: its opening line, its options and its body."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from markdown_it.token import Token

from svd_lab.course.markdown_parser import parse_blocks

STEP_SEPARATOR = "+++"  # starts a step of a staged figure, or follows a pause on a slide
_OPENING = re.compile(r"\{([\w-]+)\}\s*(.*)")
_NESTED_OPENING = re.compile(r"[`~:]{3}\s*\{")
_OPTION = re.compile(r":([\w-]+):\s*(.*)")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,}|:{3,})([^`]*)")


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str
    options: dict[str, str]
    option_lines: dict[str, int]
    body: str
    line: int  # of the opening fence
    body_line: int

    def split_body(self, separator: str) -> list[tuple[str, int]]:
        """Split the body at each line equal to `separator` outside a nested fence. Return (text, first line) pairs."""
        sections: list[tuple[list[str], int]] = [([], self.body_line)]
        open_fence = ""
        for line, text in enumerate(self.body.split("\n"), start=self.body_line):
            if fence := _FENCE.fullmatch(text):
                if not open_fence:
                    open_fence = fence[1]
                elif fence[1].startswith(open_fence) and not fence[2].strip():
                    open_fence = ""
            if not open_fence and text.rstrip() == separator:
                sections.append(([], line + 1))
            else:
                sections[-1][0].append(text)
        return [("\n".join(lines), first_line) for lines, first_line in sections]

    def omit_options(self, *names: str) -> "Directive":
        return replace(self, options={name: text for name, text in self.options.items() if name not in names})


def parse_directive(name: str, argument: str, content: str, line: int) -> Directive:
    """Split `content`, which starts on `line + 1`, into options and body.

    Blank lines may precede an option. An option continues on following lines that are indented further than it.
    """
    lines = content.split("\n")
    options: dict[str, str] = {}
    option_lines: dict[str, int] = {}
    body_start, option_name, option_indent = 0, "", 0
    for index, text in enumerate(lines):
        indent = len(text) - len(text.lstrip())
        if not text.strip():
            continue
        if option := _OPTION.fullmatch(text.strip()):
            option_name, option_indent = option[1], indent
            options[option_name], option_lines[option_name] = option[2], line + index + 1
        elif option_name and index == body_start and indent > option_indent:
            options[option_name] = f"{options[option_name]} {text.strip()}".strip()
        else:
            break
        body_start = index + 1
    return Directive(name, argument, options, option_lines, "\n".join(lines[body_start:]), line, line + body_start + 1)


def read_directive(token: Token, line: int) -> Directive | None:
    """Return the directive in a fence token that opens on `line`, or None for any other token."""
    opening = _OPENING.fullmatch(token.info.strip()) if token.type in {"fence", "colon_fence"} else None
    return parse_directive(opening[1], opening[2], token.content, line) if opening else None


def iter_directives(source: str, first_line: int = 1) -> Iterator[Directive]:
    """Yield each directive in Markdown that starts on `first_line`, followed by those nested in it."""
    for token in parse_blocks(source):
        if token.map and (directive := read_directive(token, first_line + token.map[0])):
            yield directive
            if _NESTED_OPENING.search(directive.body):  # most bodies need no parsing
                yield from iter_directives(directive.body, directive.body_line)
