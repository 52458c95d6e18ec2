"""From a formula's text to a typed expression that refers to fields by id."""

from dataclasses import dataclass, field
from decimal import Decimal

from builder.records.formulas import operations, syntax
from builder.records.formulas.expressions import Constant, Expression, Formula, Reference
from builder.records.formulas.syntax import Node
from builder.records.names import find, fold
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

COUNTABLE = {"rating", "serial_number", "checkbox"}


def referred(table: Table, name: str) -> Field:
    """A formula names a field by its name or, where only one has it, by its label."""
    if found := find(table.fields, name):
        return found
    labelled = [each for each in table.fields if fold(each.label) == fold(name)]
    if len(labelled) != 1:
        raise Invalid(f"{quoted(table.name)} has no field {quoted(name)}.")
    return labelled[0]


def compile_formula(text: str, table: Table) -> Formula:
    """The calculations that it uses must have been compiled already."""
    compiler = Compiler(table)
    expression = compiler.compile(syntax.parse(text))
    return Formula(expression, frozenset(compiler.field_ids), compiler.uses_today)


@dataclass
class Compiler:
    table: Table
    field_ids: set[int] = field(default_factory=set)
    uses_today: bool = False

    def compile(self, node: Node, as_shown: bool = False) -> Expression:
        """With `as_shown`, a percentage field of 20% is the number 20 and not the fraction."""
        word = str(node.children[0]) if node.data not in ("sum", "product", "negative") else ""
        match node.data:
            case "number":
                return Constant("number", Decimal(word))
            case "percentage":
                return Constant("percent", Decimal(word) / 100)
            case "reference":
                return self._reference(syntax.name_in(word), as_shown)
            case "negative":
                return operations.negate(self.compile(syntax.branches(node)[0], as_shown))
            case "call":
                self.uses_today |= word.lower() == "today"
                as_shown &= word.lower() in ("min", "max", "abs")
                operands = [self.compile(each, as_shown) for each in syntax.branches(node)]
                return operations.call(word, operands)
        return self._chain(node, as_shown)

    def _chain(self, node: Node, as_shown: bool) -> Expression:
        operands, signs = syntax.branches(node), [str(sign) for sign in node.children[1::2]]
        if node.data == "sum":
            join, as_shown = operations.add_or_subtract, _sum_is_in_points(operands, as_shown)
        else:
            join = operations.multiply_or_divide
            as_shown = _product_is_in_points(signs, operands, as_shown)
        result, *rest = (self.compile(operand, as_shown) for operand in operands)
        for sign, operand in zip(signs, rest, strict=True):
            result = join(sign, result, operand)
        return result

    def _reference(self, name: str, as_shown: bool) -> Expression:
        used = referred(self.table, name)
        key = used.kind.key
        if key in COUNTABLE or (key == "percent" and as_shown):
            key = "number"
        if key == "calculation":
            raise Invalid(f"It uses {quoted(used.name)}, whose own formula does not work.")
        if key not in operations.WORDS:
            raise Invalid(f"{quoted(used.name)} holds neither a number nor a date.")
        self.field_ids.add(used.id)
        return Reference(key, used.id)


def _product_is_in_points(signs: list[str], operands: list[Node], inherited: bool) -> bool:
    """Whoever divides by 100 is turning a percentage into a fraction by hand."""
    hundreds = [s for s, each in zip(["*", *signs], operands, strict=True) if _is_hundred(each)]
    return all(sign in "/÷" for sign in hundreds) if hundreds else inherited


def _sum_is_in_points(operands: list[Node], inherited: bool) -> bool:
    """So is whoever writes 100 - {discount}, though not whoever writes 1 - {discount}."""
    others = [each for each in operands if each.data != "reference"]
    return all(map(_is_hundred, others)) if others else inherited


def _is_hundred(node: Node) -> bool:
    return node.data == "number" and Decimal(str(node.children[0])) == 100
