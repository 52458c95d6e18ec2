import pytest

from builder.records.plan import PlanAutomation, PlanView
from builder.records.validation import plan_problems
from builder.workspaces.card import edits
from studio.errors import Invalid
from tests.workspaces.card.plans import CUSTOMER, ORDER, PRODUCT, QUANTITY, STAGE, TOTAL, shop


def refusal(edit, *args, **values):
    with pytest.raises(Invalid) as raised:
        edit(*args, **values)
    return raised.value


def test_renaming_a_table_carries_through_links_samples_and_rules():
    edited = edits.save_table(shop(), CUSTOMER, name="Client", is_contact=True)

    link = edited.plan.relations[0]
    assert (link.target_object, link.label) == ("Client", "Client")
    assert edited.plan.objects[ORDER].sample_rows[0]["client"] == "Ada"
    assert edited.plan.automations[1].object == "Client"
    assert edited.effects == []


def test_renaming_a_field_carries_through_formulas_samples_and_rules():
    edited = edits.save_field(shop(), ORDER, QUANTITY, label="How {many}", type="number")

    order = edited.plan.objects[ORDER]
    assert order.fields[TOTAL].formula == r"{how_{many\}} * {unit_price}"
    assert order.sample_rows[0]["how_{many}"] == 3
    assert edited.plan.automations[1].action.field == "how_{many}"
    assert edited.effects == []


def test_renaming_a_field_carries_through_a_formula_that_used_its_label():
    plan = shop()
    plan.objects[ORDER].fields[TOTAL].formula = "{quantity} * {Unit price}"
    edited = edits.save_field(plan, ORDER, 3, label="Cost", type="currency")
    assert edited.plan.objects[ORDER].fields[TOTAL].formula == "{quantity} * {cost}"


def test_an_option_that_is_typed_over_is_renamed_where_it_is_used():
    options = ["New", "Settled", "Sent"]
    edited = edits.save_field(shop(), ORDER, STAGE, label="Stage", type="select", options=options)

    assert edited.plan.objects[ORDER].sample_rows[0]["stage"] == "Settled"
    assert edited.plan.automations[0].trigger.to_value == "Settled"
    assert edited.effects == [
        "“Paid” will become “Settled” in 1 sample row and the rule “Date paid orders”."
    ]


def test_changing_a_sample_title_keeps_the_links_to_it():
    edited = edits.save_row(shop(), PRODUCT, 0, {"name": "Cup"})

    row = edited.plan.objects[ORDER].sample_rows[0]
    assert (row["product"], row["gifts"], edited.effects) == ("Cup", ["Cup", "Pen"], [])


def test_removing_a_field_names_all_that_goes_with_it():
    edited = edits.remove_field(shop(), ORDER, QUANTITY)

    said = " ".join(edited.effects)
    assert "1 sample row" in said and "Total" in said and "Welcome order" in said
    assert [rule.name for rule in edited.plan.automations] == ["Date paid orders"]
    assert plan_problems(edited.plan) == []


def test_removing_a_table_names_all_that_goes_with_it():
    assert edits.remove_table(shop(), PRODUCT).effects == [
        "Its 2 fields and 2 sample rows will go with it.",
        "The field Product in Order will be removed, as its table is going.",
        "The link Gifts from Order to Product will be removed.",
    ]


def test_removing_a_sample_row_removes_only_the_links_to_it():
    edited = edits.remove_row(shop(), PRODUCT, 1)

    assert edited.plan.objects[ORDER].sample_rows[0]["gifts"] == ["Mug"]
    assert edited.effects == ["Gifts will lose a value in 1 sample row of Order."]


def test_retyping_keeps_the_values_that_fit_and_names_what_breaks():
    plan = shop()
    plan.objects[ORDER].views = [PlanView(type="kanban", group_by="stage")]
    edited = edits.save_field(plan, ORDER, STAGE, label="Stage", type="text")

    said = " ".join(edited.effects)
    assert edited.plan.objects[ORDER].sample_rows[0]["stage"] == "Paid"
    assert "3 options" in said and "kanban" in said and "Date paid orders" in said


def test_retyping_says_what_uses_the_field_even_if_nothing_breaks():
    edited = edits.save_field(shop(), ORDER, QUANTITY, label="Quantity", type="rating")
    assert edited.effects == [
        "It is used by the formula of Total and the rule “Welcome order”, which will stay."
    ]


def test_a_change_of_title_is_announced_and_sample_links_follow_it():
    plan = edits.save_field(shop(), CUSTOMER, None, label="Code", type="text").plan
    plan = edits.save_row(plan, CUSTOMER, 0, {"code": "A1"}).plan
    plan = edits.save_row(plan, CUSTOMER, 1, {"code": "B2"}).plan
    edited = edits.move_field(plan, CUSTOMER, 2, by=-2)

    assert edited.effects == ["Code will become the title of each Customer."]
    assert [row["customer"] for row in edited.plan.objects[ORDER].sample_rows] == ["A1", "B2"]


@pytest.mark.parametrize(
    ("values", "blamed", "cause"),
    [
        ({"label": "", "type": "text"}, "label", "cannot be empty"),
        ({"label": "CUSTOMER", "type": "text"}, "label", "already has a field or link"),
        ({"label": "x" * 101, "type": "text"}, "label", "the limit is 100"),
        ({"label": "Size", "type": "select"}, "options", "at least one option"),
        ({"label": "Size", "type": "select", "options": ["S", "s"]}, "options", "twice"),
        ({"label": "Tax", "type": "calculation", "formula": "{Rate} * 2"}, "formula", "Rate"),
        ({"label": "Tax", "type": "calculation", "formula": "{Tax} * 2"}, "formula", "itself"),
        ({"label": "Part", "type": "smart_catalog"}, "source", "Choose a table"),
    ],
)
def test_an_invalid_field_is_refused_at_the_input_that_caused_it(values, blamed, cause):
    assert cause in refusal(edits.save_field, shop(), ORDER, None, **values).details[blamed]


def test_a_second_link_to_a_table_needs_its_own_name():
    link = {"source": "Order", "target": "Customer", "kind": "belongsTo"}
    assert "name of its own" in refusal(edits.save_link, shop(), None, **link).details["label"]
    assert edits.save_link(shop(), None, **link, label="Paid by").plan.relations[2].key


def test_a_rule_without_a_name_is_named_for_what_it_does():
    rule = shop().automations[0].model_copy(update={"name": ""})
    plan = edits.save_rule(shop(), None, rule).plan
    renamed = edits.save_field(plan, ORDER, 6, label="Deadline", type="date").plan

    assert plan.automations[2].name.startswith("Set Due to")
    assert renamed.automations[2].name.startswith("Set Deadline to")


def test_limits_are_refused_by_name():
    plan = shop()
    plan.automations = [PlanAutomation(**dict(plan.automations[0])) for _ in range(20)]
    plan.objects[PRODUCT].sample_rows += [{"name": str(number)} for number in range(8)]

    assert "limit is 20" in refusal(edits.save_rule, plan, None, plan.automations[0]).message
    assert "limit is 10" in refusal(edits.save_row, plan, PRODUCT, None, {"name": "x"}).message


def test_the_last_table_cannot_be_removed():
    plan = edits.remove_table(edits.remove_table(shop(), 0).plan, 0).plan
    assert "at least one table" in refusal(edits.remove_table, plan, 0).message


def test_a_problem_that_was_there_already_neither_blocks_an_edit_nor_is_dropped():
    plan = shop()
    plan.objects[ORDER].fields[TOTAL].formula = "{nothing}"
    plan.objects[ORDER].sample_rows[1]["due"] = "soon"

    edited = edits.save_table(plan, ORDER, name="Sale")
    assert (len(plan_problems(edited.plan)), edited.effects) == (2, [])


def test_keys_are_kept_and_a_new_item_gets_one_of_its_own():
    plan = shop()
    plan.objects[ORDER].key = "mine"
    plan = edits.save_table(plan, ORDER, name="Sale").plan
    plan = edits.save_table(plan, CUSTOMER, name="Client").plan
    plan = edits.save_table(plan, None, name="Customer").plan

    keys = [table.key for table in plan.objects]
    assert keys[ORDER] == "mine" and all(keys) and len(set(keys)) == 4
