"""One description, one working business: from Home to two leads on the board."""

from playwright.sync_api import expect

from tests.any_model import AnyModel
from tests.browser import journey
from tests.browser.journey import button
from tests.engines.providers import Said
from tests.installation import installed
from tests.sketch.business.examples import ANSWERS, BRIEF

COLD_START_MS = 120_000  # A new server's first turn loads all three planners.
ENQUIRY = {"name": "Omar Reyes", "email": "omar@example.com", "message": "My dog is matted."}


class Scripted(AnyModel):
    def _answer(self, asked):
        if asked.tools and "omar@" in asked.text and not asked.results:
            return Said("", calls=[("take_enquiry", ENQUIRY)])
        if asked.tools:
            return Said("Thank you.")
        fields = asked.schema["properties"].keys()
        answers = [*ANSWERS.values(), {"wants": "something else"}]
        return next((one for one in answers if one.keys() == fields), None) or super()._answer(
            asked
        )


def send_the_form(visitor, name, email, message):
    visitor.get_by_role("textbox", name="Name").fill(name)
    visitor.get_by_role("textbox", name="Email").fill(email)
    visitor.get_by_role("textbox", name="Message").fill(message)
    visitor.locator("form button").click()
    expect(visitor.get_by_role("status")).to_contain_text("Thank you")


def chat(visitor, *lines):
    visitor.get_by_text("Chat with us").click()
    window = visitor.frame_locator(".assistant iframe")
    for line in lines:
        window.get_by_label("Your message").fill(line)
        window.get_by_role("button", name="Send", exact=True).click()
        window.locator("#talk:not([data-working]) .chat-bubble", has_text=line).first.wait_for()


def test_a_visitor_sends_the_form_and_chats_and_the_owner_sees_both(tmp_path, open_page, check):
    with Scripted() as model, installed(tmp_path, **model.environment) as sayso:
        page = open_page(base_url=sayso.url)
        journey.create_first_account(page, sayso)
        expect(page.get_by_role("radio", name="Business")).to_be_checked()
        page.get_by_label("Describe what you need").fill(BRIEF)
        button(page, "Start").click()

        preview = page.frame_locator(".business-window iframe")
        expect(preview.get_by_text("£20")).to_be_visible(timeout=COLD_START_MS)
        expect(page.locator(".panel-actions")).to_contain_text("the page goes public")
        page.locator("#message").fill("A bath is now £25")
        page.locator("#message").press("Enter")
        expect(preview.get_by_text("£25")).to_be_visible()
        expect(page.get_by_role("region", name="Assistant")).to_contain_text("£25")
        check(page, "business-review", both_widths=True)

        button(page, "Approve and publish").click()
        expect(page.get_by_role("heading", name="Your business is ready")).to_be_visible()
        check(page, "business-built", both_widths=True)
        address = page.get_by_label("The page’s address").input_value()
        page.get_by_role("link", name="Open the Enquiry board").click()
        page.locator(".column[role=group]").first.wait_for()

        visitor = open_page(base_url=sayso.url)
        visitor.goto(address)
        send_the_form(visitor, "Ida Lindqvist", "ida@example.com", "Do you groom poodles?")
        new = page.locator(".column[role=group]").first.locator(".kanban-card")
        expect(new).to_contain_text(["Ida Lindqvist"])

        chat(
            visitor,
            "I have an enquiry: my dog is matted. I'm Omar Reyes, omar@example.com.",
            "Yes please",
        )
        expect(new.filter(has_text="Omar Reyes")).to_be_visible()
        expect(new).to_have_count(2)
