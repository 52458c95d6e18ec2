"""The agent editor's forms, in a browser."""

from playwright.sync_api import expect

from tests.agents.editor.examples import make_agent
from tests.agents.editor.pages import config_of
from tests.browser.journey import button


def tab(page, name):
    page.get_by_role("navigation", name="Agent").get_by_role("link", name=name).click()


def test_steps_are_added_moved_and_removed(page, owner, check):
    agent = make_agent(owner)
    page.goto(f"/agents/{agent.pk}")
    page.get_by_text("Hello, how can I help?").wait_for()
    check(page, "agent-procedures", both_widths=True)

    page.get_by_role("link", name="Edit Track an order").click()
    button(page, "Add step").click()
    page.keyboard.type("Say <when> it will arrive.")
    button(page, "Move this step up").last.click()
    button(page, "Remove this step").first.click()
    check(page, "agent-procedure", both_widths=True)
    page.keyboard.press("Control+s")

    expect(page.locator("#toasts")).to_contain_text("Saved.")
    steps = [(step.text, step.tool) for step in config_of(agent).procedures[0].steps]
    assert steps == [("Say <when> it will arrive.", None), ("Look the order up.", "find_order")]


def test_a_new_scenario_is_saved_and_its_example_runs(page, owner, check):
    page.goto(f"/agents/{make_agent(owner).pk}/tools/find_order")
    check(page, "agent-tool", both_widths=True)
    button(page, "Add scenario").click()
    page.keyboard.type("Lost")
    scenario = page.locator("[data-rows='connection.scenarios'] > ol > li").last
    for group, name, value in [
        ("When the inputs are", "Order number", "B7"),
        ("It answers", "message", "Order {order_number} is lost."),
        ("Inputs to try it with", "Order number", "b-7"),
    ]:
        scenario.get_by_role("group", name=group).get_by_role("button").click()
        page.keyboard.insert_text(name)
        page.keyboard.press("Tab")
        page.keyboard.insert_text(value)
    button(page, "Save").click()

    page.get_by_text("Run an example").first.click()
    button(page, "Lost").click()
    expect(page.locator(".call")).to_contain_text("is lost.")
    check(page, "agent-tools", both_widths=True)


def test_a_conflict_loses_nothing_that_was_typed(page, owner, editor, open_page, check):
    agent, other = make_agent(owner), open_page(editor)
    for each, prompt in ((page, "Mine, typed slowly."), (other, "Theirs.")):
        each.goto(f"/agents/{agent.pk}/instructions")
        each.get_by_label("Prompt").fill(prompt)
    button(other, "Save").click()
    expect(other.locator("#toasts")).to_contain_text("Saved.")

    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Theirs.")
    expect(page.get_by_label("Prompt")).to_have_value("Mine, typed slowly.")
    check(page, "agent-conflict", both_widths=True)
    button(page, "Save my version").click()

    tab(page, "History")
    page.get_by_role("link", name="Edited the instructions").last.click()
    check(page, "agent-revision")
    button(page, "Restore").click()
    expect(page.locator("#toasts")).to_contain_text("Restored revision 2")
    assert config_of(agent).prompt == "Theirs."
