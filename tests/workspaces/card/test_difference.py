from builder.records.plan import PlanField, PlanObject
from builder.workspaces.card import edits
from builder.workspaces.card.keys import with_keys
from builder.workspaces.difference import plan_difference
from tests.workspaces.card.plans import CUSTOMER, ORDER, PRODUCT, QUANTITY, STAGE, TOTAL, shop


def said(new, old=None):
    return [change.text for change in plan_difference(old or shop(), new)]


def test_a_plan_does_not_differ_from_itself_with_or_without_keys():
    assert said(shop()) == said(with_keys(shop())) == []


def test_tables_are_added_and_removed():
    new = shop()
    new.objects[PRODUCT] = PlanObject(name="Invoice")
    assert [(change.kind, str(change)) for change in plan_difference(shop(), new)] == [
        ("added", "Added the table Invoice"),
        ("removed", "Removed the table Product"),
    ]


def test_a_rename_is_one_change_however_far_it_carries():
    about = shop().objects[CUSTOMER].description
    table = edits.save_table(shop(), CUSTOMER, name="Client", description=about, is_contact=True)
    field = edits.save_field(shop(), ORDER, QUANTITY, label="Units", type="number")

    assert said(table.plan) == ["Renamed the table Customer to Client"]
    assert said(field.plan) == ["Renamed the field Quantity in Order to Units"]


def test_items_with_different_keys_still_match_by_name():
    old, new = shop(), shop()
    old.objects[ORDER].key, new.objects[ORDER].key = "a", "b"
    assert said(new, old) == []


def test_each_setting_of_a_field_is_covered():
    new = shop()
    fields = new.objects[ORDER].fields
    fields[STAGE].options = ["New", "Paid", "Packed", "Lost"]
    fields[QUANTITY].type, fields[QUANTITY].required = "rating", True
    fields[TOTAL].formula = "{unit_price} * 2"
    fields.insert(0, fields.pop())
    fields.append(PlanField(name="gift_note", type="text"))

    assert said(new) == [
        "Added the options Packed and Lost to Stage in Order",
        "Removed the option Sent from Stage in Order",
        "Made Quantity in Order required",
        "Changed Quantity in Order from number to rating",
        "Changed the formula of Total in Order to {Unit price} * 2",
        "Added the field Gift note to Order",
        "Reordered the fields of Order",
    ]


def test_the_name_sample_rows_links_and_rules_are_covered():
    new = shop()
    new.template_name = "Store"
    new.objects[CUSTOMER].sample_rows[1]["email"] = "bo@example.com"
    new.objects[PRODUCT].sample_rows.append({"name": "Hat"})
    new.relations[0].relation_type = "hasMany"
    del new.relations[1]
    new.automations[0].trigger.to_value = "Sent"
    del new.automations[1]
    del new.objects[ORDER].sample_rows[0]["gifts"]

    assert said(new) == [
        "Renamed the workspace to Store",
        "Changed 1 sample row of Customer",
        "Added 1 sample row to Product",
        "Changed the link from Order to Customer to hold many records",
        "Removed the link Gifts from Order to Product",
        "Changed the rule “Date paid orders”: "
        "When an Order’s Stage becomes Sent, set Due to that day",
        "Removed the rule “Welcome order”",
    ]
