"""Two people in one workspace, on a real server with real sockets."""

from playwright.sync_api import expect

from tests.browser import journey
from tests.browser.gridding import CLIENTS, Grid, bookings, catering
from tests.conftest import PASSWORD
from tests.installation import installed


def invite(owner, guest):
    owner.goto("/settings/members")
    owner.get_by_label("Email").fill("bo@example.com")
    owner.get_by_role("button", name="Make invitation link").click()
    guest.goto(owner.get_by_label("Send this link to bo@example.com").input_value())
    guest.get_by_label("Your name").fill("Bo")
    guest.get_by_label("Password", exact=True).fill(PASSWORD)
    guest.get_by_label("Password again").fill(PASSWORD)
    guest.keyboard.press("Enter")
    guest.get_by_role("navigation", name="Main").wait_for()


def build(api):
    built = api.post("/workspaces", json={"plan": catering(), "creation_key": "k"}).json()
    url = f"/workspaces/{built['id']}"
    for slug, rows in (("clients", [{"name": n} for n in CLIENTS]), ("bookings", bookings(40))):
        api.post(f"{url}/objects/{slug}/batch", json={"records": [{"values": v} for v in rows]})
    return f"{url}/tables/bookings"


def test_colleagues_see_each_others_changes_and_lose_no_edit(tmp_path, open_page, check):
    with installed(tmp_path) as sayso:
        first, second = open_page(base_url=sayso.url), open_page(base_url=sayso.url)
        for page in (first, second):
            page.route(
                "**/state", lambda route: route.fulfill(status=404)
            )  # Only the socket tells.
        journey.create_first_account(first, sayso)
        invite(first, second)
        api = sayso.api("owner@example.com")
        url = build(api)
        mine, theirs = Grid(first, url), Grid(second, url)

        mine.click(2, "Event")
        first.keyboard.type("Summer")
        theirs.click(2, "Guests")
        theirs.type("333")
        theirs.click(2, "Event")
        theirs.type("Winter ball")
        expect(mine.cell(2, "Event")).to_have_text("Winter ball")
        expect(mine.cell(2, "Guests")).to_have_text("333")
        mine.type(" ball")
        expect(first.get_by_role("dialog").locator("dt, dd")).to_have_text(
            ["Bo", "Winter ball", "You", "Summer ball"]
        )
        check(first, "grid-conflict", both_widths=True)
        mine.button("Use mine").click()
        expect(theirs.cell(2, "Event")).to_have_text("Summer ball")

        second.get_by_role("link", name="Kanban").click()
        mine.click(2, "Stage")
        mine.type("cancelled")
        expect(second.get_by_role("group", name="Cancelled")).to_contain_text("Summer ball")
        second.get_by_role("link", name="Summer ball").click()
        mine.click(2, "Guests")
        mine.type("444")
        expect(second.locator(".values")).to_contain_text("444")

        first.goto("/settings/members")
        first.get_by_role("listitem").filter(has_text="bo@example.com").locator("summary").click()
        first.get_by_role("button", name="Remove").click()
        first.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(first.get_by_text("bo@example.com")).to_have_count(0)
        api.post(f"{url.replace('tables', 'objects')}/records", json={"values": {"event": "x"}})
        expect(second.get_by_text("You are not in any organisation")).to_be_visible()
