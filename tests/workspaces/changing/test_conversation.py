"""Changing a workspace by talking. These requests are plain enough to need no model."""

import pytest

from builder.workspaces.changing.opening import conversation_about
from studio.conversations.models import Design
from studio.conversations.run import Run
from tests.conversations.helpers import Talk
from tests.records.changes.helpers import Hotel


@pytest.fixture
def hotel(owner):
    return Hotel(owner)


@pytest.fixture
def talk(hotel, api):
    talk = Talk.__new__(Talk)
    talk.api = api
    talk.url = f"/api/v1/designs/{conversation_about(hotel.workspace, actor=hotel.actor).pk}"
    return talk


def say(talk, text):
    gate = talk.do("messages", message=text)["gate"]
    return [line["text"] for line in gate.get("difference", [])] if gate else None


def choose(talk, label):
    [question] = talk.design["gate"]["questions"]
    [value] = [option["value"] for option in question["options"] if option["label"] == label]
    answers = talk.answers({"question_id": question["id"], "values": [value]})
    return talk.do("messages", question_answers=answers)["gate"]


def test_a_change_is_shown_then_approved_then_undone(hotel, talk):
    before = hotel.state()

    assert say(talk, "add a deposit to bookings, and a Cancelled status") == [
        "Add the option Cancelled to Status in Booking",
        "Add the field Deposit to Booking",
    ]
    assert hotel.state() == before

    assert talk.decide("confirm")["gate"] is None
    assert hotel["booking"].field("deposit").type == "currency"

    talk.do("messages", intent="undo")
    assert hotel.state() == before
    say(talk, "Undo that, please")
    assert talk.reply == "No change from this conversation is left to undo."


def test_feedback_refines_the_change_and_discarding_drops_it(hotel, talk):
    before = hotel.state()
    say(talk, "rename the Done status to Left and add a deposit to bookings")

    assert say(talk, "call it Down payment, and rename Left to Gone") == [
        "Rename the option Done of Status in Booking to Gone",
        "Add the field Down payment to Booking",
    ]

    talk.decide("reject")
    assert hotel.state() == before


def test_it_asks_which_table_and_each_change_has_its_own_questions(hotel, talk):
    for name in ("deposit", "discount", "tip", "tax"):
        say(talk, f"add a {name}")
        assert talk.design["gate"]["questions"][0]["prompt"].startswith("Which table should get")
        choose(talk, "Guest")
        talk.decide("confirm")

    assert hotel["guest"].field("tax")


def test_a_question_can_be_answered_in_words(talk):
    say(talk, "add a deposit")

    assert say(talk, "bookings") == ["Add the field Deposit to Booking"]


def test_an_unanswered_question_changes_nothing_and_says_so(talk):
    say(talk, "add a deposit")

    assert talk.unsure()["gate"] is None
    assert "I left out the part that needed an answer" in talk.reply


def test_a_change_by_hand_in_between_is_kept(hotel, talk):
    say(talk, "add a deposit to bookings")
    hotel.change(hotel.setting("booking.note", name="remark", label="Remark"))
    hotel.change(hotel.adding("source"))

    talk.decide("confirm")

    assert {"Deposit", "Remark", "Source"} <= {field.label for field in hotel["booking"].fields}


def test_a_change_that_would_now_do_something_else_is_shown_again(hotel, talk):
    say(talk, "add a deposit to bookings")
    hotel.change(hotel.setting("booking", name="Stay"))

    gate = talk.decide("confirm")["gate"]

    assert gate["difference"][0]["text"] == "Add the field Deposit to Stay"
    assert "nothing was applied" in talk.reply


def test_a_change_of_the_same_thing_by_hand_is_not_overwritten(hotel, talk):
    say(talk, "rename note to remark")
    hotel.change(hotel.setting("booking.note", name="memo", label="Memo"))

    assert talk.decide("confirm")["gate"] is None
    assert hotel["booking"].field("note").label == "Memo"


def test_the_change_and_the_end_of_its_turn_commit_together(hotel, talk, monkeypatch):
    say(talk, "add a deposit to bookings")
    before = hotel.state()
    monkeypatch.setattr(Run, "conclude", lambda *args, **more: 1 / 0)

    assert talk.decide("confirm")["turn"]["status"] == "failed"
    assert hotel.state() == before


def test_the_plan_can_be_edited_as_it_is_approved(hotel, talk):
    say(talk, "add a deposit to bookings")
    plan = talk.design["gate"]["plan"]
    plan["objects"][1]["fields"][-1]["type"] = "percent"

    talk.decide("confirm", plan=plan)

    assert hotel["booking"].field("deposit").type == "percent"


def test_each_member_has_one_conversation_of_their_own(hotel, client_as, editor, viewer):
    url = f"/workspaces/{hotel.workspace.pk}/structure/talk"

    places = [client_as(member).post(url).url for member in (hotel.actor, editor, editor)]

    assert (places[1] == places[2] != places[0], Design.objects.count()) == (True, 2)
    assert client_as(editor).get(places[1]).status_code == 200
    assert client_as(viewer).post(url).status_code == 403
