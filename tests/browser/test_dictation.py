"""Talking to a page design through the browser's own recogniser."""

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button
from tests.browser.talking import Talker


@pytest.fixture(autouse=True)
def turns_never_end(settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"


@pytest.fixture
def talker(page, owner):
    talker = Talker(page, owner)
    talker.listen()
    return talker


def test_the_person_is_told_where_audio_goes_before_it_does(page, owner, check):
    talker = Talker(page, owner)
    talker.toggle.press("Enter")
    expect(page.get_by_text("may send your audio to the browser's maker")).to_be_visible()
    check(page, "voice-choice", both_widths=True)
    page.keyboard.press("Escape")
    expect(talker.toggle).to_be_focused()
    assert page.evaluate("speech.started") == 0

    talker.listen()
    expect(talker.toggle).to_have_accessible_name("Mute")
    talker.say("A page for my bakery")
    expect(talker.messages).to_have_count(1)
    expect(talker.toggle).to_be_focused()
    talker.say("we sell <b>rye</b> and", final=False)
    expect(talker.caption).to_have_text("we sell <b>rye</b> and")
    check(page, "voice-listening", both_widths=True)

    page.reload()
    talker.toggle.click()
    expect(talker.status).to_contain_text("Listening with your browser")


def test_phrases_arrive_in_order_and_leave_typing_alone(talker):
    talker.box.fill("half a thou")
    talker.say("A page for my bakery", "warmer", "warmer")
    talker.say("نبيع الخبز", final=False)
    talker.page.evaluate("speech.session.onend()")
    talker.say("never settled", final=False)
    expect(talker.messages).to_have_count(5)
    talker.say("cut short", final=False)
    talker.toggle.click()

    expect(talker.messages).to_have_text(
        ["A page for my bakery", "warmer", "warmer", "نبيع الخبز", "never settled", "cut short"]
    )
    expect(talker.box).to_have_value("half a thou")
    assert talker.page.evaluate("speech.session") is None


def test_a_poor_connection_neither_doubles_nor_drops_a_phrase(talker):
    def lose_the_answer(route):
        route.fetch()
        route.abort("internetdisconnected")

    talker.page.route("**/phrases", lose_the_answer, times=1)
    with talker.page.expect_event("requestfailed"):
        talker.say("A page for my bakery", "We sell rye")
    talker.page.reload()
    expect(talker.messages).to_have_text(["A page for my bakery", "We sell rye"])

    # Phrases that cannot be sent at all land after what was typed.
    talker.toggle.click()
    expect(talker.status).to_contain_text("Listening")
    talker.page.route("**/phrases", lambda route: route.abort("internetdisconnected"))
    talker.box.fill("typed")
    talker.say("first", "second")
    expect(talker.box).to_have_value("typed\nfirst\nsecond")
    expect(talker.status).to_contain_text("What you said is in the text box")
    expect(talker.toggle).to_have_accessible_name("Talk")

    button(talker.page, "Send").click()
    expect(talker.messages.last).to_have_text("typed first second")


def test_a_question_is_spoken_once_between_phrases_with_the_microphone_paused(page, owner, check):
    talker = Talker(page, owner)
    talker.is_asked("Asked while the microphone is off?")
    talker.is_asked(None)
    talker.listen()
    talker.is_asked("Which cakes?")
    expect(talker.status).to_contain_text("The microphone is paused")
    page.evaluate("speech.utterance.onend?.()")
    expect(talker.status).to_contain_text("Listening")

    talker.is_asked("Which cakes?")
    talker.toggle.click()
    talker.toggle.click()
    expect(talker.status).to_contain_text("Listening")
    talker.say("the lemon ones")
    expect(talker.messages).to_have_text(["the lemon ones"])
    assert talker.spoken == ["Which cakes?"]

    # It waits for the end of a phrase, and stops once it is answered.
    talker.page.evaluate("window.talk = setInterval(() => speech.session.hear('and', false), 50)")
    expect(talker.caption).to_have_text("and")
    talker.is_asked("A very long question? " * 20)
    assert talker.spoken == ["Which cakes?"]

    talker.page.evaluate("clearInterval(talk); speech.session.hear('and scones')")
    expect(talker.messages.last).to_have_text("and scones")
    expect(talker.status).to_contain_text("The microphone is paused")
    check(talker.page, "voice-speaking")
    talker.is_asked(None)
    expect(talker.status).to_contain_text("Listening")


def test_the_microphone_resumes_though_the_voice_never_ends(talker):
    for count, voice in enumerate(["none", "never starts", "works"], 1):
        talker.page.evaluate("voice => speech.voice = voice", voice)
        talker.is_asked(f"Why {count}?")
        talker.page.wait_for_function("n => speech.said.length == n && speech.session", arg=count)
        talker.say("because")
        expect(talker.messages).to_have_count(count)


def test_without_a_microphone_the_cause_is_named_and_typing_works(page, owner):
    talker = Talker(page, owner, """localStorage["sayso.voice"] = '{"recogniser": "browser"}'""")
    for trouble, cause in [
        ("speech.error = 'not-allowed'", "The microphone is blocked"),
        ("speech.error = 'audio-capture'", "No microphone was found"),
        ("void Object.defineProperty(window, 'isSecureContext', {value: false})", "secure address"),
    ]:
        page.evaluate(trouble)
        talker.toggle.click()
        expect(talker.status).to_contain_text(cause)
    talker.box.fill("A page for my bakery")
    talker.box.press("Enter")
    expect(talker.messages).to_have_count(1)
    button(page, "Dismiss").click()
    expect(talker.status).to_be_hidden()
