"""What requests in words do to the starters."""

import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from builder import workspaces
from builder.records.changes import actions
from builder.workspaces.changing.requests import Request, read_request
from tests.records.plans import Built
from tests.scripted import ScriptedEngine

STARTERS = Path(workspaces.__file__).parent / "starters"

PLAIN = {
    "stays": {
        "make the country a dropdown": ["Single choice: "],
        "add Airbnb and Expedia as options for booked through": ["options Airbnb and Expedia"],
        "show how many bookings each guest has": ["count(Booking)"],
        "we don't use reviews, get rid of them": ["Remove the table Review"],
        "when a booking is checked in, set the room's status to Occupied": ["its Room’s Status"],
        "email the guest 2 days before a booking arrives": ["2 days before a Booking’s Arrives"],
        "change the name of the Task table to Chore": ["Rename the table Task to Chore"],
        "add a calendar of tasks": ["Add the view “Calendar” to Task"],
        "move email above phone on guests": ["Reorder the fields of Guest"],
        "a booking can have several rooms": ["to a link to many in Room"],
    },
    "sales-pipeline": {
        "Deals need a new stage called On hold": ["Add the option On hold to Stage"],
        "the total value of won deals on each company": ['Deal.Stage = "Won"'],
        "turn Industry into a multiple choice": ["from text to multiple choice"],
        "phone number must be mandatory for contacts": ["Make Phone in Contact required"],
        "add a tick box called Decision maker to contacts": ["Decision maker to Contact Checkbox"],
        "turn off the rule about the first contact": ["Switch off the rule “Make first contact”"],
        "show the company's website on deals": ["Company.Website"],
        "add a Suppliers table with name and phone, and link quotes to it": [
            "Add the link Supplier to Quote",
            "Add the table Suppliers",
        ],
    },
}


def starter(name, actor):
    data = json.loads((STARTERS / f"{name}.json").read_text())
    return Built(data.get("plan", data), actor)


def read(built, text, answers=(), **script):
    request = Request(text=text, answers=dict(answers))
    reading = read_request(ScriptedEngine(**script).session(), built.workspace, request, Mock())
    lines = actions.preview(built.workspace, reading.pending.edit, actor=built.actor).lines
    return reading, [" ".join([line.text, *line.effects]) for line in lines]


@pytest.mark.parametrize("name", PLAIN)
def test_a_plain_request_does_what_it_says_and_no_more(owner, name):
    built = starter(name, owner)
    for text, expected in PLAIN[name].items():
        reading, lines = read(built, text)

        assert (reading.notices, reading.questions, len(lines)) == ([], [], len(expected)), text
        assert all(part in line for part, line in zip(expected, lines, strict=True)), lines


def test_a_name_that_two_tables_share_is_asked_about(owner):
    built = starter("sales-pipeline", owner)
    reading, lines = read(built, "remove the notes field")
    [question] = reading.questions

    _, answered = read(built, "remove the notes field", {question.id: "Notes in Activity"})

    assert (lines, len(answered)) == ([], 1)
    assert answered[0].startswith("Remove the field Notes from Activity")


def test_the_model_cannot_remove_what_the_author_never_named(owner):
    wanted = {"change": "remove", "name": "Guest", "new_name": ""}

    reading, lines = read(starter("stays", owner), "what a lovely day", Wanted=wanted)

    assert (lines, reading.notices) == (
        [],
        ["I could not tell what to do with “what a lovely day”."],
    )


def test_the_model_reads_a_request_that_has_no_verb_of_ours(owner):
    wanted = {"change": "new column", "name": "status", "new_name": ""}

    _, [line] = read(starter("stays", owner), "Guests can be Regular or Barred", Wanted=wanted)

    assert line.startswith("Add the field Status to Guest Single choice: Regular, Barred.")
