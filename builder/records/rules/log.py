"""The log of what rules did."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from builder.records import reading
from builder.records.models import Outcome, RuleRun, Workspace
from builder.records.schema import Schema, Table
from studio.errors import Invalid
from studio.outbound.models import Status
from studio.text import quoted

WAITING, FAILED = Q(delivery__status=Status.WAITING), Q(delivery__status=Status.FAILED)
STATES = {
    "done": Q(outcome=Outcome.DONE) & ~WAITING & ~FAILED,
    "waiting": WAITING,
    "failed": Q(outcome=Outcome.FAILED) | FAILED,
    "cut": Q(outcome=Outcome.CUT),
}


@dataclass
class Entry:
    run: RuleRun
    table: Table | None  # None once it is removed.
    title: str | None  # None once the record is deleted.

    @property
    def state(self) -> str:
        delivery = self.run.delivery
        return delivery.status if delivery and delivery.status != Status.SENT else self.run.outcome

    @property
    def message(self) -> str:
        return self.run.delivery.problem if self.run.delivery else self.run.message

    @property
    def attempts(self) -> int:
        return self.run.delivery.attempts if self.run.delivery else 0

    @property
    def next_attempt_at(self) -> datetime | None:
        return self.run.delivery.due_at if self.run.delivery and self.state == "waiting" else None


def runs_of(workspace: Workspace, *, rule: str = "", state: str = "") -> QuerySet[RuleRun]:
    """Newest first. `rule` is a rule's key."""
    runs = RuleRun.objects.filter(rule__table__workspace=workspace)
    if rule:
        id = rule.removeprefix("rule_")
        runs = runs.filter(rule_id=int(id) if id.isdecimal() and len(id) < 18 else 0)
    if state and state not in STATES:
        raise Invalid(f"{quoted(state)} is not one of {', '.join(STATES)}.")
    runs = runs.filter(STATES[state]) if state else runs
    return runs.select_related("rule__table", "delivery").defer("delivery__body").order_by("-pk")


def entries(runs: list[RuleRun], schema: Schema) -> list[Entry]:
    tables = {table.id: table for table in schema.tables}
    titles = {
        id: reading.titles(tables[id], [r.record_id for r in runs if r.rule.table_id == id])
        for id in tables.keys() & {run.rule.table_id for run in runs}
    }
    return [
        Entry(r, tables.get(r.rule.table_id), titles.get(r.rule.table_id, {}).get(r.record_id))
        for r in runs
    ]
