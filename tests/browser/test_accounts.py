import re

from playwright.sync_api import expect

from studio.accounts import usage
from studio.accounts.first_account import setup_path
from studio.accounts.models import Organisation
from studio.conversations.designs import create_design
from studio.conversations.models import Design
from tests.conftest import PASSWORD
from tests.engines.providers import KEY, ChatServer


def test_the_first_account_takes_its_region_from_the_browser(open_page, check):
    page = open_page(phone=True, locale="pt-BR", timezone_id="America/Sao_Paulo")
    page.goto(setup_path())
    check(page, "first-account")

    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Organisation name").fill("Harbour Dental")
    page.get_by_label("Email").fill("ada@example.com")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()

    expect(page.get_by_role("button", name="Open the menu")).to_be_visible()
    region = Organisation.objects.values_list("time_zone", "locale", "currency").get()
    assert region == ("America/Sao_Paulo", "pt_BR", "BRL")


def test_inviting_and_the_drawer_work_on_a_phone(phone, check):
    phone.goto("/settings/members")
    opener = phone.get_by_role("button", name="Open the menu")
    phone.get_by_label("Email").fill("bo@example.com")
    phone.get_by_role("button", name="Make invitation link").click()
    expect(phone.get_by_label("Send this link to bo@example.com")).to_be_focused()
    check(phone, "members")

    opener.press("Enter")
    phone.locator(".account summary").press("Enter")
    phone.keyboard.press("ArrowDown")
    expect(phone.get_by_role("link", name="Settings")).to_be_focused()

    phone.keyboard.press("Escape")
    expect(phone.locator(".account summary")).to_be_focused()
    phone.keyboard.press("Escape")
    expect(opener).to_be_focused()
    expect(phone.get_by_role("navigation", name="Main")).to_be_hidden()


def test_the_api_docs_work_under_the_content_security_policy(page):
    page.goto("/api/docs")
    page.locator(".opblock-summary-control").first.click()

    expect(page.get_by_role("button", name="Try it out")).to_be_visible()


def test_a_locked_out_owner_resets_their_password(owner, open_page, check, settings, mailoutbox):
    page = open_page(phone=True)
    page.goto("/reset-password")
    check(page, "reset-without-mail")
    settings.MAIL_IS_SET_UP = True
    page.goto("/sign-in")
    page.get_by_label("Email").fill(owner.user.email)
    for _ in range(5):
        page.get_by_label("Password").fill("wrong guess")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Try again in 15 minutes")
    check(page, "locked-out")

    page.get_by_role("link", name="Forgotten your password?").click()
    page.get_by_label("Email").fill(owner.user.email)
    check(page, "reset-ask")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Check your email")).to_be_visible()
    check(page, "reset-sent")
    for _ in range(200):
        if not mailoutbox:
            page.wait_for_timeout(100)
    page.goto(re.search(r"/reset-password/\S+", mailoutbox[0].body)[0])
    for label in ("New password", "New password again"):
        page.get_by_label(label, exact=True).fill("an entirely new password")
    check(page, "reset-choose")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_owner_adds_a_key_and_a_cap_keeps_what_was_typed(page, owner, check, settings):
    settings.OUTBOUND_ALLOWED_NETWORKS = ["127.0.0.1"]
    page.goto("/settings/model")
    expect(page.get_by_label("Address")).to_be_hidden()
    check(page, "model-empty")
    with ChatServer({"answer": "ready"}) as server:
        page.get_by_label("Provider").select_option("compatible")
        page.get_by_label("Address").fill(f"{server.url}/v1")
        page.get_by_label("Model for hard steps").fill("llama")
        for key, outcome in [("sk-wrong", "did not accept"), (KEY, "It works")]:
            page.get_by_label("API key").fill(key)
            page.get_by_role("button", name="Test").click()
            expect(page.locator("#outcome")).to_contain_text(outcome)
        check(page, "model-tested", both_widths=True)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Remove").first).to_be_visible()
    expect(page.get_by_label("API key")).to_be_empty()
    design, _ = create_design(type="workspace", prompt="", creation_key="k", actor=owner)
    Design.objects.update(engine={"name": "compatible", "strong": "a", "fast": "a", "own": True})
    page.reload()
    check(page, "model-saved", both_widths=True)

    usage.record(owner.organisation, own_key=True, input_tokens=41_200, output_tokens=9_300)
    page.get_by_role("link", name="Usage").click()
    page.get_by_label("Tokens a month").fill("50000")
    page.keyboard.press("Enter")
    expect(page.get_by_text("50,500 of 50,000")).to_be_visible()
    check(page, "usage", both_widths=True)

    page.route_web_socket("**/socket", lambda socket: None)  # The live server has none.
    page.goto(f"/designs/{design.pk}")
    message = page.locator("textarea[name=message]")
    message.fill("Help me run my bakery")
    message.press("Enter")
    expect(page.locator("#toasts")).to_contain_text("monthly cap of 50,000 tokens")
    expect(message).to_have_value("Help me run my bakery")
    check(page, "design-at-cap")
