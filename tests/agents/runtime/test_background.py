"""Background agents."""

from datetime import timedelta

import pytest
from django.utils import timezone

from builder.agents.drafts import save_draft
from builder.agents.runtime import tasks
from builder.agents.runtime.background import activation, nodes, runs
from builder.agents.runtime.models import Activation, BackgroundRun
from studio.errors import Invalid
from tests.agents.runtime.agents import REFUND, WORKFLOW, config

EMAIL = "Order A1001 came scratched. Please give me $30 back."


@pytest.fixture
def agent(agent_of, model):
    model.answers |= {"Label": {"label": "refund"}, "Written": {"text": "We refunded $30."}}
    return agent_of(WORKFLOW)


def finished(run):
    runs.run_workflow(str(run.pk))
    run.refresh_from_db()
    return run


def statuses(run):
    return [entry["status"] for entry in run.log]


def test_nodes_run_in_order_and_share_their_values(api, agent):
    path = f"/api/v1/agents/{agent.pk}/runs"
    run_id = api.post(path, {"input": EMAIL}).json()["id"]

    runs.run_workflow(run_id)

    run = api.get(f"{path}/{run_id}").json()
    assert (run["status"], run["values"]["reply"]) == ("done", "We refunded $30.")
    assert run["log"][2]["call"]["arguments"] == {"order_number": "A1001", "amount": "30"}


def test_a_node_is_skipped_unless_its_condition_holds(agent, owner, model):
    model.answers |= {"Label": {"label": "other"}, "Written": {"text": "We have received it."}}

    run = finished(runs.try_input(agent, EMAIL, actor=owner))

    assert statuses(run) == ["done", "done", "skipped", "done"]


def test_text_cannot_report_a_step_that_was_skipped(agent, owner, model):
    model.answers["Label"] = {"label": "other"}

    run = finished(runs.try_input(agent, EMAIL, actor=owner))

    assert "We refunded" in run.error
    assert "reply" not in run.values


@pytest.mark.usefixtures("agent")
def test_a_tool_for_verified_customers_never_runs_in_the_background(agent_of, owner):
    gated = agent_of(WORKFLOW, tools=[REFUND])

    run = finished(runs.try_input(gated, EMAIL, actor=owner))

    assert (run.status, run.log[-1]["call"]["reason"]) == ("failed", "verification")
    with pytest.raises(Invalid, match="nobody to verify"):
        activation.activate(gated, actor=owner)


def test_a_finished_run_becomes_a_test(api, agent, owner):
    run = runs.try_input(agent, EMAIL, actor=owner)
    path = f"/api/v1/agents/{agent.pk}/runs/{run.pk}/test"
    assert api.post(path).status_code == 409
    finished(run)

    assert api.post(path).status_code == 201

    case = agent.tests.get().case
    assert (case.input, [call.tool for call in case.expect.calls]) == (EMAIL, ["refund_order"])
    assert case.expect.values == {"order_number": "A1001", "amount": "30", "kind": "refund"}


def test_limits_hold_and_stop_the_run(agent, owner):
    sent = '{"ticket": {"Order Number": "A1001", "amount": 300}}'

    run = finished(runs.try_input(agent, sent, actor=owner))

    assert (run.status, run.error) == ("failed", "The amount can be 100 at most.")
    assert statuses(run) == ["done", "done", "failed"]


def test_text_with_a_made_up_figure_is_not_passed_on(agent, owner, model):
    model.answers["Written"] = {"text": "Here is $99."}

    run = finished(runs.try_input(agent, EMAIL, actor=owner))

    assert "$99" in run.error
    assert "reply" not in run.values


def test_a_webhook_works_only_while_active_and_runs_a_delivery_once(api, client, agent):
    route = f"/api/v1/agents/{agent.pk}/activation"
    hook = api.post(route).json()["webhook_path"]

    def deliver(path=hook, **headers):
        return client.post(path, EMAIL, content_type="text/plain", headers=headers).status_code

    assert [deliver(), deliver()] == [202, 200]
    assert [deliver(idempotency_key=key) for key in "aab"] == [202, 200, 202]
    assert deliver(f"{hook}x") == 404
    assert client.post(hook, b"\xff", content_type="text/plain").status_code == 400
    api.delete(route)
    assert deliver() == 404
    assert [run.live for run in BackgroundRun.objects.all()] == [True] * 3


def test_an_active_agent_stays_on_the_revision_that_was_activated(agent, owner):
    secret = activation.activate(agent, actor=owner).secret
    save_draft(agent, config(WORKFLOW, name="Edited"), expected_revision=1, actor=owner)

    assert activation.receive(secret, "one")[0].revision.revision == 1
    activation.activate(agent, actor=owner)
    assert activation.receive(secret, "two")[0].revision.revision == 2


def test_a_schedule_starts_one_run_however_late_or_often_the_timer_comes(agent_of, owner):
    trigger = {"type": "schedule", "schedule": "0 9 * * *"}
    agent = agent_of(WORKFLOW, capabilities={"trigger": trigger, "identity": {}})
    assert activation.activate(agent, actor=owner).webhook_path == ""
    tasks.start_scheduled_agents()
    assert not BackgroundRun.objects.exists()
    Activation.objects.update(next_run_at=timezone.now() - timedelta(days=3))

    tasks.start_scheduled_agents()
    tasks.start_scheduled_agents()

    assert BackgroundRun.objects.get().trigger == "schedule"
    assert Activation.objects.get().next_run_at > timezone.now()


def die(*arguments):
    raise SystemExit


def rescued(run):
    with pytest.raises(SystemExit):
        finished(run)
    BackgroundRun.objects.update(check_at=timezone.now())
    tasks.rescue_agent_work()
    return finished(run)


def test_a_rescued_run_does_not_repeat_what_it_had_done(agent, owner, model):
    model.answers["Written"] = [die, {"text": "Done."}]

    run = rescued(runs.try_input(agent, EMAIL, actor=owner))

    assert (run.status, statuses(run)) == ("done", ["done"] * 4)
    assert [request.schema.__name__ for request in model.requests].count("Label") == 1


def test_a_change_that_may_have_been_made_is_not_made_again(agent, owner, monkeypatch):
    monkeypatch.setattr(nodes, "run_unattended", die)

    run = rescued(runs.try_input(agent, EMAIL, actor=owner))

    assert (run.status, run.error) == ("failed", runs.UNKNOWN_OUTCOME)


@pytest.mark.parametrize(("amount", "label"), [("$200", "otherwise"), ("$200.01", "above $200")])
def test_amounts_are_compared_by_code(agent, agent_of, owner, amount, label):
    read, sorter, *_ = WORKFLOW["nodes"]
    comparing = agent_of(WORKFLOW, nodes=[read, sorter | {"options": ["above $200", "otherwise"]}])

    run = finished(runs.try_input(comparing, f"Order A1001 cost {amount}.", actor=owner))

    assert run.values["kind"] == label


def test_an_input_that_meets_no_criterion_is_not_left_to_a_small_model(agent_of, owner, model):
    model.answers["Label"] = {"label": "urgent"}
    urgency = {
        "text": "It is urgent if it mentions fire or fraud.",
        "options": ["normal", "urgent"],
    }
    triage = agent_of(WORKFLOW, nodes=[WORKFLOW["nodes"][1] | urgency])

    calm, alarming = (runs.try_input(triage, it, actor=owner) for it in (EMAIL, "It caught fire."))

    assert [finished(run).values["kind"] for run in (calm, alarming)] == ["normal", "urgent"]
