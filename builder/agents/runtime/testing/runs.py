"""Test runs. Each result is saved as it comes, so a rescued run goes on where it was."""

from collections.abc import Sequence
from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet

from builder.agents.access import access_agent, access_draft, access_test, lock_agent
from builder.agents.models import Agent
from builder.agents.runtime import jobs
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.state import TEST_SUBJECT, State
from builder.agents.runtime.models import LIVE, JobStatus, TestResult, TestRun
from builder.agents.runtime.surroundings import setting_for
from builder.agents.runtime.testing.checks import Check, judge
from builder.agents.runtime.testing.playing import Play, play_case
from builder.agents.shapes.cases import Case
from studio import work
from studio.accounts.models import Member
from studio.engines.errors import BadReply
from studio.errors import Conflict, Invalid, NotFound

MAX_REPEAT = 10


def runs_of(agent: Agent) -> QuerySet[TestRun]:
    return agent.test_runs.select_related("revision").prefetch_related("results")


def access_run(actor: Member, agent: Agent, run_id: UUID) -> TestRun:
    run = runs_of(access_agent(actor, agent.pk)).filter(pk=run_id).first()
    if run is None:
        raise NotFound("There is no such test run.")
    return run


@transaction.atomic
def start_run(
    agent: Agent,
    *,
    actor: Member,
    test_ids: Sequence[int] | None = None,
    repeat: int = 1,
    revision: int | None = None,
) -> TestRun:
    agent = lock_agent(actor, agent.pk)
    run = create_run(agent, test_ids=test_ids, repeat=repeat, revision=revision)
    run.user = actor.user
    run.save(update_fields=["user"])
    dispatch(run)
    return run


def create_run(
    agent: Agent, *, test_ids: Sequence[int] | None, repeat: int, revision: int | None
) -> TestRun:
    """Call it with the agent locked."""
    if not 1 <= repeat <= MAX_REPEAT:
        raise Invalid(f"Tests can be repeated from 1 to {MAX_REPEAT} times, not {repeat}.")
    draft = access_draft(agent, agent.revision if revision is None else revision)
    tests = list(agent.tests.all())
    if test_ids is not None:
        tests = [access_test(agent, test_id) for test_id in dict.fromkeys(test_ids)]
    if not tests:
        raise Invalid("There are no tests to run. Add one first.")
    if agent.test_runs.filter(status__in=LIVE, revision=draft).exists():
        raise Conflict("Its tests are running already. Wait for them, or stop them.", code="busy")
    cases = [[test.pk, test.content] for test in tests]
    return agent.test_runs.create(revision=draft, cases=cases, repeat=repeat, **jobs.queued())


def stop_run(run: TestRun, *, actor: Member) -> None:
    """The results so far are kept. Stopping a run that has ended changes nothing."""
    agent = access_agent(actor, run.agent_id, edit=True)
    agent.test_runs.filter(pk=run.pk, status__in=LIVE).update(**jobs.ended(JobStatus.CANCELLED))
    run.refresh_from_db()


def dispatch(run: TestRun) -> None:
    work.enqueue(run_tests, str(run.pk), on="turns")


@shared_task
def run_tests(run_id: str) -> None:
    jobs.perform(TestRun, run_id, _run)


def result_of(setting: Setting, case: Case, attempt: int = 1) -> TestResult:
    """Not yet saved. An answer that could not be read spoils one case; a lost model, the run."""
    subject = (case.verified_as or TEST_SUBJECT) if case.verified else ""
    play = Play(State(verified=case.verified, subject=subject))
    try:
        play_case(setting, case, play, attempt - 1)
        verdict, checks = judge(setting, case, play)
    except BadReply as error:
        verdict, checks = "inconclusive", [Check(text=str(error), passed=False)]
    return TestResult(
        title=case.title,
        attempt=attempt,
        verdict=verdict,
        checks=[check.model_dump() for check in checks],
        transcript=play.transcript,
        reached=play.state.reached,
    )


def _run(run: TestRun, lease: jobs.Lease) -> None:
    setting = setting_for(run.revision.config, lease.checkpoint)
    played = set(run.results.values_list("test_id", "attempt"))
    for attempt in range(1, run.repeat + 1):
        for test_id, content in run.cases:
            if (test_id, attempt) not in played:
                lease.checkpoint()
                result = result_of(setting, Case.model_validate(content), attempt)
                result.run, result.test_id = run, test_id
                with lease.writing(attempts=1):  # It has got further, so it is not stuck.
                    result.save()
    lease.end()
