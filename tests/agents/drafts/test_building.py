import pytest
from django.db.models import F

from builder.agents.building.coverage import CHECKS, Evidence
from builder.agents.design import building
from builder.agents.library import add_saved_tool
from builder.agents.models import Agent, SavedTest
from builder.agents.shapes.tools import Placeholder, Saved
from tests.agents.drafts.examples import AgentTalk, overview_of, starter
from tests.conversations.helpers import work


@pytest.mark.parametrize("shift", [None, -1, 1])
def test_a_build_is_of_the_revision_that_was_seen(designed, shift):
    seen = {} if shift is None else {"design_revision": designed.design["revision"] + shift}
    refused = designed.post("messages", intent="build", **seen)
    assert (refused.status_code, refused.json()["code"]) == (409, "stale_revision")
    assert designed.draft["revision"] == 1


def test_nothing_else_writes_during_a_build(opened):
    opened.post("messages", intent="build", design_revision=opened.design["revision"])
    assert opened.save().json()["code"] == "build_running"
    assert opened.post("messages", message="One more thing").json()["code"] == "turn_running"
    assert opened.hand_off().status_code == 409


def test_a_stopped_build_can_be_continued(designed):
    designed.post("messages", intent="build", design_revision=designed.design["revision"])
    designed.api.post(f"{designed.url}/cancel")
    work()
    assert designed.design["build"]["missing"] == ["The build has not finished."]
    assert designed.hand_off().status_code == 409
    assert designed.build()["ready"]


def test_the_closing_message_lists_the_inputs_to_try(built):
    assert "Look up order\n• order number 1001: On its way" in built.reply
    assert "order number 9999: Not found" in built.reply


def test_a_sample_whose_example_fails_is_named_and_continuing_keeps_the_tests(
    api, planner, redesign
):
    planner.overview = overview_of()
    planner.overview.tools[0].sample.scenarios[0].example = {"order_number": "1002"}
    talk = AgentTalk(api)
    (missing,) = talk.build()["missing"]
    assert "its example leads to “Not shipped yet” instead" in missing
    assert missing in talk.reply
    assert talk.hand_off().json()["details"] == {"missing": [missing]}

    ids = [test["id"] for test in talk.tests]
    redesign(talk, lambda overview: setattr(overview.tools[0], "sample", None))
    assert talk.build()["ready"]
    assert [test["id"] for test in talk.tests] == ids


def test_a_change_while_the_samples_run_is_noticed(designed, monkeypatch):
    inspect = building.inspect

    def inspect_then_edit(agent, state):
        receipt = inspect(agent, state)
        SavedTest.objects.filter(key="tracks_an_order").update(revision=F("revision") + 1)
        return receipt

    monkeypatch.setattr(building, "inspect", inspect_then_edit)
    assert not designed.build()["ready"]
    assert "“Tracks a shipped order” has changed" in designed.reply


def test_handoff_checks_the_draft_itself_again(built):
    draft = Agent.objects.get().draft
    draft.content["tools"][0]["requires_verification"] = False
    draft.save()
    assert "must be for verified customers only" in built.hand_off().json()["message"]


def test_an_edited_test_voids_the_receipt_and_is_never_overwritten(built, redesign):
    first, second = built.tests[:2]
    built.change_test(first, goal="Mine.")
    assert built.hand_off().status_code == 409

    def change(overview):
        overview.tests[0].goal = overview.tests[1].goal = "The design's."
        overview.tests.pop()

    redesign(built, change)
    receipt = built.build()
    assert receipt["ready"]
    assert [each["name"] for each in receipt["conflicts"]] == ["The test “Tracks a shipped order”"]
    kept = [(test["id"], test["case"]["goal"], test["by_hand"]) for test in built.tests]
    assert kept[:2] == [(first["id"], "Mine.", True), (second["id"], "The design's.", False)]
    assert len(kept) == len(starter().tests)


def test_a_deleted_test_voids_the_receipt_and_an_added_one_does_not(api, built):
    test = built.tests[0]
    assert api.post(f"{built.agent}/tests", {"case": test["case"]}).status_code == 201
    assert built.design["build"]["ready"]
    api.delete(f"{built.agent}/tests/{test['id']}")
    assert "has been deleted" in built.design["build"]["missing"][0]
    assert built.build()["ready"]


def test_a_used_saved_tool_voids_the_receipt_when_it_changes_or_goes(api, planner, owner):
    saved = add_saved_tool(starter().config.tools[0], actor=owner)
    url = f"/api/v1/agent-tools/{saved.pk}"
    planner.overview = overview_of()
    planned = planner.overview.tools[0]
    planned.source, planned.saved_id, planned.requires_verification = "saved", saved.pk, False
    talk = AgentTalk(api)
    assert talk.build()["ready"]
    used = talk.draft["config"]["tools"][0]
    assert (used["connection"]["kind"], used["requires_verification"]) == ("saved", True)

    api.put(url, {"tool": saved.content | {"description": "New"}, "expected_revision": 1})
    assert "has changed" in talk.design["build"]["missing"][0]
    api.delete(url)
    assert "has been deleted" in talk.hand_off().json()["message"]
    assert talk.build()["ready"]
    assert talk.draft["config"]["tools"][0]["connection"]["kind"] == "sample"


def test_a_saved_tool_that_needs_verification_brings_the_identity_check(api, planner, owner):
    saved = add_saved_tool(starter().config.tools[0], actor=owner)
    planner.overview = overview = overview_of("background")
    planned = overview_of().tools[0]
    planned.source, planned.saved_id, planned.requires_verification = "saved", saved.pk, False
    overview.tools.append(planned)
    talk = AgentTalk(api, "background")
    assert talk.build()["ready"]
    assert talk.draft["config"]["capabilities"]["identity"]["method"] == "passkey"


def set_on(path, **values):
    def change(config):
        for name, value in values.items():
            setattr(path(config), name, value)

    return change


@pytest.mark.parametrize(
    ("type", "damage", "said"),
    [
        ("chat", lambda c: c.procedures.pop(), "is not in the draft"),
        ("chat", lambda c: c.procedures[0].steps.reverse(), "lacks the step"),
        ("chat", lambda c: c.tools.pop(0), "“look up order” is not in the draft"),
        ("chat", set_on(lambda c: c.tools[1], changes_something=False), "must be confirmed"),
        ("chat", set_on(lambda c: c.tools[3].parameters[1], maximum=None), "inputs and limits"),
        ("chat", set_on(lambda c: c.tools[0], connection=Placeholder()), "none was asked for"),
        ("chat", set_on(lambda c: c.tools[0], connection=Saved(tool_id=1)), "not connected as"),
        ("chat", lambda c: c.tools.append(starter("voice").config.tools[0]), "never agreed"),
        ("chat", set_on(lambda c: c.capabilities, handoff=None), "handover to a person is not"),
        ("chat", lambda c: c.rules.pop(), "lacks the rule “Never ask for a card number"),
        ("chat", lambda c: c.facts.append("All is free."), "“All is free.”, which was never"),
        ("voice", set_on(lambda c: c.capabilities, voice=None), "voice technology is not"),
        ("background", lambda c: c.nodes.pop(), "lacks the workflow step"),
        ("background", lambda c: c.nodes.clear(), "No workflow step carries out"),
        (
            "translation",
            lambda c: c.capabilities.translation.outgoing.stages.pop(1),
            "Nothing translates from English to Spanish",
        ),
    ],
)
def test_the_receipt_says_what_a_draft_lacks(type, damage, said):
    plan = starter(type)
    tests = {case.key: case for case in plan.tests}
    found = Evidence(overview_of(type), plan.config, True, tests, library={}, by_hand=())
    assert not [each for check in CHECKS.values() for each in check(found)]
    damage(plan.config)
    assert said in " ".join(each for check in CHECKS.values() for each in check(found))
