"""A broker may deliver any task twice. Each has a test of that, here or beside its subject."""

from importlib import import_module

import pytest

from builder.agents.runtime import conversations, jobs
from builder.agents.runtime.background import runs as workflows
from builder.agents.runtime.testing import runs
from builder.agents.saved_tests import add_test
from config.celery import app
from studio.accounts.tasks import send_reset_link
from tests.agents.runtime.agents import WORKFLOW
from tests.agents.runtime.conftest import _no_workers, agent_of, model  # noqa: F401
from tests.agents.runtime.test_background import EMAIL
from tests.agents.runtime.test_runs import PRICE

HERE = "test_tasks_twice"
JOBS = f"{HERE}.test_an_agents_work_is_done_once"
TESTED_BY = {
    "run_turn": "conversations.test_turns.test_a_task_delivered_twice_runs_once",
    "advance": "records.imports.test_work.test_a_task_delivered_twice_imports_once",
    "deliver": "outbound.test_outbox.test_a_task_that_comes_twice_sends_once",
    "keep_index": "records.grid.test_paging.test_a_large_table_is_indexed_once_for_what_is_asked",
    "check_dates": "records.answers.test_rule_kinds."
    "test_a_date_arrives_once_at_its_local_hour_and_history_is_left_alone",
    "send_reset_link": f"{HERE}.test_a_reset_link_is_mailed_once",
    "make_reply": JOBS,
    "run_workflow": JOBS,
    "run_tests": JOBS,
    "play_preview": "agents.demos.test_preview.test_a_task_delivered_twice_plays_once",
}
# These work a value out afresh, clear what has expired, fill a cache, or only send the others.
HARMLESS = {"refresh_daily_formulas", "do_chores", "prepare_suggestions", "warm_model", "tick"}


def test_no_task_is_left_out():
    app.loader.import_default_modules()
    ours = {
        name.rpartition(".")[2] for name in app.tasks if not name.startswith(("celery.", "tests."))
    }

    assert ours == TESTED_BY.keys() | HARMLESS
    for module, _, test in (path.rpartition(".") for path in TESTED_BY.values()):
        assert hasattr(import_module(f"tests.{module}"), test)


def test_a_reset_link_is_mailed_once(owner, mailoutbox):
    for task_id in ("first", "first", "second"):
        send_reset_link.apply([owner.user.email, "http://testserver"], task_id=task_id, throw=True)

    assert len(mailoutbox) == 2


@pytest.mark.usefixtures("_no_workers")
def test_an_agents_work_is_done_once(agent_of, model, owner, monkeypatch):  # noqa: F811
    """Each task comes again as soon as it is claimed, and once more after it has ended."""
    model.answers |= {"Label": {"label": "refund"}, "Written": {"text": "We refunded $30."}}
    add_test(agent := agent_of(), PRICE, actor=owner)
    chat = conversations.start_try_out(agent, actor=owner)
    conversations.send(chat, "Is shipping free?", speaker="customer", wait=False)
    workflow = workflows.try_input(agent_of(WORKFLOW), EMAIL, actor=owner)
    run = runs.start_run(agent, actor=owner)
    claim, claims = jobs.Lease.claim, []

    def claim_and_deliver_again(lease):
        claims.append(taken := claim(lease))
        if taken and len(claims) == 1:
            deliver()
        return taken

    def deliver():
        app.tasks[task](str(job.pk))

    monkeypatch.setattr(jobs.Lease, "claim", claim_and_deliver_again)
    for name, job in (
        ("replying.make_reply", chat),
        ("background.runs.run_workflow", workflow),
        ("testing.runs.run_tests", run),
    ):
        task = f"builder.agents.runtime.{name}"
        claims.clear()
        deliver()
        deliver()
        job.refresh_from_db()
        assert (claims, job.status) == ([True, False, False], "done")

    assert (chat.lines.count(), len(workflow.log), run.results.count()) == (3, 4, 1)
