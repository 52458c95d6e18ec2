"""What a connected assistant can and cannot do. test_mcp.py tries the protocol itself."""

import uuid
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from builder.agents.agents import create_agent
from builder.agents.mcp import tools  # noqa: F401
from builder.agents.mcp.registry import tools_for
from builder.agents.mcp.tokens import holder_of
from builder.agents.models import AssistantToken
from builder.agents.shapes.config import Config
from studio.accounts.tenancy import acting_for
from studio.errors import Refusal
from tests.agents.drafts.examples import AgentTalk, overview_of, starter
from tests.agents.tables.shop import Shop
from tests.conversations.helpers import work

FORM = {"title": "Shop", "questions": [{"id": "days", "label": "Days", "prompt": "How many?"}]}


class Assistant:
    def __init__(self, talk):
        self.token = talk.api.post(f"{talk.url}/assistant").json()["token"]
        self.holder = holder_of(f"Bearer {self.token}")
        work()

    def __call__(self, name, /, **sent):
        return tools_for(self.holder.type)[name].call(self.holder, sent)

    def refused(self, name, /, **sent):
        with pytest.raises(Refusal) as caught:
            self(name, **sent)
        return caught.value

    def update(self, **changes):
        state = self("get_design_state")
        return {
            "overview": (state["overview"] or overview_of().model_dump(mode="json")) | changes,
            "expected_revision": state["overview_revision"],
            "draft_revision": state["draft_revision"],
        }


@pytest.fixture
def assistant(designed):
    return Assistant(designed)


def test_the_token_is_hashed_replaceable_and_no_api_token(api, designed, assistant, client):
    assert assistant.token not in str(list(AssistantToken.objects.values()))
    bearer = {"Authorization": f"Bearer {assistant.token}"}
    assert client.get(designed.url, headers=bearer).status_code == 401

    second = Assistant(designed)
    assert holder_of(f"Bearer {assistant.token}") is None
    assert assistant.refused("reply_to_author", text="Hello").code == "revoked"
    api.delete(f"{designed.url}/assistant")
    assert second.refused("get_design_state").code == "revoked"


def test_only_the_author_connects_one(designed, editor, outsider, api_as, client_as):
    for member in (editor, outsider):
        assert api_as(member).post(f"{designed.url}/assistant").status_code == 404
        assert client_as(member).post(f"/designs/{designed.id}/assistant").status_code == 404


def test_it_has_the_role_that_its_author_has_now(owner, assistant):
    owner.role = "viewer"
    owner.save()
    assistant.holder = holder_of(f"Bearer {assistant.token}")
    assert assistant.refused("reply_to_author", text="Hello").status == 403
    owner.delete()
    assert holder_of(f"Bearer {assistant.token}") is None


def test_it_answers_in_place_of_the_model(designed, assistant, planner):
    assistant("reply_to_author", text="Ready.")
    assert assistant("wait_for_author") == {"author_moved": False}
    designed.do("messages", message="Call it Pip.")
    assert len(planner.briefs) == 1
    assert assistant("wait_for_author")["messages"][-2]["text"] == "Call it Pip."

    before = designed.design
    done = assistant("update_design_state", **assistant.update(title="Pip"))
    assert done["changes"] == ["Changed the name from “Order support chat” to “Pip”."]
    after = designed.design
    assert after["title"] == "Pip"
    assert after["revision"] > before["revision"]
    assert after["last_event"] > before["last_event"]


def test_an_overview_is_checked_and_a_stale_one_is_refused(assistant):
    update = assistant.update(title="Pip")
    passed = [case | {"status": "passed"} for case in update["overview"]["tests"]]
    assert assistant.refused("update_design_state", **assistant.update(tests=passed)).status == 400
    assert assistant.refused("update_design_state", **assistant.update(tools=[])).status == 400
    assert assistant.refused("update_design_state", **update | {"draft_revision": 7}).status == 409
    assistant("update_design_state", **update)
    assert assistant.refused("update_design_state", **update).code == "stale_revision"


def test_it_asks_three_forms_and_replaces_none(designed, assistant):
    for _ in range(3):
        assistant("ask_design_questions", **FORM)
        assert assistant.refused("ask_design_questions", **FORM).code == "questions_pending"
        designed.unsure()
    assert assistant.refused("ask_design_questions", **FORM).code == "too_many_forms"
    assert assistant("get_design_state")["answers"][0]["answer"] == "I'm not sure yet"


def test_the_voice_preset_has_the_servers_three_choices(api, planner, assistant):
    form = FORM | {"questions": [FORM["questions"][0] | {"preset": "voice_stack"}]}
    assert assistant.refused("ask_design_questions", **form).status == 400
    voice = AgentTalk(api, "voice")
    Assistant(voice)("ask_design_questions", **form)
    assert len(voice.design["gate"]["questions"][0]["options"]) == 3


@pytest.mark.parametrize("ending", ["never opened", "message", "question", "time", "reconnect"])
def test_it_saves_only_within_a_build_that_the_author_started(
    designed, assistant, monkeypatch, ending
):
    if ending != "never opened":
        designed.build()
    if ending == "message":
        designed.do("messages", message="Wait.")
    elif ending == "question":
        assistant("ask_design_questions", **FORM)
    elif ending == "time":
        later = timezone.now() + timedelta(hours=2)
        monkeypatch.setattr(timezone, "now", lambda: later)
    elif ending == "reconnect":
        designed.api.delete(f"{designed.url}/assistant")
        assistant = Assistant(designed)
    assert assistant.refused("save_chat_draft_config", expected_revision=1).status == 409
    assert assistant.refused("save_design_test_artifacts").status == 409
    assert assistant.refused("complete_design_build").status == 409
    assert (designed.draft["revision"], designed.tests) == (1, [])


def test_its_build_is_ready_only_when_the_server_finds_it_so(designed, assistant):
    designed.build()
    assert assistant.refused("update_design_state", **assistant.update()).code == "build_running"
    assert "has not saved a draft" in assistant("complete_design_build")["missing"][0]

    config = assistant("get_current_draft")["proposed"]
    config["tools"][0]["requires_verification"] = False
    assistant("save_chat_draft_config", config=config, expected_revision=1)
    assistant("save_design_test_artifacts")
    for revision in (2, 3):  # A new build does not take the dropped guard for the author's edit.
        (missing,) = assistant("complete_design_build")["missing"]
        assert "verified customers only" in missing
        assert designed.hand_off().status_code == 409
        designed.build()
        assistant("save_chat_draft_config", config=config, expected_revision=revision)

    config["tools"][0]["requires_verification"], config["prompt"] = True, "Be kind."
    assistant("save_chat_draft_config", config=config, expected_revision=4)
    assert assistant("complete_design_build")["ready"]
    assert assistant.refused("save_chat_draft_config", expected_revision=5).code == "no_build"
    assert (designed.hand_off().status_code, designed.draft["config"]["prompt"]) == (
        200,
        "Be kind.",
    )


def test_it_points_no_tool_at_a_server_and_sees_no_other_agents(designed, assistant, owner):
    designed.build()
    config = assistant("get_current_draft")["proposed"]
    config["tools"][0]["connection"] = {"kind": "http", "url": "https://shop.example/orders"}
    refusal = assistant.refused("save_chat_draft_config", config=config, expected_revision=1)
    assert refusal.status == 403
    other = create_agent(Config.model_validate(config), actor=owner)
    assert "shop.example" not in str(assistant("get_existing_agent", agent_id=other.pk))


def test_it_reads_a_long_reference_in_parts(api, designed, assistant):
    text, source_id = "Mugs are washed by hand.\n" * 1000 + "End", str(uuid.uuid4())
    file = SimpleUploadedFile("care.txt", text.encode())
    api.post(f"{designed.url}/sources", {"file": file, "source_id": source_id}, "multipart")
    first = assistant("read_design_source", source_id=source_id)
    rest = assistant("read_design_source", source_id=source_id, offset=first["next_offset"])
    assert (first["text"] + rest["text"], rest["next_offset"]) == (text, None)
    assert assistant("list_design_sources")["sources"][0]["read"]


def test_its_research_stays_within_the_organisation_and_the_type(assistant, owner, outsider):
    ours = create_agent(starter().config, actor=owner)
    voice = create_agent(starter("voice").config, actor=owner)
    with acting_for(outsider.organisation):
        theirs = create_agent(starter().config, actor=outsider)
    assert [a["agent_id"] for a in assistant("search_existing_agents")["agents"]] == [str(ours.pk)]
    assert assistant("get_existing_agent", agent_id=ours.pk)["provenance"] == "draft, revision 1"
    for other in (voice, theirs):
        assert assistant.refused("get_existing_agent", agent_id=other.pk).status == 404


def test_it_finds_the_organisations_own_tables_and_no_record(assistant, owner, outsider):
    shop = Shop(owner)
    shop.add("bookings", title="A private matter")
    with acting_for(outsider.organisation):
        Shop(outsider)

    (found,) = assistant("search_tables", query="booking")["tables"]
    everything = assistant("search_tables")

    assert shop.place("bookings").items() <= found.items()
    assert found["personal"]
    assert {each["name"]: each["id"] for each in found["fields"]}["Status"] == shop.id(
        "bookings.status"
    )
    assert everything["count"] == 5
    assert "private matter" not in str(everything)


def test_it_finds_what_is_built_in(assistant):
    (ending,) = assistant("get_builtin_tools", name="end_session")["tools"]
    assert list(ending["inputs"]["properties"]) == ["reason", "session_escalated", "params"]
    (found,) = assistant("search_capabilities", query="passkey")["capabilities"]
    assert "signed_token" in str(assistant("get_capability", name=found["name"])["setting"])
    assert len(assistant("get_multimodal_catalog")["components"]) == 4
    (template,) = assistant("search_templates", query="orders")["templates"]
    assert assistant("get_template", slug=template["slug"])["config"]["type"] == "chat"


def test_a_sample_tool_is_prepared_only_if_its_examples_run(assistant):
    tool = starter().config.tools[0].model_dump(mode="json")
    sample = tool.pop("connection")
    assert assistant("prepare_mock_tool", tool=tool)["tool"]["connection"]["kind"] == "sample"
    assert len(assistant("prepare_mock_tool", tool=tool, sample=sample)["examples_run"]) == 5
    sample["fallback"]["example"] = {"order_number": "10-01"}
    refusal = assistant.refused("prepare_mock_tool", tool=tool, sample=sample)
    assert "leads to “On its way” instead" in refusal.message
