import pytest
from playwright.sync_api import expect

from tests.records.changes.helpers import Hotel


@pytest.fixture
def hotel(owner, transactional_db):
    return Hotel(owner)


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_workspace_is_changed_by_talking_and_the_change_undone(hotel, page, check):
    page.route_web_socket("**/socket", lambda socket: None)  # The live server has none.
    page.goto(f"/workspaces/{hotel.workspace.pk}/structure")
    press(page, "Change by talking")
    page.get_by_label("Message").fill("add a deposit to bookings, and a Cancelled status")
    check(page, "change-opening")
    press(page, "Send")

    change = page.get_by_role("group", name="The change")
    expect(change).to_contain_text("Add the option Cancelled to Status in Booking")
    expect(change).to_contain_text("It starts empty in 3 records.")
    check(page, "change-proposed", both_widths=True)
    press(page, "Approve the change")

    expect(page.get_by_role("heading", name="The change is made")).to_be_visible()
    assert hotel["booking"].field("deposit").type == "currency"
    check(page, "change-made", both_widths=True)
    press(page, "Undo")

    expect(page.get_by_role("region", name="Conversation")).to_contain_text("Undone:")
    assert "Cancelled" not in hotel["booking"].field("status").options


def test_a_field_is_retyped_by_hand_then_removed_and_restored(hotel, page, check):
    page.goto(f"/workspaces/{hotel.workspace.pk}/structure")
    check(page, "structure", both_widths=True)
    page.get_by_role("link", name="Edit Note in Booking").click()
    page.get_by_label("Number", exact=True).check()
    press(page, "Review the change")
    page.get_by_label("Money").check()  # What was reviewed no longer holds.
    press(page, "Review the change")

    expect(page.locator("#review")).to_be_focused()
    expect(page.locator("#review")).to_contain_text("2 values will not convert")
    check(page, "structure-review", both_widths=True)
    press(page, "Apply the change")

    page.get_by_role("link", name="Edit Note (not converted) in Booking").click()
    press(page, "Remove")
    press(page, "Apply the change")
    page.get_by_role("navigation", name="Structure").get_by_role("link", name="Trash").click()
    check(page, "structure-trash", both_widths=True)
    press(page, "Restore")
    page.get_by_role("link", name="Changes").click()
    check(page, "structure-changes", both_widths=True)
    assert hotel.column("note_not_converted") == [None, "ask Bo", "Bo"]

    page.get_by_role("link", name="Undo").last.click()
    check(page, "structure-undo")
    press(page, "Undo the change")
    expect(page.get_by_text("Undone", exact=True)).to_be_visible()
    assert hotel.column("note") == ["$1,200.50", "ask Bo", "Bo"]
