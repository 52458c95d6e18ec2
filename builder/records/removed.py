"""Tables and fields in the trash. Their columns stay in place, with their values."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from builder.records import sql, storage
from builder.records.models import StoredField, StoredTable
from builder.records.schema import Field, Schema, Table
from builder.records.stored.tables import field_from, table_from


class AllParts:
    """Every table and field of a workspace by id, those in the trash too."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.tables = {table.id: table for table in schema.tables}
        self.fields = {field.id: field for field in schema.fields}
        self.places: dict[int, int] = {}  # Of the fields that were removed one by one.
        self._read_trash()

    def is_trashed(self, part: Table | Field) -> bool:
        if isinstance(part, Table):
            return part not in self.schema.tables
        return part.id in self.places or self.is_trashed(part.table)

    @property
    def trashed_fields(self) -> list[Field]:
        return [field for field in self.fields.values() if self.is_trashed(field)]

    def entered_in(self, table: Table) -> list[Field]:
        """All its fields that are not calculated."""
        return [f for f in self.fields.values() if f.table is table and not f.formula]

    def links_to(self, table: Table) -> list[Field]:
        return [field for field in self.fields.values() if field.target is table]

    def _read_trash(self) -> None:
        id = self.schema.workspace_id
        for table in StoredTable.objects.filter(workspace=id).exclude(pk__in=self.tables):
            self.tables[table.pk] = table_from(table, self.schema)
        removed = Q(removed_at__isnull=False) | Q(table__removed_at__isnull=False)
        for row in StoredField.objects.filter(removed, table__workspace=id).order_by("position"):
            self.fields[row.pk] = field = field_from(row, self.tables)
            if row.removed_at:
                self.places[row.pk] = row.position
            else:
                field.table.fields.append(field)
            if self.is_trashed(field.table):
                field.table.reserved_slugs.add(field.slug)


def values_of(field: Field, ids: Sequence[int]) -> dict[int, Any]:
    """By record id, for those that exist. Unlike `storage.select`, it reads a removed field."""
    test, params = sql.among("id", ids)
    column = "NULL" if field.many else field.column
    rows = sql.fetch(f"SELECT id, {column} FROM {field.table.sql_name} WHERE {test}", params)
    if field.many:
        links = storage.links_from(field, ids)
        return {id: links.get(id) for id, _ in rows}
    return {id: None if cell is None else field.kind.from_db(cell) for id, cell in rows}
