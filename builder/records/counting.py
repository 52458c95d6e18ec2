"""Counting records. On a large table that is most of a page's cost, so counts are remembered.

Once a write has outdated a count, it is kept block by block, and a later write costs only a
recount of the blocks that it touched.
"""

import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from django.db import connection

from builder.records import indexing, querying, revisions, sql
from builder.records.fields.base import Sql
from builder.records.querying import Query
from builder.records.schema import Table

REMEMBERED = 50  # For each table.
FEWEST_BLOCKS = 4  # A smaller table is as quickly counted whole.


@dataclass(frozen=True)
class State:
    last_id: int
    writes: int
    recent: str
    linked_writes: int


@dataclass(frozen=True)
class Count:
    state: State
    total: int
    blocks: dict[int, int] | None = None


_counts: WeakKeyDictionary[Table, dict[str, Count]] = WeakKeyDictionary()


def count(query: Query, tests: list[Sql]) -> int:
    table, key = query.table, repr(tests)
    state = _state(table, tests)
    is_large = state.last_id >= indexing.LARGE_TABLE
    # A transaction may be rolled back, and its revision would then come again.
    known = _counts.setdefault(table, {}) if is_large and not connection.in_atomic_block else {}
    found = known.get(key)
    if found is None or found.state != state:
        if len(known) >= REMEMBERED:
            known.clear()
        found = known[key] = _recount(table, tests, state, found)
    if is_large:
        indexing.notice(query)
    return found.total


def _state(table: Table, tests: list[Sql]) -> State:
    """Read it before counting: a write in between is then counted again, and never missed."""
    names = set(re.findall(r"\w+", " ".join(text for text, _ in tests)))
    linked = [
        link.linked.id
        for link in table.links
        if names & {link.column, link.junction, link.linked.sql_name}
    ]
    among, ids = sql.among("table_id", linked)
    [(last_id, writes, recent, linked_writes)] = sql.fetch(
        f"SELECT (SELECT MAX(id) FROM {table.sql_name}), number, recent, "
        f"(SELECT SUM(number) FROM {revisions.SQL_NAME} WHERE {among}) "
        f"FROM (SELECT 1) AS one LEFT JOIN {revisions.SQL_NAME} ON table_id = %s",
        [*ids, table.id],
    )
    return State(last_id or 0, writes or 0, recent or "", linked_writes or 0)


def _recount(table: Table, tests: list[Sql], state: State, before: Count | None) -> Count:
    outdated = _outdated(before.state, state) if before else None
    if before is None or outdated is None:
        where, params = querying.where(tests)
        [(total,)] = sql.fetch(f"SELECT COUNT(*) FROM {table.sql_name} {where}", params)
        return Count(state, total)
    if before.blocks is None:
        blocks = _by_block(table, tests)
    else:
        blocks = before.blocks | {block: _in_block(table, tests, block) for block in outdated}
    return Count(state, sum(blocks.values()), blocks)


def _outdated(then: State, now: State) -> set[int] | None:
    """The blocks to count again, if that is quicker than counting them all."""
    if now.last_id < FEWEST_BLOCKS * revisions.BLOCK or now.linked_writes != then.linked_writes:
        return None
    blocks = revisions.touched(now.recent, now.writes - then.writes)
    if blocks is None:
        return None
    if now.last_id != then.last_id:
        first, last = sorted(state.last_id // revisions.BLOCK for state in (then, now))
        blocks.update(range(first, last + 1))
    return blocks if len(blocks) <= revisions.MAX_BLOCKS else None


def _by_block(table: Table, tests: list[Sql]) -> dict[int, int]:
    where, params = querying.where(tests)
    columns = f"id / {revisions.BLOCK}, COUNT(*)"
    return dict(sql.fetch(f"SELECT {columns} FROM {table.sql_name} {where} GROUP BY 1", params))


def _in_block(table: Table, tests: list[Sql], block: int) -> int:
    """The LIMIT has the block read by id, and not through the index of some test."""
    where, params = querying.where(tests)
    first, size = block * revisions.BLOCK, revisions.BLOCK
    rows = f"SELECT * FROM {table.sql_name} WHERE id >= %s AND id < %s LIMIT {size}"
    statement = f"SELECT COUNT(*) FROM ({rows}) AS {table.sql_name} {where}"
    [(total,)] = sql.fetch(statement, [first, first + size, *params])
    return total
