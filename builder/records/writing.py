"""The one path by which records change: validation, formulas, history, rules, announcement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from builder.records import attachments, conflicts, history, reading, removal, storage, trash
from builder.records.formulas.calculations import calculate
from builder.records.loading import schemas_of
from builder.records.models import Attachment, Event
from builder.records.region import Region
from builder.records.rules.running import Chain, RuleRunner
from builder.records.schema import Table, Values
from builder.records.signals import announce, record_written
from builder.records.storage import Record
from builder.records.values import InvalidValues, checked
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Invalid, NotFound
from studio.text import quoted


@dataclass
class Written:
    record: Record  # As the rules left it.
    notices: list[str]  # About each rule that failed or was stopped.


@transaction.atomic
def create_record(table: Table, values: Mapping[str, Any], *, actor: Member) -> Written:
    writer = Writer(actor)
    return writer.finish(writer.create(locked(table, actor), values))


@transaction.atomic
def update_record(
    table: Table,
    record_id: int | str,
    values: Mapping[str, Any],
    *,
    actor: Member,
    expected: Mapping[str, Any] | None = None,
) -> Written:
    """Change the fields that are sent. Sending what is there already changes nothing.

    `expected` holds the values that the sender last saw: see `conflicts`.
    """
    writer = Writer(actor)
    record = reading.get_record(locked(table, actor), record_id)
    conflicts.check(record, values, expected or {}, actor=actor)
    return writer.finish(writer.update(record, values))


def restore_value(record: Record, change_id: int, slug: str, *, actor: Member) -> Written:
    """Give a field the value that it had before this change. That is an edit like any other."""
    actor.require_editor()
    field, change = (
        record.table.field(slug),
        history.changes_to(record).filter(pk=change_id).first(),
    )
    if change is None:
        raise NotFound("This record has no such change.")
    if str(field.id) not in change.before:
        raise Invalid(f"That change replaced no value of {quoted(field.label)}.")
    return update_record(record.table, record.id, {slug: change.before[str(field.id)]}, actor=actor)


@transaction.atomic
def delete_record(table: Table, record_id: int | str, *, actor: Member) -> trash.Deletion:
    """Move it to the trash."""
    record = reading.get_record(locked(table, actor), record_id)
    return trash.throw_away(record.table, [record], actor=actor)


def remove(table: Table, ids: Sequence[int], *, actor: Member) -> None:
    """Delete for good under the workspace's lock, with their files and the links to them."""
    removal.take_out(table, ids, actor=actor)
    attachments.release(Attachment.objects.filter(table_id=table.id, record_id__in=ids))


class Writer:
    """A person's write, and those of the rules that it sets off. `chain` is the rules so far.

    `origin` is for a write that no member made: see `outside`.
    """

    def __init__(self, actor: Member, origin: str = "") -> None:
        self.actor = actor
        self.origin = origin
        self.region = Region.of(actor.organisation)
        self.rules = RuleRunner(self)

    def create(
        self, table: Table, sent: Mapping[str, Any], chain: Chain = (), *, partial: bool = False
    ) -> Record:
        """A `partial` record may lack required fields that were not sent."""
        values = checked(table, sent, table.empty_values() if partial else None, actor=self.actor)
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
        history.note(
            record,
            event,
            before or {},
            record.values,
            actor=self.actor,
            rule=rule_name,
            origin=self.origin,
        )
        attachments.keep(record)
        announce(record.table, [record.id], event)
        record_written.send(Table, record=record, before=before)
        self.rules.after_change(record, before, chain)


def locked(table: Table, actor: Member) -> Table:
    """The table as it is now, which may be newer than the caller's."""
    return schemas_of([lock_workspace(actor, table.workspace_id)])[0].table(table.slug)
