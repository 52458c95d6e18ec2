"""Running the rules that one write sets off, in their order, each to its end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.db import transaction

from builder.records import reading, recalculation, storage
from builder.records.formulas.gathering import compute_now
from builder.records.formulas.ripple import Ripple
from builder.records.limits import MAX_RULE_RUNS
from builder.records.models import Outcome, RuleRun
from builder.records.rules import effects, sending
from builder.records.schema import Rule, Table, Values
from builder.records.storage import Record
from studio.errors import Invalid
from studio.outbound.models import Delivery
from studio.text import quoted

if TYPE_CHECKING:
    from builder.records.writing import Writer

Chain = tuple[Rule, ...]


class RuleRunner:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.runs: list[RuleRun] = []

    def after_change(self, record: Record, before: Values | None, chain: Chain) -> None:
        """Roll-ups first, so that rules see them, and can be set off by them."""
        ripple = recalculation.follow(record, before, self.writer.region)
        changes = [(record, before), *(_recalculated(ripple, record) if ripple else [])]
        for changed, earlier in changes:
            for rule in _rules_of(changed.table):
                triggered = effects.is_triggered(rule, earlier, changed.values, self.writer.region)
                if triggered and not effects.gives_way(rule, earlier, changed.values):
                    # An earlier rule may have changed the record since.
                    self.run(rule, reading.get_record(changed.table, changed.id), earlier, chain)
            if len(self.runs) > MAX_RULE_RUNS:
                break

    def finish(self) -> list[str]:
        """Log the runs, and return what the person should know: one notice for each rule."""
        RuleRun.objects.bulk_create(self.runs)
        notices = {run.rule_id: run.message for run in self.runs if run.message}
        return list(notices.values())

    def run(self, rule: Rule, record: Record, before: Values | None, chain: Chain) -> None:
        if not self._applies(rule, record):
            return
        run = RuleRun(
            organisation_id=rule.table.schema.organisation_id,
            rule_id=rule.id,
            record_id=record.id,
            outcome=Outcome.DONE,
        )
        self.runs.append(run)
        if reason := self._reason_to_stop(rule, chain):
            run.outcome = Outcome.CUT
            run.message = f"The rule {quoted(rule.name)} was stopped: {reason}."
            return
        later = len(self.runs)
        try:
            with transaction.atomic():
                run.delivery = self._apply(rule, record, before, (*chain, rule))
        except Invalid as refusal:
            del self.runs[later:]  # Whatever this rule set off was undone with it.
            run.outcome = Outcome.FAILED
            run.message = f"The rule {quoted(rule.name)} could not run. {refusal.message}"

    def _applies(self, rule: Rule, record: Record) -> bool:
        """Whether its condition holds, and it has something to do."""
        region = self.writer.region
        try:
            if rule.condition and not compute_now(rule.condition, record, region):
                return False
        except Invalid:
            return False
        if rule.target or rule.field is None:
            return True
        value = rule.field.parse(effects.value_of(rule, region), region)
        return any(each.values[rule.field.slug] != value for each in _to_update(rule, record))

    def _reason_to_stop(self, rule: Rule, chain: Chain) -> str:
        if rule in chain:
            loop = " → ".join(quoted(each.name) for each in (*chain[chain.index(rule) :], rule))
            return f"it set itself off again, in a loop ({loop})"
        if len(self.runs) > MAX_RULE_RUNS:
            return f"one change can run rules at most {MAX_RULE_RUNS} times"
        return ""

    def _apply(
        self, rule: Rule, record: Record, before: Values | None, chain: Chain
    ) -> Delivery | None:
        if rule.action == "send_email":
            return sending.send_email(rule, record, self.writer.actor)
        if rule.action == "call_webhook":
            return sending.call_webhook(rule, record, before)
        values = effects.values_for(rule, record.id, record.values, self.writer.region)
        if rule.target:
            self._link(rule, record, self.writer.create(rule.target, values, chain), chain)
            return None
        for place, each in enumerate(_to_update(rule, record)):
            # Updating one may have changed the next.
            fresh = reading.get_record(each.table, each.id) if place else each
            self.writer.update(fresh, values, chain)
        return None

    def _link(self, rule: Rule, record: Record, created: Record, chain: Chain) -> None:
        if link := effects.link_forward(rule):
            record = reading.get_record(record.table, record.id)
            linked = link.linked_ids(record.values[link.slug])
            if link.many or not linked:
                value = [*linked, created.id] if link.many else created.id
                self.writer.update(record, {link.slug: value}, chain)


def _rules_of(table: Table) -> list[Rule]:
    return [rule for rule in table.schema.rules if rule.table is table and rule.enabled]


def _to_update(rule: Rule, record: Record) -> list[Record]:
    if rule.link is None:
        return [record]
    return storage.by_id(rule.link.linked, rule.link.linked_ids(record.values[rule.link.slug]))


def _recalculated(ripple: Ripple, written: Record) -> Iterator[tuple[Record, Values]]:
    """Other records in which a calculation that a rule watches has changed, and how they were."""
    for table, ids in ripple.recalculated.items():
        rules = [rule for rule in _rules_of(table) if rule.trigger != "date_arrives"]
        watched = {id for r in rules if r.watched for id in ripple.changed[r.watched]} & ids
        others = sorted(watched - {written.id} if table is written.table else watched)
        for record in storage.by_id(table, others) if others else []:
            was = ripple.before[table][record.id] or {}
            if not record.sample:
                yield (
                    record,
                    record.values | {f.slug: was[f.id] for f in table.fields if f.id in was},
                )
