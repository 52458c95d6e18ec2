"""A multi-agent demo, from its brief to an observation of its journey."""

from playwright.sync_api import expect

from studio.engines import registry
from tests.agents.demos.examples import BRIEF, scripted
from tests.browser import journey
from tests.browser.journey import button


def take_next_step(page, title):
    step = page.get_by_role("group", name="The next step")
    expect(step).to_contain_text(f"Next: {title}")
    step.get_by_role("button").first.click()
    expect(page.get_by_text(f"Next: {title}")).to_have_count(0)
    expect(page.locator(".chat-working")).to_have_count(0)


def await_turn(page, label):
    """With no socket to nudge it, the page has to be told to catch up."""
    for _ in range(200):
        if button(page, label).count():
            return
        page.wait_for_timeout(300)
        page.dispatch_event("#listener", "catch-up")
    raise AssertionError(f"{label} never appeared.")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def test_a_journey_is_played_across_a_reload_and_observed(page, check, monkeypatch):
    model = scripted()
    monkeypatch.setattr(registry, "open_session", lambda *choice: model.session())
    page.route_web_socket("**/socket", lambda socket: None)  # The live server has none.
    page.goto("/?type=demo")
    journey.describe(page, BRIEF)
    await_turn(page, "Build demo")
    check(page, "demo-journey", both_widths=True)
    button(page, "Build demo").click()
    await_turn(page, "Play it")
    open_tab(page, "Agents")
    expect(page.get_by_role("link", name="Open the Copilot")).to_be_visible()
    open_tab(page, "Connections")
    expect(page.get_by_text("Checked", exact=True)).to_have_count(5)

    button(page, "Play it").click()
    chat, desk = page.locator("#try-lines"), page.locator(".demo-desk")
    take_next_step(page, "Ask a general question")
    take_next_step(page, "Track an order")
    expect(chat.locator(".chat-who").last).to_have_text("Orders specialist")
    page.reload()
    button(page, "Go on as verified").click()
    expect(chat.locator(".call").last).to_contain_text("Ran")
    page.get_by_label("Message as the visitor").fill("Please check the balance of ACC-1001.")
    page.keyboard.press("Enter")
    expect(chat.locator(".chat-who").last).to_have_text("Billing specialist")
    expect(chat.locator(".call").last).to_contain_text("Ran")

    button(page, "Open demo").click()
    page.wait_for_url("**/demos/*")
    open_tab(page, "Preview")
    page.get_by_text("Skip to another step").click()
    button(page, "Ask for a person").click()
    expect(desk).to_contain_text("Ran track order")
    take_next_step(page, "The Copilot assists")
    suggestion = desk.locator(".chat-bubble p").inner_text()
    check(page, "demo-person", both_widths=True)
    button(page, "Send this to the visitor").click()
    expect(chat.locator("[data-speaker=rep]")).to_contain_text(suggestion)
    page.get_by_label("Message as the rep").fill("Is <b>that</b> all?")
    button(page, "Send as the rep").click()
    expect(chat).to_contain_text("Is <b>that</b> all?")
    expect(page.get_by_label("Message as the rep")).to_be_empty()
    button(page, "End and wrap up").click()
    expect(desk).to_contain_text("Reason for contact")

    open_tab(page, "Validate")
    step = page.get_by_role("group", name="Track an order")
    step.get_by_label("Note").fill("It should give the carrier.")
    step.get_by_role("button", name="Does not work").click()
    expect(page.locator(".demo-observation")).to_contain_text("It should give the carrier.")
    page.locator("#demo-tests").scroll_into_view_if_needed()
    button(page, "Run the tests of the Orders specialist").click()
    expect(page.locator("#demo-tests")).to_contain_text("passed")
    check(page, "demo-tested", both_widths=True)
