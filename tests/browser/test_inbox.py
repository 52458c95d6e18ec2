import os
import subprocess
import sys

from playwright.sync_api import expect

from builder.records.inbox.models import Inbox, Message
from tests.records.inbox.helpers import APP_SECRET, Sending, shop, text, whatsapp


def test_an_owner_connects_senders_and_sees_their_messages_arrive(page, owner, check):
    crm = Sending(shop(), owner)
    page.goto(f"/workspaces/{crm.workspace.pk}")
    page.get_by_label("Workspace menu").click()
    page.get_by_role("link", name="Messages").click()
    expect(page.get_by_text("It lacks Last message and Last message at.")).to_be_visible()
    check(page, "inbox-off", both_widths=True)

    page.get_by_role("button", name="Switch on").click()
    page.get_by_label("App secret", exact=True).fill(APP_SECRET)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Secret saved")).to_be_visible()
    page.get_by_role("button", name="Make a signing secret").click()
    secret = page.get_by_label("Signing secret", exact=True)
    expect(secret).to_be_focused()
    page.get_by_text("An example in Python").click()
    check(page, "inbox-secret", both_widths=True)

    example = page.get_by_role("textbox", name="An example in Python").input_value()
    env = os.environ | {"INBOX_SECRET": secret.input_value(), "no_proxy": "*"}
    subprocess.run([sys.executable, "-c", example], env=env, check=True)
    crm.token = Inbox.objects.get().token
    crm.meta(whatsapp(text("Do you deliver?\nI am in <Leith>.")))
    crm.meta(whatsapp(text()), "another app’s secret")
    expect(page.get_by_text("The signature does not match the app secret.")).to_be_visible()
    expect(page.get_by_role("link", name="Example customer")).to_be_visible()
    page.locator("#deliveries").scroll_into_view_if_needed()
    check(page, "inbox-log", both_widths=True)

    Message.objects.filter(source="TikTok").update(record_id=None, table=None, problem="It failed.")
    page.reload()
    check(page, "inbox-waiting", both_widths=True)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("1 message saved.", exact=True)).to_be_visible()

    page.get_by_role("button", name="Remove: App secret").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Not set up")).to_be_visible()

    page.get_by_role("link", name="Zoë Quartermaine").click()
    expect(page.locator("#thread")).to_contain_text("I am in <Leith>.")
    check(page, "inbox-contact", both_widths=True)
