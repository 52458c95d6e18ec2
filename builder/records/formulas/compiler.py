"""From a formula's text to a typed expression that refers to fields by id."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

from builder.records.formulas import conditions, functions, operations, points, syntax, texts, types
from builder.records.formulas.expressions import Constant, Expression, Formula, Gathered, Reference
from builder.records.formulas.gathers import ROLL_UPS, Gather
from builder.records.formulas.options import check_options
from builder.records.formulas.routes import Place, Route, locate, referred
from builder.records.formulas.syntax import Node
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

__all__ = ["compile_condition", "compile_formula", "referred"]

MAX_GATHERS = 10
ZERO = Decimal(0)


class Placed(Invalid):
    """A mistake whose message says where it is already."""


def compile_condition(text: str, table: Table) -> Formula:
    # A checkbox on its own would be taken for 1 or 0.
    formula = compile_formula(text, table, as_number=False)
    conditions.truth(formula.expression)
    return formula


def compile_formula(text: str, table: Table, *, as_number: bool = True) -> Formula:
    """The calculations that it uses must have been compiled already."""
    compiler, tree = Compiler(table, text), syntax.parse(text)
    expression = compiler.compile(tree)
    check_options(tree, table)
    if len(compiler.gathers) > MAX_GATHERS:
        raise Invalid(f"It has more than {MAX_GATHERS} lookups and roll-ups. Split it in two.")
    type = expression.type
    if tree.data == "reference" and (only := compiler.place(tree).field):
        if only.kind.key in types.WRITTEN:
            type = only.kind.key  # An email address that is looked up can still be clicked.
        elif as_number and only.type == "checkbox" and not compiler.gathers:
            expression, type = types.amount(expression), "number"
    used = compiler.fields.union(*(gather.fields for gather in compiler.gathers))
    return Formula(
        type,
        expression,
        frozenset(compiler.fields),
        tuple(compiler.gathers),
        compiler.uses_today,
        compiler.is_arithmetic,
        1 + max((each.compiled.depth for each in used if each.compiled), default=0),
    )


@dataclass
class Compiler:
    table: Table
    text: str
    within: Route | None = None  # Inside a roll-up, the records that it goes over.
    fields: set[Field] = field(default_factory=set)
    gathers: list[Gather] = field(default_factory=list)
    uses_today: bool = False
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

    def place(self, reference: Node) -> Place:
        return locate(self.table, syntax.name_in(str(reference.children[0])))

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
                return self._reference(self.place(node), as_shown)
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
                name = quoted(self.place(branch).name())
                raise Invalid(f"{name} holds neither a number nor a date. To join text, use &.")
        for sign, operand in zip(signs, rest, strict=True):
            result = join(sign, result, operand)
        return result

    def _call(self, node: Node, word: str, as_shown: bool) -> Expression:
        name, branches = functions.usual_name(word), syntax.branches(node)
        if route := self._rolled_up(node):
            return self._roll_up(route, name, *branches)
        if node.data == "narrowed" or name in ("count", "list"):
            raise Invalid(
                "A roll-up goes over linked records, as in "
                'sum({Invoice.total} where {Invoice.status} = "Sent").'
            )
        if name == "is_empty" and len(branches) == 1 and branches[0].data == "reference":
            return conditions.is_empty(self._presence(self.place(branches[0])))
        self.uses_today |= name == "today"
        self.is_arithmetic &= name not in ("if_empty", "length")
        as_shown &= name in ("min", "max", "abs", "if", "if_empty")
        return functions.call(word, [self.compile(each, as_shown) for each in branches])

    def _rolled_up(self, node: Node) -> Route | None:
        """The records that a call goes over, if it is a roll-up."""
        return self._many_in(syntax.branches(node)[0]) if _may_roll_up(node) else None

    def _many_in(self, node: Node) -> Route | None:
        if node.data == "reference":
            route = self.place(node).route
            return route if route and route.to_many else None
        if _may_roll_up(node):
            return None  # It is a roll-up itself, or has nothing to roll up.
        return next(filter(None, map(self._many_in, syntax.branches(node))), None)

    def _roll_up(self, route: Route, how: str, value: Node, test: Node | None = None) -> Expression:
        if self.within:
            raise Invalid("One roll-up cannot be inside another. Make it a field of its own.")
        taken, tested = (Compiler(self.table, self.text, route) for _ in range(2))
        if how == "count" and value.data == "reference":
            expression = taken._presence(self.place(value))
        else:
            expression = _rollable(how, taken.compile(value))
        condition = conditions.truth(tested.compile(test)) if test else None
        today = taken.uses_today or tested.uses_today
        fields = frozenset(taken.fields), frozenset(tested.fields)
        type = "number" if how == "count" else expression.type
        return self._gather(type, Gather(route, how, expression, condition, *fields, today))

    def _gather(self, type: str, gather: Gather) -> Expression:
        self.gathers.append(gather)
        self.uses_today |= gather.uses_today
        return Gathered(type, len(self.gathers) - 1)

    def _reference(self, place: Place, as_shown: bool) -> Expression:
        self._check_reach(place)
        if place.route and place.route.to_many and not self.within:
            name = syntax.braced(place.name())
            raise Invalid(f"{name} may be many records. Use sum({name}), count, min, max or list.")
        used = place.field or (place.route and place.route.far.title)
        assert used
        if used.type == "calculation" and not used.compiled:
            raise Invalid(f"It uses {quoted(used.name)}, whose own formula does not work.")
        type = types.type_of(used)
        if type is None:
            hint = f" Look it up in {quoted(used.table.name)} first." if used.target else ""
            raise Invalid(f"{quoted(used.name)} is a link or a file, with no value to use.{hint}")
        return self._read(place, used, "number" if type == "percent" and as_shown else type)

    def _presence(self, place: Place) -> Expression:
        """Something that is empty exactly when the place is. It may be a link or a file."""
        self._check_reach(place)
        route, used = place
        if route and used is None:
            if self.within:
                return conditions.YES
            none: frozenset[Field] = frozenset()
            gather = Gather(route, "count", conditions.YES, None, none, none, False)
            return conditions.compare(">", self._gather("number", gather), Constant("number", ZERO))
        is_one = self.within or not (route and route.to_many)
        if used and is_one and not used.many and (used.target or used.type == "file"):
            return self._read(place, used, "text")
        return self._reference(place, False)

    def _read(self, place: Place, used: Field, type: str) -> Expression:
        reference = Reference(type, used.id)
        if place.route == self.within:
            self.fields.add(used)
            return reference
        assert place.route
        fields = frozenset([used])
        gather = Gather(place.route, "lookup", reference, None, fields, frozenset(), False)
        return self._gather(type, gather)

    def _check_reach(self, place: Place) -> None:
        if self.within and place.route != self.within:
            example = syntax.braced(Place(self.within, self.within.far.title).name())
            raise Invalid(
                f"This roll-up can use only fields of {quoted(self.within.far.name)}, written "
                f"like {example}, and not {syntax.braced(place.name())}."
            )


def _may_roll_up(node: Node) -> bool:
    takes_one = node.data == "narrowed" or (node.data == "call" and len(node.children) == 2)
    return takes_one and functions.usual_name(str(node.children[0])) in ROLL_UPS


def _rollable(how: str, value: Expression) -> Expression:
    if how == "list":
        return texts.as_text(value)
    if how == "count":
        return value
    if value.type in types.TIMES and how in ("sum", "average"):
        raise Invalid("Dates cannot be added up. Use min for the earliest, or max for the latest.")
    return types.amount(value)
