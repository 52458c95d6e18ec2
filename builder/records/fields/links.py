"""Values that point at something else. The write path checks that it exists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from uuid import UUID

from builder.records import limits, sql
from builder.records.fields.base import FieldType, Sql, as_text, is_blank, not_a
from builder.records.region import Region
from studio.errors import Invalid

if TYPE_CHECKING:
    from builder.records.schema import Field


def read_id(value: Any) -> int:
    text = as_text(value, "a record’s id")
    if not (text.isdecimal() and len(text) < 20 and int(text) <= limits.MAX_ID):
        raise not_a(value, "a record’s id")
    return int(text)


class File(FieldType):
    key = "file"
    label = "File"
    sample = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
    sortable = False

    def parse(self, value: Any, field: Field, region: Region) -> UUID:
        try:
            return UUID(str(value).strip())
        except ValueError:
            raise not_a(value, "the id of an uploaded file") from None

    def to_json(self, value: UUID) -> str:
        return str(value)

    def to_db(self, value: UUID) -> str:
        return str(value)

    def from_db(self, stored: str) -> UUID:
        return UUID(stored)


class BelongsTo(FieldType):
    key = "belongsTo"
    label = "Links to one"
    sample = 1
    column_type = "bigint"

    def parse(self, value: Any, field: Field, region: Region) -> int:
        return read_id(value)

    def order_sql(self, field: Field) -> Sql:
        linked = f"{field.linked.sql_name} linked"
        own = f"{field.table.sql_name}.{field.column}"
        seen = field.linked.visible("linked")
        title = sql.head("linked.title_key")
        return f"(SELECT {title} FROM {linked} WHERE linked.id = {own} AND {seen})", []


class SmartCatalog(BelongsTo):
    key = "smart_catalog"
    label = "Pick from a table"


class HasMany(FieldType):
    """Kept in a junction table, not in a column."""

    key = "hasMany"
    label = "Links to many"
    sample = [1]
    sortable = False

    def parse(self, value: Any, field: Field, region: Region) -> list[int] | None:
        items = value if isinstance(value, list) else [value]
        if len(items) > limits.MAX_LINKS:
            raise Invalid(f"There are {len(items):,} links; the limit is {limits.MAX_LINKS:,}.")
        return sorted({read_id(item) for item in items if not is_blank(item)}) or None

    def filter_sql(self, field: Field, value: list[int]) -> Sql:
        return f"id IN (SELECT source_id FROM {field.junction} WHERE target_id = %s)", value[:1]

    def empty_sql(self, field: Field) -> str:
        own = f"{field.table.sql_name}.id"
        return f"NOT EXISTS (SELECT 1 FROM {field.junction} WHERE source_id = {own})"
