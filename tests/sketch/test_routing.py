"""Routing by rules and shared words alone: tests have no embedding model."""

import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sketch.look import Style, apply
from sketch.routing import (
    Answer,
    Ask,
    Audience,
    Content,
    Goal,
    Look,
    Park,
    Redo,
    Think,
    Undo,
    meaning,
    route,
)
from sketch.routing.questions import unpark
from sketch.routing.rules import grammar, rule
from sketch.scope import Parked, Scope
from studio.engines import embeddings

CARDS = Parked(subject="gift cards")
SHOP = Scope(goal="my flower shop")
WAITING = Scope(goal="my flower shop", parked=[CARDS])
ASKED = Scope(goal="my flower shop", parked=[CARDS], question=unpark(CARDS, "").question)


def kinds(phrase, scope=SHOP):
    return [type(step) for step in route(phrase, scope)]


def test_every_rule_compiles():
    assert all(rule(f"<{name}>") for name in grammar())


def test_the_goal_and_the_audience_are_quoted():
    goal, audience = route("I want a page for Zoë's café, aimed at Night Owls.", Scope())
    assert (type(goal), goal.goal) == (Goal, "Zoë's café")
    assert audience == Audience("Night Owls")


@pytest.mark.parametrize(
    ("phrase", "goal"),
    [
        ("right so i do mobile welding and i need a website for it", "mobile welding"),
        ("We need somewhere online to tell people about our choir.", "our choir"),
        ("We need a site for our honey, so here I am.", "our honey"),
        ("I let out a cottage and I'm fed up of the booking sites.", "a cottage"),
    ],
)
def test_the_goal_is_quoted_without_the_talk_around_it(phrase, goal):
    assert route(phrase, Scope())[0].goal == goal


def test_a_detail_is_not_taken_for_the_goal():
    assert kinds("A loaf is £4", Scope()) == kinds("We're open 9 to 5", Scope()) == [Content]
    assert kinds("I teach guitar and a lesson is £28", Scope()) == [Goal]


def test_people_named_on_their_own_are_the_audience():
    assert route("Landlords, mostly.", SHOP) == [Audience("Landlords")]


@pytest.mark.parametrize("scope", [SHOP, WAITING, ASKED])
def test_saying_who_it_is_for_raises_no_question(scope):
    assert route("It's mainly for young families.", scope) == [Audience("young families")]


@pytest.mark.parametrize(
    "phrase",
    [
        "We sell green tea",
        "we open later on Fridays",
        "a warm welcome",
        "dark chocolate",
        "bigger portions",
        "Remove the opening hours",
        "Make the intro friendlier",
        "We sell scarves in red, green and blue",
        "Change the title to Green",
        "We're sorry, no refunds",
        'Call it "Um, No Wait"',
        "Order now, collect later",
        "my insta is @wildstem",
        "Tea + cake is £5 + VAT",
        "Is there parking? Yes, but it's tight.",
        "Our number is 01632 444 444",
        "Vendemos té verde y abrimos más tarde",
        "نبيع الورد الأحمر",
        "Add <b>'; DROP TABLE pages</b>",
    ],
)
def test_content_reaches_understanding_to_the_letter(phrase):
    assert route(phrase, SHOP) == [Content(phrase)]


@pytest.mark.parametrize(
    ("phrase", "kept"),
    [
        ("can u add that helmets r free lol.", "can you add that helmets are free."),
        ("we teach r&b in Unit R btw", "we teach r&b in Unit R"),
        ("um we we sell uh tulips", "we sell tulips"),
        ("We open at 8, sorry, 9 on weekdays", "We open at 9 on weekdays"),
        ("We're open 9 to 5, no, 10 to 6", "We're open 10 to 6"),
        ("we deliver on tuesday mornings no wait friday", "we deliver on friday mornings"),
        ("We shut at five on Fridays, sorry, at four", "We shut at four on Fridays"),
        ("Tea is at 3 on Sunday, no wait, at 4, with cake", "Tea is at 4 on Sunday, with cake"),
        ("We sell tulips, I mean daffodils", "We sell daffodils"),
        ("Call it Petal Power no wait call it Bloom Room", "call it Bloom Room"),
    ],
)
def test_a_correction_keeps_the_last_version(phrase, kept):
    assert route(phrase, SHOP) == [Content(kept)]


@pytest.mark.parametrize(
    ("phrase", "reply"),
    [
        ("not so dark", "I made the page lighter."),
        ("the text is too small", "I made the text bigger."),
        ("the writing's awfully small", "I made the text bigger."),
        ("more white space", "I made the spacing roomier."),
        ("more red please, red is lucky", "I made the main colour red."),
        ("it feels cramped", "I made the spacing roomier."),
        ("make it blue no green", "I made the main colour green."),
        ("swap the blue for burgundy", "I made the main colour burgundy."),
        ("navy and cream", "I made the main colour navy and the background cream."),
        ("a pale duck egg background", "I made the background pale duck egg."),
        ("add some paw prints", "I changed the pattern to paws."),
    ],
)
def test_look_words_change_the_look_alone(phrase, reply):
    [look] = route(phrase, SHOP)
    assert apply(Style(), look.wishes)[1] == reply


def test_one_sentence_may_ask_for_several_things():
    assert kinds("add our address make it warmer") == [Content, Look]
    assert kinds("teal background + add our address") == [Content, Look]
    assert kinds("Add a price list, but the blog can wait") == [Park, Content]
    assert kinds("Yes, and make the text bigger", ASKED) == [Answer, Look]


@pytest.mark.parametrize(
    ("phrase", "subjects"),
    [
        ("Gift cards can wait until later.", ["Gift cards"]),
        ("I'd like a blog, but not yet", ["blog"]),
        ("Let's leave the map and the newsletter for later", ["map", "newsletter"]),
        ("don't add prices yet", ["prices"]),
        ("Maybe in a year or two we'll do franchising", ["franchising"]),
        ("Payroll is out of scope", ["Payroll"]),
        ("merch is going to be a next year thing", ["merch"]),
        ("We make candles but I'd rather not go into that until after Easter", ["candles"]),
    ],
)
def test_a_deferral_is_parked_under_its_subject(phrase, subjects):
    assert route(phrase, SHOP) == [Park(subject, phrase) for subject in subjects]


@pytest.mark.parametrize("phrase", ["Put gift cards on the page now.", "let's add vouchers"])
def test_a_parked_idea_returns_with_a_question(phrase):
    [ask] = route(phrase, WAITING)
    assert (ask.question.kind, ask.question.subject) == ("unpark", "gift cards")


@pytest.mark.parametrize("phrase", ["Add gift wrapping", "We don't do gift cards"])
def test_a_shared_word_does_not_bring_an_idea_back(phrase):
    assert kinds(phrase, WAITING) == [Content]


def test_another_goal_is_asked_about():
    [ask] = route("Actually, make it about a bike shop instead.", SHOP)
    assert (ask.question.kind, ask.question.subject) == ("new_goal", "a bike shop")


def test_starting_over_asks_for_the_new_goal():
    [ask] = route("Let's start over", SHOP)
    [confirm] = route("a chess club", Scope(goal=SHOP.goal, question=ask.question))
    assert (confirm.question.kind, confirm.question.subject) == ("new_goal", "a chess club")


@pytest.mark.parametrize("phrase", ["make it darker and lighter", "Make it better"])
def test_what_is_unclear_is_asked_about_once(phrase):
    [ask] = route(phrase, SHOP)
    assert Ask not in kinds(phrase, Scope(goal=SHOP.goal, question=ask.question))


@pytest.mark.parametrize(
    ("phrase", "verdict"),
    [
        ("I don't see why not", "yes"),
        ("no wait, yes", "yes"),
        ("👍", "yes"),
        ("that would be premature", "no"),
        ("yeah no", "no"),
        ("Yes, keep them parked", "no"),
        ("Sure, but not today", "no"),
        ("only if it's free", "unsure"),
        ("Yes, maybe", "unsure"),
        ("I want to say yes", "unsure"),
        ("There's no sense putting it off", "yes"),
        ("No, it can't wait any longer", "yes"),
        ("I don't mind waiting", "no"),
        ("I did say that, but go ahead", "yes"),
        ("We're going to have to vote yes", "yes"),
        ("I must say no", "no"),
        ("No harm in waiting", "no"),
        ("Absolutely, hold them back", "no"),
        ("My wife would say go ahead", "unsure"),
        ("That's right, it could", "unsure"),
        ("Oh yes, so I did", "unsure"),
        ("Of course, I'd forgotten", "unsure"),
        ("Ask me again next month", "no"),
    ],
)
def test_only_a_real_yes_is_a_yes(phrase, verdict):
    assert route(phrase, ASKED) == [Answer(verdict)]


@pytest.mark.parametrize(
    "phrase",
    [
        "um",
        "and the, the, uh",
        "let me think about the colours",
        "I wonder if green would be better",
        "sorry, not you",
        "sure, um, well",
        "pom-pom-pa",
        "okay, so, the, um, the thing",
        "yes, well, anyway",
        "I can't concentrate",
        "Don't change the colours yet",
        "",
    ],
)
def test_thinking_aloud_changes_nothing_and_leaves_a_question_open(phrase):
    assert route(phrase, SHOP) == [Think()]
    if "Don't" not in phrase:
        assert route(phrase, ASKED) in ([Think()], [Answer("unsure")])


def test_undo_and_redo():
    assert kinds("oops, put it back how it was") == kinds("undo", ASKED) == [Undo]
    assert kinds("redo that") == [Redo]
    assert kinds("undo that and make it teal") == [Undo, Look]


def test_pasted_text_goes_to_understanding_whole():
    pasted = "um no wait make it blue " * 830 + "end"
    assert route(pasted, SHOP) == [Content(pasted)]


PIECES = (
    "yes no wait not later and , . ? make it blue the for page undo um gift cards ' \" #fff İ 9"
)


@settings(max_examples=150)
@given(
    st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split()), max_size=12).map(" ".join),
    st.sampled_from([Scope(), SHOP, WAITING, ASKED]),
)
def test_any_phrase_gives_steps_in_a_usable_order(phrase, scope):
    found = kinds(phrase, scope)
    assert found
    assert Ask not in found[:-1]
    assert Answer not in found[1 if scope.question else 0 :]


def test_the_examples_are_embedded_once_and_again_if_their_file_is_damaged(
    monkeypatch, settings, tmp_path
):
    embedded = []

    def embed(texts):
        embedded.append(texts)
        rows = [np.random.default_rng(zlib.crc32(text.encode())).normal(size=8) for text in texts]
        return np.array([row / np.linalg.norm(row) for row in rows])

    settings.CACHE_DIR = tmp_path
    monkeypatch.setattr(embeddings, "embed", embed)
    examples = {"yes": ["go ahead"], "no": ["leave it"]}
    meaning.Sorter(examples, by_meaning=True)
    meaning.Sorter(examples, by_meaning=True)
    assert len(embedded) == 1

    next(tmp_path.rglob("*.npy")).write_bytes(b"half")
    meaning.Sorter(examples, by_meaning=True)
    assert len(embedded) == 2


@pytest.mark.parametrize("phrase", ["make it purpel", "yelow background", "a bit drker"])
def test_a_slip_of_the_finger_still_changes_the_look(phrase):
    assert kinds(phrase) == [Look]


@pytest.mark.parametrize("phrase", ["we sell purpel sprouts", "add strips", "make it right"])
def test_words_for_the_page_are_not_mended_into_a_look(phrase):
    assert Look not in kinds(phrase)


def test_a_season_in_a_name_puts_nothing_off():
    assert kinds("Add the winter menu") == kinds("Put the autumn fair on now") == [Content]
    assert route("The winter menu can wait", SHOP)[0].subject == "winter menu"
    assert kinds("Leave the blog for the spring") == [Park]


@pytest.mark.parametrize(
    "phrase",
    ["wedding cakes - perhaps in a yr, skip it for now", "wedding cakes, maybe, but not for now"],
)
def test_an_idea_is_parked_without_the_remarks_on_it(phrase):
    assert [step.subject for step in route(phrase, SHOP)] == ["wedding cakes"]


def test_a_yes_may_name_the_new_section():
    assert route("Sure, but call it Treats", ASKED) == [
        Answer("yes"),
        Content("Call the gift cards section Treats"),
    ]
    assert route("No, call it a day", ASKED) == [Answer("no")]
