import pytest
from django.db import connection

from builder.records.changes import trash
from builder.records.workspaces import delete_workspace, sidebar
from studio.errors import Conflict, Forbidden


@pytest.mark.parametrize("key", ["booking.status", "booking.party", "booking", "guest"])
def test_a_part_comes_back_with_its_values_and_all_that_needed_it(hotel, key):
    before = hotel.state()
    hotel.change(hotel.removing(key))

    hotel.restore(key)

    assert (hotel.state(), hotel.trashed()) == (before, {})


def test_a_removed_table_and_field_are_out_of_sight_and_of_search(hotel):
    hotel.change(hotel.removing("guest", "booking.note"))

    assert [table.name for table in sidebar(hotel.actor)[0][1]] == ["Booking"]
    assert hotel.titles("booking", search="ask") == []
    assert "note" not in hotel.add("booking").values


def test_a_field_whose_name_was_taken_comes_back_beside_the_new_one(hotel):
    hotel.change(hotel.removing("booking.note"))
    hotel.change(hotel.adding("note", "number"))

    hotel.restore("booking.note")

    assert hotel["booking"].field("note").label == "Note 2"
    assert (hotel.column("note")[2], hotel.column("note_2")[2]) == ("Bo", None)


def test_a_link_waits_for_its_table(hotel):
    hotel.change(hotel.removing("guest"))

    with pytest.raises(Conflict, match="Restore that first"):
        hotel.restore("booking.guest")


@pytest.mark.parametrize("key", ["guest", "booking"])
def test_deleting_for_good_drops_the_table_and_the_links_to_it(hotel, key):
    name = hotel[key].sql_name
    hotel.change(hotel.removing(key))

    trash.purge(hotel.trashed()[key], actor=hotel.actor)

    left = [each for each in connection.introspection.table_names() if each[:4] in ("obj_", "rel_")]
    assert (len(left), name in left) == (1, False)
    assert hotel.add("booking" if key == "guest" else "guest").id


def test_only_an_owner_or_the_maker_deletes_for_good(hotel, editor):
    hotel.change(hotel.removing("booking.note"))

    with pytest.raises(Forbidden):
        trash.purge(hotel.trashed()["booking.note"], actor=editor)


def test_deleting_the_workspace_drops_what_is_in_the_trash(hotel):
    hotel.change(hotel.removing("guest"))

    delete_workspace(hotel.workspace, actor=hotel.actor)

    assert not [n for n in connection.introspection.table_names() if n[:4] in ("obj_", "rel_")]
