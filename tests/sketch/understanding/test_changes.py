from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sketch.content import MAX_ITEMS
from studio.errors import Invalid
from tests.sketch.understanding.helpers import after, opened, rows, words

FACTS = ("Rye is £4 and a bun is £1.", "Open Fridays 9 to 5.", "Call 020 7946 0111.")


def titles(content):
    return [section.title for section in content.sections]


@pytest.mark.parametrize(
    ("phrase", "field", "expected"),
    [
        ("call it the rolling pin", "name", "The Rolling Pin"),
        ("The shop is called “Salt and Rye”.", "name", "Salt and Rye"),
        ("Change the heading to Bread to remember", "headline", "Bread to remember"),
        ('The title should say "Up early. So are we."', "headline", "Up early. So are we."),
        ("Our motto is slow is good", "tagline", "Slow is good"),
        ("Add an Order now button", "button", "Order now"),
        ("Make the headline shorter.", "headline", "Oven warm"),
    ],
)
def test_a_text_at_the_top_changes_and_nothing_else_does(phrase, field, expected):
    before = opened()
    content = after(phrase, content=before)

    assert content.hero == before.hero.model_copy(update={field: expected})
    assert content.sections == before.sections


@pytest.mark.parametrize(
    ("phrases", "kept", "gone"),
    [
        (["Remove the bun."], "Rye", "Bun"),
        (["Take the phone number off the page."], "Fridays", "0111"),
        (["Get rid of the prices section"], "Fridays", "£"),
        (["We sell jam and honey.", "We don't sell jam any more."], "We sell honey.", "jam"),
        (["Sam bakes it all.", "Sam has left, so take him off."], "Rye", "Sam"),
        (["We began in 1998.", "Sorry, it was 1989."], "We began in 1989.", "1998"),
        (["We use pine trays.", "I meant oak, not pine."], "We use oak trays.", "pine"),
        (["Tours are on Mondays at 2pm.", "Tours are at 3pm now."], "on Mondays at 3pm", "2pm"),
        (["We're at 41 Elm Road, Ely.", "It's 14 Elm Road, not 41."], "14 Elm Road, Ely", "41"),
        (["Tours leave at 2pm.", "Dogs may come.", "Sorry, they go at 3pm."], "at 3pm", "2pm"),
        (["Rename the prices to Menu"], "Menu", "Prices"),
    ],
)
def test_what_is_removed_or_corrected_is_gone(phrases, kept, gone):
    text = words(after(*FACTS, *phrases))

    assert (kept in text, gone in text) == (True, False)


def test_one_count_does_not_correct_another():
    text = words(after("Dog walks last 45 minutes.", "We now have 3 dogs."))

    assert ("45 minutes" in text, "3 dogs" in text) == (True, True)


@pytest.mark.parametrize("phrase", ["Remove the trampoline.", "Move the zoo up.", "What is this?"])
def test_an_order_that_cannot_be_followed_changes_nothing(phrase):
    before = after(*FACTS)

    assert after(phrase, content=before) == before


def test_sections_and_entries_move():
    content = after(*FACTS, "Move the contact details to the top.", "Put the bun before the rye.")

    assert titles(content) == ["Contact", "About", "What you’ll find", "Prices", "Opening hours"]
    assert rows(content, "prices") == ["Bun: £1", "Rye: £4"]


@pytest.mark.parametrize(
    "phrases",
    [
        ["Add an FAQ: Do you take cards? Yes, we do."],
        ["Do you take cards? Yes, we do."],
        ["People often ask if we take cards, and yes, we do."],
        ["Add a question: do you take cards?", "The answer is yes, we do."],
    ],
)
def test_a_question_gets_its_answer(phrases):
    assert rows(after(*phrases), "faq") == ["Do you take cards?: Yes, we do."]


def test_a_section_that_waits_for_facts_invents_none():
    assert after("Add a price list.").first("prices").items == []
    assert after("Add a price list.", "Rye is £4.").first("prices").text == ""


def test_words_edited_by_hand_change_only_when_plainly_meant():
    content = after("Call it Crumbs.")
    about = f"{content.sections[0].id}.text"
    content.write(about, "Crumbs is ours.", by_hand=True)
    story = {"heading": "About", "kind": "story"}

    content = after("We are twins.", "Call it Crust.", content=content, Place=story)
    assert content.texts()[about] == "Crumbs is ours."
    assert "We are twins." in words(content)

    assert after("Change ours to yours.", content=content).texts()[about] == "Crumbs is yours."


def test_a_full_section_is_refused_by_its_limit():
    with pytest.raises(Invalid, match=f"up to {MAX_ITEMS} entries"):
        after("\n".join(f"Pie no{number} is £2" for number in range(MAX_ITEMS + 1)))


PIECES = st.sampled_from(
    """remove|move|change|add|put|rename|call it|swap|take|off|to|the|a|and|,|.|?|:|"|not|it|that
    |prices|hours|section|headline|rye|bun|£4|9 to 5|Fridays|we're open|closed|at 6|first|above|is
    |for|faq|photo|about|actually|020 7946 0111|say|\\1|(|خبز|🍞""".replace("\n    ", "").split("|")
)
FULL = after(*FACTS)


@settings(max_examples=300)
@given(st.lists(PIECES, min_size=1, max_size=9))
def test_any_words_leave_a_valid_page(pieces):
    with suppress(Invalid):
        content = after(" ".join(pieces), content=FULL)
        assert content == content.checked()
