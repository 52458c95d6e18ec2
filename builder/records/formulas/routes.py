"""What a name in braces stands for: a field, or something across a link.

    {price}                     a field of this table
    {client.city}               a field of the record that a link leads to
    {Invoice}, {Invoice.total}  the records that link here, and a field of theirs
    {Invoice by payer.total}    the same, saying by which link

Stored, these are {7}, {3.9}, {<4} and {<4.12}: ids, so that no rename can break them.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from builder.records.names import find, fold
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

Naming = Callable[[Field | Table], str]
by_name: Naming = attrgetter("name")


class Route(NamedTuple):
    link: Field
    incoming: bool

    @property
    def near(self) -> Table:
        return self.link.linked if self.incoming else self.link.table

    @property
    def far(self) -> Table:
        return self.link.table if self.incoming else self.link.linked

    @property
    def to_many(self) -> bool:
        return self.incoming or self.link.many

    def name(self, naming: Naming = by_name) -> str:
        if not self.incoming:
            return naming(self.link)
        alone = sum(link.target is self.near for link in self.far.links) == 1
        called = {fold(naming(self.far)), fold(self.far.name)}
        taken = any(called & {fold(naming(f)), fold(f.label)} for f in self.near.fields)
        by = "" if alone and not taken else f" by {naming(self.link)}"
        return naming(self.far) + by


class Place(NamedTuple):
    """With a route and no field, it is the linked records themselves."""

    route: Route | None
    field: Field | None

    @property
    def fields(self) -> list[Field]:
        return [each for each in (self.route and self.route.link, self.field) if each]

    def name(self, naming: Naming = by_name) -> str:
        parts = self.route and self.route.name(naming), self.field and naming(self.field)
        return ".".join(part for part in parts if part)

    def stored(self) -> str:
        arrow = "<" if self.route and self.route.incoming else ""
        return arrow + ".".join(str(field.id) for field in self.fields)


def by_label(part: Field | Table) -> str:
    """A field's label, unless that would be taken for another field."""
    if isinstance(part, Field) and _field(part.table, part.label) is part:
        return part.label
    return part.name


def routes_of(table: Table) -> list[Route]:
    outgoing = [Route(link, False) for link in table.links]
    return outgoing + [Route(link, True) for link in table.schema.links_to(table)]


def locate(table: Table, name: str) -> Place:
    if field := _field(table, name):
        return Place(Route(field, False), None) if field.target else Place(None, field)
    if route := _route(table, name):
        return Place(route, None)
    # Names may hold dots of their own, so each dot is tried.
    halves = [(name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == "."]
    ways = [(route, rest) for first, rest in halves if (route := _route(table, first))]
    for route, rest in ways:
        if field := _field(route.far, rest):
            return Place(route, field)
    where, missing = (ways[-1][0].far, ways[-1][1]) if ways else (table, name)
    raise Invalid(f"{quoted(where.name)} has no field {quoted(missing)}.")


def place_of(stored: str, fields: dict[int, Field]) -> Place:
    first, *rest = (fields[id] for id in ids_of(stored))
    if first.target is None:
        return Place(None, first)
    return Place(Route(first, stored.startswith("<")), rest[0] if rest else None)


def ids_of(stored: str) -> list[int]:
    return [int(id) for id in stored.removeprefix("<").split(".")]


def _field(table: Table, name: str) -> Field | None:
    if found := find(table.fields, name):
        return found
    labelled = [each for each in table.fields if fold(each.label) == fold(name)]
    return labelled[0] if len(labelled) == 1 else None


def _route(table: Table, name: str) -> Route | None:
    field = _field(table, name)
    if field and field.target:
        return Route(field, False)
    # The oldest link first, so that adding another does not change what a formula means.
    for link in sorted(table.schema.links_to(table), key=lambda f: (f.id < 0, abs(f.id))):
        far = link.table.name
        if fold(name) in map(fold, (far, f"{far} by {link.name}", f"{far} by {link.label}")):
            return Route(link, True)
    return None
