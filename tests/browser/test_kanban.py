import pytest
from playwright.sync_api import expect

from studio.accounts.models import Member
from tests.records.pages.shop import Shop, values_of


@pytest.fixture
def shop(owner):
    return Shop(owner)


@pytest.fixture
def order(shop):
    return shop.order(stage="New")


def column(page, name):
    return page.get_by_role("group", name=name, exact=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, to):
    page.mouse.move(*middle(page.locator(".kanban-card")))
    page.mouse.down()
    page.mouse.move(*middle(column(page, to)), steps=4)
    page.mouse.up()


def expect_moved(page, order, to):
    expect(page.locator("#announcer")).to_have_text(f"First order moved to {to}.")
    expect(column(page, to).locator(".count")).to_have_text("1")
    assert values_of(order)["stage"] == to


def test_a_dragged_card_is_saved_and_a_refused_one_goes_back(page, shop, order):
    # Otherwise the board is soon redrawn for a viewer, who has nothing to drag.
    page.route("**/state", lambda route: route.fulfill(status=404))
    page.goto(shop.kanban_url)

    drag(page, "Packed")
    expect_moved(page, order, "Packed")

    Member.objects.update(role="viewer")
    drag(page, "Sent")
    expect(page.locator(".toast")).to_contain_text("You can view but not change")
    expect(column(page, "Packed")).to_contain_text("First order")
    expect(column(page, "Sent").locator(".count")).to_have_text("0")

    page.context.set_offline(True)
    drag(page, "New")
    expect(page.locator(".toast").last).to_contain_text("cannot be reached")
    expect(column(page, "Packed")).to_contain_text("First order")


def test_the_keyboard_carries_a_card_past_columns_without_firing_their_rules(page, shop, order):
    page.goto(shop.kanban_url)
    handle = page.get_by_role("button", name="Move First order")
    handle.focus()

    for key in ("Space", "ArrowRight", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_have_text("First order stays in New.")

    for key in ("Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect_moved(page, order, "Lost")
    expect(handle).to_be_focused()
    assert values_of(order)["checkbox"] is False


def test_a_finger_holds_and_drags_a_card_or_taps_its_handle(phone, shop, order):
    phone.goto(shop.kanban_url)
    screen = phone.context.new_cdp_session(phone)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    x, y = middle(phone.locator(".kanban-card"))
    touch("touchStart", (x, y))
    expect(phone.locator(".ghost-card")).to_be_visible()
    touch("touchMove", (x + 60, y))
    touch("touchMove", (310, y))
    expect(phone.locator(".drop-target")).to_have_attribute("data-option", "Packed")
    touch("touchEnd")
    expect_moved(phone, order, "Packed")

    phone.get_by_role("button", name="Move First order").tap()
    phone.get_by_role("dialog").get_by_role("button", name="Sent").tap()
    expect_moved(phone, order, "Sent")


def test_show_more_carries_on_from_the_first_new_card(page, shop):
    for number in range(27):
        shop.order(f"Order {number}", stage="New")
    page.goto(shop.kanban_url)

    page.get_by_role("button", name="Show more").press("Enter")

    expect(page.get_by_role("link", name="Order 25")).to_be_focused()
    expect(page.locator(".kanban-card")).to_have_count(27)
