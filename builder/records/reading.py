"""Reading records. The table comes from `workspaces.access_table`, which is the access check."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from builder.records import querying, sql, storage
from builder.records.fields.base import Sql
from builder.records.fields.links import read_id
from builder.records.schema import Field, Table, View
from builder.records.storage import Record
from studio.errors import Invalid, NotFound
from studio.text import quoted


@dataclass
class Page:
    records: list[Record]
    count: int  # Of all that match, on this page or not.


@dataclass
class Related:
    field: Field
    incoming: bool
    table: Table
    page: Page


def get_record(table: Table, record_id: Any) -> Record:
    try:
        [record] = storage.select(table, "WHERE id = %s", [read_id(record_id)])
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
    tests = [*querying.filter_tests(table, filters or {}), *querying.search_tests(table, search)]
    return _page(table, tests, sort, limit, offset)


def kanban_column(
    view: View,
    option: str | None,
    *,
    search: str = "",
    sort: str = "",
    limit: int = 50,
    offset: int = 0,
) -> Page:
    if view.group_by is None:
        raise Invalid(f"{quoted(view.name)} is not a kanban.")
    filters = {view.group_by.slug: option or ""}
    return list_records(
        view.table, filters=filters, search=search, sort=sort, limit=limit, offset=offset
    )


def related_records(record: Record, *, limit: int = 20) -> list[Related]:
    """The records that this one links to many of, then those that link to it."""
    related = []
    for link in record.table.links:
        if link.many:
            test = sql.among("id", link.linked_ids(record.values[link.slug]))
            related.append(Related(link, False, link.linked, _page(link.linked, [test], "", limit)))
    for link in record.table.schema.links_to(record.table):
        page = list_records(link.table, filters={link.slug: str(record.id)}, limit=limit)
        related.append(Related(link, True, link.table, page))
    return related


def search_titles(table: Table, text: str, *, limit: int = 20) -> list[Record]:
    tests = [(sql.contains("title_key"), [word]) for word in querying.search_words(text)]
    where, params = querying.where(tests)
    clauses = f"{where} ORDER BY title_key NULLS LAST, id LIMIT %s"
    return storage.select(table, clauses, [*params, limit])


def titles(table: Table, ids: Iterable[int]) -> dict[int, str]:
    """The title of each of these records that exists."""
    test, params = sql.among("id", list(ids))
    rows = sql.fetch(f"SELECT id, {table.title.column} FROM {table.sql_name} WHERE {test}", params)
    return {id: table.title_of(id, title) for id, title in rows}


def _page(table: Table, tests: list[Sql], sort: str, limit: int, offset: int = 0) -> Page:
    where, params = querying.where(tests)
    order, order_params = querying.order(table, sort)
    [(count,)] = sql.fetch(f"SELECT COUNT(*) FROM {table.sql_name} {where}", params)
    window = [max(0, limit), max(0, min(offset, count))]
    clauses = f"{where} {order} LIMIT %s OFFSET %s"
    return Page(storage.select(table, clauses, [*params, *order_params, *window]), count)
