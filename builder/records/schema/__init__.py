"""A workspace's structure in memory: what validation drafts, and what reads and writes go by.

A part that is not saved yet has a negative id. A loaded schema is shared between threads, and is
never changed.
"""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from uuid import UUID

from builder.records.fields import ALL_TYPES, RELATION_TYPES, FieldType
from builder.records.fields.base import is_blank
from builder.records.region import Region
from builder.records.schema.rules import Rule
from builder.records.schema.views import View
from studio.errors import Invalid, NotFound
from studio.text import quoted

if TYPE_CHECKING:
    from builder.records.formulas.expressions import Formula

__all__ = ["Field", "Rule", "Schema", "Table", "Values", "View"]

Values = dict[str, Any]  # By field slug.


@dataclass(eq=False)
class Field:
    id: int
    table: Table = dataclasses.field(repr=False)
    name: str
    label: str
    slug: str
    type: str
    required: bool = False
    messaging: bool = False
    options: list[str] = dataclasses.field(default_factory=list)
    target: Table | None = dataclasses.field(default=None, repr=False)
    formula: str = ""
    compiled: Formula | None = None
    source_column: str = ""

    @property
    def kind(self) -> FieldType:
        """The type of its values, which for a calculation is the type of the result."""
        return ALL_TYPES[self.compiled.type if self.compiled else self.type]

    @property
    def read_only(self) -> bool:
        return ALL_TYPES[self.type].read_only

    @property
    def is_relation(self) -> bool:
        return self.type in RELATION_TYPES

    @property
    def many(self) -> bool:
        return self.type == "hasMany"

    @property
    def linked(self) -> Table:
        """The target, for code that deals only with links."""
        assert self.target is not None
        return self.target

    @property
    def column(self) -> str:
        return f"f_{self.id}"

    @property
    def junction(self) -> str:
        return f"rel_{self.id}"

    def parse(self, value: Any, region: Region) -> Any:
        return self.kind.empty if is_blank(value) else self.kind.parse(value, self, region)

    def to_json(self, value: Any) -> Any:
        return None if value is None else self.kind.to_json(value)

    def to_input(self, value: Any, region: Region) -> Any:
        return "" if value is None else self.kind.to_input(value, region)

    def to_db(self, value: Any) -> Any:
        return None if value is None else self.kind.to_db(value)

    def display(self, value: Any, region: Region) -> str:
        return "" if value is None else self.kind.display(value, self, region)

    def linked_ids(self, value: Any) -> list[int]:
        return [] if value is None else value if self.many else [value]


@dataclass(eq=False)
class Table:
    id: int
    schema: Schema = dataclasses.field(repr=False)
    name: str
    slug: str
    description: str = ""
    is_contact: bool = False
    fields: list[Field] = dataclasses.field(default_factory=list)
    views: list[View] = dataclasses.field(default_factory=list)
    # Each one comes after those that it uses.
    calculations: list[Field] = dataclasses.field(default_factory=list)
    source_file: str = ""
    hidden_imports: list[int] = dataclasses.field(default_factory=list)
    # Of its fields in the trash, which no new field may take.
    reserved_slugs: set[str] = dataclasses.field(default_factory=set)

    @property
    def workspace_id(self) -> UUID:
        return self.schema.workspace_id

    @property
    def sql_name(self) -> str:
        return f"obj_{self.id}"

    @property
    def title(self) -> Field:
        return next(field for field in self.fields if field.type == "text")

    @property
    def columns(self) -> list[Field]:
        return [field for field in self.fields if not field.many]

    @property
    def links(self) -> list[Field]:
        return [field for field in self.fields if field.target]

    def visible(self, alias: str = "") -> str:
        """SQL that leaves out the rows of unfinished or undone imports."""
        at = f"{alias}." if alias else ""
        if not self.hidden_imports:
            return "TRUE"
        hidden = ", ".join(str(int(id)) for id in self.hidden_imports)
        return f"COALESCE({at}import_id, 0) NOT IN ({hidden})"

    def field(self, slug: str) -> Field:
        for field in self.fields:
            if field.slug == slug:
                return field
        raise Invalid(f"{quoted(self.name)} has no field {quoted(slug)}.")

    def empty_values(self) -> Values:
        return {field.slug: field.kind.empty for field in self.fields}

    def title_of(self, record_id: int, title: str | None) -> str:
        return title or f"{self.name} {record_id}"


@dataclass(eq=False)
class Schema:
    workspace_id: UUID = dataclasses.field(default=UUID(int=0))
    organisation_id: int = 0
    tables: list[Table] = dataclasses.field(default_factory=list)
    rules: list[Rule] = dataclasses.field(default_factory=list)
    reserved_slugs: set[str] = dataclasses.field(default_factory=set)

    @property
    def fields(self) -> list[Field]:
        return [field for table in self.tables for field in table.fields]

    @property
    def relations(self) -> list[Field]:
        """In the order in which they were added."""
        return sorted(
            (f for f in self.fields if f.is_relation), key=lambda f: (f.id < 0, abs(f.id))
        )

    def table(self, slug: str) -> Table:
        for table in self.tables:
            if table.slug == slug:
                return table
        raise NotFound(f"This workspace has no table {quoted(slug)}.")

    def links_to(self, table: Table) -> list[Field]:
        return [field for field in self.fields if field.target is table]
