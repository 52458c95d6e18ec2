"""From the names in a cell to the ids of the records that it links to."""

import re
from collections.abc import Mapping
from functools import cached_property

from builder.records import limits, reading
from builder.records.imports.cells.words import NOTHING
from builder.records.imports.escaping import split_list
from builder.records.imports.loading import keys
from builder.records.imports.planning.bindings import Bound
from builder.records.schema import Field
from studio.errors import Invalid
from studio.text import quoted

# How an export names a record whose title is not enough: "Ada Lovelace #12".
NUMBERED = re.compile(r"(?:(.*) )?#([0-9]{1,18})", re.DOTALL)


class Linker:
    """`renumbered` holds the new id of each row of an exported target, by its exported id."""

    def __init__(
        self, bound: Bound, field: Field, import_id: int, renumbered: Mapping[str, int]
    ) -> None:
        self.bound, self.field = bound, field
        self.import_id, self.renumbered = import_id, renumbered

    @cached_property
    def ids(self) -> dict[str, int]:
        column, target = self.bound.column, self.field.linked
        named = target.title.name if self.bound.sheet.exact else column.refers_to
        return keys.index_for_link(target, named, column.values, self.import_id)

    def __call__(self, cell: str) -> int | list[int] | None:
        if not self.field.many:
            return self._one(cell)
        try:
            found = [self._one(name) for name in split_list(cell)]
        except Invalid:
            if keys.normal(cell) not in self.ids:
                raise
            found = [self._one(cell)]  # A name with a comma in it.
        if len(found) > limits.MAX_LINKS:
            raise Invalid(f"There are {len(found):,} links; the limit is {limits.MAX_LINKS:,}.")
        return sorted(set(filter(None, found))) or None

    def _one(self, name: str) -> int | None:
        numbered, target = NUMBERED.fullmatch(name), self.field.linked
        if numbered and numbered[2] in self.renumbered:
            return self.renumbered[numbered[2]]
        id = self.ids.get(keys.normal(name))
        if id == keys.SEVERAL:
            raise Invalid(f"More than one record of {quoted(target.name)} is {quoted(name)}.")
        if id or name in NOTHING:
            return id
        if numbered:
            id = int(numbered[2])
            if reading.titles(target, [id]).get(id) == target.title_of(id, numbered[1]):
                return id
        raise Invalid(f"{quoted(target.name)} has no record {quoted(name)}.")
