"""Whatever the author does, in whatever order."""

from hypothesis import given, settings
from hypothesis import strategies as st

from builder.records.fields import FIELD_TYPES
from builder.records.plan import PlanAutomation
from builder.records.rules import ACTIONS, TRIGGERS
from builder.records.validation import plan_problems
from builder.workspaces.card import edits
from builder.workspaces.card.keys import with_keys
from builder.workspaces.card.references import columns_of
from builder.workspaces.difference import plan_difference
from studio.errors import Invalid
from tests.workspaces.card.plans import shop

NAMES = ["Name", "Title", "Source", "Order", "Customer", "Stage", "a}b", "عميل", "🦷", "<b>'", ""]
VALUES = ["Ada", "Mug", "Paid", "New", "3", "2026-01-02", "today", "true", "", ["Mug", "Pen"], True]
FORMULAS = ["{Quantity} * 2", "{Total} + 1", "{due} + 7", "1 +", "today()"]


def random_edit(plan, dice):
    """An edit, and its arguments."""
    pick = dice.choice

    def place(items):
        return pick([None, *range(len(items))])

    at = dice.randrange(len(plan.objects))
    table, other = plan.objects[at], pick(plan.objects)
    column = pick([*(column.name for column in columns_of(plan, table)), "name"])
    field = {
        "label": pick([*NAMES, *(field.label for field in table.fields)]),
        "type": pick([*FIELD_TYPES, "text", "select"]),
        "required": pick([True, False]),
        "options": dice.sample(["New", "Paid", "Sent", "Lost"], dice.randrange(4)),
        "formula": pick(FORMULAS),
        "source": other.name,
    }
    link = {"source": table.name, "target": other.name, "kind": pick(["belongsTo", "hasMany"])}
    trigger, action = pick(list(TRIGGERS)), pick(list(ACTIONS))
    rule = PlanAutomation(
        name="",
        object=table.name,
        trigger={"type": trigger, "field": None if trigger == "record_created" else column},
        action={"type": action, "target_object": other.name}
        if action == "create_record"
        else {"type": action, "field": column, "value": str(pick(VALUES))},
    )
    choices = [
        (edits.save_table, [place(plan.objects)], {"name": pick(NAMES), "is_contact": at % 2 == 0}),
        (edits.remove_table, [at], {}),
        (edits.save_link, [place(plan.relations)], link | {"label": pick(NAMES)}),
        *[(edits.save_field, [at, place(table.fields)], field)] * 4,
        *[(edits.save_row, [at, place(table.sample_rows), {column: pick(VALUES)}], {})] * 2,
        (edits.save_rule, [place(plan.automations), rule], {}),
    ]
    for edit, items, within, more in [
        (edits.remove_field, table.fields, [at], {}),
        (edits.move_field, table.fields, [at], {"by": pick([-1, 1])}),
        (edits.remove_row, table.sample_rows, [at], {}),
        (edits.remove_link, plan.relations, [], {}),
        (edits.remove_rule, plan.automations, [], {}),
    ]:
        if items:
            choices.append((edit, [*within, dice.randrange(len(items))], more))
    return pick(choices)


def keys_in(plan):
    fields = [field for table in plan.objects for field in table.fields]
    return [item.key for item in (*plan.objects, *fields, *plan.relations, *plan.automations)]


def cells_in(plan):
    return sum(len(row) for table in plan.objects for row in table.sample_rows)


@settings(max_examples=20)
@given(st.randoms(use_true_random=True))
def test_accepted_edits_leave_a_valid_plan_and_drop_nothing_in_silence(dice):
    plan = with_keys(shop())
    for _ in range(20):
        edit, places, values = random_edit(plan, dice)
        untouched = plan.model_copy(deep=True)
        try:
            edited = edit(plan, *places, **values)
        except Invalid:
            continue
        finally:
            assert plan == untouched

        assert plan_problems(edited.plan) == []
        keys = keys_in(edited.plan)
        assert all(keys) and len(set(keys)) == len(keys)
        lost = set(keys_in(plan)) - set(keys)
        if not edited.effects:
            assert len(lost) <= edit.__name__.startswith("remove")
            if edit not in (edits.save_row, edits.remove_row):
                assert cells_in(edited.plan) == cells_in(plan)
        if lost or len(keys) > len(keys_in(plan)):
            assert plan_difference(plan, edited.plan)
        plan = edited.plan
