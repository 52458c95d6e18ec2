"""Each state of the conversation page, at both widths, with no socket to tell it of changes."""

import pytest
from playwright.sync_api import expect

from studio.engines import registry
from studio.engines.status import Status
from tests.browser.journey import button
from tests.conversations.helpers import Talk, design_at_gate, work

PLAN = {
    "template_name": "Boat hire",
    "objects": [{"name": f"Table {number} with a name that goes on and on"} for number in range(9)],
}


@pytest.fixture
def page(any_page, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    any_page.route_web_socket("**/socket", lambda socket: None)
    return any_page


def test_a_design_goes_from_empty_to_working_to_stopped(page, api, check, monkeypatch):
    downloading = Status("local", "", "downloading", "Downloading the model: 1.4 of 3.4 GB", 0.4)
    monkeypatch.setattr(registry, "status", lambda *pinned: downloading)
    page.goto(f"/designs/{Talk(api, 'workspace', '').id}")
    check(page, "empty")

    page.locator("#message").fill("We hire out boats")
    button(page, "Send").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    check(page, "waiting")

    button(page, "Stop").click()
    expect(button(page, "Retry")).to_be_in_viewport()
    check(page, "stopped-early")


def test_a_failure_and_a_refusal_are_in_sight_and_leave_a_way_on(page, owner, check):
    page.goto(f"/designs/{design_at_gate(owner, 'plan', {'plan': PLAN}).pk}")
    assert page.locator(".block").bounding_box()["height"] < 100

    button(page, "Approve and build").click()
    expect(button(page, "Stop")).to_be_in_viewport()
    check(page, "approved")
    work()  # The design has no brief, so this goes wrong.
    expect(button(page, "Retry")).to_be_in_viewport()
    check(page, "went-wrong")

    button(page, "Decline").click()
    button(page, "Stop").wait_for()
    work()
    expect(button(page, "Bring the plan back")).to_be_in_viewport()
    check(page, "refused")


def test_a_brief_outlasts_an_expired_session(open_page, owner):
    page = open_page(owner)
    page.route("**/*suggest*", lambda route: route.fulfill(status=204))
    page.goto("/")
    page.get_by_label("Describe what you need").fill("We hire out boats")
    session = page.context.cookies()
    page.context.clear_cookies(name="sessionid")

    button(page, "Start").click()
    page.wait_for_url(lambda url: "/sign-in" in url)
    page.context.add_cookies(session)
    page.goto("/")

    expect(page.get_by_label("Describe what you need")).to_have_value("We hire out boats")
