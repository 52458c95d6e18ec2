"""Taking down what a customer says, in their own words."""

import random
from datetime import date

import pytest

from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.guided.details import typed_details
from builder.agents.shapes.tools import Parameter
from tests.agents.runtime.agents import BAKERY, ENQUIRE, config, procedure
from tests.agents.runtime.talking import MONDAY, Talk

JO = {"name": "Jo Park", "email": "jo@example.com"}


def with_parameters(*parameters):
    return Talk(BAKERY, tools=[ENQUIRE | {"parameters": parameters}])


def test_one_message_in_any_order_is_read_back_once_and_recorded_unaltered():
    chance = random.Random(6)
    names = ["Jo Park", "Siobhán O'Neill", "Jean-Luc de la Tour", "Dr. Wen Li"]
    wishes = ["I need 40 scones, half of them plain, by 12 June.", "Could you ice a cake in blue?"]
    for _ in range(25):
        name, wish = chance.choice(names), chance.choice(wishes)
        parts = [
            chance.choice(["I'm {}.", "My name is {}.", "This is {}."]).format(name),
            chance.choice(["My email is {}.", "You can reach me at {}."]).format(JO["email"]),
            wish,
        ]
        chance.shuffle(parts)
        talk = Talk(BAKERY)

        talk.say(" ".join(parts), "Yes")

        assert talk.ran == [JO | {"name": name, "message": wish}], parts
        assert talk.model.requests == []


def test_a_name_given_at_the_start_is_not_asked_for_again():
    talk = Talk(BAKERY)

    reply = talk.say("Hello, I'm Jo Park", "I'd like to make an enquiry")

    assert reply == "Could you tell me your email address?"


def test_a_message_is_taken_whole_and_replaces_no_other_detail():
    talk, message = Talk(BAKERY), "This is Anna Berg's cake, can you bill anna@example.com?"

    talk.say("I'd like to make an enquiry", "jo park", "jo@example.com", message, "yes")

    assert talk.ran == [JO | {"name": "jo park", "message": message}]


@pytest.mark.parametrize("given", [[], ["Jo Park, jo@example.com"]])
def test_a_yes_is_neither_a_name_nor_a_message(given):
    talk = Talk(BAKERY)

    talk.say("I'd like to make an enquiry", *given, "Yes, please go ahead.")

    assert talk.state.details == (JO if given else {})


def test_what_is_read_back_can_be_put_right_or_added_to():
    talk = Talk(BAKERY)
    talk.say("I'm Joe Park, joe@example.com. I need a lemon cake.", "the name should be Jo Park")

    assert talk.say("the email is wrong") == "Could you tell me your email address?"
    talk.say("jo at example dot com", "Please add that it is for Friday.", "yes")

    assert talk.ran == [JO | {"message": "I need a lemon cake. it is for Friday."}]


def test_a_question_without_an_answer_can_be_passed_on():
    talk = Talk(BAKERY)

    assert "don't have that information" in talk.say("Do you teach?")
    talk.say("yes please", "Jo Park, jo@example.com", "yes")

    assert talk.ran == [JO | {"message": "Do you teach?"}]


def test_beside_bookings_a_wish_that_fits_nothing_is_still_taken_down():
    day = {"name": "date", "type": "date"}
    book = ENQUIRE | {"name": "book_class", "parameters": [*ENQUIRE["parameters"], day]}
    booking = procedure("Book a class", "They want a place.", [], ("Book it.", "book_class"))
    talk = Talk(BAKERY, tools=[ENQUIRE, book], procedures=[*BAKERY["procedures"], booking])
    wish = "I'd like my daughter's photo printed on some icing please"

    talk.say(wish, "Jo Park, jo@example.com", "yes")

    assert talk.ran == [JO | {"message": wish}]


def test_a_way_to_answer_is_asked_for_even_if_the_tool_requires_none():
    optional = [{"name": kind, "type": kind, "required": False} for kind in ("email", "phone")]
    talk = with_parameters({"name": "first_name"}, {"name": "last_name"}, *optional)

    talk.say("I'd like to make an enquiry, my name is Jo Park", "no", "555 010 0123", "yes")

    assert talk.ran == [{"first_name": "Jo", "last_name": "Park", "phone": "555 010 0123"}]


def test_a_number_goes_to_what_it_counts():
    numbers = [Parameter(name=name, type="number", required=False) for name in ("budget", "guests")]
    setting = Setting(config(BAKERY), None, MONDAY)

    found = typed_details(setting, "20 guests, she is 6 years old, 2 tiers, up to £300", numbers)

    assert found == {"budget": "300", "guests": "20"}


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("the twenty-first of March", date(2027, 3, 21)),
        ("Friday the 12th", date(2027, 3, 12)),
        ("Friday the 2nd of April", date(2027, 4, 2)),
        ("a week on Tuesday", date(2027, 3, 9)),
        ("Friday next week", date(2027, 3, 12)),
        ("in two weeks", date(2027, 3, 15)),
        ("this Sat", date(2027, 3, 6)),
        ("we sat in the sun for the 2nd time", None),
    ],
)
def test_a_day_may_be_given_in_words(said, day):
    setting = Setting(config(BAKERY), None, MONDAY)

    found = typed_details(setting, said, [Parameter(name="date", type="date")])

    assert found == ({"date": day.isoformat()} if day else {})
