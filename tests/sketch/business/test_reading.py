"""Which of an owner's words are for visitors, and which are wishes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.workspaces.planning import Brief
from sketch.business.planning.intake import details_of, purpose_of
from sketch.business.planning.tables import workspace_brief
from sketch.business.reading.wishes import read_wishes
from tests.scripted import ScriptedEngine

FACTS = ["A trim is £12.", "We open Monday to Friday 9am to 5pm.", "Call us on 0113 496 0000."]
PRIVATE = [
    "I want to track clients and invoices.",
    "We need a website and a chatbot.",
    "We keep missing calls.",
    "There should be a page with a form.",
    "Our turnover is £90,000.",
    "The assistant should never give a discount.",
]


def read(text, meant_for="customers"):
    return read_wishes(
        ScriptedEngine(
            Audience={"meant_for": meant_for}, Who={"trade": "tutoring", "name": "Leeds"}
        ).session(),
        Brief(text=text),
    )


@pytest.mark.parametrize(
    ("text", "name", "trade"),
    [
        ("We are a florist called Bloom & Bud in Leeds.", "Bloom & Bud", "a florist in Leeds"),
        ("Luna Yoga is a small studio.", "Luna Yoga", "a small studio"),
        ("Hi, my name is Sam and I run Sam's Plumbing.", "Sam's Plumbing", ""),
        ("I need a website and a CRM for my bakery Crumbs.", "Crumbs", "a bakery"),
        ("I teach piano at Keys Academy.", "Keys Academy", "I teach piano"),
        ("Maple Leaf offers tutoring at £45 an hour.", "Maple Leaf", "tutoring"),
        ("Tutoring in Leeds costs £45.", "", "tutoring"),
        ("I'm a plumber in Leeds and I want a website.", "", "a plumber in Leeds"),
    ],
)
def test_the_name_and_the_trade_are_the_authors(text, name, trade):
    wishes = read(text)
    assert (wishes.name, wishes.trade) == (name, trade)


@settings(max_examples=25)
@given(st.permutations([*FACTS, *PRIVATE]), st.sampled_from([" ", "\n", "\n- "]))
def test_facts_are_kept_and_nothing_else_reaches_visitors(sentences, between):
    wishes = read(between.join(["I run Snips, a barber shop.", *sentences]))
    assert sorted(wishes.facts) == sorted(FACTS)


def test_a_fact_inside_a_wish_is_kept_without_the_wish():
    assert read("I want a page that says we deliver on Fridays.").facts == [
        "we deliver on Fridays."
    ]


def test_the_model_can_hold_back_chatter_but_never_a_price():
    wishes = read("I run a café. My sister does the books. Tea is £2.", meant_for="builder")
    assert (wishes.facts, wishes.left_out) == (["Tea is £2."], ["My sister does the books."])


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ("I don't need a website, just a way to track jobs.", {"page"}),
        ("A CRM and a page, but no chatbot please.", {"agent"}),
        ("No page or assistant needed.", {"page", "agent"}),
        ("We already have a website.", {"page"}),
        ("We have no website yet.", set()),
    ],
)
def test_a_part_is_left_out_only_if_the_author_says_so(text, refused):
    assert read(text).refused == refused


def test_what_visitors_do_and_give_is_read_from_the_wish():
    wishes = read(
        "I want a chatbot that takes quote requests with a name, phone number and postcode."
    )
    assert (purpose_of(wishes), details_of(wishes)) == (
        "quote",
        ["name", "phone number", "postcode"],
    )


@pytest.mark.parametrize(
    ("text", "purpose"),
    [
        ("I want a chatbot. It must never quote for a rebuild.", None),
        ("The assistant shouldn't take orders or ask for an address.", None),
        ("I want a page with no prices, where people can book.", "booking"),
    ],
)
def test_what_is_ruled_out_is_not_asked_of_visitors(text, purpose):
    assert (purpose_of(read(text)), details_of(read(text))) == (purpose, [])


def test_the_workspace_planner_hears_only_what_is_to_be_tracked():
    wishes = read("I run Snips, a barber shop. A trim is £12. I need a CRM for clients and a page.")
    assert workspace_brief(wishes).text == "I run Snips, a barber shop.\nI want to track clients."
