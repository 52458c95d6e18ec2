import pytest
from django.urls import reverse
from playwright.sync_api import expect

from builder.records.plan import Plan
from builder.workspaces.card import edits
from tests.conversations.helpers import design_at_gate
from tests.workspaces.card.plans import ORDER, outline_of, shop


@pytest.fixture
def review(owner):
    """Opens a plan that waits for approval. Returns a function that reads what is saved."""

    def start(page, plan, detailed=True):
        payload = {"plan": plan.model_dump(), "detailed": detailed}
        design = design_at_gate(owner, "plan", payload)
        visit(page, reverse("design", args=[design.pk]))
        return lambda: Plan.model_validate(design.gates.get().payload["plan"])

    return start


def visit(page, url):
    page.route_web_socket("**/socket", lambda socket: None)  # The test server has no sockets.
    page.goto(url)


def popover(page):
    return page.locator("#plan-popover")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def finish(page, name="Save"):
    press(page, name)
    expect(popover(page)).to_be_hidden()


def open_table(page, place):
    page.locator("#plan-card summary").nth(place).click()


def test_an_outline_is_edited_in_place(phone, review, check):
    page = phone
    saved = review(page, outline_of(shop()), detailed=False)
    check(page, "plan-outline", both_widths=True)

    press(page, "Add table")
    popover(page).get_by_label("Name").fill("order")
    popover(page).get_by_label("Description").fill("Who delivers")
    press(page, "Add")
    expect(popover(page).get_by_text("There is already a table called")).to_be_visible()
    expect(popover(page).get_by_label("Name")).to_be_focused()
    check(page, "plan-table-refused", both_widths=True)
    popover(page).get_by_label("Name").fill("Courier")
    finish(page, "Add")

    press(page, "Add link")
    popover(page).get_by_label("Each", exact=True).select_option("Order")
    popover(page).get_by_label("of", exact=True).select_option("Courier")
    finish(page, "Add")

    page.reload()
    expect(page.locator(".plan-link").last).to_have_text("Each Order has one Courier")
    assert saved().objects[-1].description == "Who delivers"


def test_fields_samples_and_rules_are_edited_in_place(page, review, check):
    saved = review(page, shop())
    open_table(page, ORDER)

    press(page, "Add field to Order")
    popover(page).get_by_label("Name").fill("Double")
    popover(page).get_by_label("Calculation").check()
    press(page, "Insert Total")
    page.keyboard.type(" * 2")
    check(page, "plan-field", both_widths=True)
    finish(page, "Add")

    page.get_by_role("cell", name="3", exact=True).click()
    popover(page).get_by_label("Quantity").fill("4")
    finish(page)
    expect(page.get_by_role("cell", name="$20.00")).to_be_visible()

    press(page, "Add rule")
    popover(page).get_by_label("Table", exact=True).select_option("Order")
    expect(popover(page).get_by_label("What happens")).to_contain_text("A status becomes")
    expect(popover(page).get_by_label("Field to set")).to_contain_text("Stage")
    popover(page).get_by_label("What happens").select_option("status_changed")
    popover(page).get_by_label("Becomes", exact=True).select_option("Sent")
    popover(page).get_by_label("What to do").select_option("create_record")
    popover(page).get_by_label("In which table").select_option("Product")
    expect(popover(page).get_by_label("Also fill in")).to_contain_text("In stock")
    check(page, "plan-rule", both_widths=True)
    finish(page, "Add")
    expect(page.locator(".plan-rule").last).to_contain_text("becomes Sent → create a Product")

    press(page, "Edit the field Quantity in Order")
    press(page, "Remove")
    expect(popover(page)).to_contain_text("The field Double in Order will be removed")
    assert len(saved().objects[ORDER].fields) == 8
    finish(page, "Remove")
    assert len(saved().objects[ORDER].fields) == 5

    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    check(page, "plan-details", both_widths=True)
    press(page, "Undo")
    expect(page.get_by_role("cell", name="$20.00")).to_be_visible()


def test_the_keyboard_is_enough_and_the_author_keeps_their_place(page, review):
    saved = review(page, shop())
    open_table(page, ORDER)
    page.get_by_role("button", name="Move Due up").focus()
    top = page.locator("#plan-card").bounding_box()["y"]

    for version in ("2", "3"):
        page.keyboard.press("Enter")
        expect(page.locator("#plan-version")).to_have_value(version)
        expect(page.get_by_role("button", name="Move Due up")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(popover(page).get_by_label("Name")).to_be_focused()
    page.keyboard.type("Deadline\n")

    expect(page.get_by_role("button", name="Edit the field Deadline in Order")).to_be_focused()
    assert page.locator("#plan-card").bounding_box()["y"] == top < 0
    assert saved().objects[ORDER].fields[4].label == "Deadline"


def test_a_second_tab_is_refused_keeps_its_typing_and_catches_up(page, owner, open_page, review):
    saved = review(page, shop())
    other = open_page(owner)
    visit(other, page.url)
    press(other, "Edit the rule Date paid orders")
    popover(other).get_by_label("Name of the rule").fill("Too late")

    press(page, "Edit the rule Date paid orders")
    finish(page, "Remove")
    press(other, "Save")

    expect(popover(other)).to_contain_text("changed in another tab")
    expect(popover(other).get_by_label("Name of the rule")).to_have_value("Too late")
    expect(other.locator(".plan-rule")).to_have_count(1)
    assert [rule.name for rule in saved().automations] == ["Welcome order"]


def test_awkward_names_stay_text_and_fit_a_phone(phone, review, check):
    names = ["موعد المريض", "🦷 <img src=x> 'Teeth'", "W" * 100]
    plan = shop()
    for place, name in enumerate(names):
        plan = edits.save_table(plan, place, name=name, description=name * 3).plan
    plan = edits.save_field(plan, 0, None, label=names[2], type="select", options=names).plan
    review(phone, plan)

    expect(phone.locator(".plan-table-name > bdi")).to_have_text(names)
    assert phone.locator("#plan-card").evaluate("card => card.scrollWidth <= card.clientWidth")
    check(phone, "plan-awkward")
