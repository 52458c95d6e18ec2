"""Background agents that a table's records start."""

import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from builder.agents.runtime import tasks
from builder.agents.runtime.background import activation, runs
from builder.agents.runtime.models import BackgroundRun
from builder.agents.tables.models import WaitingRecord
from builder.records import bulk, erasing, writing
from studio.errors import NotFound
from tests.agents.tables.shop import agent_with

pytestmark = pytest.mark.usefixtures("model")


@pytest.fixture
def listening(shop, agent_of, owner):
    def activate(table, tool, **event):
        trigger = {"type": "record", "record": shop.place(table) | event}
        nodes = [{"key": "act", "type": "tool", "text": "Act.", "tool": tool.name}]
        content = agent_with(
            tool, type="background", nodes=nodes, capabilities={"trigger": trigger}
        )
        agent = agent_of(content)
        activation.activate(agent, actor=owner)
        return agent

    return activate


@pytest.fixture
def answering(shop):
    return shop.tool("enquiries", "update", whose="all", match="#", fixed={"status": "Answered"})


def settle():
    """As after a restart: only the timer knows that there is work."""
    tasks.start_agents_on_records()
    while run := BackgroundRun.objects.filter(status="queued").first():
        runs.run_workflow(str(run.pk))
    tasks.start_agents_on_records()
    return list(BackgroundRun.objects.order_by("created_at"))


def test_a_new_record_is_run_on_once_and_the_agents_own_change_starts_nothing(
    shop, listening, answering
):
    shop.add("enquiries", name="Before")
    listening("enquiries", answering, updated=True)
    shop.add("enquiries", name="Ana")

    [run] = settle()

    assert (run.trigger, run.status, json.loads(run.input)["name"]) == ("record", "done", "Ana")
    assert shop.rows("enquiries", "status") == [(None,), ("Answered",)]


def test_a_run_starts_when_the_write_commits_and_never_if_it_does_not(
    shop, listening, answering, django_capture_on_commit_callbacks
):
    listening("enquiries", answering)

    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            shop.add("enquiries", name="Undone")
            transaction.set_rollback(True)
        shop.add("enquiries", name="Ana")

    assert ["Ana" in run.input for run in BackgroundRun.objects.all()] == [True]


def test_every_row_of_a_bulk_edit_is_run_on_if_a_watched_field_changed(
    shop, listening, answering, owner
):
    ids = [shop.add("enquiries", name=f"Lead {n}").id for n in range(4)]
    watched = [shop.id("enquiries.topic")]
    listening("enquiries", answering, created=False, updated=True, fields=watched)
    table = shop.table("enquiries")

    writing.update_record(table, ids[0], {"budget": "5"}, actor=owner)
    bulk.save_rows(table, [bulk.Edit(id, {"topic": "Hire"}) for id in ids[1:]], actor=owner)

    assert [int(json.loads(run.input)["record_number"]) for run in settle()] == ids[1:]


def test_two_agents_that_feed_each_other_stop(shop, listening):
    listening("services", shop.tool("customers", "create", fixed={"name": "Again"}))
    listening("customers", shop.tool("services", "create", fixed={"service": "Again"}))

    shop.add("services", service="First")
    for _ in range(3):
        settled = settle()

    assert [run.status for run in settled] == ["done", "done"]
    assert not WaitingRecord.objects.exists()


def test_a_table_that_nobody_listens_to_costs_no_query(shop, listening, answering):
    listening("enquiries", answering)
    shop.add("services", service="Warm")

    with CaptureQueriesContext(connection) as queries:
        shop.add("services", service="Tune-up")

    assert not [query for query in queries if "agent_" in query["sql"]]


def test_it_has_no_webhook_and_erasing_a_record_erases_its_runs(shop, listening, answering, owner):
    agent = listening("enquiries", answering)
    record = shop.add("enquiries", name="Ana")
    settle()

    with pytest.raises(NotFound):
        activation.receive(activation.activation_of(agent).secret, "Anything")
    erasing.erase(record.table, record.id, actor=owner)

    assert not BackgroundRun.objects.exists()
