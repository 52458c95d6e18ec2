"""The guided runtime, and each type of agent."""

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from builder.agents.runtime import conversations
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.speech import speakable
from tests.agents.runtime.agents import BISTRO, COPILOT, INTERPRETER

pytestmark = pytest.mark.usefixtures("model")


def test_missing_details_are_collected_across_an_aside(chat_with):
    chat = chat_with(BISTRO)

    assert "date" in chat.say("I'd like to book a table for four").text
    chat.say("today")
    aside = chat.say("Are dogs welcome?").text
    chat.say("7")
    chat.say("Okafor")
    chat.say("yes")

    assert aside == "Dogs are welcome on the terrace. What time would you like?"
    today = timezone.localdate().isoformat()
    assert chat.ran == [
        ("book_table", {"date": today, "time": "19:00", "party_size": "4", "name": "Okafor"})
    ]


def test_a_form_is_offered_and_read_by_code_alone(chat_with, model):
    chat = chat_with(BISTRO, type="chat", capabilities={"components": ["form"]})

    [form] = chat.say("I'd like to book a table").components
    reply = chat.say("Date: 2030-05-01\nTime: 18:30\nParty size: 2\nName: May Day")

    assert [field["label"] for field in form["fields"]] == ["Date", "Time", "Party size", "Name"]
    assert "1 May 2030.\nTime: 18:30.\nParty size: 2.\nName: May Day." in reply.text
    assert model.requests == []


def test_a_detail_that_the_customer_never_wrote_is_not_used(chat_with, model):
    model.answers["Detail"] = {"value": "John Smith"}
    chat = chat_with(BISTRO)

    reply = chat.say("I'd like to book a table for 2 today at 7pm near the Window")

    assert reply.text == "Could you tell me your name?"


def test_a_change_of_subject_comes_back_to_the_first(chat_with):
    chat = chat_with(verified=True)
    chat.say("I'd like a refund")

    reply = chat.say("Actually, where is my order A1002?")

    assert reply.text.startswith("Order A1002 is being packed. Back to your earlier request.")
    assert reply.text.endswith("the amount?")
    assert reply.components[0]["fields"] == [{"label": "Status", "value": "packing"}]


def test_a_cancelled_order_reads_as_cancelled(chat_with):
    chat = chat_with()
    chat.say("Where is my order A1002?")
    chat.say("Please cancel the order")
    chat.say("yes")

    assert chat.say("Where is my order?").text == "Order A1002 is cancelled."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is shipping free?", "Shipping is free on orders over $75, and otherwise $6."),
        ("Do tents have a warranty?", "Tents have a 2 year warranty."),
        ("Do you have discount codes?", "I'm sorry, I can't give discount codes."),
        ("What is the price of a kayak?", "I'm sorry, I don't have that information."),
    ],
)
def test_answers_are_the_authors_sentences_or_none(chat_with, question, answer):
    assert chat_with().say(question).text.startswith(answer)


def test_a_step_that_depends_on_something_does_not_fire_regardless(chat_with):
    steps = [{"text": "Transfer to a human if it is lost."}, {"text": "Go.", "tool": "track_order"}]
    chat = chat_with(procedures=[{"key": "t", "name": "Track order", "when": "", "steps": steps}])

    assert "shipped" in chat.say("Track my order A1001").text


def test_a_consultation_keeps_the_conversation_and_relays_its_answer(chat_with, model):
    model.answers["Applies"] = {"applies": True}
    chat = chat_with()

    [call] = chat.say("When is the stove back in stock?").tool_calls

    assert (call.name, call.arguments["who"]) == ("consult", "the warehouse")
    assert chat.say("On Friday.", "consultant").text.endswith("the warehouse: On Friday.")


def test_another_language_is_understood_and_answered_in(chat_with, model):
    model.answers["InEnglish"] = {
        "english": "Where is my order A1002?",
        "original_language": "Spanish",
    }
    model.answers["Translated"] = {"translation": "El pedido A1002 se está preparando."}

    assert chat_with().say("¿Dónde está mi pedido A1002?").text.startswith("El pedido A1002")


def test_a_reply_stays_in_english_rather_than_gain_a_figure(chat_with, model):
    model.answers["Translated"] = {"translation": "El pedido A1002 cuesta $40."}
    chat = chat_with(capabilities={"language": "Spanish", "identity": {}})

    assert chat.say("Where is my order A1002?").text == "Order A1002 is being packed."


def test_a_voice_agent_can_be_read_aloud(chat_with):
    reply = chat_with(BISTRO).say("Are you open?")

    assert reply.text == "We're open Tuesday to Sunday, 5pm to 11pm."
    assert (
        speakable("**Two** ways:\n- [web](https://a.example)\n- call 🙂") == "Two ways: web. call"
    )


def test_a_translation_goes_both_ways_and_loses_no_name_or_number(chat_with, model):
    model.answers["Translated"] = [{"translation": "I am Luz Vega."}, {"translation": "Es poco."}]
    chat = chat_with(INTERPRETER)

    incoming = chat.say("Soy Luz Vega.")
    outgoing = chat.say("With Blue Shield it is $45.", "rep")

    assert (incoming.kind, incoming.text) == ("translation", "I am Luz Vega.")
    assert outgoing.text == "Es poco. [Blue Shield, $45]"
    assert "English into Spanish" in model.requests[-1].instruction


def test_a_wrap_up_tells_what_the_log_shows_and_nothing_made_up(chat_with, model):
    model.answers["Contact"] = {"reason": "They are owed $500."}
    chat = chat_with(COPILOT)
    chat.say("Where is my order A1002?")

    conversations.wrap_up(chat.conversation, wait=True)

    assert (chat.last.kind, chat.conversation.ended) == ("wrap_up", True)
    assert "Ran track order (order number: A1002)" in chat.last.text
    assert "500" not in chat.last.text


@pytest.mark.parametrize(
    ("reply", "invented"),
    [
        ("We open at 9 a.m. and close at 17:00. It is $1250.5.", []),
        ("1. Quote ab 12\n2. Write to help@shop.example", []),
        ("It is $9, and we close at 6pm.", ["6pm.", "$9"]),
        ("Your reference is AB-13, see www.shop.example/x", ["shop.example/x", "AB-13"]),
    ],
)
def test_figures_have_to_come_from_a_source(reply, invented):
    assert unsupported(reply, ["Open 9am-5pm. $1,250.50. AB-12. help@shop.example"]) == invented


@given(st.text("0123456789.,:$ -apmA@/", max_size=25))
def test_a_text_supports_its_own_figures(text):
    assert unsupported(text, [text]) == []


def test_a_rule_to_keep_something_back_is_not_quoted(chat_with):
    chat = chat_with(rules=["Never mention the 20% loyalty discount."])

    assert "20" not in chat.say("Is there a loyalty discount?").text


@pytest.mark.parametrize(
    ("answer", "time"), [("around 8", "20:00"), ("half past nine", "21:30"), ("9am", "09:00")]
)
def test_an_hour_is_read_in_the_light_of_the_opening_hours(chat_with, answer, time):
    chat = chat_with(BISTRO)
    chat.say("I'd like to book a table today")

    chat.say(answer)

    assert chat.conversation.state.details["time"] == time


def test_no_to_anything_else_ends_the_conversation_with_a_summary(chat_with):
    chat = chat_with()
    for line in ("Cancel my order A1002", "Yes", "No thanks"):
        chat.say(line)

    assert (chat.conversation.ended, chat.conversation.escalated) == (True, False)
    assert "Ran cancel order" in chat.conversation.summary


def test_an_unclear_request_is_asked_about_and_its_details_are_kept(chat_with, model):
    model.answers["Picked"] = {"wants": "Something else"}
    chat = chat_with()

    asked = chat.say("There is some odd trouble with order A1002 from the summer sale")

    assert asked.text.startswith("Which is it that you need")
    assert chat.say("Track an order").text == "Order A1002 is being packed."


@pytest.mark.usefixtures("model")
@pytest.mark.parametrize(
    ("said", "time"),
    [("at seven", "19:00"), ("seven thirty", "19:30"), ("at six o'clock", "18:00")],
)
def test_an_hour_in_words_is_understood(chat_with, said, time):
    chat = chat_with(BISTRO)

    chat.say(f"I'd like to book a table for 2 tomorrow {said}")

    assert chat.conversation.state.details["time"] == time


@pytest.mark.usefixtures("model")
def test_a_corrected_reference_is_not_taken_for_the_amount(chat_with):
    chat = chat_with(verified=True)
    chat.say("I'd like a refund on order 1001")

    reply = chat.say("oh sorry, I gave you the wrong one, it should be 1002")

    assert chat.conversation.state.details == {"order_number": "1002"}
    assert "amount" in reply.text


def test_a_long_refusal_drops_the_request(chat_with, model):
    model.answers["Consent"] = {"answer": "refuses"}
    chat = chat_with()
    chat.say("Cancel my order A1002")

    reply = chat.say("on reflection I think the neighbours might enjoy having one")

    assert reply.text.startswith("All right, I haven't done that.")
    assert (chat.conversation.state.task, chat.conversation.state.pending) == (None, None)


@pytest.mark.usefixtures("model")
def test_asking_for_something_else_instead_gives_up_the_first_request(chat_with):
    chat = chat_with(verified=True)
    chat.say("Cancel my order")

    reply = chat.say("A1001, but could I have $20 instead")

    assert "refund order.\nOrder number: A1001.\nAmount: 20.\n" in reply.text
    assert "earlier request" not in chat.say("Yes").text


@pytest.mark.usefixtures("model")
def test_a_customer_may_take_a_moment(chat_with):
    chat = chat_with()
    chat.say("Where is my order?")

    assert chat.say("One moment").text == "Of course, take your time."
    assert "shipped" in chat.say("A1001").text


@pytest.mark.usefixtures("model")
def test_a_sentence_of_a_reference_comes_with_the_one_that_it_leans_on(chat_with):
    text = "Tents have a guarantee. It excludes storm damage. Poles are sold singly."
    chat = chat_with(knowledge=[{"source": "faq.md", "text": text}])

    reply = chat.say("What about storm damage?")

    assert reply.text == "Tents have a guarantee. It excludes storm damage."


@pytest.mark.usefixtures("model")
def test_no_in_place_of_a_detail_drops_the_request(chat_with):
    chat = chat_with()
    chat.say("Cancel my order")

    assert "What would you like instead?" in chat.say("No").text
    assert chat.conversation.state.task is None


def test_denying_a_handoff_condition_does_not_meet_it(chat_with, model):
    model.answers["Applies"] = {"applies": True}
    chat = chat_with(capabilities={"identity": {}, "handoff": {"when": ["It is urgent"]}})

    reply = chat.say("My question is not urgent")

    assert not chat.conversation.escalated, reply.text
