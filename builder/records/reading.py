"""Reading records. The table comes from `workspaces.access_table`, which is the access check."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core import signing

from builder.records import counting, querying, sorting, sql, storage
from builder.records.fields.links import read_id
from builder.records.querying import Query
from builder.records.schema import Field, Table
from builder.records.storage import Record
from studio.errors import Invalid, NotFound
from studio.text import quoted


@dataclass
class Page:
    records: list[Record]
    count: int  # Of all that match, on this page or not.
    next: str = ""  # A cursor for the page after, if there is one.


@dataclass
class Related:
    field: Field
    incoming: bool
    table: Table
    page: Page


def get_record(table: Table, record_id: Any) -> Record:
    try:
        [record] = storage.select(
            table, f"WHERE id = %s AND {table.visible()}", [read_id(record_id)]
        )
    except (Invalid, ValueError):
        raise NotFound(f"{quoted(table.name)} has no record {quoted(record_id)}.") from None
    return record


def list_records(
    table: Table,
    *,
    filters: Mapping[str, str] | None = None,
    sort: str = "",
    search: str = "",
    limit: int = 50,
    offset: int = 0,
) -> Page:
    query = Query(table, filters=filters or {}, sort=sort, search=search)
    return find(query, limit=limit, offset=offset)


def find(query: Query, *, limit: int = 50, offset: int = 0, after: str = "") -> Page:
    """`after` is an earlier page's `next`. A negative offset counts from the end."""
    table, tests, keys = query.table, query.tests(), query.order()
    signer = _cursor_signer(table, keys)
    limit, total = max(0, limit), counting.count(query, tests)
    offset = min(offset, total) if offset >= 0 else max(0, total + offset)
    found = sorting.positions(table, tests, keys, _position(signer, after), limit + 1, offset)
    records = storage.by_id(table, [position[-1] for position in found[:limit]])
    if not 0 < limit < len(found):
        return Page(records, total)
    plain = json.loads(json.dumps(found[limit - 1], default=str))
    return Page(records, total, signer.sign_object(plain))


def count(query: Query) -> int:
    return counting.count(query, query.tests())


def batches(query: Query, size: int = 2_000) -> Iterator[list[Record]]:
    """Every record that matches, in order, without holding them all."""
    table, tests, keys = query.table, query.tests(), query.order()
    counting.count(query, tests)  # Which also asks for an index.
    after: Sequence[Any] = ()
    while found := sorting.positions(table, tests, keys, after, size, 0):
        yield storage.by_id(table, [position[-1] for position in found])
        after = found[-1]


def matching_ids(query: Query, limit: int, *, after: str = "") -> list[int]:
    keys = query.order()
    start = _position(_cursor_signer(query.table, keys), after)
    return [row[-1] for row in sorting.positions(query.table, query.tests(), keys, start, limit, 0)]


def related_records(record: Record, *, limit: int = 20) -> list[Related]:
    """The records that this one links to many of, then the newest of those that link to it."""
    related = []
    for link in record.table.links:
        if link.many:
            linked = storage.by_id(link.linked, link.linked_ids(record.values[link.slug]))
            related.append(Related(link, False, link.linked, Page(linked[:limit], len(linked))))
    for link in record.table.schema.links_to(record.table):
        page = list_records(
            link.table, filters={link.slug: str(record.id)}, limit=limit, offset=-limit
        )
        related.append(Related(link, True, link.table, page))
    return related


def search_titles(table: Table, text: str, *, limit: int = 20) -> list[Record]:
    tests = [(sql.contains("title_key"), [word]) for word in querying.search_words(text)]
    where, params = querying.where([(table.visible(), []), *tests])
    clauses = f"{where} ORDER BY title_key NULLS LAST, id LIMIT %s"
    return storage.select(table, clauses, [*params, limit])


def titles(table: Table, ids: Iterable[int]) -> dict[int, str]:
    """The title of each of these records that exists."""
    test, params = sql.among("id", list(ids))
    found = f"FROM {table.sql_name} WHERE {test} AND {table.visible()}"
    rows = sql.fetch(f"SELECT id, {table.title.column} {found}", params)
    return {id: table.title_of(id, title) for id, title in rows}


def _cursor_signer(table: Table, keys: list[sorting.Key]) -> signing.Signer:
    """A cursor holds for one order only, and for as long as its fields keep their types."""
    order = [(k.field.id, k.field.kind.key, k.field.options, k.descending) for k in keys]
    return signing.Signer(salt=f"cursor {table.id} {order}", sep=".")


def _position(signer: signing.Signer, cursor: str) -> Sequence[Any]:
    try:
        return signer.unsign_object(cursor) if cursor else ()
    except (signing.BadSignature, UnicodeError):
        raise Invalid(
            "That place in the list is out of date. Start from the first page.", code="bad_cursor"
        ) from None
