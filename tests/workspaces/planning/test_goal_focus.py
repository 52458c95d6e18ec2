"""A goal is planned for what the author does, whatever else they mention."""

import pytest

from builder.workspaces.planning.outline.focus import central_tables, own_trade, own_work
from tests.workspaces.planning.planner import links, names, table

TRADES = ["wedding planner", "gift shop", "plumber"]
IDEAS = {
    "trade": "work",
    "people": "Customer",
    "things": "Gadget",
    "events": "Day",
    "more": [],
}


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("We hire out tents to caterers and wedding planners.", "We hire out tents to others."),
        ("I do the books for plumbers, cafes and gift shops", "I do the books for others"),
        ("I used to be a plumber but now I teach cello", "now I teach cello"),
        ("I was a nurse for years. I walk dogs.", "I walk dogs."),
        ("I buy cloth from wholesalers", "I buy cloth from suppliers"),
    ],
)
def test_other_peoples_trades_and_former_jobs_are_set_aside(text, left):
    assert own_work(text, TRADES) == left


@pytest.mark.parametrize(
    "text",
    [
        "I run a garage with two mechanics",
        "I need a rota for my plumbers",
        "We are wedding planners",
        "I make cakes for weddings",
        "I used to be a plumber",
    ],
)
def test_the_authors_own_work_is_kept(text):
    assert own_work(text, TRADES) == text


def test_a_worry_is_not_a_trade():
    assert own_trade("no idea", "I have no idea who paid") == ""
    assert own_trade("shed of tools", "We have a shed of tools") == ""
    assert own_trade("designer juggling logos", "I'm a designer juggling logos") == "designer"


def test_only_what_the_business_does_gives_it_a_central_table():
    assert central_tables("We lend out tents and mend them") == ["Rental", "Repair"]
    assert central_tables("I need to fix my diary") == []


@pytest.mark.parametrize(
    ("goal", "central"),
    [
        ("We hire out tents to wedding planners, and they come back late", "Rental"),
        ("I was a plumber. Now I teach piano and forget who has paid.", "Lesson"),
        ("We repair laptops for dental practices and lose track of whose is whose", "Repair"),
        ("We deliver parcels for gift shops and never know which driver has what", "Delivery"),
    ],
)
def test_what_the_business_does_chooses_the_template(with_starters, goal, central):
    with_starters.script(Business=IDEAS)

    assert central in names(with_starters.outline(goal))


def test_kinds_of_stock_and_of_customer_are_not_tables(with_starters):
    with_starters.script(Business=IDEAS | {"things": "Kayak"})
    goal = "We hire out kayaks, bikes and trailers to schools. Bikes and kayaks come back late."

    assert names(with_starters.outline(goal)) == ["Customer", "Item", "Rental", "Task", "Repair"]


def test_a_trade_gets_the_tables_that_it_has_words_for(with_starters):
    outline = with_starters.outline("I run a yoga studio and it is a mess")

    assert {("Booking", "Member"), ("Booking", "Class")} <= links(outline)


def test_someone_who_works_alone_gets_no_table_of_staff(with_starters):
    outline = with_starters.outline("I am a plumber, on my own, and I keep losing track of jobs")

    assert names(outline) == ["Customer", "Job", "Invoice", "Quote"]


def test_the_author_is_not_taken_for_their_own_customers(planner):
    planner.script(Business=IDEAS | {"trade": "glazing", "people": "Glazer", "events": "Firing"})

    assert names(planner.outline("I run a kiln yard")) == ["Customer", "Gadget", "Firing"]


def test_a_table_is_not_named_after_one_kind_of_the_work(with_starters):
    with_starters.script(Business=IDEAS | {"events": "Wedding"})

    assert "Event" in names(with_starters.outline("I'm a caterer. We cater weddings and lunches."))


def test_a_worry_calls_for_its_table_without_naming_it(with_starters):
    outline = with_starters.outline("I run a law firm and our hours go unbilled")

    assert "Time entry" in names(outline)


def test_a_table_named_after_one_kind_has_samples_of_that_kind(with_starters):
    proposal = with_starters.design("I am a dog walker and I forget walks")

    assert {row["species"] for row in table(proposal, "Dog").sample_rows} == {"Dog"}
