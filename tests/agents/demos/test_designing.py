import uuid

import pytest

from builder.agents.models import Agent
from tests.agents.demos.examples import DemoTalk
from tests.conversations.helpers import work


def by_key(design):
    return {each["key"]: each for each in design["overview"]["components"]}


def test_a_brief_becomes_a_project_and_no_agent_is_made(api):
    design = DemoTalk(api).design
    overview, components = design["overview"], by_key(design)

    assert overview["title"] == "Fernway Outfitters demo"
    assert list(components) == ["supervisor", "orders", "billing", "copilot"]
    assert components["orders"]["tools"] == ["track_order", "cancel_order"]
    assert not {*components["billing"]["tools"]} & {*components["orders"]["tools"]}
    assert "Never promise a delivery date." in components["billing"]["rules"]
    assert "copilot" not in str(overview["rules"])
    assert overview["facts"] == ["We're open from 9am to 5pm."]
    assert [(each["source"], each["target"]) for each in overview["connections"]] == [
        ("supervisor", "orders"),
        ("supervisor", "billing"),
        ("supervisor", "person"),
        ("orders", "person"),
        ("billing", "person"),
    ]
    assert {step["component"] for step in overview["journey"]} == {*components, "person"}
    assert design["build"] is None
    assert not Agent.objects.exists()


@pytest.mark.parametrize("named", ["", "Support"], ids=["nothing", "one team for all"])
def test_work_is_grouped_by_its_subject_if_the_model_is_no_help(api, model, named):
    model.answers["Teams"] = lambda request: dict.fromkeys(request.schema.model_fields, named)

    talk = DemoTalk(
        api, "For Fernway. Track orders, cancel orders and check the balance. Open 9am to 5pm."
    )

    assert list(by_key(talk.design)) == ["supervisor", "order", "account", "copilot"]


def test_a_team_name_copied_from_the_models_examples_is_replaced(api, model):
    model.answers["Teams"] = lambda request: {
        name: "Baggage" if "balance" in name else "Orders" for name in request.schema.model_fields
    }

    talk = DemoTalk(api, "For Fernway. Track orders and check the balance. Open 9am to 5pm.")

    assert list(by_key(talk.design)) == ["supervisor", "orders", "balance", "copilot"]


def test_only_a_brief_with_a_voice_part_is_asked_for_a_voice_stack(api):
    def asked(talk):
        return [each["id"] for each in talk.design["gate"]["questions"]]

    talk = DemoTalk(api, "A demo for my gym, with chat and a phone line.")

    assert "voice_stack" in asked(talk)
    assert "voice_stack" not in asked(DemoTalk(api, "A demo for my gym."))
    assert (
        talk.post("messages", intent="build", design_revision=talk.design["revision"]).status_code
        == 409
    )
    assert by_key(talk.unsure())["phone_line"]["type"] == "voice"
    assert talk.build()["ready"]
    assert talk.draft("phone_line")["config"]["capabilities"]["voice"]["choice"] == "cascaded"
    assert talk.draft("supervisor")["config"]["capabilities"]["voice"] is None


def test_one_shot_builds_a_vague_brief_without_questions(api):
    body = {"type": "demo", "prompt": "A demo for my gym", "one_shot": True}
    made = api.post("/api/v1/designs", body | {"creation_key": uuid.uuid4().hex}).json()
    work()

    assert api.get(f"/api/v1/designs/{made['id']}").json()["build"]["ready"]


def test_work_moves_between_specialists_and_a_new_name_keeps_the_key(designed):
    moved = designed.say("Move refunds to the orders specialist.")
    assert "give_refund" in moved["orders"]["tools"]
    assert "give_refund" not in moved["billing"]["tools"]
    assert "Changed the procedure" in designed.reply

    assert (
        designed.say("Rename the orders specialist to Shop.")["orders"]["name"] == "Shop specialist"
    )
    assert "billing" not in designed.say("Merge the billing specialist into the shop specialist.")


def test_a_specialist_is_added_and_removed_with_its_work(designed):
    added = designed.say("Add a repairs specialist who can book a repair.")
    assert added["repairs"]["tools"] == ["book_repair"]

    left = designed.say("Remove the billing specialist.")
    assert list(left) == ["supervisor", "orders", "repairs", "copilot"]
    assert "give_refund" not in left["copilot"]["tools"]


def test_an_edit_of_a_specialist_that_is_not_there_changes_nothing(designed):
    designed.say("Remove the travel specialist.")

    assert "The specialists are: Orders, Billing." in designed.reply
    assert designed.design["overview_revision"] == 1


def test_with_no_person_to_hand_over_to_there_is_no_copilot(designed):
    assert "copilot" not in designed.say("Never hand over to a human.")
    assert all(each["target"] != "person" for each in designed.design["overview"]["connections"])
