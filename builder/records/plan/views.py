"""A view in a plan. Here a field goes by its name; the record routes take the same with slugs."""

from collections.abc import Iterator
from typing import Literal

from builder.records.plan.base import Part, Shape


class Condition(Shape):
    field: str
    operator: str = "is"
    value: str | list[str | int] = ""


class InnerGroup(Shape):
    match: Literal["all", "any"] = "all"
    conditions: list[Condition]


class Group(Shape):
    match: Literal["all", "any"] = "all"
    conditions: list[Condition | InnerGroup]

    def flattened(self) -> Iterator[Condition]:
        for entry in self.conditions:
            yield from [entry] if isinstance(entry, Condition) else entry.conditions


class Sort(Shape):
    field: str
    descending: bool = False


class Column(Shape):
    field: str
    width: int | None = None
    hidden: bool = False
    total: str | None = None


class PlanView(Part):
    type: str
    name: str = ""
    group_by: str | None = None
    where: Group | None = None
    sorts: list[Sort] = []
    columns: list[Column] = []

    def conditions(self) -> Iterator[Condition]:
        return self.where.flattened() if self.where else iter([])
