import pytest

from tests.sketch.understanding.helpers import after, rows, words

WEEK = "We're open Monday to Saturday, 9am to 5pm."
MENU = "Rye bread is £4 and a bun is £1.50 each."


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        ([MENU], ["Rye bread: £4", "Bun: £1.50 each"]),
        (["we charge twelve dollars for a large pie"], ["Large pie: Twelve dollars"]),
        (["Menu:\nTea - €2\nFish and chips - €9"], ["Tea: €2", "Fish and chips: €9"]),
        (["Entry is £3 for adults, £1 for kids"], ["Entry for adults: £3", "Entry for kids: £1"]),
        (["Wedding cakes start at $200."], ["Wedding cakes: From $200"]),
        ([MENU, "Change the bun to £2."], ["Rye bread: £4", "Bun: £2 each"]),
        ([MENU, "The rye is £5, not £4."], ["Rye bread: £5", "Bun: £1.50 each"]),
        ([MENU, "Raise the rye from £4 to £6"], ["Rye bread: £6", "Bun: £1.50 each"]),
        (["A cut is £20.", "A kids cut is £9.", "Make that £8."], ["Cut: £20", "Kids cut: £8"]),
    ],
)
def test_prices_are_quoted(phrases, expected):
    assert rows(after(*phrases), "prices") == expected


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        ([WEEK], ["Monday to Saturday: 9am to 5pm"]),
        (["Open 9-5 weekdays, closed Sundays"], ["Weekdays: 9-5", "Sundays: Closed"]),
        (["We open at eight and close at six every day"], ["Every day: Eight to six"]),
        (["We open 9 to 12 and 2 to 5 on Fridays"], ["Fridays: 9 to 12 and 2 to 5"]),
        ([WEEK, "We close at 6pm now."], ["Monday to Saturday: 9am to 6pm"]),
        ([WEEK, "Sorry, Tuesday to Saturday 8 to 4."], ["Tuesday to Saturday: 8 to 4"]),
        (
            [WEEK, "We no longer open on Mondays."],
            ["Mondays: Closed", "Tuesday to Saturday: 9am to 5pm"],
        ),
        (
            [WEEK, "We stay open until 8pm on Thursday."],
            ["Monday to Wednesday, Friday, Saturday: 9am to 5pm", "Thursday: 9am to 8pm"],
        ),
    ],
)
def test_opening_hours_are_quoted(phrases, expected):
    assert rows(after(*phrases), "hours") == expected


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["Call us on +44 20 7946 0958."], ["Phone: +44 20 7946 0958"]),
        (["ring oh seven seven double oh nine oh oh"], ["Phone: 07700900"]),
        (["email us at jo at example dot com"], ["Email: jo@example.com"]),
        (["We're at 4 Mill Lane, Leeds LS1 2AB."], ["Address: 4 Mill Lane, Leeds LS1 2AB"]),
        (["Find us at 4 Mill Lane.", "We've moved to 9 Oak Road."], ["Address: 9 Oak Road"]),
        (["We're on Instagram as @crumbs"], ["Instagram: @crumbs"]),
    ],
)
def test_contact_details_are_quoted(phrases, expected):
    assert rows(after(*phrases), "contact") == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Delivery is free on orders over £25.",
        "Classes run on Tuesdays from 6 to 8.",
        "We are 5 minutes from the high street.",
        "Our charity number is 1234567.",
    ],
)
def test_a_sentence_with_a_number_in_it_stays_a_sentence(sentence):
    content = after(sentence)

    assert sentence in words(content)
    assert {section.kind for section in content.sections} == {"text", "cards"}


def test_what_comes_along_with_a_fact_is_kept():
    content = after("We're open Fridays 9 to 5, but ring the bell after lunch.")

    assert content.first("hours").text == "Ring the bell after lunch."


def test_a_new_phone_number_replaces_the_old_one_everywhere():
    content = after("Ring 020 7946 0111 to book a table.", "Our new number is 020 7946 0222.")

    assert "0111" not in words(content)
    assert "Ring 020 7946 0222 to book a table." in words(content)
