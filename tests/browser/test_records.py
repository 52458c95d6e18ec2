import re

from playwright.sync_api import expect

from builder.records import history, writing
from studio.accounts.models import Member
from tests.records.pages.shop import Shop, all_of, url_of, values_of

TYPED = {
    "Long text": ("long_text", "One\nTwo"),
    "Number": ("number", "2.5"),
    "Money": ("currency", "10.10"),
    "Percentage": ("percent", "52"),
    "Date": ("date", "2026-03-14"),
    "Email": ("email", "ada@bücher.example"),
    "Phone": ("phone", "+44 20 7946 0000"),
    "Web address": ("url", "https://example.com"),
}


def pick(page, label, text):
    page.get_by_role("combobox", name=label).fill(text)
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    page.keyboard.press("Enter")


def test_a_form_takes_every_type_and_keeps_it_through_a_mistake(phone, owner, check):
    page, shop = phone, Shop(owner)
    customer = shop.add(shop.customers, name="ليلى <b>")
    page.goto(shop.new_url)

    for label, (_, text) in TYPED.items():
        page.get_by_role("main").get_by_label(re.compile(rf"^\s*{label}\s*$")).fill(text)
    page.get_by_label("Date and time").fill("2026-03-14T09:30")
    page.get_by_label("Checkbox").check()
    page.get_by_label("Stage").select_option("Packed")
    page.get_by_label("Fragile, very").check()
    page.get_by_label("4 stars").check()
    file = {"name": "menu.txt", "mimeType": "text/plain", "buffer": b"Tea"}
    page.get_by_label("File").set_input_files(file)
    pick(page, "Pick from a table", "tea")
    pick(page, "Customer", "ليل")
    pick(page, "Extras", "tea")
    pick(page, "Extras", "kett")
    page.get_by_role("button", name="Remove Teapot").last.click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_label("Title")).to_be_focused()
    check(page, "form-refused", both_widths=True)
    page.keyboard.type("Every type")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Every type")).to_be_visible()
    check(page, "record", both_widths=True)

    [order] = all_of(shop.orders)
    saved = {field.slug: field.to_json(order.values[field.slug]) for field in shop.orders.fields}
    assert saved.pop("file")
    assert saved == dict(TYPED.values()) | {
        "title": "Every type",
        "datetime": "2026-03-14T09:30:00Z",
        "checkbox": True,
        "stage": "Packed",
        "multi_select": ["Fragile, very"],
        "rating": "4",
        "serial_number": "1",
        "calculation": "25.25",
        "smart_catalog": 1,
        "customer": customer.id,
        "extras": [2],
    }


def test_saving_an_untouched_form_changes_nothing(page, owner):
    shop = Shop(owner)
    awkward = {"long_text": "a\rb\n c", "datetime": "2026-03-14T09:30:15.5Z", "number": "0.000001"}
    order = shop.order("Two\nlines", rating=0, multi_select=["Rush"], extras=[2, 1], **awkward)
    page.goto(url_of(order, "edit-record"))
    writing.update_record(shop.orders, order.id, {"stage": "Lost"}, actor=owner)

    page.get_by_role("button", name="Save").click()

    expect(page.locator(".toast")).to_contain_text("is saved")
    assert values_of(order) == order.values | {"stage": "Lost"}
    assert len(history.history_of(order, actor=owner)) == 2


def test_sorting_and_searching_survive_a_reload_and_deleting_asks_first(page, owner):
    shop = Shop(owner)
    for title in ("Tea b", "Coffee", "Tea a"):
        shop.order(title)
    titles = page.locator("tbody th")
    page.goto(shop.grid_url)

    page.get_by_role("button", name="Title", exact=True).click()
    page.get_by_role("button", name="A to Z").click()
    expect(titles).to_have_text(["Coffee", "Tea a", "Tea b"])
    expect(page.get_by_role("button", name="Title", exact=True)).to_be_focused()
    page.get_by_role("searchbox").fill("tea")
    expect(titles).to_have_count(2)
    page.reload()
    expect(titles).to_have_text(["Tea a", "Tea b"])

    page.get_by_role("link", name="Tea a").click()
    page.get_by_label("Record menu").click()
    page.get_by_role("button", name="Delete record").click()
    assert len(all_of(shop.orders)) == 3
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(titles).to_have_text(["Tea b", "Coffee"])


def test_the_lists_pass_axe(page, owner, check):
    shop = Shop(owner)
    shop.order(stage="Sent", rating=3, multi_select=["Gift"], extras=[1], email="a@example.com")

    for name, url in {
        "overview": shop.url,
        "grid": shop.grid_url,
        "kanban": shop.kanban_url,
    }.items():
        page.goto(url)
        check(page, name, both_widths=True)


def test_a_refused_or_lost_request_is_toasted_and_the_dialog_keeps_its_text(page, owner):
    page.goto(Shop(owner).url)
    page.get_by_label("Workspace menu").click()
    page.get_by_role("button", name="Rename workspace").click()
    name, toast = page.get_by_role("textbox", name="Name"), page.locator(".toast").last
    name.fill("Tea room")

    Member.objects.update(role="viewer")
    name.press("Enter")
    expect(toast).to_contain_text("You can view but not change")

    Member.objects.update(role="owner")
    page.context.set_offline(True)
    name.press("Enter")
    expect(toast).to_contain_text("cannot be reached")

    page.context.set_offline(False)
    name.press("Enter")
    expect(page.get_by_role("heading", name="Tea room")).to_be_visible()
