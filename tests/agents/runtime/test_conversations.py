"""Conversations through the API: what is kept, who may see it, and what failure leaves."""

import pytest
from django.db import connection
from django.utils import timezone

from builder.agents.drafts import save_draft
from builder.agents.runtime import conversations, replying, tasks
from builder.agents.runtime.models import Conversation
from studio.engines.errors import EngineError
from studio.errors import Conflict, Forbidden
from tests.agents.runtime.agents import SHOP, WORKFLOW, config

pytestmark = pytest.mark.usefixtures("model")

ODD_REQUEST = "Fetch a living manager for once"


@pytest.fixture
def agent(agent_of):
    return agent_of()


@pytest.fixture
def path(api, agent):
    made = api.post(f"/api/v1/agents/{agent.pk}/conversations")
    assert made.status_code == 201
    return f"/api/v1/agents/{agent.pk}/conversations/{made.json()['id']}"


def test_a_message_is_answered_and_kept(api, path):
    answer = api.post(f"{path}/messages", {"message": "Where is my order A1002?"}).json()

    assert answer["reply"] == "Order A1002 is being packed."
    assert (answer["ended"], answer["escalated"]) == (False, False)
    assert answer["tool_calls"][0]["arguments"] == {"order_number": "A1002"}
    lines = api.get(path).json()["lines"]
    assert [line["speaker"] for line in lines] == ["agent", "customer", "agent"]
    assert api.get(path.rpartition("/")[0]).json()["count"] == 1


def test_acting_as_verified_answers_the_blocked_request(api, path):
    blocked = api.post(f"{path}/messages", {"message": "I'd like a refund of $5 on A1001"}).json()

    resumed = api.post(f"{path}/verification").json()

    assert (blocked["needs_verification"], resumed["needs_verification"]) == (True, False)
    assert resumed["reply"].startswith("Just to confirm")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"message": " "}, "message"),
        ({"message": "x" * 2001}, "2,000"),
        ({"message": "Hi", "speaker": "agent"}, "“agent”"),
    ],
)
def test_a_bad_message_is_refused_by_name(api, path, body, cause):
    response = api.post(f"{path}/messages", body)

    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_an_ended_conversation_takes_no_more(api, path):
    assert api.post(f"{path}/messages", {"message": "Goodbye"}).json()["ended"]
    assert api.post(f"{path}/messages", {"message": "Hello"}).json()["code"] == "ended"


def test_a_failing_model_says_why_and_loses_nothing(api, path, model):
    model.answers["Wanted"] = [
        EngineError("The model is not running."),
        {"wants": "a human"},
    ]

    failed = api.post(f"{path}/messages", {"message": ODD_REQUEST})
    again = api.post(f"{path}/messages", {"message": ODD_REQUEST})

    assert failed.status_code == 503
    assert failed.json()["message"] == "The model is not running. The message is saved."
    assert again.json()["escalated"]
    assert len(api.get(path).json()["lines"]) == 3


def test_a_second_message_waits_its_turn_and_no_transaction_is_open(chat_with, model):
    chat, outer = chat_with(), len(connection.atomic_blocks)

    def interrupt(request):
        assert len(connection.atomic_blocks) == outer
        with pytest.raises(Conflict, match="still answering"):
            conversations.send(Conversation.objects.get(), "Hello")
        replying.make_reply(str(chat.conversation.pk))  # The task, delivered twice.
        return {"wants": "a human"}

    model.answers["Wanted"] = interrupt
    chat.say(ODD_REQUEST)

    assert (chat.conversation.attempts, chat.conversation.lines.count()) == (1, 3)


def test_a_reply_whose_worker_died_is_made_by_another(chat_with, model):
    chat = chat_with()

    def stall(request):
        model.answers["Wanted"] = {"wants": "a human"}
        Conversation.objects.update(check_at=timezone.now())
        tasks.rescue_agent_work()
        replying.make_reply(str(chat.conversation.pk))
        return {"wants": "something else"}

    model.answers["Wanted"] = stall
    chat.say(ODD_REQUEST)

    assert (chat.conversation.escalated, chat.conversation.lines.count()) == (True, 3)


def test_a_conversation_stays_on_its_revision(api, path, agent, owner):
    save_draft(
        agent, config(SHOP, facts=["Shipping is never free."]), expected_revision=1, actor=owner
    )

    assert "$75" in api.post(f"{path}/messages", {"message": "Is shipping free?"}).json()["reply"]


def test_a_published_conversation_needs_no_member_and_cannot_be_switched_to_verified(agent, owner):
    version = agent.versions.create(number=1, draft_revision=1, content=agent.draft.content)
    conversation = conversations.start(version, live=True, summary="Their tent leaks.")

    with pytest.raises(Forbidden):
        conversations.act_as_verified(conversation, True, actor=owner)
    conversations.send(conversation, "Can I speak to a human?", wait=True)

    assert "Their tent leaks." in conversation.summary


def test_a_background_agent_has_no_conversations(api, agent_of):
    assert api.post(f"/api/v1/agents/{agent_of(WORKFLOW).pk}/conversations").status_code == 400


def test_outsiders_see_nothing_and_viewers_change_nothing(
    api_as, outsider, viewer, editor, path, agent
):
    base = f"/api/v1/agents/{agent.pk}"
    writes = [f"{base}/{route}" for route in ("conversations", "test-runs", "runs", "activation")]
    writes += [f"{path}/{route}" for route in ("messages", "verification", "wrap-up", "test")]
    reads = [*writes[:4], path, f"{base}/test-coverage", f"{base}/test-comparison"]
    stranger, looker = api_as(outsider), api_as(viewer)

    assert {stranger.post(route).status_code for route in writes} == {404}
    assert {stranger.get(route).status_code for route in reads} == {404}
    assert {looker.post(route).status_code for route in writes} == {403}
    assert looker.get(f"{base}/activation").status_code == 403
    assert api_as(editor).get(path).status_code == 404
