from typing import Any

from builder.records.models import StoredField, StoredTable
from builder.records.schema import Field, Schema, Table


def table_from(row: Any, schema: Schema) -> Table:
    return Table(
        id=row.pk,
        schema=schema,
        name=row.name,
        slug=row.slug,
        description=row.description,
        is_contact=row.is_contact,
        source_file=row.source_file,
        hidden_imports=row.hidden_imports,
    )


def table_row(table: Table) -> StoredTable:
    return StoredTable(
        workspace_id=table.workspace_id,
        name=table.name,
        slug=table.slug,
        description=table.description,
        is_contact=table.is_contact,
        source_file=table.source_file,
        hidden_imports=table.hidden_imports,
    )


def field_from(row: Any, tables: dict[int, Table]) -> Field:
    return Field(
        id=row.pk,
        table=tables[row.table_id],
        name=row.name,
        label=row.label,
        slug=row.slug,
        type=row.type,
        required=row.required,
        messaging=row.messaging,
        options=row.options,
        target=tables.get(row.target_id),
        formula=row.formula,
        source_column=row.source_column,
    )


def field_row(field: Field) -> StoredField:
    return StoredField(
        table_id=field.table.id,
        name=field.name,
        label=field.label,
        slug=field.slug,
        type=field.type,
        required=field.required,
        messaging=field.messaging,
        options=field.options,
        target_id=field.target.id if field.target else None,
        source_column=field.source_column,
    )
