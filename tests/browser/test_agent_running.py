"""Trying an agent of each type, and running its tests."""

import pytest
from playwright.sync_api import expect

from builder.agents.saved_tests import add_test
from tests.agents.editor.examples import TRACKS, make_agent
from tests.agents.editor.obliging import Obliging
from tests.browser.journey import button
from tests.browser.talking import STAND_INS


@pytest.fixture(autouse=True)
def model(monkeypatch):
    return Obliging(monkeypatch)


def open_agent(page, owner, agent_type, tab=""):
    agent = make_agent(owner, agent_type)
    page.goto(f"/agents/{agent.pk}{tab}")
    page.get_by_role("heading", name="Try it").wait_for()
    return agent


def say(page, text):
    page.get_by_label("Message to the agent").fill(text)
    page.keyboard.press("Enter")
    page.locator("#try-lines:not([data-working])", has_text=text).wait_for()


def test_a_guarded_tool_waits_for_the_switch_and_the_chat_becomes_a_test(page, owner, check, model):
    open_agent(page, owner, "chat", "/tests")
    model.free.clear()
    button(page, "Where is my order A1001?").click()
    page.locator(".chat-working").wait_for()
    page.reload()
    expect(page.locator(".chat-working")).to_be_visible()
    model.free.set()

    page.locator(".pretend[data-needed]").wait_for()
    expect(page.locator("#talk")).not_to_contain_text("has shipped")
    page.get_by_label("Act as a verified customer").check()
    expect(page.locator("#talk .call").last).to_contain_text("Ran")
    expect(page.locator("#talk .chat-bubble").last).to_contain_text("A1001 has shipped")

    button(page, "Save as a test").click()
    expect(page.locator("#board .test")).to_have_count(2)
    check(page, "agent-try-chat")
    page.goto(page.url.replace("/tests", "/try"))
    page.locator(".call").last.wait_for()
    check(page, "agent-try-alone", both_widths=True)


def test_a_run_shows_its_progress_and_why_a_test_failed(page, owner, check, model):
    agent = make_agent(owner)
    wrong = TRACKS.model_copy(deep=True, update={"title": "Expects a delay"})
    wrong.expect.says = ["delayed"]
    add_test(agent, wrong, actor=owner)
    page.goto(f"/agents/{agent.pk}/tests")
    expect(page.get_by_role("link", name="Write a test for Give a refund")).to_be_visible()

    model.free.clear()
    page.get_by_label("How many times").select_option("3")
    button(page, "Run all").click()
    expect(page.locator("#board")).to_contain_text("0 of 6 played")
    page.get_by_text("Expects a delay").click()
    model.free.set()

    expect(page.locator("#board")).to_contain_text("3 of 6 passed")
    expect(page.locator("[data-passed=no]")).to_contain_text("delayed")
    expect(button(page, "Fix this")).to_be_visible()
    check(page, "agent-tests", both_widths=True)


def test_a_voice_agent_hears_a_phrase_and_speaks_its_reply(page, owner, check):
    page.add_init_script(STAND_INS)
    open_agent(page, owner, "voice", "/capabilities")
    button(page, "Talk").click()
    button(page, "Start listening").click()
    page.wait_for_function("() => speech.said.length === 1")
    page.evaluate("speech.utterance.onend()")
    expect(page.locator("#voice-status")).to_contain_text("Listening")

    page.evaluate("speech.session.hear('Where is my order A1001?')")
    page.wait_for_function("() => speech.said.length === 2")
    bubbles = page.locator("[data-speaker=agent] .chat-bubble p").all_text_contents()
    assert page.evaluate("speech.said") == [{"text": each, "overheard": False} for each in bubbles]
    check(page, "agent-try-voice", both_widths=True)


def test_a_copilot_suggests_and_then_wraps_up(page, owner, check):
    open_agent(page, owner, "copilot", "/capabilities")
    page.get_by_label("Act as a verified customer").check()
    page.locator(".pretend [checked]").wait_for()
    say(page, "Where is my order A1001?")
    button(page, "Say this as the rep").click()
    expect(page.locator("[data-speaker=rep]")).to_contain_text("has shipped")

    button(page, "End the call and wrap up").click()
    expect(page.locator("[data-kind=wrap_up]")).to_contain_text("A1001")
    check(page, "agent-try-copilot")


def test_a_translation_goes_both_ways(page, owner, check):
    open_agent(page, owner, "translation")
    say(page, "Buenos días")
    page.locator(".speakers").get_by_text("Rep").click()
    say(page, "Good morning")

    expect(page.locator("[data-speaker=customer] + [data-kind=translation]")).to_be_visible()
    expect(page.locator("[data-speaker=rep] + [data-kind=translation]")).to_be_visible()
    check(page, "agent-try-translation", both_widths=True)


def test_a_background_agent_is_tried_then_activated_and_its_runs_are_logged(page, owner, check):
    agent = open_agent(page, owner, "background")
    button(page, "A late parcel").click()
    button(page, "Run").click()
    expect(page.locator("#tried")).to_contain_text("The run has finished.")
    expect(page.locator("#tried .call")).to_contain_text("A1001")
    check(page, "agent-try-background", both_widths=True)
    button(page, "Save as a test").click()
    expect(page.get_by_text("Saved as the test")).to_be_visible()

    page.goto(f"/agents/{agent.pk}/runs")
    button(page, "Activate").click()
    page.request.post(page.get_by_label("Web address").input_value(), data="About order Z9999")
    page.reload()
    page.locator(".test summary", has_text="Z9999").click()
    expect(page.locator(".test[open]")).to_contain_text("The run has finished.")
    check(page, "agent-runs", both_widths=True)
