import random

import pytest

from builder.records import writing
from builder.records.changes import trash
from builder.records.changes.keys import named_in
from builder.records.changes.models import ReplacedValues
from builder.records.changes.preparing import Edit
from builder.records.changes.pruning import pruned
from builder.records.erasing import erase
from builder.records.fields import FIELD_TYPES
from builder.records.plan import PlanField, PlanObject, PlanRelation
from studio.errors import Conflict, Invalid


def settings_for(type):
    return {
        "type": type,
        "options": ["Bo", "Cot", "Done", "2"] if FIELD_TYPES[type].has_options else [],
        "formula": "1 + 2" if type == "calculation" else None,
        "source_object": "Guest" if type == "smart_catalog" else None,
    }


def any_edit(hotel, chance):
    """One to three edits of any kind, in one change."""
    plan, options, number = hotel.plan, {}, chance.randrange(10**6)
    for step in range(chance.randint(1, 3)):
        table, name = chance.choice(plan.objects), f"Part {number} {step}"
        field, type = chance.choice(table.fields), chance.choice(list(FIELD_TYPES))
        kind = chance.choice(
            ["type"] * 4 + ["name", "add", "remove", "move", "option", "link", "table"]
        )
        if kind == "type" and field.key not in options:
            vars(field).update(settings_for(type))
        elif kind == "add":
            table.fields.append(PlanField(name=name, **settings_for(type)))
        elif kind == "remove" and len(table.fields) > 1:
            table.fields.remove(field)
        elif kind == "move":
            chance.shuffle(table.fields)
        elif kind == "link" and plan.relations:
            link = chance.choice(plan.relations)
            link.relation_type = chance.choice(["belongsTo", "hasMany"])
            link.target_object = chance.choice(plan.objects).name
        elif kind == "table":
            plan.objects.append(PlanObject(name=name, fields=[PlanField(name="a", type="text")]))
            plan.relations.append(
                PlanRelation(name=name, source_object=table.name, target_object=name)
            )
        elif step == 0 and kind == "name":
            chance.choice([table, field]).name = name
            return Edit(plan=plan)
        elif step == 0 and kind == "option":
            for choice in (f for f in table.fields if len(f.options) > 1):
                old = choice.options.pop(chance.randrange(len(choice.options)))
                options[choice.key] = {old: chance.choice([name, choice.options[0]])}
                choice.options = list(dict.fromkeys([*choice.options, options[choice.key][old]]))
            return Edit(plan=plan, renamed_options=options)
    return Edit(plan=pruned(plan))


@pytest.mark.parametrize("seed", range(6))
def test_changes_and_then_their_undoing_leave_everything_as_it_was(hotel, seed):
    chance, made = random.Random(seed), []
    while len(made) < 6:
        before = hotel.state()
        try:
            made.append((before, hotel.change(any_edit(hotel, chance))))
        except Invalid:
            assert hotel.state() == before

    for before, change in reversed(made):
        hotel.undo(change)
        assert hotel.state() == before, change.sentences
    assert hotel.trashed() == {}


def test_what_was_typed_since_a_type_change_is_converted_back(hotel):
    change = hotel.change(hotel.setting("booking.note", type="number"))
    hotel.edit(hotel.second, note="7")

    hotel.undo(change)

    assert hotel.column("note") == ["$1,200.50", "7", "Bo"]
    hotel.restore("booking.note_not_converted")
    assert hotel.column("note_not_converted") == [None, "ask Bo", None]


def test_what_was_typed_since_and_cannot_convert_back_is_kept(hotel):
    change = hotel.change(
        hotel.setting("booking.status", options=["New", "Confirmed", "Done", "Off"])
    )
    hotel.edit(hotel.third, status="Off")

    hotel.undo(change)

    assert hotel.column("status_not_converted") == [None, None, "Off"]


def test_undoing_an_added_field_sends_its_values_to_the_trash(hotel):
    change = hotel.change(hotel.adding("deposit", "currency"))
    hotel.edit(hotel.first, deposit="20")

    hotel.undo(change)

    hotel.restore("booking.deposit")
    assert hotel.column("deposit") == ["20.00", None, None]


def test_an_earlier_change_is_undone_alone(hotel):
    first = hotel.change(hotel.removing("booking.rate"))
    hotel.change(hotel.setting("booking.nights", name="days"))
    hotel.change(hotel.adding("deposit"))

    hotel.undo(first)

    assert named_in(hotel.plan)["booking.total"].formula == "{days} * {rate}"
    assert hotel.column("owed", "guest")[0] == "161.00"
    assert hotel.column("deposit") == [None] * 3


def test_a_later_change_in_the_way_is_named(hotel):
    first = hotel.change(hotel.adding("deposit", "currency"))
    hotel.change(hotel.adding("half", "calculation", formula="{deposit} / 2"))

    with pytest.raises(Conflict, match="“Deposit” is used by the formula of Half"):
        hotel.undo(first)


def test_a_change_is_undone_once_and_not_after_its_removal_is_final(hotel):
    rename = hotel.change(hotel.setting("guest", name="Visitor"))
    removal = hotel.change(hotel.removing("booking.note"))
    hotel.undo(rename)
    trash.purge(hotel.trashed()["booking.note"], actor=hotel.actor)

    for change, cause in ((rename, "undone already"), (removal, "deleted for good")):
        with pytest.raises(Conflict, match=cause):
            hotel.undo(change)


def test_an_undo_links_to_no_record_that_was_deleted_since(hotel):
    change = hotel.change(hotel.setting("booking.party", relation_type="belongsTo"))
    writing.delete_record(hotel["guest"], hotel.bo.id, actor=hotel.actor)

    hotel.undo(change)

    assert hotel.column("party") == [[hotel.ada.id], None, None]


def test_an_erased_record_leaves_no_copy_for_undoing(hotel):
    hotel.change(hotel.setting("booking.note", type="number"))

    erase(hotel["booking"], hotel.second.id, actor=hotel.actor)

    assert "ask Bo" not in str(ReplacedValues.objects.get().values)
