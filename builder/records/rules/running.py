"""Running the rules that one write sets off, in their order, each to its end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import transaction

from builder.records import reading
from builder.records.limits import MAX_RULE_RUNS
from builder.records.models import Outcome, RuleRun
from builder.records.rules import effects
from builder.records.schema import Rule, Values
from builder.records.storage import Record
from studio.errors import Invalid
from studio.text import quoted

if TYPE_CHECKING:
    from builder.records.writing import Writer

Chain = tuple[Rule, ...]


class RuleRunner:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.runs: list[RuleRun] = []

    def after_change(self, record: Record, before: Values | None, chain: Chain) -> None:
        rules = [rule for rule in record.table.schema.rules if rule.table is record.table]
        for rule in rules:
            triggered = effects.is_triggered(rule, before, record.values, self.writer.region)
            if triggered and not effects.gives_way(rule, before, record.values):
                # An earlier rule may have changed the record since.
                self._run(rule, reading.get_record(record.table, record.id), chain)

    def finish(self) -> list[str]:
        """Log the runs, and return what the person should know: one notice for each rule."""
        RuleRun.objects.bulk_create(self.runs)
        notices = {run.rule_id: run.message for run in self.runs if run.message}
        return list(notices.values())

    def _run(self, rule: Rule, record: Record, chain: Chain) -> None:
        values = effects.values_for(rule, record.id, record.values, self.writer.region)
        if self._changes_nothing(rule, record, values):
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
                self._apply(rule, record, values, (*chain, rule))
        except Invalid as refusal:
            del self.runs[later:]  # Whatever this rule set off was undone with it.
            run.outcome = Outcome.FAILED
            run.message = f"The rule {quoted(rule.name)} could not run. {refusal.message}"

    def _changes_nothing(self, rule: Rule, record: Record, values: Values) -> bool:
        if rule.target or rule.field is None:
            return False
        slug = rule.field.slug
        return bool(rule.field.parse(values[slug], self.writer.region) == record.values[slug])

    def _reason_to_stop(self, rule: Rule, chain: Chain) -> str:
        if rule in chain:
            loop = " → ".join(quoted(each.name) for each in (*chain[chain.index(rule) :], rule))
            return f"it set itself off again, in a loop ({loop})"
        if len(self.runs) > MAX_RULE_RUNS:
            return f"one change can run rules at most {MAX_RULE_RUNS} times"
        return ""

    def _apply(self, rule: Rule, record: Record, values: Values, chain: Chain) -> None:
        if rule.target is None:
            self.writer.update(record, values, chain)
            return
        created = self.writer.create(rule.target, values, chain)
        if link := effects.link_forward(rule):
            record = reading.get_record(record.table, record.id)
            linked = link.linked_ids(record.values[link.slug])
            if link.many or not linked:
                value = [*linked, created.id] if link.many else created.id
                self.writer.update(record, {link.slug: value}, chain)
