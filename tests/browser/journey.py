"""The steps of the main job, as a new user takes them in a real installation."""

import re

from playwright.sync_api import expect

from tests.conftest import PASSWORD

BRIEF = "I run a dental practice and we keep missing recalls"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def create_first_account(page, sayso):
    page.goto(sayso.first_account_link)
    page.get_by_label("Your name").fill("Owner")
    page.get_by_label("Organisation name").fill("Harbour Dental")
    page.get_by_label("Email").fill("owner@example.com")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    button(page, "Create account").click()
    page.get_by_role("heading", name="What do you need?").wait_for()


def describe(page, brief=BRIEF, kind="Workspace"):
    if "type=" not in page.url:
        page.locator(".kinds").get_by_text(kind, exact=True).click()
    page.get_by_label("Describe what you need").fill(brief)
    button(page, "Start").click()
    page.wait_for_url("**/designs/*")


def answer_every_form(page):
    """Takes the first choice of each question, until the plan appears."""
    form, plan = page.locator("#questions"), page.locator("#plan-editor")
    while True:
        form.or_(plan).wait_for()
        if plan.count():
            return
        this_form = page.locator(f"[data-gate='{form.get_attribute('data-gate')}']")
        for question in form.locator("fieldset").all():
            question.locator("label").first.click()
            if button(page, "Next").is_visible():
                button(page, "Next").click()
        button(page, "Send answers").click()
        this_form.wait_for(state="detached")


def open_table(page, name):
    if button(page, "Open the menu").is_visible():
        button(page, "Open the menu").click()
    page.get_by_role("navigation", name="Main").get_by_role("link", name=re.compile(name)).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)


def add_patient(page, name):
    open_table(page, "Patient")
    page.get_by_role("link", name=re.compile("^New")).first.click()
    page.get_by_role("main").get_by_role("textbox").first.fill(name)
    button(page, "Save").click()
    expect(page.get_by_role("main").get_by_text(name).first).to_be_visible()


def drag_an_appointment(page):
    """Moves a card one column on, and sees it still there after a reload."""
    open_table(page, "Appointment")
    page.locator(".tabs a").last.click()
    card = page.locator(".kanban-card").first
    card.wait_for()
    columns = page.locator(".column[role=group]")
    here = next(n for n, each in enumerate(columns.all()) if each.locator(".kanban-card").count())
    target = columns.nth(here + 1)
    before = target.locator(".kanban-card").count()

    start, end = card.bounding_box(), target.bounding_box()
    page.mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(end["x"] + 20, end["y"] + 60, steps=4)
    page.mouse.up()
    expect(page.locator("#announcer")).to_contain_text("moved to")

    page.reload()
    expect(target.locator(".kanban-card")).to_have_count(before + 1)
