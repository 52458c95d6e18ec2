"""From a formula's text to a typed expression that refers to fields by id."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from builder.records.formulas import conditions, functions, operations, points, syntax, texts, types
from builder.records.formulas.expressions import Constant, Expression, Formula
from builder.records.formulas.gathers import Gather
from builder.records.formulas.options import check_options
from builder.records.formulas.routes import Route
from builder.records.formulas.scopes import Scope
from builder.records.formulas.syntax import Node
from builder.records.schema import Table
from studio.errors import Invalid
from studio.text import quoted

MAX_GATHERS = 10


class Placed(Invalid):
    """A mistake whose message says where it is already."""


def compile_condition(text: str, table: Table) -> Formula:
    # A checkbox on its own would be taken for 1 or 0.
    formula = compile_formula(text, table, as_number=False)
    conditions.truth(formula.expression)
    return formula


def compile_formula(text: str, table: Table, *, as_number: bool = True) -> Formula:
    """The calculations that it uses must have been compiled already."""
    scope, tree = Scope(table), syntax.parse(text)
    compiler = Compiler(scope, text)
    expression = compiler.compile(tree)
    check_options(tree, table)
    if len(scope.gathers) > MAX_GATHERS:
        raise Invalid(f"It has more than {MAX_GATHERS} lookups and roll-ups. Split it in two.")
    type = expression.type
    if tree.data == "reference" and (only := scope.place(tree).field):
        if only.kind.key in types.WRITTEN:
            type = only.kind.key  # An email address that is looked up can still be clicked.
        elif as_number and only.type == "checkbox" and not scope.gathers:
            expression, type = types.amount(expression), "number"
    used = scope.fields.union(*(gather.fields for gather in scope.gathers))
    return Formula(
        type,
        expression,
        frozenset(scope.fields),
        tuple(scope.gathers),
        scope.uses_today,
        compiler.is_arithmetic,
        1 + max((each.compiled.depth for each in used if each.compiled), default=0),
    )


@dataclass
class Compiler:
    scope: Scope
    text: str
    is_arithmetic: bool = True

    def compile(self, node: Node, as_shown: bool = False) -> Expression:
        """With `as_shown`, a percentage field of 20% is the number 20 and not the fraction."""
        try:
            expression = self._compile(node, as_shown)
        except Placed:
            raise
        except Invalid as refusal:
            piece = self.text[node.meta.start_pos : node.meta.end_pos]
            whole = piece == self.text.lstrip("= ") or node.data == "reference"
            where = "" if whole else f"At {quoted(piece, 60)}: "
            raise Placed(where + refusal.message) from None
        is_plain = node.data == "reference" or expression.type not in ("text", "checkbox")
        self.is_arithmetic &= is_plain
        return expression

    def _compile(self, node: Node, as_shown: bool) -> Expression:
        word, branches = str(node.children[0]), syntax.branches(node)
        match node.data:
            case "number":
                return Constant("number", Decimal(word))
            case "percentage":
                return Constant("percent", Decimal(word) / 100)
            case "text":
                return Constant("text", syntax.name_in(word.replace("\\n", "\n")) or None)
            case "truth":
                return Constant("checkbox", word.lower() == "true")
            case "reference":
                return self.scope.reference(self.scope.place(node), as_shown)
            case "negative":
                return operations.negate(self.compile(branches[0], as_shown))
            case "call" | "narrowed":
                return self._call(node, word, as_shown)
            case "sum" | "product":
                return self._chain(node, as_shown)
        operands = [self.compile(each) for each in branches]
        match node.data:
            case "comparison":
                return conditions.compare(str(node.children[1]), *operands)
            case "joined":
                return texts.concatenate(*operands)
            case "denial":
                return conditions.deny(operands[0])
        return conditions.both(operands) if node.data == "both" else conditions.either(operands)

    def _chain(self, node: Node, as_shown: bool) -> Expression:
        operands, signs = syntax.branches(node), [str(sign) for sign in node.children[1::2]]
        if node.data == "sum":
            join = operations.add_or_subtract
            as_shown = points.sum_is_in_points(operands, as_shown)
        else:
            join = operations.multiply_or_divide
            as_shown = points.product_is_in_points(signs, operands, as_shown)
        result, *rest = (self.compile(operand, as_shown) for operand in operands)
        for branch, operand in zip(operands, [result, *rest], strict=True):
            if operand.type == "text" and branch.data == "reference":
                name = quoted(self.scope.place(branch).name())
                raise Invalid(f"{name} holds neither a number nor a date. To join text, use &.")
        for sign, operand in zip(signs, rest, strict=True):
            result = join(sign, result, operand)
        return result

    def _call(self, node: Node, word: str, as_shown: bool) -> Expression:
        name, branches = functions.usual_name(word), syntax.branches(node)
        if route := self.scope.rolled_up(node):
            return self._roll_up(route, name, *branches)
        if node.data == "narrowed" or name in ("count", "list"):
            raise Invalid(
                "A roll-up goes over linked records, as in "
                'sum({Invoice.total} where {Invoice.status} = "Sent").'
            )
        if name == "is_empty" and len(branches) == 1 and branches[0].data == "reference":
            return conditions.is_empty(self.scope.presence(self.scope.place(branches[0])))
        self.scope.uses_today |= name == "today"
        self.is_arithmetic &= name not in ("if_empty", "length")
        as_shown &= name in ("min", "max", "abs", "if", "if_empty")
        return functions.call(word, [self.compile(each, as_shown) for each in branches])

    def _roll_up(self, route: Route, how: str, value: Node, test: Node | None = None) -> Expression:
        if self.scope.within:
            raise Invalid("One roll-up cannot be inside another. Make it a field of its own.")
        taken, tested = (Compiler(Scope(self.scope.table, route), self.text) for _ in range(2))
        if how == "count" and value.data == "reference":
            expression = taken.scope.presence(self.scope.place(value))
        else:
            expression = _rollable(how, taken.compile(value))
        condition = conditions.truth(tested.compile(test)) if test else None
        today = taken.scope.uses_today or tested.scope.uses_today
        fields = frozenset(taken.scope.fields), frozenset(tested.scope.fields)
        type = "number" if how == "count" else expression.type
        return self.scope.gather(type, Gather(route, how, expression, condition, *fields, today))


def _rollable(how: str, value: Expression) -> Expression:
    if how == "list":
        return texts.as_text(value)
    if how == "count":
        return value
    if value.type in types.TIMES and how in ("sum", "average"):
        raise Invalid("Dates cannot be added up. Use min for the earliest, or max for the latest.")
    return types.amount(value)
