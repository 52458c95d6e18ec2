"""What a formula reads: its own record's fields, and those of linked records."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

from builder.records.formulas import conditions, functions, syntax, types
from builder.records.formulas.expressions import Constant, Expression, Gathered, Reference
from builder.records.formulas.gathers import ROLL_UPS, Gather
from builder.records.formulas.routes import Place, Route, locate
from builder.records.formulas.syntax import Node
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

ZERO = Decimal(0)


@dataclass
class Scope:
    """Turns names into expressions, and notes what they draw on."""

    table: Table
    within: Route | None = None  # Inside a roll-up, the records that it goes over.
    fields: set[Field] = field(default_factory=set)
    gathers: list[Gather] = field(default_factory=list)
    uses_today: bool = False

    def place(self, reference: Node) -> Place:
        return locate(self.table, syntax.name_in(str(reference.children[0])))

    def rolled_up(self, node: Node) -> Route | None:
        """The records that a call goes over, if it is a roll-up."""
        return self._many_in(syntax.branches(node)[0]) if _may_roll_up(node) else None

    def _many_in(self, node: Node) -> Route | None:
        if node.data == "reference":
            route = self.place(node).route
            return route if route and route.to_many else None
        if _may_roll_up(node):
            return None  # It is a roll-up itself, or has nothing to roll up.
        return next(filter(None, map(self._many_in, syntax.branches(node))), None)

    def gather(self, type: str, gather: Gather) -> Expression:
        self.gathers.append(gather)
        self.uses_today |= gather.uses_today
        return Gathered(type, len(self.gathers) - 1)

    def reference(self, place: Place, as_shown: bool) -> Expression:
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

    def presence(self, place: Place) -> Expression:
        """Something that is empty exactly when the place is. It may be a link or a file."""
        self._check_reach(place)
        route, used = place
        if route and used is None:
            if self.within:
                return conditions.YES
            none: frozenset[Field] = frozenset()
            gather = Gather(route, "count", conditions.YES, None, none, none, False)
            return conditions.compare(">", self.gather("number", gather), Constant("number", ZERO))
        is_one = self.within or not (route and route.to_many)
        if used and is_one and not used.many and (used.target or used.type == "file"):
            return self._read(place, used, "text")
        return self.reference(place, False)

    def _read(self, place: Place, used: Field, type: str) -> Expression:
        reference = Reference(type, used.id)
        if place.route == self.within:
            self.fields.add(used)
            return reference
        assert place.route
        fields = frozenset([used])
        gather = Gather(place.route, "lookup", reference, None, fields, frozenset(), False)
        return self.gather(type, gather)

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
