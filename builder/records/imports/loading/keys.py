"""Finding records by what a cell says: for links, and for updating by a key."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from builder.records import sql
from builder.records.imports.escaping import split_list
from builder.records.imports.manifests import RECORD_ID
from builder.records.imports.planning import headings as h
from builder.records.imports.planning.tables import matches
from builder.records.names import find, fold
from builder.records.schema import Field, Table

if TYPE_CHECKING:
    from builder.records.imports.planning.bindings import Binding

KEY_TYPES = ("text", "email", "phone", "number", "serial_number")
SEVERAL = 0  # In place of an id, where records share a key.
PAGE = 50_000


def normal(text: str) -> str:
    """Programs that store every number as a fraction write the key 7 as 7.0."""
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else fold(text)


def key_fields(table: Table) -> list[Field]:
    """Those that could name a record, the likeliest first."""
    others = [
        field
        for field in table.fields
        if field.type in KEY_TYPES and field is not table.title and _is_identifier(field)
    ]
    return [table.title, *others]


def _is_identifier(field: Field) -> bool:
    keyed = h.ends_with(field.name, h.KEYS) and not field.messaging
    return field.type in ("email", "serial_number") or keyed or field is field.table.title


def has_records(table: Table) -> bool:
    return bool(sql.fetch(f"SELECT 1 FROM {table.sql_name} WHERE {table.visible()} LIMIT 1"))


def stored_keys(field: Field, import_id: int = 0) -> Iterator[tuple[str, int]]:
    """Each record's value and id, counting the rows that this import has not shown yet."""
    read, write = field.kind.from_db, field.kind.to_json
    for id, stored in _pages(field.table, field.column, import_id):
        yield stored if isinstance(stored, str) else str(write(read(stored))), id


def _pages(table: Table, column: str, import_id: int) -> Iterator[tuple[int, object]]:
    statement = (
        f"SELECT id, {column} FROM {table.sql_name} WHERE id > %s AND {column} IS NOT NULL "
        f"AND ({table.visible()} OR import_id = %s) ORDER BY id LIMIT {PAGE}"
    )
    after = 0
    while rows := sql.fetch(statement, [after, import_id]):
        yield from rows
        after = rows[-1][0]


@dataclass
class Key:
    table: Table
    field: Field | None  # None is the record's own id.

    @property
    def is_identifier(self) -> bool:
        return self.field is None or _is_identifier(self.field)

    def normal(self, text: str) -> str:
        is_phone = self.field and self.field.type == "phone"
        return re.sub(r"\D", "", text) if is_phone else normal(text)

    def index(self, import_id: int = 0) -> dict[str, int]:
        ids: dict[str, int] = {}
        for text, id in self._stored(import_id):
            key = self.normal(text)
            ids[key] = SEVERAL if key in ids else id
        return ids

    def finds_any(self, cells: list[str]) -> bool:
        wanted = set(map(self.normal, cells))
        return any(self.normal(text) in wanted for text, _ in self._stored(0))

    def _stored(self, import_id: int) -> Iterator[tuple[str, int]]:
        if self.field:
            return stored_keys(self.field, import_id)
        return ((str(id), id) for id, _ in _pages(self.table, "id", import_id))


def update_keys(binding: Binding, table: Table) -> dict[str, Key]:
    """The columns that rows could be matched by, the surest first, by heading."""
    sheet, named = binding.sheet, matches(binding.sheet, table)
    fields = {heading: f for heading, f in named.items() if f.type == "serial_number"}
    fields |= {b.column.heading: b.field for b in binding.columns if b.field}
    keys = {heading: Key(table, f) for heading, f in fields.items() if f.type in KEY_TYPES}
    if sheet.id_heading or (RECORD_ID in sheet.headings and RECORD_ID not in named):
        keys[sheet.id_heading or RECORD_ID] = Key(table, None)
    return dict(sorted(keys.items(), key=lambda item: _doubt(item[1])))


def _doubt(key: Key) -> int:
    if key.field is None:
        return 0
    sure = (h.ends_with(key.field.name, h.KEYS), key.field.type == "email", key.is_identifier, True)
    return 1 + sure.index(True)


def index_for_link(
    table: Table, named: str | None, cells: list[str], import_id: int
) -> dict[str, int]:
    """By the column that the plan found, or else by the field that has most of these cells."""
    field = next((f for f in table.fields if named and f.source_column == named), None)
    field = field or find(table.fields, named)
    if field and field.type in KEY_TYPES:
        return Key(table, field).index(import_id)
    wanted = {normal(name) for cell in cells for name in (cell, *split_list(cell))}
    best = max(
        key_fields(table),
        key=lambda f: len(wanted.intersection(normal(k) for k, _ in stored_keys(f, import_id))),
    )
    return Key(table, best).index(import_id)
