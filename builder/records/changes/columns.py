"""All the values of one field at once. Reading and writing take in the deleted records."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from builder.records import deleted_values, sql, storage
from builder.records.schema import Field, Table

Cells = dict[int, Any]  # By record id. Empty values are left out.

BATCH = 5_000


def read(field: Field) -> Cells:
    if field.many:
        links = defaultdict(list)
        for id, target in sql.fetch(
            f"SELECT source_id, target_id FROM {field.junction} ORDER BY 1, 2"
        ):
            links[id].append(target)
        return dict(links) | deleted_values.read(field)
    statement = f"SELECT id, {field.column} FROM {field.table.sql_name} WHERE {_filled(field)}"
    value_of = cache(field.kind.from_db)
    cells = {id: value_of(cell) for id, cell in sql.fetch(f"{statement} ORDER BY id")}
    return cells | deleted_values.read(field)


def write(field: Field, cells: Mapping[int, Any]) -> None:
    """Links to many are added to what is there. For the rest, None clears."""
    if deleted := deleted_values.ids_in(field.table):
        deleted_values.write(field, cells)
        cells = {id: value for id, value in cells.items() if id not in deleted}
    if field.many:
        organisation = field.table.schema.organisation_id
        sql.run_many(
            f"INSERT INTO {field.junction} (organisation_id, source_id, target_id) "
            "VALUES (%s, %s, %s)",
            [
                (organisation, id, target)
                for id, targets in cells.items()
                for target in targets or []
            ],
        )
        return
    empty, to_db = field.kind.empty, field.kind.to_db
    rows = [(empty if value is None else to_db(value), id) for id, value in cells.items()]
    _update(field.table, {field.column: field.kind.column_type.partition(" NOT ")[0]}, rows)


def count_rows(table: Table, test: str = "TRUE") -> int:
    statement = f"SELECT COUNT(*) FROM {table.sql_name} WHERE {test} AND {table.visible()}"
    return sql.fetch(statement)[0][0]


def count_filled(field: Field) -> int:
    return count_rows(field.table, _filled(field))


def ids_in(table: Table, field: Field | None = None) -> set[int]:
    """Of every record, or of those with a value in this field."""
    test = _filled(field) if field else "TRUE"
    return {id for (id,) in sql.fetch(f"SELECT id FROM {table.sql_name} WHERE {test}")}


def count_options(field: Field) -> Counter[str]:
    counts: Counter[str] = Counter()
    for cell, number in sql.fetch(
        f"SELECT {field.column}, COUNT(*) FROM {field.table.sql_name} "
        f"WHERE {_filled(field)} AND {field.table.visible()} GROUP BY 1"
    ):
        value = field.kind.from_db(cell)
        counts.update(dict.fromkeys(value if isinstance(value, list) else [value], number))
    return counts


def refresh_search(table: Table, ids: Collection[int]) -> None:
    fields = [field for field in table.columns if field.kind.searchable and not field.formula]
    readers = [(field.slug, field.kind.from_db) for field in fields]
    names, ordered, empty = ", ".join(f.column for f in fields), sorted(ids), table.empty_values()
    for start in range(0, len(ordered), BATCH):
        test, params = sql.among("id", ordered[start : start + BATCH])
        rows = []
        for id, *cells in sql.fetch(
            f"SELECT id, {names} FROM {table.sql_name} WHERE {test}", params
        ):
            pairs = zip(readers, cells, strict=True)
            values = {slug: value_of(cell) for (slug, value_of), cell in pairs if cell is not None}
            keys = storage.search_keys(table, empty | values)
            rows.append((keys["title_key"], keys["search_key"], id))
        _update(table, {"title_key": "text", "search_key": "text"}, rows)


def _filled(field: Field) -> str:
    return f"NOT ({field.kind.empty_sql(field)})"


def _update(table: Table, types: dict[str, str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row has a value for each of the columns in `types`, and then its id."""
    if sql.is_sqlite():
        settings = ", ".join(f"{column} = %s" for column in types)
        sql.run_many(f"UPDATE {table.sql_name} SET {settings} WHERE id = %s", rows)
        return
    settings = ", ".join(f"{column} = given.{column}" for column in types)
    arrays = ", ".join(f"%s::{type}[]" for type in [*types.values(), "bigint"])
    for start in range(0, len(rows), BATCH):
        sql.run(
            f"UPDATE {table.sql_name} SET {settings} FROM unnest({arrays}) "
            f"AS given({', '.join(types)}, id) WHERE {table.sql_name}.id = given.id",
            [list(column) for column in zip(*rows[start : start + BATCH], strict=True)],
        )
