"""Work that the clock starts: formulas that use today(), and rules that wait for a date."""

import time
from collections.abc import Callable
from uuid import UUID

from celery import shared_task

from builder.records.indexing import keep_index  # noqa: F401  So that workers know the task.
from builder.records.models import RuleRun, RuleState, StoredRule, Workspace
from builder.records.recalculation import bring_up_to_today
from builder.records.region import Region
from builder.records.rules.arrivals import run_date_rules
from studio import chores
from studio.accounts.tenancy import across_organisations, acting_for
from studio.outbound.models import Status
from studio.work import enqueue, on_tick

ASK_AGAIN_SECONDS = 600
DATE_RULE_SECONDS = 60

# When this process last asked, so that a long refresh is not queued again on every tick.
_asked: dict[UUID, float] = {}
_dates_asked: dict[UUID, float] = {}


@on_tick
def start_daily_formulas() -> None:
    with across_organisations():
        daily = list(Workspace.objects.exclude(calculated_on=None).select_related("organisation"))
    due = {w.pk for w in daily if w.calculated_on != Region.of(w.organisation).today()}
    for id in _not_asked_lately(due, _asked, ASK_AGAIN_SECONDS):
        enqueue(refresh_daily_formulas, str(id), on="builds")


@on_tick
def start_date_rules() -> None:
    with across_organisations():
        live = StoredRule.objects.filter(trigger="date_arrives", enabled=True, removed_at=None)
        due = set(live.values_list("table__workspace", flat=True))
        # One that comes back starts afresh, and does not catch up on the time that it was off.
        stopped = RuleState.objects.exclude(watching="").exclude(rule__in=live)
        if stopped.exists():
            stopped.update(watching="")
    for id in _not_asked_lately(due, _dates_asked, DATE_RULE_SECONDS):
        enqueue(check_dates, str(id), on="builds")


@chores.every(chores.HOUR)
def forget_old_rule_runs() -> None:
    old = RuleRun.objects.filter(at__lt=chores.logs_begin())
    chores.clear(old.exclude(delivery__status=Status.WAITING))


@shared_task
def refresh_daily_formulas(workspace_id: str) -> None:
    _for_workspace(workspace_id, bring_up_to_today)


@shared_task
def check_dates(workspace_id: str) -> None:
    _for_workspace(workspace_id, run_date_rules)


def _not_asked_lately(due: set[UUID], asked: dict[UUID, float], seconds: int) -> set[UUID]:
    now = time.monotonic()
    for id, at in list(asked.items()):
        if id not in due or now - at > seconds:
            del asked[id]
    new = due - asked.keys()
    asked.update(dict.fromkeys(new, now))
    return new


def _for_workspace(workspace_id: str, work: Callable[[Workspace], None]) -> None:
    with across_organisations():
        workspace = Workspace.objects.select_related("organisation").filter(pk=workspace_id).first()
    if workspace:
        with acting_for(workspace.organisation):
            work(workspace)
