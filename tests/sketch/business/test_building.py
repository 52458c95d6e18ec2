"""One approval builds three ordinary designs, each once."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from builder.agents.agents import delete_agent
from builder.agents.models import Agent
from builder.records.models import Workspace
from builder.records.workspaces import delete_workspace
from sketch.business import building
from sketch.models import Page
from studio.conversations import tasks
from studio.conversations.leases import LeaseLost
from studio.conversations.models import Design
from studio.errors import Conflict
from tests.conversations.helpers import work
from tests.sketch.business.examples import built_table, described, rows


@pytest.fixture
def talk(api):
    return described(api)


def public_page(design):
    return Client().get(urlsplit(design["page_url"]).path).text


def send_the_form(design):
    page = public_page(design)
    name, email, message = re.findall(r'<(?:input|textarea)[^>]* name="(p\w{8})"', page)
    sent = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    sent |= {name: "Ida", email: "ida@example.com", message: "Any room?"}
    return Client().post(re.search(r'action="([^"#]+)', page)[1], sent)


def made():
    return [model.objects.count() for model in (Workspace, Agent, Page)]


def failing(monkeypatch, part, error):
    """The part is made, and then its transaction fails."""
    make = building.MAKERS[part]

    def fail(*args):
        monkeypatch.setitem(building.MAKERS, part, make)
        make(*args)
        raise error

    monkeypatch.setitem(building.MAKERS, part, fail)


def test_an_edited_plan_is_built_and_the_form_and_the_tool_follow_it(talk, engine):
    plan = talk.design["gate"]["plan"]
    plan["objects"][0]["name"] = plan["relations"][-1]["source_object"] = "Prospects"
    plan["objects"][0]["fields"][2] |= {"name": "question", "label": "Question"}
    engine.requests.clear()

    design = talk.decide("confirm", plan=plan)

    assert [row["state"] for row in design["turn"]["checklist"]] == ["done"] * 3
    assert design["page_url"].startswith("http://testserver/") and not engine.requests
    assert "Chat with us" in public_page(design)
    send_the_form(design)
    [row] = rows(design, "Prospects")
    assert (row["question"], row["status"], row["received_by"]) == ("Any room?", "New", "Form")
    [tool] = Agent.objects.get(pk=design["agent_id"]).published.config.tools
    assert tool.connection.table == built_table(design, "Prospects").id


def test_each_part_goes_on_in_a_conversation_of_its_own(talk, api, client_as, owner):
    talk.decide("confirm")
    parts = {d["type"]: d for d in api.get("/api/v1/designs").json()["results"] if d["part_of"]}
    assert {part["part_of"] for part in parts.values()} == {talk.id}
    assert talk.post("messages", message="Make it blue").status_code == 409
    assert f"/designs/{talk.id}" in client_as(owner).get(f"/designs/{parts['page']['id']}").text

    def say(kind, message):
        url = f"/api/v1/designs/{parts[kind]['id']}"
        api.post(f"{url}/messages", {"request_id": "one", "message": message})
        work()
        return api.get(url).json()

    assert "£25" in str(say("page", "A bath is now £25.")["page"])
    assert "Weight" in str(say("workspace", "Add a weight field to Dogs")["gate"]["difference"])
    assert parts["chat"]["build"]["ready"]
    assert say("chat", "Never give a discount.")["overview"]["rules"] == ["Never give a discount."]


def test_a_failed_assistant_is_built_alone_and_joins_the_page(talk, monkeypatch, client_as, owner):
    failing(monkeypatch, "agent", Conflict("No room."))
    design = talk.decide("confirm")

    assert design["turn"]["status"] == "failed" and "No room." in design["turn"]["error"]
    assert design["parts"]["agent"] == {"state": "failed", "error": "No room."}
    assert design["gate"] is None and made() == [1, 0, 1]
    assert "Chat with us" not in public_page(design)
    assert "Build the assistant again" in client_as(owner).get(f"/designs/{talk.id}").text
    assert talk.post("messages", intent="retry_page").status_code == 409

    again = talk.do("messages", intent="retry")
    assert again["turn"]["status"] == "done" and made() == [1, 1, 1]
    assert again["page_url"] == design["page_url"] and "Chat with us" in public_page(again)


def test_a_workspace_that_fails_leaves_nothing_but_the_review(talk, monkeypatch):
    failing(monkeypatch, "tables", Conflict("No room."))

    assert talk.decide("confirm")["gate"]["type"] == "plan" and made() == [0, 0, 0]


def test_a_build_that_loses_its_worker_goes_on_where_it_was(talk, monkeypatch):
    failing(monkeypatch, "page", LeaseLost())
    assert talk.decide("confirm")["turn"]["status"] == "running" and made() == [1, 1, 0]

    tasks.expire_leases()
    tasks.rescue_turns()
    work()

    assert talk.design["turn"]["status"] == "done" and made() == [1, 1, 1]


def test_a_stopped_build_names_what_is_missing_and_offers_each(talk, monkeypatch, client_as, owner):
    failing(monkeypatch, "agent", LeaseLost())
    talk.decide("confirm")
    talk.api.post(f"{talk.url}/cancel")

    shown = client_as(owner).get(f"/designs/{talk.id}").text

    assert "The assistant and the page are missing" in shown
    assert set(re.findall(r"Build the (\w+)\s*</button>", shown)) == {"page", "assistant"}


def test_a_deleted_part_comes_back_only_when_asked_for(talk, api, owner, client_as):
    design = talk.decide("confirm")
    delete_agent(Agent.objects.get(), actor=owner)
    api.delete(f"/api/v1/designs/{design['page_id']}")
    assert (talk.design["agent_id"], talk.design["page_url"]) == (None, None)

    design = talk.do("messages", intent="retry_page")
    assert made() == [1, 0, 1] and design["parts"]["agent"]["state"] == "deleted"

    api.delete(f"/api/v1/designs/{design['page_id']}")
    delete_workspace(Workspace.objects.get(), actor=owner)
    assert talk.post("messages", intent="retry_agent").status_code == 409
    assert "nowhere for visitors" in client_as(owner).get(f"/designs/{talk.id}").text


def test_deleting_the_business_keeps_its_parts(talk, api):
    design = talk.decide("confirm")
    api.delete(talk.url)

    assert "Chat with us" in public_page(design) and made() == [1, 1, 1]
    assert not Design.objects.exclude(part_of=None).exists()
