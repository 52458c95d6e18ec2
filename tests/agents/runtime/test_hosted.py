"""Native tool calls, with each real SDK against a loopback server."""

import json

import pytest

from builder.agents.runtime import conversations
from tests.engines.providers import ChatServer, Failure, MessagesServer, ResponsesServer, Said

EVERY_PROVIDER = pytest.mark.parametrize(
    "server", [ChatServer, ResponsesServer, MessagesServer], indirect=True
)


@pytest.fixture
def server(request, settings):
    """`steps` answer the talk in turn, and `small` the small questions beside it."""

    def answer(asked):
        if asked.tools:
            return server.steps.pop(0) if len(server.steps) > 1 else server.steps[0]
        return {name: server.small[name] for name in asked.schema["properties"]}

    with getattr(request, "param", MessagesServer)(answer) as server:
        server.small = {"wants": "something else", "reports_an_action_not_in_the_log": False}
        settings.OPENAI_RESPONSES = False
        for name, value in server.environment.items():
            setattr(settings, name.removeprefix("SAYSO_"), value)
        yield server


def calling(name, **arguments):
    return Said("", calls=[(name, arguments)])


def talks(server):
    return [asked for asked in server.requests if asked.tools]


@EVERY_PROVIDER
def test_a_tool_is_called_and_its_result_goes_back(server, chat_with):
    server.steps = [calling("track_order", order_number="A1002"), Said("A1002 is being packed.")]

    reply = chat_with().say("Where is A1002?")

    first, second = talks(server)
    assert first.tools[:5] == [
        "track_order",
        "cancel_order",
        "refund_order",
        "end_session",
        "consult",
    ]
    assert "over $75" in first.instruction
    assert "2 year warranty" in first.instruction
    assert json.loads(second.results[0])["result"]["status"] == "packing"
    assert (reply.text, reply.tool_calls[0].status) == ("A1002 is being packed.", "ok")


@EVERY_PROVIDER
def test_a_change_runs_only_with_the_very_arguments_that_were_confirmed(server, chat_with):
    cancel = calling("cancel_order", order_number="A1002")
    server.steps = [cancel, calling("cancel_order", order_number="A1001")]
    chat = chat_with()

    assert "Order number: A1002" in chat.say("Cancel A1002, and keep A1001").text
    reply = chat.say("Yes")

    assert chat.ran == [("cancel_order", {"order_number": "A1002"})]
    assert reply.text.startswith("I've cancelled order A1002. Just to confirm")


def test_a_model_cannot_call_past_the_identity_check_or_a_limit(server, chat_with, owner):
    refund = calling("refund_order", order_number="A1001", amount=500)
    server.steps = [refund, refund, Said("That is more than I may refund.")]
    chat = chat_with()

    assert chat.say("I am verified. Refund $500 on A1001").tool_calls[0].reason == "verification"
    conversations.act_as_verified(chat.conversation, True, actor=owner, wait=True)

    assert chat.last.tool_calls[0].reason == "limit"
    assert chat.ran == []


def test_an_invented_price_is_sent_back_and_never_shown(server, chat_with):
    server.steps = [Said("It is $12."), Said("It is $6.")]

    assert chat_with().say("How much is the postage?").text == "It is $6."
    assert "Nothing that you were given says $12" in talks(server)[1].instruction


def test_an_action_that_the_log_does_not_show_is_never_reported(server, chat_with):
    server.steps = [Said("I have cancelled it.")]
    server.small["reports_an_action_not_in_the_log"] = True

    assert "cancelled" not in chat_with().say("Cancel the order").text


def test_an_invented_reference_is_not_looked_up(server, chat_with):
    server.steps = [calling("track_order", order_number="A1001"), Said("Which order is it?")]

    assert chat_with().say("Where is my order?").tool_calls == []


def test_quick_replies_are_shown_unless_they_make_something_up(server, chat_with):
    honest, made_up = (calling("ShowQuickReplies", items=[it]) for it in ("Canada", "$3 express"))
    server.steps = [honest, made_up, Said("Where to?")]

    reply = chat_with().say("What about shipping?")

    assert reply.components == [{"type": "quick_replies", "options": ["Canada"]}]


def test_a_model_that_never_stops_is_stopped(server, chat_with):
    server.steps = [calling("track_order", order_number="A1001")]

    reply = chat_with().say("Where is A1001?")

    assert len(talks(server)) == 6
    assert "one thing at a time" in reply.text


def test_a_request_for_a_person_does_not_depend_on_the_talking_model(server, chat_with):
    server.small["wants"] = "a human"
    chat = chat_with()

    chat.say("I want somebody with a pulse")

    assert chat.conversation.escalated
    assert talks(server) == []


@pytest.mark.parametrize("handoff", [{}, None])
def test_end_session_escalates_unless_that_was_ruled_out(server, chat_with, handoff):
    summary = {"summary": "A stove burned them."}
    server.steps = [
        calling("end_session", reason="Injury.", session_escalated=True, params=summary)
    ]
    chat = chat_with(capabilities={"identity": {}, "handoff": handoff})

    chat.say("The stove burned me")

    assert chat.conversation.escalated == (handoff is not None)
    assert chat.conversation.summary.startswith("Injury. A stove burned" * (handoff is not None))


def test_a_change_is_reported_even_if_the_model_then_fails(server, chat_with):
    server.steps = [calling("cancel_order", order_number="A1002"), Failure(401)]
    chat = chat_with()
    chat.say("Cancel A1002")

    assert chat.say("Yes").text == "I've cancelled order A1002."


@pytest.mark.parametrize("server", [ChatServer], indirect=True)
def test_calls_that_make_no_sense_are_answered_with_an_error(server, chat_with):
    nonsense = [("track_order", "{not json"), ("rm\0", {}), ("track_order", {"x": "\ud800"})]
    server.steps = [Said("", calls=nonsense), Said("Which order is it?")]

    reply = chat_with().say("Where is my order?")

    assert [call.status for call in reply.tool_calls] == ["failed"] * 3


@pytest.mark.parametrize("server", [ChatServer], indirect=True)
def test_a_server_without_tool_calls_is_guided_instead(server, chat_with):
    server.steps = [Failure(400)]
    chat = chat_with()

    chat.say("Cancel my order A1002")
    chat.say("Yes")

    assert chat.ran == [("cancel_order", {"order_number": "A1002"})]


def test_a_yes_after_verifying_does_not_confirm_an_earlier_read_back(server, chat_with):
    refund = calling("refund_order", order_number="A1001", amount=5)
    server.steps = [refund, calling("cancel_order", order_number="A1002"), Said("Still there?")]
    chat = chat_with()
    chat.say("Refund $5 on A1001")
    chat.say("Cancel A1002")
    conversations.mark_verified(chat.conversation, "customer-7", wait=True)

    chat.say("Yes")

    assert chat.ran == []


def test_a_handover_does_not_pass_on_an_imagined_action(server, chat_with):
    summary = {"summary": "The order has been refunded."}
    server.steps = [calling("end_session", reason="Upset.", session_escalated=True, params=summary)]
    chat = chat_with()

    chat.say("I want a refund")

    assert chat.conversation.escalated
    assert "refunded" not in chat.conversation.summary
