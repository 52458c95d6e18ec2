"""The conversation page, against a real server with its sockets."""

import signal

import pytest
from playwright.sync_api import expect

from tests.any_model import TABLES_ONLY, AnyModel
from tests.browser import journey
from tests.browser.journey import button
from tests.installation import installed


@pytest.fixture(scope="module")
def model():
    with AnyModel() as server:
        yield server


@pytest.fixture(scope="module")
def sayso(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("conversation")
    with installed(folder, SAYSO_LEASE_SECONDS="6", **model.environment) as installation:
        yield installation


@pytest.fixture(scope="module")
def signed_in(browser, sayso):
    with browser.new_context() as context:
        journey.create_first_account(context.new_page(), sayso)
        return context.storage_state()


@pytest.fixture
def page(open_page, sayso, signed_in, model):
    model.release()
    page = open_page(base_url=sayso.url, storage_state=signed_in)
    page.goto("/")
    return page


def reach_a_plan(page):
    journey.describe(page, TABLES_ONLY)
    page.locator("#plan-editor").wait_for()


def test_nothing_is_preselected_and_unsent_answers_survive_a_reload(page):
    journey.describe(page)
    questions = page.locator("#questions fieldset")
    questions.first.wait_for()
    expect(page.locator("#questions input:checked")).to_have_count(0)

    questions.first.get_by_label("I'm not sure yet").check()
    button(page, "Next").click()
    page.locator("#message").fill("Half a thought")
    page.reload()

    expect(questions.nth(1)).to_be_visible()
    expect(page.locator("#message")).to_have_value("Half a thought")
    button(page, "Back").click()
    expect(questions.first.get_by_label("I'm not sure yet")).to_be_checked()

    button(page, "Send answers").click()
    expect(questions.nth(1)).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Choose an answer")

    button(page, "Skip to the plan").click()
    expect(page.locator("#plan-editor")).to_be_visible()


def test_a_message_stays_text_and_a_reload_draws_the_same_cards(page):
    words = '<img src=x onerror="alert(1)"> عيادة 🦷'
    reach_a_plan(page)

    page.locator("#message").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator(".block")).to_have_count(2)
    expect(page.locator("#message")).to_have_value("")
    expect(page.locator("#message")).to_be_focused()
    live = page.locator("#studio").inner_text()
    page.reload()

    assert words in live
    assert page.locator("#studio").inner_text() == live


def test_stop_gives_the_plan_back_and_retry_builds_it(page, model, check):
    reach_a_plan(page)
    model.hold()
    button(page, "Approve and build").click()

    expect(page.locator("#checklist [data-state=running]").first).to_be_visible()
    check(page, "building")

    button(page, "Stop").click()
    expect(button(page, "Approve and build")).to_be_visible()
    check(page, "stopped")
    model.release()
    button(page, "Retry").click()

    expect(page.get_by_role("heading", name="Your workspace is ready")).to_be_visible()
    expect(page.get_by_role("navigation", name="Main")).to_contain_text("Your workspaces")


def test_a_page_that_lost_its_server_catches_up(page, sayso, check):
    reach_a_plan(page)
    other = page.context.new_page()  # Its console may report the lost socket.
    other.goto(page.url)
    page.goto("about:blank")

    sayso.stop(signal.SIGKILL)
    expect(other.locator("#unreachable")).to_be_visible()
    sayso.start()
    page.goto(other.url)
    button(page, "Decline").click()

    expect(other.get_by_role("heading", name="Nothing was built")).to_be_visible(timeout=90_000)
    expect(other.locator("#unreachable")).to_be_hidden()
    check(other, "declined")


def test_a_design_takes_a_file_and_can_be_renamed_and_deleted(page):
    reach_a_plan(page)
    file = {"name": "prices.txt", "mimeType": "text/plain", "buffer": b"Check-up 40"}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("link", name="prices.txt")).to_be_visible()

    page.get_by_label("Design actions").click()
    button(page, "Rename").click()
    page.get_by_label("Name", exact=True).fill("Mine, all mine")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Mine, all mine")

    page.get_by_label("Design actions").click()
    button(page, "Delete").click()
    button(page.locator("#confirm"), "Delete").click()
    expect(page.locator(".toast")).to_contain_text("Deleted")
    expect(page.locator("#recent")).not_to_contain_text("Mine, all mine")


def test_a_plan_edited_by_hand_shows_in_the_thread_and_the_title(page):
    reach_a_plan(page)

    page.locator("#plan-workspace").click()
    page.locator("#plan-popover").get_by_role("textbox").first.fill("River & <b>Lake</b>")
    page.keyboard.press("Enter")

    expect(page.locator(".block")).to_contain_text("River & <b>Lake</b>")
    expect(page.get_by_role("heading", level=1)).to_have_text("River & <b>Lake</b>")
    expect(page).to_have_title("River & <b>Lake</b> · Sayso")
    page.get_by_label("Design actions").click()
    button(page, "Rename").click()
    expect(page.locator("#new-title")).to_have_value("River & <b>Lake</b>")


def test_typing_goes_on_through_a_send_and_a_redraw(page):
    reach_a_plan(page)
    box, held = page.locator("#message"), []
    page.route("**/move", lambda route: held.append(route))

    box.fill("Add a table for paddles")
    page.keyboard.press("Enter")
    page.keyboard.type("Nxt")
    for _ in "xt":
        page.keyboard.press("ArrowLeft")
    held[0].continue_()
    expect(page.locator(".block")).to_have_count(2)
    page.keyboard.type("e")

    expect(box).to_have_value("Next")


def test_a_message_that_did_not_arrive_comes_back_to_the_box(page):
    reach_a_plan(page)
    page.route("**/move", lambda route: route.abort("internetdisconnected"))

    page.locator("#message").fill("Add a table for paddles")
    page.keyboard.press("Enter")

    expect(page.locator(".toast")).to_contain_text("cannot be reached")
    expect(page.locator("#message")).to_have_value("Add a table for paddles")


def test_a_double_click_makes_one_move(page, model):
    reach_a_plan(page)
    model.hold()

    button(page, "Approve and build").dblclick()
    expect(page.locator("#checklist [data-state=running]").first).to_be_visible()
    button(page, "Stop").click()
    button(page, "Retry").wait_for()

    expect(page.locator(".by-author")).to_have_count(2)
    expect(page.locator(".toast")).to_have_count(0)


def test_a_provider_that_refuses_gives_a_failed_turn_with_retry(page, model, check, monkeypatch):
    reach_a_plan(page)
    monkeypatch.setattr(model, "refusing", True)

    button(page, "Approve and build").click()

    expect(page.locator("#thread .notice")).to_contain_text("did not accept the key")
    expect(button(page, "Retry")).to_be_visible()
    check(page, "failed")


def test_a_tab_leaves_a_design_that_was_deleted_in_another(page):
    reach_a_plan(page)
    other = page.context.new_page()
    other.goto(page.url)

    page.get_by_label("Design actions").click()
    button(page, "Delete").click()
    button(page.locator("#confirm"), "Delete").click()

    expect(other.get_by_text("There is no such design.")).to_be_visible()
    expect(other.locator("#studio")).to_have_count(0)
