"""Lists written as prose, where code and the model check each other."""

import pytest

from tests.workspaces.planning.planner import field, links, names, types

CHATTY = (
    "Morning! We mend sails, badly some days. I want the boats, with length and a photo. Then the "
    "repairs, heaven help us, each for a boat, with the due date and price. The kettle stays mine."
)


def copying(*known):
    """A model that copies whichever of these columns a passage holds."""
    return lambda request: {"columns": [name for name in known if name in request.text]}


def test_asides_become_neither_tables_nor_fields(planner):
    planner.script(
        Asked={"tables": ["boats", "repairs", "kettle"]},
        Details=copying("length", "photo", "due date", "price"),
    )

    proposal = planner.design(CHATTY)

    assert names(proposal) == ["Boats", "Repairs"]
    assert types(proposal, "Repairs").items() >= {"Due date": "date", "Price": "currency"}.items()
    assert not any("heaven" in label.lower() for label in types(proposal, "Repairs"))
    assert links(proposal) == {("Repairs", "Boats")}


def test_the_model_can_neither_invent_a_table_nor_lose_a_plain_one(planner):
    planner.script(
        Asked={"tables": ["repairs", "invoices"]},
        Details=copying("length", "photo", "due date", "price"),
    )

    assert names(planner.outline(CHATTY)) == ["Boats", "Repairs"]


def test_a_laid_out_list_needs_no_second_opinion(planner):
    planner.outline("- Boats: name, length\n- Repairs: boat, due date, price")

    assert planner.asked("Asked") == []


def test_a_greeting_and_a_signature_around_a_list_are_left_out(planner):
    planner.script(Asked={"tables": ["boats", "repairs"]})
    brief = (
        "Sail loft, 12 benches.\n\nBoats: name, length\nRepairs: due date, price\n\n"
        "Many thanks,\nSails & Covers"
    )

    assert names(planner.outline(brief)) == ["Boats", "Repairs"]


def test_a_story_about_what_people_do_is_a_goal_and_not_a_list(with_starters):
    brief = "My brother and I paint fences and garden sheds. The diary is a scrap of card."

    assert with_starters.questions(brief) is not None


@pytest.mark.parametrize(
    ("said", "label", "kind"),
    [
        ("GitHub URL", "GitHub URL", "url"),
        ("quality out of 5 stars", "Quality", "rating"),
        ("a tick for whether it floats", "Floats", "checkbox"),
        ("insured or not", "Insured", "checkbox"),
        ("sails, where I can choose several from main, jib and kite", "Sails", "multi_select"),
        ("hull - wood or steel - and length", "Hull", "select"),
    ],
)
def test_a_field_keeps_its_name_and_takes_its_type_from_plain_words(planner, said, label, kind):
    assert field(planner.design(f"Boats: name, {said}"), "Boats", label).type == kind


@pytest.mark.parametrize(
    ("listed", "theirs"),
    [("customers, boats and repairs", "Boats"), ("customers, dogs and visits", "Dogs")],
)
def test_the_order_of_a_list_does_not_turn_a_link_round(planner, listed, theirs):
    found = links(planner.outline(f"I want to track {listed}."))

    assert (theirs, "Customers") in found and ("Customers", theirs) not in found


@pytest.mark.parametrize("written", ["{'boat': 'Puffin'}", '["Puffin"]', "<name of the boat>"])
def test_a_description_that_is_data_and_not_words_is_dropped(planner, written):
    planner.script(Descriptions={"boats": written, "repairs": "One job on a boat."})

    tables = planner.outline("Exactly these tables: boats, repairs.").plan.objects

    assert [table.description for table in tables] == ["", "One job on a boat"]
