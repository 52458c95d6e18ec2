"""From an empty data folder to a workspace in use."""

import pytest
from playwright.sync_api import expect

from tests.any_model import AnyModel
from tests.browser import journey
from tests.browser.journey import button
from tests.installation import installed


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_new_user_gets_from_a_sentence_to_a_workspace(tmp_path, open_page, check, phone):
    with AnyModel() as model, installed(tmp_path, **model.environment) as sayso:
        page = open_page(phone=phone, base_url=sayso.url)
        journey.create_first_account(page, sayso)
        check(page, "home")

        journey.describe(page)
        page.locator("#questions").wait_for()
        check(page, "questions")
        journey.answer_every_form(page)
        check(page, "outline")
        assert page.get_by_text("Your workspaces").count() == 0

        button(page, "Approve and build").click()
        expect(page.get_by_role("heading", name="Your workspace is ready")).to_be_visible()
        check(page, "built")

        button(page, "Keep it private").click()
        expect(page.get_by_text("It stays private").first).to_be_visible()
        page.get_by_role("link", name="Open the workspace").click()
        journey.add_patient(page, "Zoë <O'Neil>")
        journey.drag_an_appointment(page)


@pytest.mark.real_model
def test_the_local_model_does_the_main_job(tmp_path, open_page, check):
    with installed(tmp_path, SAYSO_ENGINE="local") as sayso:
        page = open_page(base_url=sayso.url)
        page.set_default_timeout(30 * 60_000)  # The first run downloads the model.
        journey.create_first_account(page, sayso)

        journey.describe(page)
        journey.answer_every_form(page)
        check(page, "real-outline")
        button(page, "Approve and build").click()
        page.get_by_role("link", name="Open the workspace").click()

        journey.add_patient(page, "First patient")
        journey.drag_an_appointment(page)
        check(page, "real-kanban")
