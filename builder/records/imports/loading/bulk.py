"""Writing many rows at once, under the workspace's lock. Nothing here checks a value."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from itertools import chain, groupby
from typing import Any

from django.db import connection

from builder.records import sql
from builder.records.fields import FieldType
from builder.records.imports.loading.converters import stored_moment
from builder.records.imports.loading.feeds import Columns
from builder.records.names import search_key
from builder.records.schema import Field, Table

Cells = Mapping[str, Sequence[Any]]  # By the name of the column in SQL.
STAGE = "import_stage"
SQLITE_VARIABLES = 999  # What every build of it allows in one statement.


def cells_of(table: Table, columns: Columns, count: int) -> dict[str, Sequence[Any]]:
    """These columns as SQL names them, with the keys that `storage.search_keys` would give."""
    texts = [
        _search_texts(field.kind, columns[field])
        for field in table.fields
        if field in columns and is_searched(field)
    ]
    rows = zip(*texts, strict=True) if texts else [()] * count
    titles = columns.get(table.title, [None] * count)
    return {field.column: values for field, values in columns.items() if not field.many} | {
        "title_key": [title and search_key(title) for title in titles],
        "search_key": [search_key("\n".join(filter(None, row))) for row in rows],
    }


def is_searched(field: Field) -> bool:
    return field.kind.searchable and not field.formula


def _search_texts(kind: FieldType, values: list[Any]) -> list[str | None]:
    if kind.key in ("text", "long_text", "email", "url", "select"):
        return values
    return [None if value is None else kind.search_text(kind.from_db(value)) for value in values]


def insert(name: str, cells: Cells, same: Mapping[str, Any]) -> None:
    """`same` holds the values that every row has."""
    names, rows = ", ".join([*cells, *same]), zip(*cells.values(), strict=True)
    if sql.is_sqlite():
        _insert_in_blocks(f"{name} ({names})", cells, list(same.values()))
        return
    with _staged(name, list(cells), rows):
        values = ", ".join([*cells, sql.slots(same)])
        sql.run(f"INSERT INTO {name} ({names}) SELECT {values} FROM {STAGE}", list(same.values()))


def _insert_in_blocks(target: str, cells: Cells, same: list[Any]) -> None:
    """A statement for each row is slower, and would bind `same` again each time."""
    width, flat = len(cells), list(chain.from_iterable(zip(*cells.values(), strict=True)))
    size = (SQLITE_VARIABLES - len(same)) // width * width
    blocks = [same + flat[start : start + size] for start in range(0, len(flat), size)]
    for length, alike in groupby(blocks, len):
        rows = ", ".join([f"({sql.slots(cells)})"] * ((length - len(same)) // width))
        chosen = ", ".join(["*", *["%s"] * len(same)])
        sql.run_many(f"INSERT INTO {target} SELECT {chosen} FROM (VALUES {rows})", list(alike))


def insert_records(table: Table, cells: Cells, same: Mapping[str, Any]) -> range:
    """Their ids, which follow one another because nobody else is writing."""
    insert(table.sql_name, cells, same)
    [(last,)] = sql.fetch(f"SELECT MAX(id) FROM {table.sql_name}")
    return range(last + 1 - len(cells["search_key"]), last + 1)


def update(table: Table, ids: Sequence[int], cells: Cells) -> None:
    if not (ids and cells):
        return
    name, rows = table.sql_name, zip(*cells.values(), ids, strict=True)
    if sql.is_sqlite():
        settings = ", ".join(f"{column} = %s" for column in cells)
        sql.run_many(f"UPDATE {name} SET {settings} WHERE id = %s", list(rows))
        return
    with _staged(name, [*cells, "id"], rows):
        settings = ", ".join(f"{column} = {STAGE}.{column}" for column in cells)
        among = f"{name}.id = {STAGE}.id AND {name}.id BETWEEN %s AND %s"
        sql.run(f"UPDATE {name} SET {settings} FROM {STAGE} WHERE {among}", [min(ids), max(ids)])


def add_links(field: Field, ids: Iterable[int], targets: Iterable[list[int] | None]) -> None:
    pairs = [(id, target) for id, each in zip(ids, targets, strict=True) for target in each or []]
    if pairs:
        cells = dict(zip(("source_id", "target_id"), zip(*pairs, strict=True), strict=True))
        insert(field.junction, cells, {"organisation_id": field.table.schema.organisation_id})


def replace_links(field: Field, ids: Sequence[int], targets: list[list[int] | None]) -> None:
    test, params = sql.among("source_id", ids)
    sql.run(f"DELETE FROM {field.junction} WHERE {test}", params)
    add_links(field, ids, targets)


def read(table: Table, fields: Sequence[Field], ids: Sequence[int]) -> dict[int, dict[Any, Any]]:
    """Each record that exists: its values as a converter gives them, and its "updated_at"."""
    own = [field for field in fields if not field.many]
    names = ", ".join(["id", "updated_at", *(field.column for field in own)])
    test, params = sql.among("id", ids)
    records = {
        id: dict(zip(("updated_at", *own), map(_plain, values), strict=True))
        for id, *values in sql.fetch(f"SELECT {names} FROM {table.sql_name} WHERE {test}", params)
    }
    test, params = sql.among("source_id", ids)
    for field in (field for field in fields if field.many):
        targets: dict[int, list[int]] = {}
        statement = f"SELECT source_id, target_id FROM {field.junction} WHERE {test} ORDER BY 2"
        for source, target in sql.fetch(statement, params):
            targets.setdefault(source, []).append(target)
        for id, record in records.items():
            record[field] = targets.get(id)
    return records


def rewrite(table: Table, records: Mapping[int, dict[Any, Any]], changed: set[Field]) -> None:
    """Store these fields of records that `read` gave with every searched field."""
    ids, rows = list(records), list(records.values())
    fields = [field for field in table.fields if field in changed or is_searched(field)]
    cells = cells_of(table, {field: [row[field] for row in rows] for field in fields}, len(ids))
    for field in set(fields) - changed:
        del cells[field.column]
    update(table, ids, cells | {"updated_at": [row["updated_at"] for row in rows]})
    for field in changed:
        if field.many:
            replace_links(field, ids, [row[field] for row in rows])


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return stored_moment(value)
    return value.isoformat() if isinstance(value, date) else value


@contextmanager
def _staged(name: str, columns: list[str], rows: Iterable[Sequence[Any]]) -> Iterator[None]:
    """PostgreSQL refuses COPY into a table under row-level security, so rows go by way of this."""
    sql.run(f"CREATE TEMP TABLE {STAGE} AS SELECT {', '.join(columns)} FROM {name} WITH NO DATA")
    with connection.cursor() as cursor, cursor.copy(f"COPY {STAGE} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
    yield
    sql.run(f"DROP TABLE {STAGE}")  # After an error, the rollback drops it.
