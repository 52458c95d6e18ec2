"""From a description to the review of all three parts."""

import json

import pytest

from builder.agents.models import Agent
from builder.records.models import Workspace
from studio.conversations.models import Design
from studio.engines import registry
from studio.engines.status import Status
from tests.conversations.helpers import Talk, work
from tests.sketch.business.examples import ABOUT, BRIEF, TABLES, asked_by, described, form_in


def test_one_review_shows_all_three_parts_and_nothing_is_built(api, client_as, owner):
    talk = described(api)

    design = talk.design
    gate = design["gate"]
    assert (gate["type"], gate["goes_public"]) == ("plan", ["agent", "page"])
    assert [table["name"] for table in gate["plan"]["objects"]] == ["Enquiry", "Clients", "Dogs"]
    assert asked_by(gate) == (["Name", "Email", "Message"], ["name", "email", "message"])
    assert gate["agent"]["facts"] == [
        "Muddy Paws is a dog grooming salon.",
        "We are open Tuesday to Saturday 9am to 5pm.",
        "A bath is £20.",
    ]
    assert "the page goes public, with the assistant on it" in talk.reply
    assert [design[name] for name in ("workspace_id", "agent_id", "page_url")] == [None] * 3
    assert (Workspace.objects.count(), Agent.objects.count(), Design.objects.count()) == (0, 0, 1)

    preview = client_as(owner).get(f"/designs/{talk.id}/business/preview").text
    assert all(words in preview for words in ("Muddy Paws", "£20", 'type="email"', "Chat with us"))
    assert "<form" not in preview and "I want" not in preview and "Clients" not in preview


def test_an_author_who_is_unsure_of_everything_still_gets_a_plan(api):
    talk = described(api, "A website and a chatbot.")
    labels = [question["label"] for question in talk.design["gate"]["questions"]]
    assert labels == ["Name", "Your work", "Prices and hours", "Visitors", "Their details"]

    assert talk.unsure()["gate"]["type"] == "plan"
    assert talk.decide("confirm")["page_url"]


def test_answers_reach_every_part(api):
    talk = described(api, f"I am a dog groomer.\n{TABLES}")
    answers = talk.answers(
        {"question_id": "business.name", "text": "Muddy Paws"},
        {"question_id": "business.facts", "text": "A bath is £20."},
        {"question_id": "business.purpose", "values": ["booking"]},
        {"question_id": "business.details", "values": ["phone"], "text": "breed"},
    )
    gate = talk.do("messages", question_answers=answers)["gate"]

    assert gate["plan"]["template_name"] == gate["page"]["content"]["hero"]["name"] == "Muddy Paws"
    assert gate["plan"]["objects"][0]["name"] == "Booking request"
    assert asked_by(gate)[0] == ["Name", "Email", "Phone", "Breed", "Preferred date", "Message"]
    assert "A bath is £20." in gate["agent"]["facts"]
    booking, enquiry = (
        [one["name"] for one in tool["parameters"] if one["required"]]
        for tool in gate["agent"]["tools"]
    )
    assert booking == ["name", "phone", "breed", "preferred_date", "message"]
    assert enquiry == ["name", "phone", "message"]

    gate = talk.do("messages", message="Don't ask for the date or their email address.")["gate"]
    assert asked_by(gate)[0] == ["Name", "Phone", "Breed", "Message"]


def test_what_visitors_can_do_is_changed_by_saying_so(api):
    talk = described(api)

    gate = talk.do("messages", message="People should ask for a booking, not a quote.")["gate"]

    assert gate["plan"]["objects"][0]["name"] == "Booking request"
    assert form_in(gate["page"]["content"])["title"] == "Request a booking"
    assert asked_by(gate)[0] == ["Name", "Email", "Preferred date", "Message"]
    assert "Visitors can now ask for a booking." in talk.reply
    assert talk.decide("confirm")["page_url"]


def test_the_authors_own_table_of_leads_is_used(api):
    gate = described(api, f"{BRIEF}\n- Leads: company, contact name, stage (Cold, Warm)").design[
        "gate"
    ]

    assert [table["name"] for table in gate["plan"]["objects"]] == ["Clients", "Dogs", "Leads"]
    assert asked_by(gate)[0] == ["Contact name", "Company", "Email", "Message"]
    assert gate["plan"]["objects"][2]["views"][0]["group_by"] == "stage"


def test_no_sample_tool_goes_public(api):
    talk = described(api, BRIEF.replace("assistant.", "assistant that can cancel a booking."))

    assert {tool["source"] for tool in talk.design["gate"]["agent"]["tools"]} == {"table"}
    assert "cannot do “Cancel a booking” by itself" in talk.reply


def test_each_request_in_a_message_goes_to_its_part(api):
    talk = described(api)
    before = talk.design["gate"]
    gate = talk.do(
        "messages",
        message="A bath is now £25. Make the page green and ask for a phone number. "
        "Rename Dogs to Pets. The assistant should never give a discount.",
    )["gate"]

    assert "£20" not in json.dumps([gate["page"], gate["agent"]], ensure_ascii=False)
    assert "Bath: £25." in gate["agent"]["facts"]
    assert gate["page"]["style"] != before["page"]["style"]
    assert asked_by(gate)[1] == ["name", "email", "phone", "message"]
    assert gate["plan"]["objects"][2]["name"] == "Pets"
    assert gate["agent"]["rules"] == ["The assistant should never give a discount"]
    assert "Visitors are now asked for Name, Email, Phone and Message." in talk.reply


def test_the_table_that_visitors_write_to_cannot_be_taken_away(api):
    talk = described(api)
    plan = talk.do("messages", message="Remove the Enquiry table")["gate"]["plan"]
    assert plan["objects"][0]["name"] == "Enquiry" and "has to stay" in talk.reply

    without = plan | {"objects": plan["objects"][1:], "relations": plan["relations"][:-1]}
    refused = talk.post("confirm", gate_id=talk.design["gate"]["id"], plan=without)
    assert refused.status_code == 400 and "“Enquiry”" in refused.json()["message"]
    assert talk.design["gate"]["plan"] == plan


def test_a_table_that_was_removed_by_hand_is_named_and_can_be_put_back(api, client_as, owner):
    talk = described(api)
    gate = Design.objects.get().open_gate
    del gate.payload["plan"]["objects"][0], gate.payload["plan"]["relations"][-1]
    gate.save()

    assert "Put it back" in client_as(owner).get(f"/designs/{talk.id}").text
    assert asked_by(talk.do("messages", intent="restore")["gate"])[0][1] == "Email"


def test_a_part_can_be_left_out_and_brought_back(api):
    talk = described(api, f"{ABOUT} I want an enquiry form, but no chatbot.\n{TABLES}")
    assert talk.design["gate"]["goes_public"] == ["page"]
    assert "assistant" not in talk.design["gate"]["page"]["content"]

    talk.do("messages", message="Add an assistant after all. I don't need a website.")
    design = talk.decide("confirm")

    assert design["page_url"] is None and Agent.objects.get(pk=design["agent_id"]).published


def test_a_declined_plan_builds_nothing_and_can_come_back(api):
    talk = described(api)
    shown = talk.design["gate"]

    assert talk.decide("reject")["gate"] is None and not Workspace.objects.exists()
    again = talk.do("messages", intent="reopen")["gate"]
    assert again["plan"] == shown["plan"] and form_in(again["page"]["content"])


def test_with_no_model_it_says_so_before_asking_anything(api, monkeypatch):
    monkeypatch.setattr(
        registry, "status", lambda *_: Status("none", "", "off", registry.NO_ENGINE)
    )
    talk = Talk(api, "business", "A website and a chatbot.")
    work()

    assert talk.design["turn"]["error"] == registry.NO_ENGINE and talk.design["gate"] is None


@pytest.mark.parametrize(
    ("brief", "is_business"),
    [
        ("I need a website and somewhere to track my jobs.", True),
        ("A CRM for my gym, and a chatbot.", True),
        ("A chat assistant for our website that answers questions and tracks orders.", False),
        ("A website for my bakery, with a contact form.", False),
        ("I run a dental practice and we keep missing recalls", False),
    ],
)
def test_auto_chooses_a_business_when_several_parts_are_asked_for(api, brief, is_business):
    assert (Talk(api, "auto", brief).design["type"] == "business") == is_business
