"""A page takes shape in the studio: typing, speech, a question, edits, undo and publishing."""

import threading

import pytest
from playwright.sync_api import expect

from sketch.access import page_of
from sketch.editing import edit_text
from sketch.look import Style
from sketch.starting import start_from
from tests.browser import journey
from tests.browser.conftest import violations
from tests.browser.journey import button
from tests.browser.talking import STAND_INS
from tests.engines.providers import ChatServer
from tests.installation import installed
from tests.sketch.pages.samples import florist, photograph

HEADLINE = "Flowers to make you smile"
ANSWERS = {
    "headline": HEADLINE,
    "about": "Come in and choose something lovely.",
    "cards": ["Bouquets", "Plants", "Weddings"],
    "heading": "Good to know",
    "kind": "practical",
    "line": "Ask us about them when you visit.",
    "new": "Flowers, daily",
}


class Writer(ChatServer):
    """A model that can be made to wait."""

    def __init__(self):
        super().__init__(self.write)
        self.may_answer = threading.Event()
        self.may_answer.set()

    def write(self, asked):
        self.may_answer.wait(60)
        return {name: ANSWERS[name] for name in asked.schema["properties"]}


def say(page, phrase):
    page.get_by_role("textbox", name="Message").fill(phrase)
    button(page, "Send").click()
    expect(page.locator(".by-author").last).to_contain_text(phrase)


def text(page, name):
    return page.frame_locator("#preview").get_by_role("textbox", name=name, exact=True).first


def retype(field, words):
    field.click()
    field.press("ControlOrMeta+a")
    field.press_sequentially(words)


def test_a_page_is_talked_into_shape_and_published(tmp_path, open_page, check):
    with Writer() as model, installed(tmp_path, **model.environment) as sayso:
        page = open_page(base_url=sayso.url)
        page.add_init_script(STAND_INS)
        journey.create_first_account(page, sayso)
        page.locator(".kind", has_text="Page").click()
        button(page, "Start blank").click()
        expect(page.get_by_text("watch it take shape")).to_be_visible()
        check(page, "page-blank", both_widths=True)

        preview = page.frame_locator("#preview").locator("body")
        preview.evaluate("() => { window.neverReloaded = true }")
        say(page, "I want a page for my flower shop.")
        expect(text(page, "Headline")).to_have_text(HEADLINE)
        expect(page.locator("#scope")).to_contain_text("flower shop")
        expect(page.locator("#message")).to_be_in_viewport()

        say(page, "Gift cards can wait until later.")
        button(page, "Talk").click()
        button(page, "Start listening").click()
        expect(page.locator("#voice-status")).to_contain_text("Listening")
        page.evaluate("speech.session.hear('put gift cards on the page now')")
        expect(page.locator("#question")).to_contain_text("gift cards", ignore_case=True)
        page.wait_for_function("() => speech.said[0]?.text.includes('Put it on the page now?')")
        button(page, "Mute").click()
        expect(preview).not_to_contain_text("gift cards", ignore_case=True)
        check(page, "page-question", both_widths=True)

        # The answer's turn lands while the headline is half typed.
        model.may_answer.clear()
        button(page, "Yes").click()
        retype(text(page, "Headline"), "Zoë's")
        model.may_answer.set()
        expect(preview).to_contain_text("gift cards", ignore_case=True)
        page.keyboard.type(" <b>blooms</b>\n")
        expect(page.locator("#page-state")).to_have_attribute("data-version", "4")
        expect(text(page, "Headline")).to_have_text("Zoë's <b>blooms</b>")

        button(page, "Undo").click()
        expect(text(page, "Headline")).to_have_text(HEADLINE)
        button(page, "Redo").click()
        expect(text(page, "Headline")).to_have_text("Zoë's <b>blooms</b>")
        assert preview.evaluate("() => window.neverReloaded")

        button(page, "Publish").click()
        button(page.locator("#publish"), "Publish").click()
        address = page.get_by_label("Public address").input_value()
        check(page, "page-published", both_widths=True)
        button(page, "Done").click()
        say(page, "Make it darker.")
        expect(page.locator("#canvas")).to_have_attribute("data-publication", "behind")

        visitor = open_page(phone=True)
        visitor.goto(address)
        expect(visitor.get_by_role("heading", level=1)).to_have_text("Zoë's <b>blooms</b>")
        assert visitor.context.cookies() == []

        button(page, "Publish").click()
        button(page, "Withdraw").click()
        page.locator("#confirm-yes").click()
        expect(page.get_by_text("Only you can see this page")).to_be_visible()
        assert visitor.reload().status == 404
        page.close()  # Or it would go on asking a server that has stopped.


def visit(page, design):
    page.route_web_socket("**/socket", lambda socket: None)  # The live server has none.
    page.goto(f"/designs/{design.pk}")


@pytest.fixture
def design(owner):
    return start_from(florist(), Style(), title="Wild Stem", creation_key="k", actor=owner)[0]


def test_a_page_is_edited_restored_and_shared_on_a_phone(phone, design, check):
    page = phone
    visit(page, design)
    body = page.frame_locator("#preview").locator("body")
    retype(text(page, "Price"), "£19")
    scrolled = body.evaluate("() => scrollY")
    button(page, "History").click()

    expect(page.locator("#versions li").first).to_contain_text("£19")
    assert body.evaluate("() => scrollY") == scrolled > 0
    check(page, "page-history", both_widths=True)
    button(page, "Restore version 2").click()
    expect(text(page, "Price")).to_have_text("£18")

    page.keyboard.press("Escape")
    page.get_by_label("Download or share").click()
    page.get_by_role("link", name="Share as a template").click()
    shown = page.frame_locator("iframe").locator("body")
    expect(shown).to_contain_text("Hand-tied bouquet")
    expect(shown).not_to_contain_text("7946")
    check(page, "page-share", both_widths=True)

    button(page, "Share for review").click()
    expect(page.get_by_text("Waiting for review").first).to_be_visible()
    expect(shown).to_contain_text("Hand-tied bouquet")
    check(page, "page-template", both_widths=True)


def test_nothing_typed_into_the_page_is_lost(page, design, owner):
    visit(page, design)
    # A refused edit stays to be mended, until Escape drops it.
    headline = text(page, "Headline")
    headline.fill("x" * 201)
    headline.press("Enter")

    expect(page.locator("#toasts")).to_contain_text("the limit is 200")
    expect(headline).to_have_text("x" * 201)
    headline.press("Escape")
    expect(headline).to_have_text(florist().hero.headline)

    # A paragraph keeps its line breaks.
    retype(text(page, "Introduction"), "One")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("Two\n")

    expect(page.locator("#page-state")).to_have_attribute("data-version", "3")
    assert page_of(design).content.hero.tagline == "One\nTwo"

    # Words typed into a text that leaves the page are handed back.
    retype(text(page, "Section text"), "Worth keeping")
    about = page_of(design).content.sections[0]
    for field in ("title", "text"):
        edit_text(page_of(design), f"{about.id}.{field}", "", actor=owner)
    page.evaluate("document.body.dispatchEvent(new Event('page-changed'))")

    expect(page.get_by_label("Here is what you had typed")).to_have_value("Worth keeping")


def test_a_picture_is_added_described_published_and_removed(page, open_page, design, check):
    visit(page, design)
    file = {"name": "shop.jpg", "mimeType": "image/jpeg", "buffer": photograph()}
    page.get_by_label("Add pictures").set_input_files(file)
    retype(text(page, "What the picture shows"), "Our shop front\n")
    expect(page.frame_locator("#preview").get_by_alt_text("Our shop front")).to_be_visible()
    assert violations(page.frame(url="**/preview")) == []

    button(page, "Publish").click()
    button(page.locator("#publish"), "Publish").click()
    visitor = open_page()
    visitor.goto(page.get_by_label("Public address").input_value())
    visitor.get_by_role("heading", name="Pictures").scroll_into_view_if_needed()
    expect(visitor.get_by_alt_text("Our shop front")).to_have_js_property("naturalWidth", 1200)

    button(page, "Done").click()
    page.frame_locator("#preview").get_by_role("button", name="Remove").click()
    expect(page.frame_locator("#preview").locator("img")).to_have_count(0)
