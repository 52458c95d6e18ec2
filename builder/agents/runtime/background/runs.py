"""Runs of a background agent. Each node's outcome is saved before the next begins."""

from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from builder.agents.access import access_agent, lock_agent
from builder.agents.models import Agent, Draft
from builder.agents.runtime import jobs
from builder.agents.runtime.background.nodes import Entry, Work, run_node
from builder.agents.runtime.dialogue.state import ToolCall
from builder.agents.runtime.models import LIVE, BackgroundRun
from builder.agents.runtime.surroundings import setting_for
from builder.agents.tools.samples import Memory
from studio import work
from studio.accounts.models import Member
from studio.errors import Invalid, NotFound, Refusal
from studio.text import clean_text

MAX_INPUT = 20_000
MAX_WAITING = 100
UNKNOWN_OUTCOME = (
    "Sayso was interrupted during this step. It may have been carried out, so it was not repeated."
)

ended = Signal()  # With `run`. It is not sent for one that broke off.


class TooMany(Refusal):
    status = 429
    code = "too_many"


def runs_of(agent: Agent) -> QuerySet[BackgroundRun]:
    return agent.background_runs.select_related("revision")


def access_run(actor: Member, agent: Agent, run_id: UUID) -> BackgroundRun:
    run = runs_of(access_agent(actor, agent.pk)).filter(pk=run_id).first()
    if run is None:
        raise NotFound("There is no such run.")
    return run


@transaction.atomic
def try_input(agent: Agent, text: str, *, actor: Member, live: bool = False) -> BackgroundRun:
    draft = lock_agent(actor, agent.pk).draft
    require_workflow(draft)
    return queue_run(draft, text, BackgroundRun.Trigger.TEST, live=live)


def require_workflow(draft: Draft) -> None:
    if draft.config.type != "background":
        raise Invalid("Only a background agent runs on an input. Start a conversation instead.")
    if not draft.config.nodes:
        raise Invalid("This agent has no steps yet. Build its draft first.")


def queue_run(
    draft: Draft,
    text: str,
    trigger: str,
    *,
    live: bool,
    delivery: str = "",
    memory: Memory | None = None,
) -> BackgroundRun:
    text = clean_text(text, what="The input", limit=MAX_INPUT)
    waiting = draft.agent.background_runs.filter(status__in=LIVE)
    if trigger != BackgroundRun.Trigger.RECORD and waiting.count() >= MAX_WAITING:
        raise TooMany(f"{MAX_WAITING} runs are waiting already. Try again later.")
    run = draft.agent.background_runs.create(
        revision=draft,
        trigger=trigger,
        live=live,
        delivery=delivery,
        input=text,
        memory=memory or {},
        **jobs.queued(),
    )
    dispatch(run)
    return run


def dispatch(run: BackgroundRun) -> None:
    """Only an author's own trial shares a queue with their turns."""
    queue: work.Queue = "turns" if run.trigger == BackgroundRun.Trigger.TEST else "visitors"
    work.enqueue(run_workflow, str(run.pk), on=queue)


@shared_task
def run_workflow(run_id: str) -> None:
    jobs.perform(BackgroundRun, run_id, _run)


def _run(run: BackgroundRun, lease: jobs.Lease) -> None:
    setting = setting_for(run.revision.config, lease.checkpoint, live=run.live)
    calls = [ToolCall.model_validate(entry["call"]) for entry in run.log if entry["call"]]
    state, log = Work(setting, run.input, run.values, run.memory, calls), run.log
    if log and log[-1]["status"] == "started":
        log[-1] |= {"status": "failed", "error": UNKNOWN_OUTCOME}
        lease.save(log=log)
    for node in setting.config.nodes[len(log) :]:
        if log and log[-1]["status"] == "failed":
            break
        lease.checkpoint()
        tool = setting.tool(node.tool)
        if tool and tool.changes_something:
            started = Entry(node=node.key, text=node.text, status="started")
            lease.save(log=[*log, started.model_dump()])
        log.append(run_node(state, node).model_dump(mode="json"))
        lease.save(log=log, values=state.values, memory=state.memory, attempts=1)
    lease.end(log[-1]["error"])
    ended.send_robust(BackgroundRun, run=run)
