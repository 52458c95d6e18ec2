"""Records to and from their tables. Nothing here checks access or values."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone

from builder.records import sql
from builder.records.fields import FIELD_TYPES
from builder.records.limits import MAX_ID
from builder.records.models import StoredField
from builder.records.names import search_key
from builder.records.schema import Field, Table, Values

MOMENT = FIELD_TYPES["datetime"]


@dataclass
class Record:
    table: Table
    id: int
    values: Values
    sample: bool
    owner_id: int | None
    created_at: datetime
    updated_at: datetime

    @property
    def title(self) -> str:
        return self.table.title_of(self.id, self.values[self.table.title.slug])


def select(table: Table, clauses: str, params: Sequence[Any] = ()) -> list[Record]:
    """One query, and one more for each relation to many."""
    columns = [(field.slug, field.kind.from_db) for field in table.columns]
    names = ", ".join(field.column for field in table.columns)
    rows = sql.fetch(
        f"SELECT id, sample, owner_id, created_at, updated_at, {names} "
        f"FROM {table.sql_name} {clauses}",
        params,
    )
    records, empty = [], table.empty_values()
    for id, sample, owner_id, created, updated, *cells in rows:
        values = empty | {
            slug: read(cell)
            for (slug, read), cell in zip(columns, cells, strict=True)
            if cell is not None
        }
        times = MOMENT.from_db(created), MOMENT.from_db(updated)
        records.append(Record(table, id, values, bool(sample), owner_id, *times))
    for field in table.fields:
        if field.many and records:
            _read_links(field, records)
    return records


def by_id(table: Table, ids: Sequence[int]) -> list[Record]:
    """Those that can be seen, in the order given."""
    test, params = sql.among("id", [id for id in ids if abs(id) <= MAX_ID])
    found = {r.id: r for r in select(table, f"WHERE {test} AND {table.visible()}", params)}
    return [found[id] for id in ids if id in found]


def existing(table: Table, ids: Sequence[int]) -> set[int]:
    test, params = sql.among("id", ids)
    statement = f"SELECT id FROM {table.sql_name} WHERE {test} AND {table.visible()}"
    return {id for (id,) in sql.fetch(statement, params)}


def insert(table: Table, values: Values, *, owner_id: int, sample: bool = False) -> Record:
    now = timezone.now()
    cells = _cells(table, values, table.columns) | {
        "organisation_id": table.schema.organisation_id,
        "owner_id": owner_id,
        "sample": sample,
        "created_at": MOMENT.to_db(now),
        "updated_at": MOMENT.to_db(now),
    }
    [(id,)] = sql.fetch(
        f"INSERT INTO {table.sql_name} ({', '.join(cells)}) "
        f"VALUES ({sql.slots(cells)}) RETURNING id",
        list(cells.values()),
    )
    for field in table.fields:
        if field.many:
            _add_links(field, id, values[field.slug])
    return Record(table, id, values, sample, owner_id, now, now)


def put_back(record: Record) -> None:
    """Insert a deleted record under its old id, which no other was given meanwhile."""
    table = record.table
    cells = _cells(table, record.values, table.columns) | {
        "id": record.id,
        "organisation_id": table.schema.organisation_id,
        "owner_id": record.owner_id,
        "sample": record.sample,
        "created_at": MOMENT.to_db(record.created_at),
        "updated_at": MOMENT.to_db(record.updated_at),
    }
    statement = f"INSERT INTO {table.sql_name} ({', '.join(cells)}) VALUES ({sql.slots(cells)})"
    sql.run(statement, list(cells.values()))


def update(record: Record, changed: Sequence[Field]) -> None:
    """Store these fields of the record, and whether and when it was edited."""
    cells = _cells(record.table, record.values, [field for field in changed if not field.many])
    cells |= {"sample": record.sample, "updated_at": MOMENT.to_db(record.updated_at)}
    settings = ", ".join(f"{column} = %s" for column in cells)
    statement = f"UPDATE {record.table.sql_name} SET {settings} WHERE id = %s"
    sql.run(statement, [*cells.values(), record.id])
    for field in changed:
        if field.many:
            set_value(field, record.id, record.values[field.slug])


def set_value(field: Field, id: int, value: Any) -> None:
    """One cell alone. The record's words for searching are left as they are."""
    if field.many:
        sql.run(f"DELETE FROM {field.junction} WHERE source_id = %s", [id])
        _add_links(field, id, value)
    else:
        statement = f"UPDATE {field.table.sql_name} SET {field.column} = %s WHERE id = %s"
        sql.run(statement, [field.to_db(value), id])


def links_from(link: Field, source_ids: Sequence[int]) -> dict[int, list[int]]:
    """For a link to many."""
    return _junction(link, *sql.among("source_id", source_ids))


def links_reaching(link: Field, target_ids: Sequence[int]) -> dict[int, list[int]]:
    """Each record that has this link to any of the targets, with all that it links to."""
    test, params = sql.among("target_id" if link.many else link.column, target_ids)
    if link.many:
        return _junction(
            link, f"source_id IN (SELECT source_id FROM {link.junction} WHERE {test})", params
        )
    rows = sql.fetch(f"SELECT id, {link.column} FROM {link.table.sql_name} WHERE {test}", params)
    return {id: [target_id] for id, target_id in rows}


def touch(table: Table, ids: Sequence[int]) -> None:
    """Mark the records as changed just now."""
    test, params = sql.among("id", ids)
    statement = f"UPDATE {table.sql_name} SET updated_at = %s WHERE {test}"
    sql.run(statement, [MOMENT.to_db(timezone.now()), *params])


def delete(table: Table, ids: Sequence[int]) -> None:
    """Foreign keys clear the links to these records."""
    test, params = sql.among("id", ids)
    sql.run(f"DELETE FROM {table.sql_name} WHERE {test}", params)


def number(table: Table, rows: Sequence[Values]) -> None:
    """Give each row the serial numbers that it lacks. The counters never go back."""
    for field in table.fields:
        if field.type != "serial_number":
            continue
        if waiting := [row for row in rows if row[field.slug] is None]:
            [(last,)] = sql.fetch(
                f"UPDATE {StoredField._meta.db_table} SET last_serial = last_serial + %s "
                "WHERE id = %s RETURNING last_serial",
                [len(waiting), field.id],
            )
            for serial, row in enumerate(waiting, last - len(waiting) + 1):
                row[field.slug] = serial


def search_keys(table: Table, values: Values) -> dict[str, Any]:
    """Calculated values are left out, as a roll-up changes with no write to its own record."""
    title = values[table.title.slug]
    words = "\n".join(
        field.kind.search_text(values[field.slug])
        for field in table.fields
        if field.kind.searchable and not field.formula and values[field.slug] is not None
    )
    return {"title_key": title and search_key(title), "search_key": search_key(words)}


def _cells(table: Table, values: Values, fields: Sequence[Field]) -> dict[str, Any]:
    cells = {field.column: field.to_db(values[field.slug]) for field in fields}
    return cells | search_keys(table, values)


def _read_links(field: Field, records: list[Record]) -> None:
    targets = links_from(field, [record.id for record in records])
    for record in records:
        record.values[field.slug] = targets.get(record.id)


def _junction(field: Field, test: str, params: Sequence[Any]) -> dict[int, list[int]]:
    statement = f"SELECT source_id, target_id FROM {field.junction} WHERE {test} ORDER BY 1, 2"
    targets = defaultdict(list)
    for source_id, target_id in sql.fetch(statement, params):
        targets[source_id].append(target_id)
    return targets


def _add_links(field: Field, source_id: int, target_ids: list[int] | None) -> None:
    organisation_id = field.table.schema.organisation_id
    sql.run_many(
        f"INSERT INTO {field.junction} (organisation_id, source_id, target_id) VALUES (%s, %s, %s)",
        [(organisation_id, source_id, target_id) for target_id in target_ids or []],
    )
