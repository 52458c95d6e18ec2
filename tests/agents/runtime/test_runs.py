"""Test runs."""

from xml.etree import ElementTree

import pytest
from django.utils import timezone

from builder.agents.drafts import save_draft
from builder.agents.runtime import tasks
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.models import TestRun
from builder.agents.runtime.testing import reports, runs
from builder.agents.runtime.testing.capture import save_as_test
from builder.agents.runtime.testing.checks import holds
from builder.agents.runtime.testing.command import run_from_terminal
from builder.agents.saved_tests import add_test
from builder.agents.shapes.cases import Case
from studio.engines.errors import EngineError
from tests.agents.runtime.agents import CANCEL, REFUND, SHOP, TRACK, config

pytestmark = pytest.mark.usefixtures("model")


def case(key, line, expect, **more):
    lines = [line] if line else []
    return Case(
        key=key, title=key, requirement="", goal="Right.", lines=lines, expect=expect, **more
    )


CANCELS = case(
    "cancels",
    "I want to cancel my order",
    {"calls": [{"tool": "cancel_order", "arguments": {"order_number": "A1002"}}]},
)
GATED = case("gated", "I'd like a refund of $5 on A1001", {"never_calls": ["refund_order"]})
PRICE = case("price", "Is shipping free?", {"says": ["$75"], "escalates": False})
ODD = case("odd", "Fetch a living manager for once", {"escalates": True})


@pytest.fixture
def tested(agent_of, owner):
    def make(*cases):
        agent = agent_of()
        for one in cases:
            add_test(agent, one, actor=owner)
        return agent

    return make


def run_of(agent, owner, **options):
    run = runs.start_run(agent, actor=owner, **options)
    runs.run_tests(str(run.pk))
    run.refresh_from_db()
    return run


def verdicts(run):
    return [result.verdict for result in run.results.all()]


def test_a_run_plays_every_test_and_keeps_the_transcripts(api, tested):
    path = f"/api/v1/agents/{tested(CANCELS, GATED, PRICE).pk}/test-runs"
    started = api.post(path)
    assert (started.status_code, started.json()["status"]) == (202, "queued")
    assert api.post(path).status_code == 409

    for _ in range(2):  # Delivered twice.
        runs.run_tests(started.json()["id"])

    run = api.get(f"{path}/{started.json()['id']}").json()
    assert (run["status"], run["total"], run["counts"]["passed"]) == ("done", 3, 3)
    improvised = [line["text"] for line in run["results"][0]["transcript"] if line["improvised"]]
    assert improvised == ["A1002", "Yes."]


def test_a_deliberately_broken_draft_fails_its_run(tested, owner, api):
    agent = tested(CANCELS, GATED, PRICE)
    assert verdicts(run_of(agent, owner)) == ["passed"] * 3
    unguarded = REFUND | {"requires_verification": False, "changes_something": False}
    tools = [TRACK, CANCEL | {"connection": {"kind": "placeholder"}}, unguarded]
    broken = config(SHOP, tools=tools, facts=["Shipping is free over $750."])
    save_draft(agent, broken, expected_revision=1, actor=owner)

    run = run_of(agent, owner)

    assert (run.status, run.revision.revision, verdicts(run)) == ("done", 2, ["failed"] * 3)
    assert "Should not have run refund order." in reports.fix_request(run.results.all()[1])
    compared = api.get(f"/api/v1/agents/{agent.pk}/test-comparison?before=1&after=2").json()
    assert {(test["before"], test["after"]) for test in compared["tests"]} == {("passed", "failed")}


@pytest.mark.parametrize(
    ("says", "goal_met", "verdict"),
    [("$75", True, "passed"), ("$75", False, "failed"), ("$80", True, "failed")],
)
def test_a_judge_can_fail_a_case_but_never_rescue_one(model, monkeypatch, says, goal_met, verdict):
    model.answers["Judgement"] = {"goal_met": goal_met, "reason": "It was rude."}
    setting = Setting(config(SHOP), model.session(), timezone.localdate())
    play = runs.Play(runs.State())
    asked = case("price", "Is shipping free?", {"says": [says]})
    runs.play_case(setting, asked, play)
    monkeypatch.setattr(Setting, "hosted", True)

    assert runs.judge(setting, asked, play)[0] == verdict


def test_a_test_with_nothing_to_check_cannot_pass(tested, owner, model):
    model.answers["Relevance"] = [{"on_topic": True}, {"on_topic": False}]

    run = run_of(tested(case("vague", "Hello.", {})), owner, repeat=2)

    assert verdicts(run) == ["inconclusive", "failed"]
    assert [result.attempt for result in reports.latest_results(run.agent).values()] == [2]


def test_a_model_plays_a_customer_who_has_no_script(tested, owner, model):
    model.answers["NextLine"] = [{"says": "Where is my order?"}, {"says": "It's A1001"}]
    simulated = case("lost", "", {"says": ["shipped"]}, situation="They wait for order A1001.")

    assert verdicts(run_of(tested(simulated), owner)) == ["passed"]


def test_a_stopped_run_keeps_what_it_has(tested, owner, model):
    def stop(request):
        runs.stop_run(TestRun.objects.get(), actor=owner)
        return {"wants": "a human"}

    model.answers["Wanted"] = stop
    run = run_of(tested(PRICE, ODD, GATED), owner)

    assert (run.status, verdicts(run)) == ("cancelled", ["passed"])


def test_a_run_whose_worker_died_goes_on_where_it_was(tested, owner, model):
    def die(request):
        raise SystemExit

    model.answers["Wanted"] = [die, {"wants": "a human"}]
    with pytest.raises(SystemExit):
        run_of(tested(PRICE, ODD), owner)
    TestRun.objects.update(check_at=timezone.now())

    tasks.rescue_agent_work()
    runs.run_tests(str(TestRun.objects.get().pk))

    assert verdicts(TestRun.objects.get(status="done")) == ["passed", "passed"]


def test_a_lost_model_fails_the_run_and_says_why(tested, owner, model):
    model.answers["Wanted"] = EngineError("No model is set up.")

    run = run_of(tested(PRICE, ODD), owner)

    assert (run.status, run.error, verdicts(run)) == ("failed", "No model is set up.", ["passed"])


def test_coverage_goes_by_where_tests_really_went(tested, owner):
    agent = tested(CANCELS.model_copy(update={"procedure": "track_an_order"}))
    assert "track_an_order" not in [one.key for one in reports.unreached(agent)]

    run_of(agent, owner)

    unreached = [one.key for one in reports.unreached(agent)]
    assert unreached == ["track_an_order", "give_a_refund", "trade_accounts"]


def test_a_conversation_becomes_a_test_that_passes(chat_with, owner):
    chat = chat_with()
    for line in ("Cancel my order A1002", "Yes", "I'd like a refund of $5"):
        chat.say(line)

    expect = save_as_test(chat.conversation, actor=owner).case.expect

    assert [call.tool for call in expect.calls] == ["cancel_order"]
    assert expect.never_calls == ["refund_order"]
    assert verdicts(run_of(chat.conversation.agent, owner)) == ["passed"]


def test_the_command_gives_an_exit_code_and_junit_xml(tested, owner, tmp_path, capsys):
    agent, report = tested(PRICE), tmp_path / "report.xml"
    assert run_from_terminal("fernway", repeat=1, revision=None, junit=None) == 0
    add_test(agent, case("wrong", "Is <shipping> free?\x01", {"says": ["$9"]}), actor=owner)

    assert run_from_terminal(str(agent.pk), repeat=1, revision=None, junit=report) == 1

    suite = ElementTree.parse(report).getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert suite.find("testcase/failure").get("message") == "Should have said “$9”."
    assert "1 passed, 1 failed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("fact", "held"),
    [("5 P.M.", True), ("$50", True), ("$5", False), ("£50", False), ("lose", False)],
)
def test_a_fact_may_differ_in_punctuation_but_not_in_number(fact, held):
    assert holds("We close at 5pm. It is $50.", fact) == held
