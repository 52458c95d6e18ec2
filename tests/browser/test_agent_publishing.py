"""Publishing an agent, and meeting it as a customer: on its page, and on another site."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from builder.agents.publishing.reach import addresses_of, set_reach
from builder.agents.runtime.models import Conversation
from builder.agents.verifying.methods import Site
from builder.agents.verifying.models import Passkey
from builder.agents.verifying.signed import rotate_secret
from tests.agents.editor.examples import make_agent
from tests.agents.editor.obliging import Obliging
from tests.agents.publishing.shop import A_PERSON, SIGNED, WHERE, edit, published, token_for
from tests.browser.journey import button
from tests.browser.talking import STAND_INS
from tests.outbound.receiver import receiving

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
SHOP_PAGE = """<!DOCTYPE html><html lang="en"><title>Bikes</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><main><h1>Bikes</h1></main>"""


@pytest.fixture(autouse=True)
def model(monkeypatch):
    return Obliging(monkeypatch)


@pytest.fixture
def shop():
    """The owner's own site. To a browser, 127.0.0.1 and localhost are different sites."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((SHOP_PAGE + server.line).encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def say(chat, text):
    chat.get_by_label("Your message").fill(text)
    chat.get_by_role("button", name="Send", exact=True).click()
    chat.locator("#talk:not([data-working])", has_text=text).wait_for()


def last_reply(chat):
    return chat.locator("[data-speaker=agent] .chat-bubble").last


def test_an_author_publishes_a_customer_is_handed_over_and_the_author_reads_it(
    page, owner, open_page, check, settings
):
    agent = make_agent(owner)
    page.goto(f"/agents/{agent.pk}")
    page.get_by_role("link", name="Publish").click()
    expect(page.locator(".concerns")).to_contain_text("2 tools with made-up data")
    check(page, "publish-first", both_widths=True)
    button(page, "Publish anyway").click()
    page.get_by_role("heading", name="Version 1 is live").wait_for()

    with receiving(settings) as desk:
        page.get_by_label("Webhook address").fill(desk.url)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Signing secret", exact=True)).to_have_value(re.compile("whsec_"))
        button(page, "Test").click()
        page.get_by_text("The test arrived.").wait_for()
        expect(page.get_by_label("Signing secret", exact=True)).to_be_visible()
        page.get_by_text("Allowed sites and limits").click()
        check(page, "publish-live", both_widths=True)

        chat = open_page(phone=True)
        chat.goto(page.get_by_label("Chat page", exact=True).input_value())
        say(chat, "I want a refund of 20 on order A1001")
        chat.reload()
        button(chat, "Yes").click()
        expect(last_reply(chat)).to_contain_text("I have refunded 20")
        say(chat, A_PERSON)
        check(chat, "chat-handed-over", both_widths=True)
        chat.get_by_label("How can a person reach you?").fill("07700 900123")
        button(chat, "Leave details").click()
        chat.get_by_text("We have noted 07700 900123").wait_for()
        assert chat.context.cookies() == []

        page.get_by_role("link", name="Conversations").click()
        page.get_by_role("link", name="Handed over").click()
        check(page, "transcripts", both_widths=True)
        page.get_by_role("link", name="I want a refund").click()
        page.get_by_text("They ask to be reached at 07700 900123").wait_for()
        button(page, "Save as a test").click()
        page.get_by_text("Saved as the test").wait_for()
        check(page, "transcript", both_widths=True)

    edit(agent, owner, greeting="Welcome to Bikes.")
    page.get_by_role("link", name="Publish").click()
    expect(page.locator(".changes ins")).to_have_text("Welcome to Bikes.")
    check(page, "publish-changes")


def test_a_passkey_is_created_and_only_using_it_lets_the_guarded_tool_run(
    owner, open_page, check, settings, mailoutbox, shop, live_server
):
    settings.MAIL_IS_SET_UP = True
    publication = published(owner).publication
    page = open_page()
    device = page.context.new_cdp_session(page)
    device.send("WebAuthn.enable")
    device.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    page.goto(publication.get_absolute_url())

    def verify(chat):
        expect(chat.locator("#verified")).to_be_hidden()
        expect(chat.locator("#talk")).not_to_contain_text("has shipped")
        button(chat, "Use my passkey").click()
        expect(last_reply(chat)).to_contain_text("A1001 has shipped")
        expect(chat.locator("#verified")).to_be_visible()

    say(page, WHERE)
    check(page, "chat-verify", both_widths=True)
    button(page, "I don’t have one").click()
    page.get_by_label("Your email address").fill("Ada@example.com")
    page.get_by_label("I agree that Acme keeps").check()
    check(page, "chat-enrol", both_widths=True)
    button(page, "Email me a code").click()
    page.get_by_label("Code from the email").fill("12")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("Tries left: 4")
    page.get_by_label("Code from the email").fill(mailoutbox[0].body[:6])
    button(page, "Create my passkey").click()
    page.get_by_text("Your passkey is ready").wait_for()
    assert not Conversation.objects.get().verified
    verify(page)
    assert Conversation.objects.get().state.subject == "ada@example.com"
    check(page, "chat-verified", both_widths=True)

    shop.line = addresses_of(publication, Site(live_server.url)).embed
    page.goto(shop.url)
    button(page, "Chat").click()
    say(page.frame_locator("iframe"), WHERE)
    verify(page.frame_locator("iframe"))
    assert not page.evaluate("Object.keys(sessionStorage).filter(key => key.includes('visit'))")

    owners = open_page(owner)
    owners.goto("/agents/customers")
    button(owners, "Make a secret").click()
    owners.get_by_label("New secret", exact=True).wait_for()
    check(owners, "customer-sign-in", both_widths=True)
    button(owners, "Remove this passkey of ada@example.com").click()
    button(owners, "Remove").click()
    owners.get_by_text("No passkeys yet.").wait_for()
    assert not Passkey.objects.exists()


def test_the_embed_keeps_a_signed_in_customers_conversation_until_they_sign_out(
    owner, open_page, check, shop, live_server
):
    agent = published(owner, identity=SIGNED)
    publication = set_reach(agent, actor=owner, sites=[shop.url])
    token = token_for(rotate_secret(actor=owner))
    line = addresses_of(publication, Site(live_server.url)).embed
    shop.line = line.replace(" async", f' async data-identity-token="{token}"')
    page = open_page()
    page.goto(shop.url)
    chat = page.frame_locator("iframe")

    button(page, "Chat").click()
    say(chat, WHERE)
    expect(last_reply(chat)).to_contain_text("A1001 has shipped")
    page.reload()
    expect(last_reply(chat)).to_contain_text("A1001 has shipped")
    check(page, "chat-embedded", both_widths=True)

    page.evaluate("Sayso.identify()")
    expect(chat.locator(".chat-line")).to_have_count(1)
    say(chat, WHERE)
    expect(last_reply(chat)).to_contain_text("Please sign in first")
    page.evaluate("token => Sayso.identify(token)", token)
    expect(last_reply(chat)).to_contain_text("A1001 has shipped")

    chat.get_by_label("Your message").press("Escape")
    expect(page.locator("iframe")).to_be_hidden()
    expect(button(page, "Chat")).to_be_focused()
    assert page.context.cookies() == []


def test_a_voice_agent_listens_and_speaks_through_the_browser(owner, open_page, check):
    page = open_page(phone=True)
    page.add_init_script(f"{STAND_INS}\nspeech.voice = 'none';")
    page.goto(published(owner, "voice").publication.get_absolute_url())

    button(page, "Talk").click()
    page.wait_for_function("() => speech.said.length && speech.session")
    expect(page.locator("#caption")).to_have_text("Listening…")
    page.evaluate("speech.session.hear('I want a refund')")
    page.wait_for_function("() => speech.said.length === 2 && speech.session")
    assert not page.evaluate("speech.said.some(each => each.overheard)")
    said = [each["text"] for each in page.evaluate("speech.said")]
    assert said == page.locator("[data-speaker=agent] .chat-bubble p").all_text_contents()

    page.evaluate("speech.session.fail('network')")
    expect(page.locator("#trouble")).to_contain_text("You can write instead")
    check(page, "chat-voice")


def test_a_rep_vouches_for_the_customer_on_a_real_call(page, owner, check):
    page.goto(f"/agents/{published(owner, 'copilot').pk}/publish")
    button(page, "Start a call").click()
    page.get_by_label("What was said").fill(WHERE)
    page.keyboard.press("Enter")
    page.get_by_label("once you have checked it").fill("ada@example.com")
    check(page, "copilot-call", both_widths=True)
    button(page, "Verified").click()

    expect(last_reply(page)).to_contain_text("A1001 has shipped")
    assert Conversation.objects.get().state.subject == "ada@example.com"
