"""Keeping formulas that use today() up to date."""

import time
from uuid import UUID

from celery import shared_task

from builder.records.models import Workspace
from builder.records.recalculation import bring_up_to_today
from builder.records.region import Region
from studio.accounts.tenancy import across_organisations, acting_for
from studio.work import enqueue, on_tick

ASK_AGAIN_SECONDS = 600

# When this process last asked, so that a long refresh is not queued again on every tick.
_asked: dict[UUID, float] = {}


@on_tick
def start_daily_formulas() -> None:
    with across_organisations():
        daily = list(Workspace.objects.exclude(calculated_on=None).select_related("organisation"))
    due = {w.pk for w in daily if w.calculated_on != Region.of(w.organisation).today()}
    now = time.monotonic()
    for id, at in list(_asked.items()):
        if id not in due or now - at > ASK_AGAIN_SECONDS:
            del _asked[id]
    for id in due - _asked.keys():
        _asked[id] = now
        enqueue(refresh_daily_formulas, str(id), on="builds")


@shared_task
def refresh_daily_formulas(workspace_id: str) -> None:
    with across_organisations():
        workspace = Workspace.objects.select_related("organisation").filter(pk=workspace_id).first()
    if workspace:
        with acting_for(workspace.organisation):
            bring_up_to_today(workspace)
