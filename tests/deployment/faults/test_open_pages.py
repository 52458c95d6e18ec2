"""What an author with a page open sees while PostgreSQL is away."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import DESKTOP, find_chromium
from tests.browser.journey import button
from tests.services import wait_for

PATIENCE = {"timeout": 60_000}


@pytest.fixture
def page(author):
    url = author.sayso.url
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        context = browser.new_context(base_url=url, **DESKTOP)
        context.set_default_timeout(PATIENCE["timeout"])
        cookies = author.pages.cookies.items()
        context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies])
        yield context.new_page()
        browser.close()


def test_a_page_says_so_keeps_what_was_typed_and_listens_again(production, author, page, tmp_path):
    path = author.planned()
    with page.expect_websocket() as opened:
        page.goto(path)
    sockets, notice, box = [opened.value], page.locator("#unreachable"), page.locator("#message")
    page.on("websocket", lambda again: sockets.append(again))

    with production.postgresql.down():
        expect(notice).to_be_visible(**PATIENCE)
        # Playwright hears of a socket only while it is being asked something.
        wait_for(lambda: page.evaluate("1") and sockets[0].is_closed(), "the socket to close")
        box.fill("Add a table of guides")
        box.press("Enter")
        expect(page.locator(".toast")).to_contain_text("Try again in a minute", **PATIENCE)
        expect(box).to_have_value("Add a table of guides")
        page.screenshot(path=tmp_path / "open.png")
        fresh = page.context.new_page()
        assert fresh.goto(path).status == 503
        fresh.set_viewport_size({"width": 390, "height": 700})
        fresh.screenshot(path=tmp_path / "fresh.png")

    wait_for(lambda: page.evaluate("1") and not sockets[-1].is_closed(), "a new socket")
    fresh.get_by_role("link", name="Try again").click()
    button(fresh, "Decline").click()
    expect(page.get_by_role("heading", name="Nothing was built")).to_be_visible(**PATIENCE)
    expect(notice).to_be_hidden()
