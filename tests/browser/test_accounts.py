from playwright.sync_api import expect

from studio.accounts.first_account import setup_path
from studio.accounts.models import Organisation
from tests.conftest import PASSWORD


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
