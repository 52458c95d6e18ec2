import pytest
from playwright.sync_api import expect

from builder.records import bulk, reading, saved_views
from builder.records.views.places import table_url
from tests.browser.gridding import CLIENTS, Grid, bookings, catering
from tests.records.pages.shop import Shop, all_of, values_of
from tests.records.plans import Built


@pytest.fixture
def page(owner, open_page):
    return open_page(owner, permissions=["clipboard-read", "clipboard-write"])


def caterer(owner, count):
    built = Built(catering(), owner)
    for name in CLIENTS:
        built.add("clients", name=name)
    edits = [bulk.Edit(None, values) for values in bookings(count)]
    bulk.save_rows(built["bookings"], edits, actor=owner)
    return built


def test_every_type_is_edited_in_place_by_keyboard(page, owner):
    shop = Shop(owner)
    order, customer = shop.order(), shop.add(shop.customers, name="ليلى <b>")
    grid = Grid(page, shop.grid_url)
    page.on("filechooser", lambda chooser: None)  # Playwright takes a moment to start listening.
    grid.click(0, "Title")

    for text in ("Tea", "ليل", "Call", "1,250.5", "$2", "15%", "14 March 2026", "3/14/26 9:30 pm"):
        if text == "ليل":
            grid.press("Enter")
        grid.type(text, then="Tab")
        expect(page.get_by_role("dialog")).to_have_count(0)
    grid.press(" ", "Tab")
    grid.type("pac", then="Tab")
    expect(grid.cell(0, "Multiple choice")).to_be_focused()
    grid.type("gi")
    grid.type("ru")
    expect(page.get_by_role("option", selected=True)).to_have_text("Rush")
    grid.press("Tab")
    for text in ("ada@example.com", "0117 496 0000", "example.com", "4"):
        expect(page.get_by_role("dialog")).to_have_count(0)
        grid.type(text, then="Tab")
    expect(grid.cell(0, "File")).to_be_focused()
    with page.expect_file_chooser() as chooser:
        grid.press("Enter")
    chooser.value.set_files({"name": "menu.txt", "mimeType": "text/plain", "buffer": b"Tea"})
    expect(grid.cell(0, "File").get_by_role("link")).to_have_text("menu.txt")
    grid.press("End")
    grid.type("kett")
    expect(page.get_by_role("option", selected=True)).to_have_count(1)
    grid.press("Tab")
    expect(grid.cell(0, "Extras").get_by_role("link")).to_have_text("Kettle")

    saved = {
        field.slug: field.to_json(values_of(order)[field.slug]) for field in shop.orders.fields
    }
    assert saved.pop("file")
    assert list(saved.values()) == [
        *("Tea", "Call", "1250.5", "2.00", "15", "2026-03-14", "2026-03-14T21:30:00Z", True),
        *("Packed", ["Gift", "Rush"], "ada@example.com", "0117 496 0000", "https://example.com"),
        *("4", "1", None, "2501.00", customer.id, [2]),
    ]


def test_a_mistake_stays_in_its_cell_and_a_new_row_waits_for_what_it_needs(page, owner, check):
    shop = Shop(owner)
    grid = Grid(page, shop.grid_url)
    check(page, "grid-empty")
    grid.button("Add the first").click()
    grid.press("Escape", "ArrowRight", "ArrowRight", "ArrowRight")
    grid.type("7", then="Tab")
    expect(page.locator("#grid-note")).to_contain_text("Title: This field is required")
    grid.press("Home")
    grid.type("Tea")
    expect(page.locator("#record-count")).to_have_text("1 record")

    grid.cell(0, "Number").dblclick()
    grid.type(" or so")
    expect(grid.cell(0, "Number")).to_have_attribute("aria-invalid", "true")
    check(page, "grid-refused", both_widths=True)
    grid.press("Enter")
    expect(grid.editor).to_have_value("7 or so")
    grid.press("Escape", "Escape")
    expect(grid.cell(0, "Number")).to_have_text("7")

    grid.type("8")
    grid.type("9")
    expect(grid.cell(0, "Number")).to_have_text("9")
    grid.press("Control+z")
    expect(grid.cell(0, "Number")).to_have_text("8")
    assert [(order.title, order.values["number"]) for order in all_of(shop.orders)] == [("Tea", 8)]


def test_a_block_is_copied_and_pasted_whole_or_not_at_all(page, owner, check):
    built = caterer(owner, 2)
    grid = Grid(page, table_url(built["bookings"]))
    grid.click(0, "Event")
    grid.press("Shift+ArrowDown", "Shift+End", "Control+c")
    copied = page.evaluate("navigator.clipboard.readText()")

    grid.click(1, "Event")
    grid.paste('"Two\nlines"\tNobody\r\nGala\tpriya nair\tMaybe\r\n')
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(2)
    check(page, "grid-paste-refused", both_widths=True)
    grid.press("Escape")
    before = [record.values for record in built.all("bookings")]
    assert len(before) == 2

    grid.paste(copied)
    expect(page.locator("#record-count")).to_have_text("3 records")
    assert [record.values for record in built.all("bookings")] == [before[0], *before]

    grid.click(0, "Guests")
    grid.press("Control+Shift+ArrowDown", "Delete")
    expect(page.locator("#total-total")).to_contain_text("–")


def test_all_that_match_a_filter_are_edited_deleted_and_brought_back(page, owner):
    built = caterer(owner, 620)
    table = built["bookings"]
    grid = Grid(page, table_url(table))
    for loaded in (200, 300, 400, 500):
        page.locator("tbody tr").last.scroll_into_view_if_needed()
        expect(grid.titles).to_have_count(loaded)
    grid.button("Next").click()
    expect(page.locator("#record-count")).to_have_text("501–600 of 620 records")

    grid.button("Filter").click()
    page.get_by_role("combobox", name="Field").select_option("Stage")
    page.get_by_role("button", name="Choose…").click()
    grid.type("quo")
    quoted = reading.list_records(table, filters={"stage": "Quoted"}).count
    expect(page.locator("#record-count")).to_have_text(f"{quoted} records")
    grid.press("Escape")

    page.get_by_label("Select all rows").check()
    grid.button("Select all").click()
    grid.button("Edit").click()
    page.get_by_role("combobox", name="Field").select_option("Guests")
    page.get_by_label("New value").fill("1")
    grid.button("Change them").click()
    expect(grid.cell(0, "Guests")).to_have_text("1")
    assert reading.list_records(table, filters={"guests": "1"}).count == quoted

    grid.button("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("heading", name="No records match")).to_be_visible()
    grid.button("Undo delete").click()
    expect(page.locator("#record-count")).to_have_text(f"{quoted} records")


def test_columns_filters_and_sorts_are_kept_in_a_view(page, owner, check):
    built = caterer(owner, 20)
    grid = Grid(page, table_url(built["bookings"]))
    grid.click(4, "Stage")
    grid.press("Enter")
    check(page, "grid")
    grid.press("Escape")
    headings = page.locator("thead .heading")

    grid.click(0, "Stage")
    grid.press("ArrowUp", "Control+Shift+ArrowLeft", "Shift+ArrowRight")
    grid.button("Date").drag_to(grid.button("Client"))
    edge = page.locator(".resizer").first.bounding_box()
    page.mouse.move(edge["x"] + 3, edge["y"] + 9)
    page.mouse.down()
    page.mouse.move(edge["x"] - 37, edge["y"] + 9)
    page.mouse.up()
    page.locator("#total-guests").click()
    grid.button("Average").click()
    grid.button("Columns").click()
    page.get_by_role("checkbox", name="Deposit paid").uncheck()
    check(page, "grid-columns")
    grid.press("Escape")
    grid.button("Total").click()
    grid.button("Highest first").click()
    grid.button("Guests").click()
    grid.button("Filter by this field").click()
    page.get_by_label("Condition").select_option("is more than")
    page.get_by_label("Value", exact=True).fill("50")
    grid.button("Add group").click()
    page.get_by_label("Value", exact=True).last.fill("wedding")
    wanted = [
        r.title
        for r in built.all("bookings", sort="-total", search="wedding")
        if r.values["guests"] > 50
    ]
    expect(grid.titles).to_have_text(wanted)
    check(page, "grid-filter", both_widths=True)
    grid.press("Escape")
    grid.button("Save to this view").click()
    expect(grid.button("Reset")).to_be_hidden()

    page.get_by_label("View menu").click()
    grid.button("Duplicate view").click()
    expect(page.get_by_role("link", name="Table copy")).to_have_attribute("aria-current", "page")
    expect(grid.titles).to_have_text(wanted)
    expect(headings).to_have_text(
        ["Event", "Stage", "Date", "Client", "Guests", "Per guest", "Total"]
    )
    expect(page.locator("#total-guests")).to_contain_text("Average")
    widths = [
        column["width"] for column in saved_views.describe(built["bookings"].views[0])["columns"]
    ]
    assert widths[:2] == [190, 150]


def test_a_calendar_is_added_and_a_record_moved_on_it(page, owner, check):
    built = caterer(owner, 30)
    grid = Grid(page, table_url(built["bookings"]))
    grid.button("Add view").click()
    page.get_by_label("View name").fill("Diary")
    page.get_by_label("Show records as").select_option("A calendar, by Date")
    grid.button("Add").click()
    page.locator("#month").wait_for()
    page.goto(f"{page.url}&month=2027-04")
    page.get_by_label("Previous month").click()
    expect(page.get_by_role("heading", name="March 2027")).to_be_visible()
    check(page, "calendar", both_widths=True)
    booking = built.all("bookings", sort="date")[0]
    entry = page.locator(f"#entry-{booking.id}")

    entry.drag_to(page.locator("[data-day='2027-03-17']"))
    expect(entry).to_have_attribute("data-value", "2027-03-17")
    entry.press("Shift+ArrowDown")
    expect(entry).to_have_attribute("data-value", "2027-03-24")
    expect(entry).to_be_focused()
    assert str(values_of(booking)["date"]) == "2027-03-24"


def test_a_phone_edits_searches_and_restores(phone, owner, check):
    built = caterer(owner, 12)
    grid = Grid(phone, table_url(built["bookings"]))
    grid.cell(1, "Event").tap()
    grid.cell(1, "Event").tap()
    grid.editor.fill("Regatta")
    check(phone, "grid-phone")
    grid.cell(3, "Event").tap()
    phone.get_by_label("Select Regatta").tap()
    expect(phone.locator("#chosen-count")).to_have_text("1 selected")

    phone.goto(f"/workspaces/{built.workspace.pk}/search")
    phone.get_by_role("searchbox").fill("zoe")
    expect(phone.get_by_role("main").get_by_role("heading").first).to_have_text("Clients")
    check(phone, "search", both_widths=True)
    phone.get_by_role("searchbox").fill("regatta")
    phone.get_by_role("link", name="Regatta").tap()
    check(phone, "record-history", both_widths=True)
    phone.get_by_label("Record menu").tap()
    grid.button("Delete record").tap()
    grid.button("Delete").tap()
    expect(phone.locator("#record-count")).to_have_text("11 records")

    phone.get_by_label("View menu").tap()
    phone.get_by_role("link", name="Trash").tap()
    expect(phone.get_by_label("Restore Regatta")).to_be_visible()
    check(phone, "trash", both_widths=True)
    phone.get_by_label("Restore Regatta").tap()
    expect(phone.get_by_text("No records are in the trash.")).to_be_visible()


def test_a_viewer_moves_about_and_copies_but_changes_nothing(open_page, owner, viewer, check):
    built = caterer(owner, 3)
    page = open_page(viewer, permissions=["clipboard-read", "clipboard-write"])
    grid = Grid(page, table_url(built["bookings"]))

    grid.click(0, "Event")
    grid.press("Enter", "x", "Delete", "ArrowDown", "Control+c")

    expect(grid.editor).to_have_count(0)
    assert page.evaluate("navigator.clipboard.readText()") == built.titles("bookings")[1]
    check(page, "grid-viewer")
