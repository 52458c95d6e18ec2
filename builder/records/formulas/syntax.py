"""The grammar of formulas, and rewriting the field references in one."""

import re
from collections.abc import Callable
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from builder.records.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_PARTS
from studio.errors import Invalid
from studio.text import quoted

REFERENCE = re.compile(r"\{(?:\\.|[^}\\])+\}")
GRAMMAR = rf"""
    ?start: "="? sum
    ?sum: product (PLUS_MINUS product)*
    ?product: signed (TIMES_DIVIDE signed)*
    ?signed: atom | "+" signed | "-" signed -> negative
    ?atom: NUMBER -> number
         | NUMBER "%" -> percentage
         | REFERENCE -> reference
         | NAME "(" (sum ("," sum)*)? ")" -> call
         | "(" sum ")"

    PLUS_MINUS: "+" | "-"
    TIMES_DIVIDE: "*" | "/" | "×" | "÷"
    NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
    NAME: /[^\W\d]\w*/
    REFERENCE: /{REFERENCE.pattern}/
    %ignore /\s+/
"""

Node = Tree[Token]


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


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


def name_in(reference: str) -> str:
    return re.sub(r"\\(.)", r"\1", reference[1:-1])


def rewrite(text: str, rename: Callable[[str], str]) -> str:
    """The same formula, with what stands between each pair of braces replaced."""

    def replace(reference: re.Match[str]) -> str:
        return "{" + re.sub(r"([}\\])", r"\\\1", rename(name_in(reference[0]))) + "}"

    return REFERENCE.sub(replace, text)


def pieces(text: str) -> list[tuple[str, str]]:
    """For reading: each stretch of arithmetic, and the name of the field that follows it."""
    arithmetic = REFERENCE.split(text.removeprefix("=").lstrip())
    signs = [each.replace("*", "×").replace("/", "÷") for each in arithmetic]
    names = [name_in(reference) for reference in REFERENCE.findall(text)]
    return list(zip(signs, [*names, ""], strict=True)) if text else []


def _explain(text: str, error: UnexpectedInput) -> str:
    hint = "Put each field’s name in braces, as in {quantity} * {price}."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return f"{quoted(text)} ends too soon. {hint}"
    return f"{quoted(text)} cannot be read from {quoted(text[error.pos_in_stream :], 20)}. {hint}"
