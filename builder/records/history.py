"""What happened to a record, and what the rules did."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from builder.records.display import Cells
from builder.records.models import Change, Event, RuleRun, Workspace
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.storage import Record
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import quoted


@dataclass
class Entry:
    at: datetime
    event: str
    who: str
    changes: list[tuple[Field, str, str]]  # The field, and its text before and after.


def note(
    record: Record, event: Event, before: Values, after: Values, *, actor: Member, rule: str = ""
) -> None:
    empty = record.table.empty_values()
    old, new = empty | before, empty | after
    changed = [field for field in record.table.fields if old[field.slug] != new[field.slug]]
    Change.objects.create(
        organisation_id=actor.organisation_id,
        table_id=record.table.id,
        record_id=record.id,
        event=event,
        actor=actor,
        rule_name=rule,
        before={str(f.id): f.to_json(before[f.slug]) for f in changed if before},
        after={str(f.id): f.to_json(after[f.slug]) for f in changed if after},
    )


def note_lost_links(
    link: Field, linking: dict[int, list[int]], gone: set[int], *, actor: Member
) -> None:
    """`linking` holds what each record linked to before the `gone` ones were deleted."""

    def stored(ids: list[int]) -> dict[str, Any]:
        return {str(link.id): (ids if link.many else ids[0]) if ids else None}

    changes = (
        Change(
            organisation_id=actor.organisation_id,
            table_id=link.table.id,
            record_id=record_id,
            event=Event.UPDATED,
            actor=actor,
            before=stored(ids),
            after=stored([id for id in ids if id not in gone]),
        )
        for record_id, ids in linking.items()
    )
    Change.objects.bulk_create(changes, batch_size=1_000)


def history_of(record: Record, *, actor: Member, limit: int = 50) -> list[Entry]:
    """Newest first."""
    table = record.table
    found = Change.objects.filter(table_id=table.id, record_id=record.id)
    changes = list(found.select_related("actor__user").order_by("-pk")[:limit])
    pairs = [(_values(table, change.before), _values(table, change.after)) for change in changes]
    states = [values for pair in pairs for values in pair]
    cells = Cells(table, states, actor)
    for link in table.links:
        ids = {id for values in states for id in link.linked_ids(values.get(link.slug))}
        cells.titles[link] |= _deleted_titles(link.linked, ids - cells.titles[link].keys())
    entries = []
    for change, (before, after) in zip(changes, pairs, strict=True):
        texts = [
            (f, cells.of(f, before.get(f.slug)).text, cells.of(f, after[f.slug]).text)
            for f in table.fields
            if f.slug in after
        ]
        entries.append(Entry(change.at, change.event, _who(change), texts))
    return entries


def rule_runs(workspace: Workspace) -> QuerySet[RuleRun]:
    runs = RuleRun.objects.filter(rule__table__workspace=workspace)
    return runs.select_related("rule__table").order_by("-pk")


def _values(table: Table, stored: dict[str, Any]) -> Values:
    values = {}
    for field in table.fields:
        if str(field.id) in stored:
            with suppress(Invalid):  # The field may take other values by now.
                values[field.slug] = field.parse(stored[str(field.id)], Region())
    return values


def _deleted_titles(table: Table, ids: set[int]) -> dict[int, str]:
    """A deleted record's last title is in the entry for its deletion."""
    deletions = Change.objects.filter(table_id=table.id, record_id__in=ids, event=Event.DELETED)
    return {
        id: f"{table.title_of(id, before.get(str(table.title.id)))} (deleted)"
        for id, before in deletions.values_list("record_id", "before")
    }


def _who(change: Change) -> str:
    if change.rule_name:
        return f"The rule {quoted(change.rule_name)}"
    return str(change.actor.user) if change.actor else "A former member"
