"""A page that works with a workspace and an agent, as its author and a visitor meet it."""

import os
import re
from pathlib import Path
from typing import get_args
from uuid import UUID

import pytest
from playwright.sync_api import expect

from builder.agents.publishing.reach import set_reach
from builder.records.validation import draft_of, parse_plan
from builder.records.views.places import table_url
from sketch.access import page_of
from sketch.connections import actions, looking, sections
from sketch.content import ChatButton, Content, Hero
from sketch.look.style import Colour, Layout, Style
from sketch.publishing.actions import publish
from sketch.rendering import render_page
from sketch.rendering.live import Attempt, Rows
from sketch.starting import start_from
from tests.agents.editor.obliging import Obliging
from tests.agents.publishing.shop import WHERE, published
from tests.browser.conftest import violations
from tests.browser.journey import button
from tests.browser.test_agent_publishing import last_reply, say
from tests.browser.test_page_studio import visit
from tests.records.plans import Built, field, plan, table
from tests.sketch.pages.joinery import PLAN
from tests.sketch.pages.samples import florist


def test_a_visitor_without_script_reaches_the_board_and_another_chats(
    owner, page, open_page, check, monkeypatch
):
    Obliging(monkeypatch)
    crm, agent = Built(PLAN, owner), published(owner)
    set_reach(agent, sites=["example.com"], actor=owner)
    crm.add("service", name="Fitted shelves", description="Oak or ash, made to measure.", price=240)
    design, _ = start_from(florist(), Style(), title="Wild Stem", creation_key="k", actor=owner)
    visit(page, design)
    dialog, preview = page.locator("#connect"), page.frame_locator("#preview")

    button(page, "Connect").click()
    button(dialog, "Add a form").click()
    dialog.get_by_label("The table that answers go to").select_option(label="Enquiry")
    dialog.get_by_label("Label for Message").fill("What do you need?")
    button(dialog, "Remove Job type").click()
    expect(button(dialog, "Remove Job type")).to_be_hidden()
    check(page, "connect-form", both_widths=True)
    button(dialog, "Add the form").click()
    label = preview.locator(".asking").get_by_role("textbox", name="Label", exact=True).first
    label.click()
    label.fill("Your name")
    label.press("Enter")
    expect(page.locator("#page-state")).to_have_attribute("data-version", "4")
    check(page, "connect-preview")
    button(preview, "Choose fields").click()
    expect(dialog.get_by_label("Label for Name")).to_have_value("Your name")

    button(dialog, "Back").click()
    dialog.get_by_label("The agent that visitors can talk to").select_option(label=agent.name)
    expect(preview.get_by_role("textbox", name="Chat button")).to_be_visible()
    check(page, "connect", both_widths=True)
    button(dialog, "Add a list").click()
    dialog.get_by_label("The view to show").select_option(str(crm["service"].views[0].id))
    button(dialog, "Add the list").click()
    expect(preview.get_by_role("row", name="Fitted shelves")).to_contain_text("$240.00")

    button(page, "Publish").click()
    button(page.locator("#publish"), "Publish").click()
    address = page.get_by_label("Public address").input_value()
    check(page, "connect-published")
    board = next(view for view in crm["enquiry"].views if view.type == "kanban")
    page.goto(table_url(board.table, view=board.id))

    visitor = open_page(phone=True)
    visitor.goto(address)
    visitor.get_by_text("Chat with us").click()
    chat = visitor.frame_locator("iframe")
    say(chat, WHERE)
    expect(last_reply(chat)).to_contain_text("verify who you are")
    check(visitor, "connect-chat", both_widths=True)

    # Without the agent, the page is in its strictest sandbox, and posts with no origin.
    actions.remove_agent(page_of(design), actor=owner)
    publish(page_of(design), actor=owner)
    visitor = open_page(java_script_enabled=False)
    visitor.goto(address)
    visitor.get_by_label("Your name").fill("Ada Visitor")
    visitor.get_by_label("Email").fill("ada@example.com")
    visitor.get_by_label("Phone").fill("ring me")
    button(visitor, "Send").click()
    expect(visitor.get_by_role("alert")).to_be_in_viewport()
    expect(visitor.get_by_label("Phone")).to_have_accessible_description(re.compile("in digits"))
    visitor.get_by_label("Phone").fill("")
    visitor.get_by_label("Phone").press("Enter")
    expect(visitor.get_by_role("status")).to_contain_text("Thank you")
    expect(visitor.get_by_role("status")).to_be_in_viewport()
    expect(page.get_by_role("group", name="New", exact=True)).to_contain_text("Ada Visitor")


def with_every_control():
    """A page whose form has just been refused, and what it shows."""
    fields = [
        field("name", required=True),
        field("email", "email"),
        field("occasion", "select", options=["Wedding", "Birthday"]),
        field("day", "date"),
        field("flowers", "multi_select", options=["Roses", "Tulips", "Whatever is in season"]),
        field("last_visit", "rating"),
        field("description", "long_text"),
        field("keep_me_posted", "checkbox"),
        field("price", "currency"),
    ]
    [orders] = draft_of(parse_plan(plan(table("Order", *fields)))).schema.tables
    name, *_, description, _, price = orders.fields
    form = sections.form_section(orders, orders.fields[:-1])
    prices = sections.list_section(orders.views[0], [name, description, price], title="Bouquets")
    hero = Hero(name="Wild Stem", headline="Flowers that look just picked", button="Order")
    chat = ChatButton(agent=UUID(int=1), button="Chat with us")
    live = looking.drafted([orders])
    row = {name.id: "The big one", description.id: "Armfuls of what is best. " * 3, price.id: "$85"}
    live.rows[prices.id], live.actions[form.id], live.chat = Rows([row, row]), "/send", "/chat"
    live.attempt = Attempt(form.id, {}, {form.form.fields[1].id: "Fill this in."}, "Not sent yet.")
    return Content(hero=hero, sections=[prices, form], assistant=chat), live


@pytest.mark.parametrize("layout", get_args(Layout))
def test_forms_and_lists_pass_axe_and_fit_in_every_layout(browser, layout):
    (content, live), tab = with_every_control(), browser.new_page()
    yellow = Style(layout=layout, motif="stars", accent=Colour.from_hex("#ffd23f"))
    for width, style in ((1280, yellow), (320, Style(layout=layout, darkness=3))):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.set_content(render_page(content, style, live=live))
        if folder := os.environ.get("SAYSO_SCREENSHOTS"):
            tab.screenshot(path=Path(folder) / f"connected-{layout}-{width}.png", full_page=True)
        assert violations(tab) == []
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
    tab.close()
