"""An erased contact is looked for in every table of the database, and in every stored file."""

from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from builder.records import bulk, erasing, history, restoring, sql, trash, writing
from builder.records.changes.effects import without_examples
from builder.records.mentions import Names
from builder.workspaces.changing.opening import conversation_about
from tests.conversations.helpers import Talk
from tests.records.changes.helpers import Hotel
from tests.records.imports.helpers import imported

NAME = "Zoë Quartermaine"


@pytest.fixture
def hotel(owner):
    return Hotel(owner)


def places_with(word):
    tables = connection.introspection.table_names()
    files = [path for path in Path(default_storage.location).rglob("*") if path.is_file()]
    return {
        *(name for name in tables if word in str(sql.fetch(f'SELECT * FROM "{name}"')).lower()),
        *(path.name for path in files if word.encode() in path.read_bytes().lower()),
    }


def empty_the_trash(hotel):
    erasing.purge(hotel.workspace, trash.in_trash(hotel.workspace), actor=hotel.actor)


@pytest.mark.parametrize("by_emptying_the_trash", [False, True])
def test_an_erased_contact_is_nowhere(
    hotel, owner, api, by_emptying_the_trash, django_capture_on_commit_callbacks
):
    zoe = hotel.add("guest", name=NAME)
    stay, gone = (hotel.add("booking", title=t, guest=zoe.id) for t in ("Stay", f"For {NAME}"))
    bulk.delete_many(hotel["booking"], [gone.id], actor=owner)
    hotel.edit(hotel.third, note=f"Friend of {NAME}")  # Never linked with her.
    hotel.change(hotel.adding("who", "calculation", formula="{guest.name}"))
    hotel.change(hotel.removing("booking.who"))
    talk = Talk.__new__(Talk)
    talk.api, talk.url = (
        api,
        f"/api/v1/designs/{conversation_about(hotel.workspace, actor=owner).pk}",
    )
    assert NAME in str(talk.do("messages", message="make the note a number")["gate"])
    talk.decide("confirm")
    rows = f"Title,Note (not converted),Nights\nThird,Alone,1\nFor {NAME},,many\n"
    assert imported(owner, rows, hotel.workspace, "booking").updated == 1
    assert len(places_with("quartermaine")) >= 9

    with django_capture_on_commit_callbacks(execute=True):
        if by_emptying_the_trash:
            deleted = bulk.delete_many(hotel["guest"], [zoe.id], actor=owner)
            chosen = trash.in_trash(hotel.workspace).filter(deletion=deleted.id)
            erasing.purge(hotel.workspace, chosen, actor=owner)
        else:
            erasing.erase(hotel["guest"], zoe.id, actor=owner)

    assert places_with("quartermaine") == set()
    restoring.restore(hotel.workspace, trash.in_trash(hotel.workspace), actor=owner)
    assert hotel.titles("booking")[-2:] == [stay.title, "For [erased]"]


def test_deleting_a_duplicate_for_good_leaves_the_past_of_the_one_that_stays(hotel, owner):
    kept, duplicate = (hotel.add("guest", name=NAME) for _ in range(2))
    writing.delete_record(duplicate.table, duplicate.id, actor=owner)

    empty_the_trash(hotel)

    assert history.history_of(kept, actor=owner)[0].changes[0][2] == NAME


def test_the_owner_is_told_which_records_still_hold_the_name(hotel, client_as):
    zoe = hotel.add("guest", name=NAME)
    hotel.edit(hotel.third, note=f"Friend of {NAME}")

    url = f"/workspaces/{hotel.workspace.pk}/tables/guest/{zoe.id}/erase"
    page = client_as(hotel.actor).post(url, follow=True)

    assert "still found in Booking: “Third”." in page.text


def test_a_name_is_found_whole_in_any_script():
    names = Names(["Ann", "ann@example.com", "王小明", "Jörg Müller"])

    assert names.scrub(
        ["Annual, ANN", {"to": "<ann@example.com>"}, "给王小明的", "JÖRG MÜLLER", 5]
    ) == [
        "Annual, [erased]",
        {"to": "<[erased]>"},
        "给[erased]的",
        "[erased]",
        5,
    ]


def test_a_difference_reads_well_without_its_examples(hotel):
    [effects] = hotel.preview(hotel.setting("booking.note", type="currency")).values()

    assert without_examples(effects[1]) == (
        "2 values will not convert. They are kept in a new field, Note (not converted)."
    )
