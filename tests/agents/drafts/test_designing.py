import uuid
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from builder.agents import planning
from builder.agents.agents import create_agent
from builder.agents.design import kind
from builder.agents.identity import set_identity
from builder.agents.models import Agent
from builder.agents.shapes.base import AGENT_TYPES
from builder.agents.shapes.capabilities import Identity
from studio.accounts.tenancy import acting_for
from studio.conversations.models import Design
from studio.engines.errors import EngineError
from studio.engines.session import ModelSession
from studio.errors import Invalid
from tests.agents.drafts.examples import AgentTalk, overview_of, starter
from tests.conversations.conftest import FORM
from tests.conversations.helpers import work


def activities(talk):
    return "\n".join(line for message in talk.design["messages"] for line in message["activities"])


@pytest.mark.parametrize("type", AGENT_TYPES)
def test_each_type_goes_from_a_brief_to_an_opened_draft(api, planner, type):
    talk = AgentTalk(api, type)
    assert (talk.draft["revision"], talk.design["build"]) == (1, None)
    assert talk.hand_off().json()["code"] == "not_built"

    assert talk.build()["missing"] == []
    assert talk.draft["config"]["tools"] == starter(type).model_dump(mode="json")["config"]["tools"]
    assert [test["case"] for test in talk.tests] == talk.design["overview"]["tests"]
    assert talk.hand_off().json()["url"].endswith(f"/agents/{talk.agent_id}")
    agent = Agent.objects.get()
    assert (bool(agent.handed_off_at), agent.published, agent.active) == (True, None, False)


def test_a_design_is_not_made_without_its_draft(api, planner, monkeypatch):
    def refuse(*args, **kwargs):
        raise Invalid("No.")

    monkeypatch.setattr(kind, "create_agent", refuse)
    body = {"type": "chat", "prompt": "Orders", "creation_key": "k"}
    assert api.post("/api/v1/designs", body).status_code == 400
    assert not Design.objects.exists()


def test_an_open_form_holds_up_messages_builds_saves_and_handoff(api, planner):
    planner.form = FORM
    talk = AgentTalk(api)
    refused = [
        talk.post("messages", message="Hello"),
        talk.post("messages", intent="build", design_revision=talk.design["revision"]),
        talk.save(),
        talk.hand_off(),
    ]
    assert {(r.status_code, r.json()["code"]) for r in refused} == {(409, "questions_pending")}


def test_there_are_three_forms_at_most(api, planner):
    planner.form = FORM
    talk = AgentTalk(api)
    assert [bool(talk.unsure()["gate"]) for _ in range(3)] == [True, True, False]
    assert [answer.unsure for answer in planner.briefs[0].answers] == [True] * 9


def test_build_without_questions_builds_from_the_first_message(api, planner):
    planner.form = FORM
    body = {"type": "voice", "prompt": "Bookings", "creation_key": "k", "one_shot": True}
    design_id = api.post("/api/v1/designs", body).json()["id"]
    work()
    design = api.get(f"/api/v1/designs/{design_id}").json()
    assert (design["gate"], design["build"]["ready"]) == (None, True)
    assert design["title"] == "Appointment line"


def test_skipping_a_form_defers_its_questions_and_builds(api, planner):
    planner.form = FORM
    assert AgentTalk(api).do("messages", intent="skip")["build"]["ready"]
    assert [answer.unsure for answer in planner.briefs[0].answers] == [True] * 3


def test_a_factual_question_is_answered_and_is_no_part_of_the_brief(api, planner):
    planner.plain_answer = "A passkey replaces a password."
    talk = AgentTalk(api, prompt="What is a passkey?")
    assert (talk.reply, talk.design["gate"]) == (planner.plain_answer, None)

    planner.plain_answer = None
    talk.do("messages", message="Track orders.")
    assert (planner.briefs[0].text, planner.briefs[0].notes) == ("Track orders.", [])


def test_a_half_written_overview_is_shown_but_cannot_be_built(api, planner, monkeypatch):
    def fail_half_way(model, brief, research, progress):
        progress.show(overview_of().model_copy(update={"tests": []}))
        raise EngineError("The model went away.")

    monkeypatch.setattr(planning, "design", fail_half_way)
    talk = AgentTalk(api)
    assert talk.design["overview"]["procedures"]
    refused = talk.post("messages", intent="build", design_revision=talk.design["revision"])
    assert refused.json()["code"] == "no_design"

    monkeypatch.setattr(planning, "design", planner.design)
    assert talk.do("messages", intent="retry")["overview"]["tests"]


def test_a_message_changes_the_overview_says_what_changed_and_saves_no_draft(built, redesign):
    def change(overview):
        overview.rules[1] = "Returns are accepted within 60 days of delivery."

    design = redesign(built, change)
    assert built.reply.startswith(
        "Changed the rule from “Returns are accepted within 30 days of delivery.” "
        "to “Returns are accepted within 60 days of delivery.”"
    )
    assert (design["overview_revision"], built.draft["revision"]) == (2, 2)
    assert design["build"]["missing"] == ["The design has changed since the draft was built."]


def test_a_message_that_changes_nothing_says_so_and_keeps_the_receipt(built, redesign):
    assert redesign(built, lambda overview: None)["build"]["ready"]
    assert built.reply.startswith("I changed nothing.")


def test_research_reads_our_published_version_and_nothing_private(
    api, planner, owner, editor, outsider, api_as
):
    config, about = starter().config, "Tracks orders for the shop."
    ours = create_agent(config.model_copy(update={"name": "Newer"}), actor=owner, description=about)
    content = config.model_copy(update={"name": "Live"}).model_dump(mode="json")
    ours.published = ours.versions.create(number=1, draft_revision=1, content=content)
    ours.save()
    create_agent(starter("voice").config, actor=owner, description=about)
    with acting_for(outsider.organisation):
        create_agent(config, actor=outsider, description=about)
    planner.overview = overview_of().model_copy(update={"title": "Private", "description": about})
    AgentTalk(api_as(editor)).build()

    talk = AgentTalk(api, prompt="Track orders for my online shop, and start returns.")
    assert [each.name for each in planner.research.examples] == ["Live", "Order support chat"]
    for seen in ("published version 1", "ending or handing over", "quick replies, card"):
        assert seen in activities(talk)


def test_a_failed_web_search_does_not_stop_the_design(api, planner, monkeypatch):
    def search(self, query):
        raise EngineError("Search is off for this key.")

    monkeypatch.setattr(ModelSession, "can_search", True)
    monkeypatch.setattr(ModelSession, "search", search)
    talk = AgentTalk(api)
    assert "The web search failed" in activities(talk)
    assert talk.design["overview"]["procedures"]


def test_the_organisations_identity_setting_wins(api, planner, owner):
    set_identity(Identity(method="signed_token"), actor=owner)
    identity = AgentTalk(api).design["overview"]["capabilities"]["identity"]
    assert identity["method"] == "signed_token"


def test_a_reference_reaches_the_draft_once_read_and_leaves_it_once_removed(
    api, designed, planner, redesign
):
    source_id = uuid.uuid4()
    file = SimpleUploadedFile("care.md", b"# Care\n\nWash the mugs by hand.")
    api.post(f"{designed.url}/sources", {"file": file, "source_id": source_id}, "multipart")
    designed.build()
    assert designed.draft["config"]["knowledge"] == []

    for fact in ("One.", "Two."):
        redesign(designed, lambda overview, fact=fact: overview.facts.append(fact))
    assert [len(brief.references) for brief in planner.briefs] == [0, 1, 0]
    designed.build()
    assert "by hand" in designed.draft["config"]["knowledge"][0]["text"]

    api.delete(f"{designed.url}/sources/{source_id}")
    designed.build()
    assert designed.draft["config"]["knowledge"] == []


def test_an_ended_conversation_lets_the_editor_have_the_draft(built):
    assert built.save().json()["code"] == "not_handed_off"
    Design.objects.update(updated_at=timezone.now() - timedelta(days=8))
    assert built.save().status_code == 200


def test_a_built_agent_outlives_its_design_and_a_blank_one_does_not(api, built):
    blank = AgentTalk(api)
    for talk in (built, blank):
        assert api.delete(talk.url).status_code == 204
    assert [api.get(talk.agent).status_code for talk in (built, blank)] == [200, 404]


def test_listing_designs_takes_the_same_queries_however_many_are_built(api, built):
    with CaptureQueriesContext(connection) as one:
        api.get("/api/v1/designs")
    few = len(one)
    for _ in range(2):
        AgentTalk(api).build()
    with CaptureQueriesContext(connection) as three:
        api.get("/api/v1/designs")
    assert len(three) == few
