"""Indexes for what people filter and sort on, saved as a view or not.

A large table that is asked something gets an index for it in the background. The number is
bounded, as each slows writes: one that has not been asked for lately makes way.
"""

import time
from datetime import timedelta
from weakref import WeakKeyDictionary

from celery import shared_task
from django.db import connection, transaction
from django.utils import timezone

from builder.records import filters, sql
from builder.records.loading import schemas_of
from builder.records.models import AskedIndex, Workspace
from builder.records.plan.views import Condition
from builder.records.querying import Query
from builder.records.schema import Field, Table
from studio.accounts.tenancy import across_organisations, acting_for
from studio.work import enqueue

LARGE_TABLE = 5_000  # Its last id, which stands in for its size.
MAX_INDEXES = 12
MAX_FILTERED = 4  # Columns of each kind in one index.
IN_USE_FOR = timedelta(minutes=10)
REMIND_SECONDS = 300

# When this process last reported each wish. A change of structure brings new tables, and so
# starts afresh.
_reported: WeakKeyDictionary[Table, dict[str, float]] = WeakKeyDictionary()


def notice(query: Query) -> None:
    """Costs no query."""
    table, now = query.table, time.monotonic()
    reported = _reported.setdefault(table, {})
    for terms in wishes(query):
        if terms not in reported or now - reported[terms] > REMIND_SECONDS:
            reported[terms] = now
            enqueue(keep_index, str(table.workspace_id), table.id, terms, on="builds")


def wishes(query: Query) -> list[str]:
    """One index to read the page in order and, where that does not serve, one to count it.

    A term is `id`, or a field's id after `=` (its value), `+` or `-` (its order).
    """
    equal, other = _filtered(query)
    fixed = [f"={field.id}" for field in equal]
    ranged = [f"={field.id}" for field in other]
    order: list[str] = []
    for key in query.order():
        if not key.indexable or (order and key.by_option):
            break
        sign = "=" if key.by_option else "-" if key.descending else "+"
        order.append(f"{sign}{key.field.id}")
    wanted = [[*fixed, *order, "id", *ranged]]
    if ranged and not (order and order[0][1:] == ranged[0][1:]):
        wanted.append([*fixed, *ranged, *order, "id"])
    return [",".join(dict.fromkeys(terms)) for terms in wanted]


def _filtered(query: Query) -> tuple[list[Field], list[Field]]:
    """The fields that must have one value, and the others that are tested."""
    equal, other = set(map(query.table.field, query.filters)), set()
    for group in map(filters.read_group, query.groups):
        for entry in group.conditions:
            needed = isinstance(entry, Condition) and (
                group.match == "all" or len(group.conditions) == 1
            )
            for each in [entry] if isinstance(entry, Condition) else entry.conditions:
                field = query.table.field(each.field)
                if needed and _fixes(each, field):
                    equal.add(field)
                elif filters.family(field) != "text":
                    other.add(field)
    return _usable(equal), _usable(other - equal)


def _fixes(condition: Condition, field: Field) -> bool:
    if condition.operator == "any_of":
        return isinstance(condition.value, str) or len(condition.value) == 1
    return condition.operator == "is" and filters.family(field) != "date"


def _usable(fields: set[Field]) -> list[Field]:
    single = (field for field in fields if field.kind.sortable)
    return sorted(single, key=lambda field: field.id)[:MAX_FILTERED]


@shared_task
def keep_index(workspace_id: str, table_id: int, terms: str) -> None:
    with across_organisations():
        workspace = Workspace.objects.select_related("organisation").filter(pk=workspace_id).first()
    if workspace is None:
        return
    with acting_for(workspace.organisation):
        known = AskedIndex.objects.filter(table_id=table_id, terms=terms)
        if known.update(asked_at=timezone.now()):
            return
        table = _build(workspace, table_id, terms)
    if table and not sql.is_sqlite():
        # Only a vacuumed table lets PostgreSQL count from the index alone.
        tidy = "ANALYZE" if connection.in_atomic_block else "VACUUM (ANALYZE)"
        sql.run(f"{tidy} {table.sql_name}")


@transaction.atomic
def _build(workspace: Workspace, table_id: int, terms: str) -> Table | None:
    """Under the workspace's lock, so that no column changes meanwhile. Reads carry on."""
    locked = Workspace.objects.select_for_update(no_key=True).filter(pk=workspace.pk)
    tables = [table for schema in schemas_of(list(locked)) for table in schema.tables]
    table = next((table for table in tables if table.id == table_id), None)
    if table is None or not (columns := _columns(table, terms)):
        return None
    kept = list(AskedIndex.objects.filter(table_id=table.id).order_by("asked_at"))
    if any(index.terms == terms for index in kept):
        return None
    if len(kept) >= MAX_INDEXES:
        if kept[0].asked_at > timezone.now() - IN_USE_FOR:
            return None
        _drop(kept[0])
    index = AskedIndex.objects.create(table_id=table.id, terms=terms, asked_at=timezone.now())
    _create(index, table, columns)
    return table


def build_again() -> None:
    """After a restore, which leaves them out because each database needs its own."""
    for index in AskedIndex.objects.select_related("table__workspace__organisation"):
        workspace = index.table.workspace
        with acting_for(workspace.organisation):
            tables = {table.id: table for table in schemas_of([workspace])[0].tables}
            if (table := tables.get(index.table_id)) and (columns := _columns(table, index.terms)):
                _create(index, table, columns)
            else:
                index.delete()


def _create(index: AskedIndex, table: Table, columns: str) -> None:
    sql.run(f"CREATE INDEX {index.sql_name} ON {table.sql_name} ({columns}, import_id)")


def _columns(table: Table, terms: str) -> str | None:
    """None if a field has gone, or changed, since the index was asked for."""
    fields = {str(field.id): field for field in table.fields if field.kind.sortable}
    columns = []
    for term in terms.split(","):
        field = fields.get(term[1:])
        if term == "id":
            columns.append("id")
        elif field and term[0] == "=":
            columns.append(f"({field.kind.lookup_sql(field)})")
        elif field and not (field.target or field.kind.has_options):
            descending = " DESC" if sql.is_sqlite() else " DESC NULLS LAST"
            columns.append(f"({field.kind.order_sql(field)[0]}){descending * (term[0] == '-')}")
        else:
            return None
    return ", ".join(columns)


def forget(table: Table) -> None:
    """Drop them before a column changes. They come back when they are next asked for."""
    for index in AskedIndex.objects.filter(table_id=table.id):
        _drop(index)
    _reported.pop(table, None)


def _drop(index: AskedIndex) -> None:
    sql.run(f"DROP INDEX IF EXISTS {index.sql_name}")
    index.delete()
