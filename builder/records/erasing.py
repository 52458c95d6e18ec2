"""Erasing a record, usually a person, with every copy that the workspace keeps of it.

Other records are other people's data: they lose their link, and their own values stay.
"""

import re
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Q

from builder.records import attachments, history, reading, removal, restoring
from builder.records.fields.links import read_id
from builder.records.formulas.calculations import fields_used
from builder.records.loading import schemas_of
from builder.records.models import Attachment, Change, Event, RuleRun
from builder.records.schema import Field, Table
from builder.records.signals import record_erased
from builder.records.storage import Record
from builder.records.trash import in_trash, require_keeper
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member

ERASED = "[erased]"
SHORTEST_TRACE = 3


@transaction.atomic
def erase(table: Table, record_id: int | str, *, actor: Member) -> None:
    """It may be in the trash already."""
    workspace = lock_workspace(actor, table.workspace_id)
    require_keeper(workspace, actor)
    table = schemas_of([workspace])[0].table(table.slug)
    trashed = in_trash(workspace).filter(table_id=table.id, record_id=read_id(record_id))
    if trashed:
        restoring.restore(workspace, trashed, actor=actor)
    record = reading.get_record(table, record_id)
    own = Change.objects.filter(table_id=table.id, record_id=record.id)
    states = [state for pair in own.values_list("before", "after") for state in pair]
    texts = _identifying(record, states)

    removal.take_out(table, [record.id], actor=actor)
    for other, ids in _ever_linked(record, states):
        _scrub_history(other, ids, record, texts)
    own.delete()
    attachments.release(Attachment.objects.filter(table_id=table.id, record_id=record.id))
    _scrub_rule_runs(record, texts)
    record_erased.send(Table, table=table, record_id=record.id, values=record.values, texts=texts)


def _identifying(record: Record, states: list[dict[str, Any]]) -> set[str]:
    """Its names, addresses and numbers, past and present."""
    table, texts = record.table, set()
    for field in table.fields:
        if field is table.title or field.type in ("email", "phone") or field.slug == "provider_id":
            texts |= {record.values[field.slug], *(state.get(str(field.id)) for state in states)}
    return {text for text in texts if isinstance(text, str) and len(text) >= SHORTEST_TRACE}


def _ever_linked(record: Record, states: list[dict[str, Any]]) -> Iterator[tuple[Table, set[int]]]:
    for link in record.table.links:
        held = [record.values[link.slug], *(state.get(str(link.id)) for state in states)]
        yield link.linked, {id for value in held for id in _ids(value)}
    for link in record.table.schema.links_to(record.table):
        key = str(link.id)
        entries = Change.objects.filter(table_id=link.table.id, before__has_key=key)
        pairs = entries.values_list("record_id", "before").iterator()
        yield link.table, {id for id, before in pairs if record.id in _ids(before[key])}


def _scrub_history(table: Table, ids: set[int], erased: Record, texts: set[str]) -> None:
    """Out go the links to it, what was calculated from it, and its names in what was typed."""
    fields = {str(field.id): field for field in table.fields}
    pattern = _pattern(texts)

    def scrubbed(state: dict[str, Any]) -> dict[str, Any]:
        kept = {}
        for key, value in state.items():
            field = fields.get(key)
            if field and _draws_on(field, erased.table):
                continue
            if field and field.target is erased.table:
                left = [id for id in _ids(value) if id != erased.id]
                value = (left if field.many else left[0]) if left else None
            kept[key] = pattern.sub(ERASED, value) if isinstance(value, str) else value
        return kept

    for change in history.changes_of(table, ids):
        before, after = scrubbed(change.before), scrubbed(change.after)
        if change.event == Event.UPDATED and before == after:
            change.delete()
        elif (before, after) != (change.before, change.after):
            Change.objects.filter(pk=change.pk).update(before=before, after=after)


def _scrub_rule_runs(record: Record, texts: set[str]) -> None:
    runs = RuleRun.objects.filter(rule__table__workspace=record.table.workspace_id)
    runs.filter(rule__table_id=record.table.id, record_id=record.id).delete()
    pattern = _pattern(texts)
    for pk, message in list(runs.filter(~Q(message="")).values_list("pk", "message")):
        if pattern.search(message):
            RuleRun.objects.filter(pk=pk).update(message=pattern.sub(ERASED, message))


def _draws_on(field: Field, table: Table) -> bool:
    used = fields_used(field) if field.formula else set()
    return any(each.table is table or _draws_on(each, table) for each in used)


def _pattern(texts: set[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z0-9])({longest_first or '(?!)'})(?![A-Za-z0-9])", re.IGNORECASE)


def _ids(value: Any) -> list[int]:
    return [id for id in (value if isinstance(value, list) else [value]) if isinstance(id, int)]
