"""The options of a choice field, where a formula names them."""

from collections.abc import Iterator, Mapping
from typing import cast

from lark import Token

from builder.records.fields.choices import pick
from builder.records.formulas import syntax
from builder.records.formulas.routes import locate
from builder.records.formulas.syntax import Node
from builder.records.names import fold
from builder.records.schema import Field, Table


def check_options(tree: Node, table: Table) -> None:
    """A mistyped option would never match, and nobody would be told."""
    for field, text in _named(tree, table):
        if field.type == "select" and syntax.name_in(text):
            pick(syntax.name_in(text), field)


def with_options(formula: str, table: Table, field: Field, renames: Mapping[str, str]) -> str:
    """The formula after some of this field's options were renamed, from old name to new."""
    new = {fold(old): name for old, name in renames.items()}
    texts = [text for named, text in _named(syntax.parse(formula), table) if named is field]
    for text in sorted(texts, key=lambda token: -(token.start_pos or 0)):
        if name := new.get(fold(syntax.name_in(text))):
            formula = formula[: text.start_pos] + syntax.in_quotes(name) + formula[text.end_pos :]
    return formula


def _named(tree: Node, table: Table) -> Iterator[tuple[Field, Token]]:
    for node in tree.iter_subtrees():
        pair = {each.data: cast(Token, each.children[0]) for each in syntax.branches(node)}
        if pair.keys() != {"reference", "text"}:
            continue
        field = locate(table, syntax.name_in(pair["reference"])).field
        is_search = node.data == "call" and str(node.children[0]).lower() == "contains"
        names_one = node.data == "comparison" or (is_search and field and field.type != "select")
        if field and field.kind.has_options and names_one:
            yield field, pair["text"]
