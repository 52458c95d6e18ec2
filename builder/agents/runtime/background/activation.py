"""Letting a background agent run by itself: on its webhook, its schedule or a table's records."""

import hashlib
import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from croniter import CroniterError, croniter
from django.db import transaction
from django.utils import timezone

from builder.agents.access import lock_agent
from builder.agents.models import Agent, Draft
from builder.agents.runtime.background.runs import queue_run, require_workflow
from builder.agents.runtime.dialogue.guards import nobody_to_verify
from builder.agents.runtime.models import LIVE, Activation, BackgroundRun
from builder.agents.tables import events
from studio.accounts.models import Member
from studio.accounts.tenancy import across_organisations, acting_for
from studio.errors import Invalid, NotFound, Refusal
from studio.text import quoted

Trigger = BackgroundRun.Trigger

# Without a delivery id, the same body this soon after is taken for the sender trying again.
SAME_BODY_WITHIN = timedelta(minutes=10)


def activation_of(agent: Agent) -> Activation | None:
    return Activation.objects.filter(agent=agent).select_related("revision").first()


@transaction.atomic
def activate(agent: Agent, *, actor: Member) -> Activation:
    """Doing it again moves to the newest revision, and keeps the webhook's address."""
    draft = lock_agent(actor, agent.pk).draft
    require_workflow(draft)
    used = {node.tool for node in draft.config.nodes}
    for tool in draft.config.tools:
        if tool.requires_verification and tool.name in used:
            raise Invalid(nobody_to_verify(tool))
    changes = {"revision": draft, "next_run_at": _next_run(draft), "user": actor.user}
    activation, _ = Activation.objects.update_or_create(
        agent=agent,
        defaults=changes,
        create_defaults=changes | {"secret": secrets.token_urlsafe(32)},
    )
    trigger = draft.config.capabilities.trigger
    events.listen(activation, trigger.record if trigger else None)
    _set_active(agent, True)
    return activation


@transaction.atomic
def deactivate(agent: Agent, *, actor: Member) -> None:
    """The webhook's address stops working for good. Runs that were accepted still finish."""
    Activation.objects.filter(agent=lock_agent(actor, agent.pk)).delete()
    _set_active(agent, False)


def receive(secret: str, text: str, delivery_id: str = "") -> tuple[BackgroundRun, bool]:
    """The run for a webhook's delivery, and whether it is new."""
    with across_organisations():
        hooks = Activation.objects.filter(secret=secret, next_run_at=None)
        found = hooks.select_related("organisation").first()
    with acting_for(found.organisation if found else None), transaction.atomic():
        activation = found and Activation.objects.select_for_update().filter(pk=found.pk).first()
        if not activation or not activation.webhook_path:
            raise NotFound("There is no such webhook. Its agent may have been deactivated.")
        digest = hashlib.sha256((delivery_id or text).encode(errors="replace")).hexdigest()
        delivery = f"{'id' if delivery_id else 'body'}:{digest}"
        earlier = activation.agent.background_runs.filter(delivery=delivery)
        if not delivery_id:
            earlier = earlier.filter(created_at__gte=timezone.now() - SAME_BODY_WITHIN)
        if repeated := earlier.first():
            return repeated, False
        run = queue_run(activation.revision, text, Trigger.WEBHOOK, live=True, delivery=delivery)
        return run, True


def run_schedules() -> None:
    """Times that were missed, or that come while the last run goes on, are not made up for."""
    with across_organisations():
        due = Activation.objects.filter(next_run_at__lte=timezone.now())
        found = list(due.select_related("organisation"))
    for activation in found:
        with acting_for(activation.organisation), transaction.atomic():
            unchanged = Activation.objects.filter(
                pk=activation.pk, next_run_at=activation.next_run_at
            )
            going = activation.agent.background_runs.filter(
                trigger=Trigger.SCHEDULE, status__in=LIVE
            )
            if unchanged.update(next_run_at=_next_run(activation.revision)) and not going.exists():
                text = f"Scheduled run on {timezone.localtime():%A %Y-%m-%d at %H:%M}."
                with suppress(Refusal):
                    queue_run(activation.revision, text, Trigger.SCHEDULE, live=True)


def _next_run(draft: Draft) -> datetime | None:
    trigger = draft.config.capabilities.trigger
    if trigger is None or trigger.type != "schedule":
        return None
    try:
        return croniter(trigger.schedule, timezone.localtime()).get_next(datetime)
    except CroniterError:
        raise Invalid(f"The schedule {quoted(trigger.schedule)} never comes round.") from None


def _set_active(agent: Agent, active: bool) -> None:
    agent.active = active
    Agent.objects.filter(pk=agent.pk).update(active=active)
