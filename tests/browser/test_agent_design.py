"""From a brief to the editor, in a real installation."""

from playwright.sync_api import expect

from tests.any_model import AnyModel
from tests.browser import journey
from tests.browser.journey import button
from tests.installation import installed

BRIEF = (
    "A chat agent for my bike shop. Customers track an order by its order number, and cancel an "
    "order. Never promise a delivery date. We are open from 9am to 6pm."
)


class Designing(AnyModel):
    def _answer(self, asked):
        answer = super()._answer(asked)
        if "customer_says" in answer:  # The one list that may not be so short.
            answer |= {"customer_says": ["Where is it?", "Has it shipped?"], "kind": "check"}
        return answer


def test_a_brief_becomes_a_draft_despite_a_reload_during_a_turn(tmp_path, open_page, check):
    with Designing() as model, installed(tmp_path, **model.environment) as sayso:
        page = open_page(base_url=sayso.url)
        journey.create_first_account(page, sayso)
        page.goto("/?type=chat")
        model.hold()
        journey.describe(page, BRIEF)
        assert model.waiting.wait(30)
        page.reload()
        expect(button(page, "Stop")).to_be_visible()
        model.release()
        answer_unsure(page)
        expect(page.locator(".by-author", has_text=BRIEF)).to_have_count(1)
        check(page, "agent-overview", both_widths=True)

        page.get_by_role("tab", name="Use Cases").press("ArrowRight")
        button(page, "Build draft").click()
        page.get_by_text("The draft is ready", exact=True).click()
        expect(page.get_by_role("tabpanel")).to_contain_text("Never promise a delivery date.")
        check(page, "agent-built", both_widths=True)

        button(page, "Try it").click()
        page.get_by_label("Message to the agent").fill("Half a sentence")
        page.locator("#try-lines .chat-bubble").wait_for()
        page.locator("#revision").evaluate("input => { input.value = 0 }")
        page.dispatch_event("#listener", "catch-up")
        expect(page.locator("#revision")).not_to_have_value("0")
        expect(page.get_by_label("Message to the agent")).to_have_value("Half a sentence")
        expect(page.get_by_label("Message to the agent")).to_be_focused()
        assert "/designs/" in page.url

        button(page, "Open draft").click()
        page.get_by_role("link", name="Instructions").click()
        expect(page.get_by_label("Rule", exact=True).first).to_have_value(
            "Never promise a delivery date."
        )
        page.goto("/agents")
        check(page, "agents")
        page.close()


def answer_unsure(page):
    form, build = page.locator("#questions"), button(page, "Build draft")
    while form.or_(build).wait_for() or not build.count():
        this_form = page.locator(f"[data-gate='{form.get_attribute('data-gate')}']")
        for question in form.locator("fieldset").all():
            question.get_by_label("I'm not sure yet").check()
            if button(page, "Next").is_visible():
                button(page, "Next").click()
        button(page, "Send answers").click()
        this_form.wait_for(state="detached")
