"""Keeping stored calculations right when records change, in their own table and across links.

This is nobody's edit: it leaves no history, and a sample stays a sample. The caller holds the
workspace's lock, except for `bring_up_to_today`.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from builder.records import sql, storage
from builder.records.formulas import gathering, tallies
from builder.records.formulas.calculations import uses_today
from builder.records.formulas.gathers import Gather
from builder.records.formulas.ripple import BATCH, Ripple
from builder.records.formulas.routes import Route
from builder.records.loading import schemas_of
from builder.records.models import Event, Workspace
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.signals import announce, announce_table
from builder.records.storage import Record


def follow(record: Record, before: Values | None, region: Region) -> Ripple | None:
    """After one record was stored. Its own values are brought up to date in place."""
    table = record.table
    if not _gathers_at(table):
        return None
    ripple = Ripple(table.schema, region, exact=True)
    if before is None:
        ripple.note(table, record.id, table.fields, None)
        ripple.due.update({field: {record.id} for field in _gathering(table)})
    else:
        old = {f: before[f.slug] for f in table.fields if before[f.slug] != record.values[f.slug]}
        ripple.note(table, record.id, old, {field.id: value for field, value in old.items()})
    _settle(ripple)
    if record.id in ripple.recalculated[table]:
        row = gathering.read(table, table.calculations, [record.id])[record.id]
        record.values.update({field.slug: row[field.id] for field in table.calculations})
    return ripple


def recalculate(table: Table, region: Region, ids: Collection[int] | None = None) -> None:
    """Serial numbers and calculations of these records, or of all, and what depends on them."""
    _number(table)
    _recalculate(table, table.calculations, region, ids)


def recalculate_across(table: Table, region: Region, ids: Collection[int] | None = None) -> None:
    """The same, for records that have been through `calculate` already."""
    _recalculate(table, _gathering(table), region, ids)


@contextmanager
def removing(table: Table, ids: Collection[int], region: Region) -> Iterator[None]:
    """Around deleting or hiding records, or overwriting them in SQL."""
    if not (ids and (_gathers_at(table) or _links_in_use(table))):
        yield
        return
    is_few = len(ids) <= BATCH
    used = {f for _, each in _gathers_at(table) for f in (each.route.link, *each.fields)}
    own = [f for f in used if f.table is table and (is_few or f.target)]
    before = [(table, table.fields, gathering.read(table, own, ids))]
    for link in _links_in_use(table):
        linking = gathering.reaching(Route(link, False), ids)
        before.append((link.table, [link], gathering.read(link.table, [link], linking)))
    yield
    # Hiding records makes a new schema. Other tables may have been hidden with this one, and then
    # running totals cannot be trusted.
    [schema] = schemas_of([Workspace.objects.get(pk=table.workspace_id)])
    ripple = Ripple(schema, region, exact=is_few and schema is table.schema)
    for where, changed, rows in before:
        now = schema.table(where.slug)
        fields = [now.field(field.slug) for field in changed]
        for id, row in rows.items():
            ripple.note(now, id, fields, row | (ripple.before[now].get(id) or {}))
    _settle(ripple)
    for field in _gathering(table):
        tallies.drop(field, ids)


def bring_up_to_today(workspace: Workspace) -> None:
    """Each batch commits on its own, so that people can go on writing. Safe to run twice."""
    region = Region.of(workspace.organisation)
    today = region.today()
    if workspace.calculated_on in (None, today):
        return
    for table in schemas_of([workspace])[0].tables:
        after = 0 if uses_today(table) else None
        while after is not None:
            after = _daily_batch(workspace.pk, table.slug, region, after)
    Workspace.objects.filter(pk=workspace.pk).update(calculated_on=today)


@transaction.atomic
def _daily_batch(workspace_id: UUID, slug: str, region: Region, after: int) -> int | None:
    """Return the id to carry on after, or None at the end."""
    workspace = Workspace.objects.select_for_update(no_key=True).filter(pk=workspace_id).first()
    if workspace is None:
        return None
    table = schemas_of([workspace])[0].table(slug)
    ids = _ids(table, f"id > {after} ORDER BY id LIMIT {BATCH}")
    ripple = Ripple(table.schema, region, exact=True)
    for field in table.calculations:
        if field.compiled and field.compiled.uses_today:
            ripple.due[field] = ids
    _settle(ripple)
    return max(ids) if len(ids) == BATCH else None


def _recalculate(
    table: Table, fields: list[Field], region: Region, ids: Collection[int] | None
) -> None:
    readers = {field for field, gather in _gathers_at(table) if gather.route.far is table}
    if not (fields or readers or _links_in_use(table)):
        return
    ripple = Ripple(table.schema, region, exact=False)
    rows = _ids(table) if ids is None else set(ids)
    ripple.due.update(dict.fromkeys(fields, rows))
    if ids is None:
        ripple.due.update({f: rows if f.table is table else _ids(f.table) for f in readers})
    else:
        ripple.changed.update(dict.fromkeys((f for f in table.fields if not f.formula), rows))
        ripple.changed.update({f: set(rows) for f in _read_from(table) if f.formula})
        for link in _links_in_use(table):  # A record that is restored gets its links back.
            linking = gathering.reaching(Route(link, False), rows)
            ripple.changed[link] = ripple.changed[link] | linking
    _settle(ripple)


def _settle(ripple: Ripple) -> None:
    ripple.settle()
    for table, ids in ripple.recalculated.items():
        if len(ids) > BATCH:
            announce_table(table)
        else:
            announce(table, sorted(ids), Event.UPDATED)


def _gathers_at(table: Table) -> list[tuple[Field, Gather]]:
    """The lookups and roll-ups that start or end at this table."""
    return [
        (field, gather)
        for each in table.schema.tables
        for field in each.calculations
        for gather in (field.compiled.gathers if field.compiled else ())
        if table in (gather.route.near, gather.route.far)
    ]


def _gathering(table: Table) -> list[Field]:
    return [field for field in table.calculations if field.compiled and field.compiled.gathers]


def _read_from(table: Table) -> set[Field]:
    return {f for _, gather in _gathers_at(table) for f in gather.fields if f.table is table}


def _links_in_use(table: Table) -> list[Field]:
    """The links to this table that a formula follows or looks at."""
    return [
        link
        for link in table.schema.links_to(table)
        if any(
            link in gather.fields or gather.route == Route(link, False)
            for _, gather in _gathers_at(link.table)
        )
    ]


def _number(table: Table) -> None:
    serials = [field for field in table.fields if field.type == "serial_number"]
    lacking = " OR ".join(f"{field.column} IS NULL" for field in serials)
    while serials and (
        records := storage.select(table, f"WHERE {lacking} ORDER BY id LIMIT {BATCH}")
    ):
        storage.number(table, [record.values for record in records])
        for record in records:
            storage.update(record, serials)
        announce_table(table)


def _ids(table: Table, clauses: str = "TRUE") -> set[int]:
    return {id for (id,) in sql.fetch(f"SELECT id FROM {table.sql_name} WHERE {clauses}")}
