import pytest

from builder.records.changes import actions, applying, usage
from builder.records.changes.keys import named_in, version_of
from builder.records.changes.preparing import Edit
from builder.records.plan import PlanAutomation, PlanField, PlanObject, PlanRelation
from studio.errors import Conflict, Invalid
from tests.records.plans import created, rule, sets


def test_a_preview_tells_the_effect_and_changes_nothing(hotel):
    before = hotel.state()

    lines = hotel.preview(hotel.setting("booking.note", type="currency"))

    assert lines == {
        "Change Note in Booking from text to money": [
            "1 value will convert.",
            "2 values will not convert: “ask Bo” and “Bo”. "
            "They are kept in a new field, Note (not converted).",
        ]
    }
    assert hotel.state() == before


def test_values_that_do_not_convert_are_kept_beside_their_field(hotel):
    hotel.change(hotel.setting("booking.note", type="currency"))

    assert hotel.column("note") == ["1200.50", None, None]
    assert hotel.column("note_not_converted") == [None, "ask Bo", "Bo"]
    assert hotel.titles("booking", search="ask") == ["Second"]
    assert hotel.titles("booking", search="200") == []


@pytest.mark.parametrize(
    ("slug", "settings", "values"),
    [
        ("arrives", {"type": "date"}, ["2026-03-14", None, None]),
        ("number", {"type": "text"}, ["1", "2", "3"]),
        ("extras", {"type": "text", "options": []}, ["Cot, Dog", None, None]),
        ("nights", {"type": "rating"}, ["2", None, None]),
        ("total", {"type": "currency", "formula": None}, ["161.00", "120.75", None]),
        ("note", {"type": "select", "options": ["bo"]}, [None, None, "bo"]),
        ("note", {"type": "smart_catalog", "source_object": "Guest"}, [None, None, 2]),
        ("party", {"relation_type": "belongsTo"}, [None, None, 2]),
    ],
)
def test_a_type_change_converts_what_it_can(hotel, slug, settings, values):
    hotel.change(hotel.setting(f"booking.{slug}", **settings))

    assert hotel.column(slug) == values


def test_the_whole_column_settles_the_order_of_day_and_month(hotel):
    hotel.edit(hotel.first, note="03/04/2026")
    hotel.edit(hotel.second, note="25/04/2026")

    hotel.change(hotel.setting("booking.note", type="date"))

    assert hotel.column("note") == ["2026-04-03", "2026-04-25", None]


def test_renames_break_no_formula_rule_view_or_slug(hotel):
    plan = hotel.plan
    names = {"booking": "Stay", "booking.status": "state", "booking.total": "sum due"}
    for key, name in (names | {"booking.nights": "rate", "booking.rate": "nights"}).items():
        named_in(plan)[key].name = name

    change = hotel.change(Edit(plan=plan))
    hotel.edit(hotel.first, nights=3)
    hotel.edit(hotel.third, status="Done")

    assert len(change.sentences) == 5
    assert hotel.column("owed", "guest")[0] == "241.50"
    assert hotel.column("paid") == [False, True, True]
    assert named_in(hotel.plan)["booking.total"].formula == "{rate} * {nights}"
    assert [c.field for c in hotel.plan.objects[1].views[2].conditions()] == ["state"]


def test_a_renamed_option_carries_records_formulas_rules_and_filters(hotel):
    renamed = {"Confirmed": "Booked", "Done": "Left"}
    edit = hotel.setting("booking.status", renamed, options=["New", "Booked", "Left"])

    assert len(hotel.change(edit).sentences) == 2

    assert hotel.column("status") == ["Booked", "Left", None]
    assert hotel.titles("booking", search="booked") == ["First"]
    assert hotel.column("owed", "guest")[0] == "161.00"
    assert hotel.plan.automations[0].trigger.to_value == "Left"
    assert [c.value for c in hotel.plan.objects[1].views[2].conditions()] == [["Booked"]]


def test_a_removed_option_says_how_many_records_have_it(hotel):
    edit = hotel.setting("booking.extras", options=["Cot"])

    assert hotel.preview(edit) == {
        "Remove the option Dog from Extras in Booking": [
            "1 record has it. That is kept in a new field, Extras (not converted)."
        ]
    }
    hotel.change(edit)
    assert hotel.column("extras") == [["Cot"], None, None]
    assert hotel.column("extras_not_converted") == ["Dog", None, None]


def test_a_changed_formula_is_worked_out_again_across_tables(hotel):
    hotel.change(hotel.setting("booking.total", formula="{nights} * 2"))

    assert hotel.column("total") == ["4", "3", None]
    assert hotel.column("owed", "guest")[0] == "4"


def test_a_table_and_a_link_to_it_are_added_together(hotel):
    plan = hotel.plan
    plan.objects.append(PlanObject(name="Room", fields=[PlanField(name="name", type="text")]))
    plan.relations.append(PlanRelation(name="room", source_object="Booking", target_object="Room"))

    hotel.change(Edit(plan=plan))

    hotel.edit(hotel.first, room=hotel.add("room", name="Attic").id)
    assert hotel.titles("booking", search="attic") == ["First"]


def test_a_part_sent_without_its_key_is_known_by_its_name(hotel):
    plan = hotel.plan
    for part in [*named_in(plan).values(), *plan.automations]:
        part.key = None

    assert hotel.preview(Edit(plan=plan)) == {}


def test_removing_something_in_use_names_what_uses_it(hotel):
    plan = hotel.plan
    del plan.objects[1].fields[1]

    with pytest.raises(Invalid) as refusal:
        hotel.change(Edit(plan=plan))

    assert refusal.value.details["used_by"] == [
        "the formula of Owed in Guest",
        "the rule “Mark paid”",
        "the view “Kanban” of Booking",
        "the view “Confirmed” of Booking",
    ]


def test_another_app_can_stop_a_removal(hotel, monkeypatch):
    monkeypatch.setattr(usage, "_finders", {})
    usage.register(lambda schema: [usage.Use("a form", {schema.table("booking").field("note")})])

    for key in ("booking.note", "booking"):
        with pytest.raises(Invalid, match="is used by a form"):
            hotel.change(hotel.removing(key))


def test_a_table_keeps_a_title(hotel):
    with pytest.raises(Invalid, match="“Name” is the title"):
        hotel.change(hotel.removing("guest.name"))

    hotel.change(hotel.removing("booking.title"))
    assert hotel.titles("booking", sort="note") == ["$1,200.50", "ask Bo", "Bo"]


def test_a_messaging_field_that_is_removed_stays_away(hotel):
    hotel.change(hotel.removing("guest.session_name"))

    assert hotel.change(hotel.adding("deposit")).sentences == ["Add the field Deposit to Booking"]


def test_a_change_that_would_break_a_saved_filter_is_refused(hotel):
    plan = hotel.removing("guest.owed").plan
    named_in(plan)["booking.status"].options.remove("Confirmed")

    with pytest.raises(Invalid, match="The view “Confirmed” of Booking would stop working"):
        hotel.change(Edit(plan=plan))


def test_a_stale_change_is_refused(hotel):
    edit, version = hotel.adding("deposit"), version_of(hotel.plan)
    hotel.change(hotel.adding("source"))

    with pytest.raises(Conflict):
        actions.make_change(hotel.workspace, edit, actor=hotel.actor, version=version)


def test_an_edit_of_an_older_plan_keeps_what_was_changed_since(hotel):
    edit = hotel.adding("double", "calculation", formula="{rate} * 2")
    edit.base = hotel.plan
    hotel.change(hotel.setting("booking.rate", name="price", label="Price"))
    hotel.change(hotel.adding("source"))

    assert hotel.change(edit).sentences == ["Add the field Double to Booking"]
    assert hotel.column("double") == ["161.00", "161.00", None]


def test_a_failure_half_way_changes_nothing(hotel, monkeypatch):
    before = hotel.state()
    monkeypatch.setattr(applying, "recalculate", lambda *args: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        hotel.change(hotel.setting("booking.note", type="number"))

    assert hotel.state() == before


def test_a_rule_is_saved_and_deleted_by_itself_and_keeps_its_id(hotel):
    spec = PlanAutomation(**rule("Start", "Booking", created(), sets("note", "Hello")))
    saved = actions.save_rule(hotel.workspace, spec, actor=hotel.actor)
    spec.key, spec.action.value = f"rule_{saved.id}", "Welcome"

    assert actions.save_rule(hotel.workspace, spec, actor=hotel.actor).id == saved.id
    assert hotel.add("booking").values["note"] == "Welcome"
    actions.delete_rule(hotel.workspace, spec.key, actor=hotel.actor)
    assert hotel.add("booking").values["note"] is None
