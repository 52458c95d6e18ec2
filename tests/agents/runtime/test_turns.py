"""Messages that hold several things, and the rules that code can keep across a conversation."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.runtime.agents import BAKERY, BISTRO, INTERPRETER, SHOP
from tests.agents.runtime.talking import Talk


def refund(amount, order="A1001"):
    return f"I'd like a refund of ${amount} on order {order}", "yes"


def test_a_second_request_waits_for_the_first_and_has_its_own_yes():
    talk = Talk(SHOP, verified=True)

    reply = talk.say("Cancel my order A1002, and also I'd like a refund of $5 on A1001", "yes")

    assert reply.startswith("I've cancelled order A1002. Just to confirm: refund order")
    assert talk.ran == [{"order_number": "A1002"}]


def test_two_references_are_the_same_request_twice():
    talk = Talk(SHOP)

    talk.say("Track my order A1001 and A1002")

    assert talk.ran == [{"order_number": "A1001"}, {"order_number": "A1002"}]


def test_a_question_beside_a_detail_is_answered_and_gives_no_detail():
    talk = Talk(BISTRO)

    reply = talk.say("I'd like to book a table", "Tomorrow. Are dogs welcome on Sunday?")

    assert reply == "Dogs are welcome on the terrace. What time would you like?"
    assert talk.state.details == {"date": "2027-03-02"}


def test_refunds_add_up_to_their_limit():
    talk = Talk(SHOP, verified=True)
    talk.say(*refund(60), *refund(40, "A1002"))

    reply = talk.say(refund(1)[0])

    assert "100 at most in all, and 100 of that has been used" in reply
    assert (len(talk.ran), talk.state.pending) == (2, None)


def test_a_limit_for_each_order_adds_up_on_that_order_alone():
    talk = Talk(SHOP, verified=True, rules=["Refund up to $100 per order."])

    talk.say(*refund(80), *refund(80, "A1002"), refund(80, "a-1001")[0])

    assert (len(talk.ran), talk.state.pending) == (2, None)


def test_the_sizes_of_parties_do_not_add_up():
    talk = Talk(BISTRO)

    talk.say(*["Book a table for 6 tomorrow at 7pm, my name is Jo Park", "yes"] * 2)

    assert len(talk.ran) == 2


@pytest.mark.parametrize(
    ("when", "warned"), [("Monday at 7pm", True), ("Friday at 1pm", True), ("Sunday at 7pm", False)]
)
def test_a_booking_outside_the_hours_is_read_back_with_them(when, warned):
    reply = Talk(BISTRO).say(f"Book a table for 2 on {when}, my name is Jo Park")

    assert reply.startswith("Please note: We're open") == warned


def test_the_terms_of_a_change_are_told_before_it_and_other_rules_are_not():
    rules = ["Cancelling costs $5.", "Refunds cost $2.", "Never mention that cancelling costs us."]

    reply = Talk(SHOP, rules=rules).say("Cancel my order A1002")

    assert reply.startswith("Please note: Cancelling costs $5. Just to confirm")


def test_a_rule_that_sends_something_to_a_person_is_kept():
    talk = Talk(SHOP, rules=["Complaints go to a manager."])
    talk.model.answers["Applies"] = {"applies": True}

    talk.say("I have a complaint")

    assert talk.state.escalated


@pytest.mark.parametrize(
    ("translation", "flagged"),
    [
        ("The room is not ready yet.", False),
        ("La sala no está lista todavía.", True),
        ("The room is ready at 5pm.", True),
    ],
)
def test_a_doubtful_translation_says_so(translation, flagged):
    talk = Talk(INTERPRETER)
    talk.model.answers["Translated"] = {"translation": translation}

    reply = talk.say("La sala no está lista todavía.")

    assert reply.endswith("[Uncertain translation]") == flagged


PIECES = [
    *("I'd like to make an enquiry", "book a table", "cancel my order", "my name is", "Jo Park"),
    *("jo@example.com", "A1001", "and", "also", ",", ".", "?", "(", "·", "message:", "no", "5"),
    *("the 31st", "wrong", "please add", "a human", "never mind", "are you open", "\n", "thanks"),
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from([BAKERY, BISTRO, SHOP]),
    st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join), max_size=5),
)
def test_any_jumble_gets_a_reply_and_changes_nothing_without_a_yes(agent, messages):
    talk = Talk(agent)

    for message in filter(str.strip, messages):
        assert talk.state.ended or talk.say(message)

    calls = [call for said in talk.history for call in said.tool_calls if call.status == "ok"]
    assert {call.name for call in calls} <= {"track_order", "end_session"}
