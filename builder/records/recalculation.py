"""Filling in serial numbers and calculations for records that exist already.

This is nobody's edit: it leaves no history, sets off no rule, and a sample stays a sample.
"""

from uuid import UUID

from django.db import transaction

from builder.records import storage
from builder.records.formulas.calculations import calculate, uses_today
from builder.records.loading import schemas_of
from builder.records.models import Event, Workspace
from builder.records.region import Region
from builder.records.schema import Table
from builder.records.signals import announce

BATCH = 1_000


def recalculate(table: Table, region: Region) -> None:
    """For a caller that holds the workspace's lock."""
    after = _recalculate_batch(table, region, 0)
    while after:
        after = _recalculate_batch(table, region, after)


def bring_up_to_today(workspace: Workspace) -> None:
    """Each batch commits on its own, so that people can go on writing. Safe to run twice."""
    region = Region.of(workspace.organisation)
    today = region.today()
    if workspace.calculated_on in (None, today):
        return
    for table in schemas_of([workspace])[0].tables:
        after = 0 if uses_today(table) else None
        while after is not None:
            after = _locked_batch(workspace.pk, table.slug, region, after)
    Workspace.objects.filter(pk=workspace.pk).update(calculated_on=today)


@transaction.atomic
def _locked_batch(workspace_id: UUID, slug: str, region: Region, after: int) -> int | None:
    workspace = Workspace.objects.select_for_update(no_key=True).filter(pk=workspace_id).first()
    if workspace is None:
        return None
    return _recalculate_batch(schemas_of([workspace])[0].table(slug), region, after)


def _recalculate_batch(table: Table, region: Region, after: int) -> int | None:
    """Return the id to carry on after, or None at the end."""
    records = storage.select(table, "WHERE id > %s ORDER BY id LIMIT %s", [after, BATCH])
    earlier = [dict(record.values) for record in records]
    storage.number(table, [record.values for record in records])
    updated = []
    for record, before in zip(records, earlier, strict=True):
        calculate(table, record.values, region)
        if changed := [f for f in table.fields if record.values[f.slug] != before[f.slug]]:
            storage.update(record, changed)
            updated.append(record.id)
    announce(table, updated, Event.UPDATED)
    return records[-1].id if len(records) == BATCH else None
