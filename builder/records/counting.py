"""Counting records. On a large table that is most of a page's cost, so counts are remembered."""

from weakref import WeakKeyDictionary

from django.db import connection

from builder.records import indexing, querying, sql
from builder.records.fields.base import Sql
from builder.records.models import Revision
from builder.records.querying import Query
from builder.records.schema import Table

REMEMBERED = 50  # For each table.

_counts: WeakKeyDictionary[Table, dict[str, int]] = WeakKeyDictionary()


def count(query: Query, tests: list[Sql]) -> int:
    """A remembered count lasts until the next write to the table, or to one that it links to."""
    table, (where, params) = query.table, querying.where(tests)
    tables, ids = sql.among("table_id", [table.id, *(link.linked.id for link in table.links)])
    revision = f"SELECT SUM(number) FROM {Revision._meta.db_table} WHERE {tables}"
    [state] = sql.fetch(f"SELECT MAX(id), ({revision}) FROM {table.sql_name}", ids)
    is_large = (state[0] or 0) >= indexing.LARGE_TABLE
    # A transaction may be rolled back, and its revision would then come again.
    known = _counts.setdefault(table, {}) if is_large and not connection.in_atomic_block else {}
    key = repr((state, where, params))
    if (total := known.get(key)) is None:
        [(total,)] = sql.fetch(f"SELECT COUNT(*) FROM {table.sql_name} {where}", params)
        if len(known) >= REMEMBERED:
            known.clear()
        known[key] = total
    if is_large:
        indexing.notice(query)
    return total
