"""The grammar of formulas, and rewriting the field references in one."""

import re
from collections.abc import Callable
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from builder.records.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_PARTS
from studio.errors import Invalid
from studio.text import quoted

REFERENCE = re.compile(r"\{(?:\\.|[^}\\])+\}")
TEXT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|“(?:\\.|[^”\\])*”""")
# Braces within quotation marks are text, and so are quotation marks within braces.
ENCLOSED = re.compile(f"(?P<reference>{REFERENCE.pattern})|{TEXT.pattern}")
GRAMMAR = rf"""
    ?start: "="? either
    ?either: both (_OR both)*
    ?both: denied (_AND denied)*
    ?denied: comparison | _NOT denied -> denial
    ?comparison: joined (COMPARE joined)?
    ?joined: sum ("&" sum)*
    ?sum: product (PLUS_MINUS product)*
    ?product: signed (TIMES_DIVIDE signed)*
    ?signed: atom | "+" signed | "-" signed -> negative
    ?atom: NUMBER -> number
         | NUMBER "%" -> percentage
         | TEXT -> text
         | TRUTH -> truth
         | REFERENCE -> reference
         | NAME "(" (either ("," either)*)? ")" -> call
         | NAME "(" either _WHERE either ")" -> narrowed
         | "(" either ")"

    _OR.2: /or\b/i
    _AND.2: /and\b/i
    _NOT.2: /not\b/i
    _WHERE.2: /where\b/i
    TRUTH.2: /(true|false)\b/i
    COMPARE: /<=|>=|<>|!=|==|[=<>≠≤≥]/
    PLUS_MINUS: "+" | "-"
    TIMES_DIVIDE: "*" | "/" | "×" | "÷"
    NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
    NAME: /[^\W\d]\w*/
    TEXT: /{TEXT.pattern}/
    REFERENCE: /{REFERENCE.pattern}/
    %ignore /\s+/
"""

SIGNS = str.maketrans("*/", "×÷")

Node = Tree[Token]


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", propagate_positions=True)


def parse(text: str) -> Node:
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise Invalid(_explain(text, error)) from None
    level = [tree]
    for _ in range(MAX_FORMULA_DEPTH):
        level = [child for node in level for child in branches(node)]
    if level:
        raise Invalid(f"It is nested more than {MAX_FORMULA_DEPTH} levels deep.")
    if sum(1 for _ in tree.iter_subtrees()) > MAX_FORMULA_PARTS:
        raise Invalid(f"It has more than {MAX_FORMULA_PARTS} parts. Split it into two fields.")
    return tree


def branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def name_in(enclosed: str) -> str:
    """What stands between braces or quotation marks."""
    return re.sub(r"\\(.)", r"\1", enclosed[1:-1])


def braced(name: str) -> str:
    return "{" + re.sub(r"([}\\])", r"\\\1", name) + "}"


def in_quotes(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def names_in(text: str) -> list[str]:
    return [name_in(found[0]) for found in ENCLOSED.finditer(text) if found["reference"]]


def rewrite(text: str, rename: Callable[[str], str]) -> str:
    """The same formula, with what stands between each pair of braces replaced."""

    def replace(found: re.Match[str]) -> str:
        return braced(rename(name_in(found[0]))) if found["reference"] else found[0]

    return ENCLOSED.sub(replace, text)


def pieces(text: str) -> list[tuple[str, str]]:
    """For reading: each stretch of arithmetic, and the name of the field that follows it."""
    text = text.removeprefix("=").lstrip()
    read, stretch, place = [], "", 0
    for found in ENCLOSED.finditer(text):
        stretch += text[place : found.start()].translate(SIGNS)
        place = found.end()
        if found["reference"]:
            read.append((stretch, name_in(found[0])))
            stretch = ""
        else:
            stretch += found[0]
    return [*read, (stretch + text[place:].translate(SIGNS), "")] if text else []


def _explain(text: str, error: UnexpectedInput) -> str:
    hint = "Put each field’s name in braces, as in {quantity} * {price}, and text in quotes."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if ENCLOSED.sub("", text).count("(") > ENCLOSED.sub("", text).count(")"):
            hint = "A bracket is not closed."
        return f"{quoted(text)} ends too soon. {hint}"
    place = error.pos_in_stream or 0
    rest = quoted(text[place:], 20)
    return f"{quoted(text)} cannot be read from {rest} (character {place + 1}). {hint}"
