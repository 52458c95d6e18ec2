"""Lookups and roll-ups: what a formula takes from linked records, and how that adds up."""

from __future__ import annotations

from bisect import insort
from dataclasses import dataclass, field
from decimal import Decimal, DecimalException
from typing import Any

from builder.records.formulas.expressions import Expression, Inputs, Value
from builder.records.formulas.routes import Route
from builder.records.schema import Field
from studio.errors import Invalid

ROLL_UPS = ("count", "sum", "average", "min", "max", "list")
MAX_LISTED = 50


@dataclass(frozen=True, eq=False)
class Gather:
    route: Route
    how: str  # One of ROLL_UPS, or "lookup".
    value: Expression
    condition: Expression | None
    value_fields: frozenset[Field]
    condition_fields: frozenset[Field]
    uses_today: bool

    @property
    def fields(self) -> frozenset[Field]:
        """Those of the linked table that it reads."""
        return self.value_fields | self.condition_fields

    def admits(self, inputs: Inputs) -> bool:
        return self.condition is None or bool(_attempt(self.condition, inputs))

    def share(self, inputs: Inputs) -> Value:
        """What one linked record adds: None if nothing."""
        value = _attempt(self.value, inputs) if self.admits(inputs) else None
        return None if value is False and self.how == "count" else value


@dataclass
class Tally:
    """A roll-up so far. Its arithmetic needs the `ARITHMETIC` context."""

    how: str
    count: int = 0
    total: Decimal = Decimal(0)
    best: Any = None  # The smallest, the largest, or the one that is looked up.
    listed: list[tuple[int, str]] = field(default_factory=list)  # The oldest, by id.
    read: int = 0  # How many records it took to count it.

    def add(self, id: int, value: Any, times: int = 1) -> None:
        self.count += times
        if self.how in ("sum", "average"):
            self.total += value * times
        elif self.how == "list":
            insort(self.listed, (id, value))
            del self.listed[MAX_LISTED:]
        elif self.how != "count" and (self.best is None or self._beats(value)):
            self.best = value

    def remove(self, id: int, value: Any) -> bool:
        """False when what is left can be known only by reading the records again."""
        self.count -= 1
        if self.how in ("sum", "average"):
            self.total -= value
        return value != self.best and (id, value) not in self.listed

    def result(self) -> Value:
        match self.how:
            case "count":
                return Decimal(self.count)
            case "sum":
                return self.total
            case "average":
                return self.total / self.count if self.count else None
            case "list":
                more = ", …" if self.count > MAX_LISTED else ""
                return ", ".join(dict.fromkeys(text for _, text in self.listed)) + more or None
        return self.best

    def _beats(self, value: Any) -> bool:
        return bool(value < self.best if self.how == "min" else value > self.best)


def _attempt(expression: Expression, inputs: Inputs) -> Value:
    """One record that cannot be computed counts as empty, and does not spoil the rest."""
    try:
        return expression.evaluate(inputs)
    except (ZeroDivisionError, DecimalException, Invalid):
        return None
