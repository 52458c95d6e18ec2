"""The one path by which records change: validation, formulas, history, rules, announcement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from builder.records import attachments, history, reading, storage
from builder.records.formulas.calculations import calculate
from builder.records.loading import schemas_of
from builder.records.models import Attachment, Event
from builder.records.region import Region
from builder.records.rules.running import Chain, RuleRunner
from builder.records.schema import Table, Values
from builder.records.signals import announce
from builder.records.storage import Record
from builder.records.values import InvalidValues, checked
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member


@dataclass
class Written:
    record: Record  # As the rules left it.
    notices: list[str]  # About each rule that failed or was stopped.


@transaction.atomic
def create_record(table: Table, values: Mapping[str, Any], *, actor: Member) -> Written:
    writer = Writer(actor)
    return writer.finish(writer.create(_locked(table, actor), values))


@transaction.atomic
def update_record(
    table: Table, record_id: int | str, values: Mapping[str, Any], *, actor: Member
) -> Written:
    """Change the fields that are sent. Sending what is there already changes nothing."""
    writer = Writer(actor)
    record = reading.get_record(_locked(table, actor), record_id)
    return writer.finish(writer.update(record, values))


@transaction.atomic
def delete_record(table: Table, record_id: int | str, *, actor: Member) -> None:
    record = reading.get_record(_locked(table, actor), record_id)
    history.note(record, Event.DELETED, record.values, {}, actor=actor)
    remove(record.table, [record.id], actor=actor)


def remove(table: Table, ids: Sequence[int], *, actor: Member) -> None:
    """Delete under the workspace's lock, with their files and the links to them."""
    gone = set(ids)
    for link in table.schema.links_to(table):
        linking = storage.links_reaching(link, ids)
        if link.table is table:
            linking = {id: targets for id, targets in linking.items() if id not in gone}
        if linking:
            history.note_lost_links(link, linking, gone, actor=actor)
            storage.touch(link.table, list(linking))
            announce(link.table, list(linking), Event.UPDATED)
    storage.delete(table, ids)
    attachments.release(Attachment.objects.filter(table_id=table.id, record_id__in=ids))
    announce(table, ids, Event.DELETED)


class Writer:
    """A person's write, and those of the rules that it sets off. `chain` is the rules so far."""

    def __init__(self, actor: Member) -> None:
        self.actor = actor
        self.region = Region.of(actor.organisation)
        self.rules = RuleRunner(self)

    def create(self, table: Table, sent: Mapping[str, Any], chain: Chain = ()) -> Record:
        values = checked(table, sent, None, actor=self.actor)
        storage.number(table, [values])
        self._calculate(table, values)
        record = storage.insert(table, values, owner_id=self.actor.pk)
        self._follow(record, Event.CREATED, None, chain)
        return record

    def update(self, old: Record, sent: Mapping[str, Any], chain: Chain = ()) -> Record:
        values = checked(old.table, sent, old.values, actor=self.actor)
        if values == old.values:
            return old
        self._calculate(old.table, values)
        record = replace(old, values=values, sample=False, updated_at=timezone.now())
        storage.update(
            record, [f for f in old.table.fields if values[f.slug] != old.values[f.slug]]
        )
        self._follow(record, Event.UPDATED, old.values, chain)
        return record

    def finish(self, record: Record) -> Written:
        if self.rules.runs:
            record = reading.get_record(record.table, record.id)
        return Written(record, self.rules.finish())

    def _calculate(self, table: Table, values: Values) -> None:
        if errors := calculate(table, values, self.region):
            raise InvalidValues(table, {field.slug: message for field, message in errors.items()})

    def _follow(self, record: Record, event: Event, before: Values | None, chain: Chain) -> None:
        rule_name = chain[-1].name if chain else ""
        history.note(record, event, before or {}, record.values, actor=self.actor, rule=rule_name)
        attachments.keep(record)
        announce(record.table, [record.id], event)
        self.rules.after_change(record, before, chain)


def _locked(table: Table, actor: Member) -> Table:
    """The table as it is now, which may be newer than the caller's."""
    return schemas_of([lock_workspace(actor, table.workspace_id)])[0].table(table.slug)
