"""Connecting a tool to a workspace's table, and starting an agent from its records."""

from playwright.sync_api import expect

from builder.agents.agents import create_agent
from builder.agents.shapes.config import Config
from tests.agents.tables.shop import ANA, Shop, agent_with
from tests.browser.journey import button

TABLE = "Repair shop / Enquiries"


def test_a_tool_is_put_on_a_table_and_saves_only_when_told_to(page, owner, check):
    shop = Shop(owner)
    agent = create_agent(Config.model_validate(agent_with()), actor=owner)
    page.goto(f"/agents/{agent.pk}/tools/add-one")
    page.get_by_label("Name", exact=True).first.fill("Take an enquiry")
    page.get_by_label("What it does").fill("Saves an enquiry for the team.")
    page.get_by_label("Answered by").select_option("table")
    button(page, "Save").click()
    expect(page.get_by_text("Choose a table.")).to_be_visible()

    page.get_by_label("Workspace and table").select_option(label=TABLE)
    expect(page.get_by_label("Whose records")).to_be_visible()
    page.get_by_label("What it may do").select_option("create")
    saves = page.get_by_role("group", name="It saves")
    for label in ("Name", "Email", "Message"):
        saves.get_by_label(label).check()
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("A record is theirs by the").select_option(label="Email")
    check(page, "agent-tool-table", both_widths=True)
    button(page, "Save").click()
    expect(page.get_by_text("Saves Name, Email and Message.")).to_be_visible()

    page.get_by_text("Test it").click()
    bench = page.locator(".bench[open]")
    bench.get_by_label("Name").fill("Ana")
    bench.get_by_label("Email").fill(ANA)
    bench.get_by_role("button", name="Run").click()
    expect(bench).to_contain_text("A dry run")
    assert shop.rows("enquiries") == []
    page.get_by_role("switch", name="Live").check()
    expect(page.get_by_text("Changes are really saved.")).to_be_visible()

    bench.get_by_label("Really save it").check()
    bench.get_by_role("button", name="Run").click()
    expect(bench).not_to_contain_text("A dry run")
    assert shop.rows("enquiries", "name", "email") == [("Ana", ANA)]
    check(page, "agent-tool-table-tested", both_widths=True)


def test_a_background_agent_is_set_to_start_from_a_table(page, owner, check):
    Shop(owner)
    nodes = [{"key": "note", "type": "write", "text": "Write a summary."}]
    content = agent_with(type="background", nodes=nodes, capabilities={"trigger": {}})
    agent = create_agent(Config.model_validate(content), actor=owner)
    page.goto(f"/agents/{agent.pk}/capabilities")
    page.get_by_label("It runs").select_option("record")
    page.get_by_label("Workspace and table").select_option(label=TABLE)
    page.get_by_label("A record is changed").check()
    page.get_by_label("Topic").check()
    check(page, "agent-trigger-record", both_widths=True)
    button(page, "Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.goto(f"/agents/{agent.pk}/runs")
    button(page, "Activate").click()

    expect(page.get_by_text("It runs when a record")).to_contain_text("has its Topic changed")
