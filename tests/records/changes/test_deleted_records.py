"""Records in the trash go through the same changes as the rest."""

from itertools import permutations

import pytest

from builder.records import bulk, restoring, trash


def delete(hotel, *records):
    for record in records:
        bulk.delete_many(hotel[record.table.slug], [record.id], actor=hotel.actor)


def restore(hotel):
    restored = restoring.restore(
        hotel.workspace, trash.in_trash(hotel.workspace), actor=hotel.actor
    )
    assert not restored.notices


@pytest.mark.parametrize(
    "key, record",
    [
        ("booking.note", "first"),
        ("booking.party", "first"),
        ("booking.guest", "ada"),
        ("booking", "ada"),
    ],
)
def test_a_record_and_a_part_come_back_whole_in_any_order(hotel, key, record):
    before = hotel.state()
    removals = [
        lambda: delete(hotel, getattr(hotel, record)),
        lambda: hotel.change(hotel.removing(key)),
    ]
    for out in permutations(removals):
        for back in permutations([lambda: restore(hotel), lambda: hotel.restore(key)]):
            for step in (*out, *back):
                step()
            assert hotel.state()[1] == before[1]


def test_a_deleted_record_is_converted_with_the_rest(hotel):
    delete(hotel, hotel.first, hotel.second)
    edit = hotel.setting("booking.note", type="currency")
    assert "That includes 2 records in the trash." in str(hotel.preview(edit))

    hotel.change(edit)
    restore(hotel)

    assert hotel.column("note") == ["1200.50", None, None]
    assert hotel.column("note_not_converted") == [None, "ask Bo", "Bo"]


@pytest.mark.parametrize(
    "key, settings",
    [
        ("booking.note", {"type": "currency"}),
        ("booking.extras", {"options": ["Cot"]}),
        ("booking.party", {"target_object": "Booking"}),
    ],
)
def test_undoing_a_change_reaches_the_deleted_records(hotel, key, settings):
    before = hotel.state()
    delete(hotel, hotel.first, hotel.second)

    hotel.undo(hotel.change(hotel.setting(key, **settings)))
    restore(hotel)

    assert hotel.state() == before


def test_a_deleted_record_keeps_the_titles_that_its_link_can_no_longer_reach(hotel):
    delete(hotel, hotel.third)

    hotel.change(hotel.setting("booking.party", target_object="Booking"))
    restore(hotel)

    assert hotel.column("party") == [None, None, None]
    assert hotel.column("party_not_converted") == ["Ada, Bo", None, "Bo"]
