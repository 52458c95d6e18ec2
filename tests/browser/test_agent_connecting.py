"""Connecting a tool to the author's own system, and moving an agent as a file."""

from playwright.sync_api import expect

from tests.agents.connecting.test_http_tools import shop  # noqa: F401
from tests.agents.editor.examples import make_agent
from tests.browser.journey import button

KEY = "Bearer made-up-for-this-test"


def test_a_tool_is_connected_with_a_secret_and_tested(page, owner, check, shop):  # noqa: F811
    agent = make_agent(owner)
    shop.reply = 200, '{"status": "on the van"}'
    page.goto("/agents/secrets")
    page.get_by_label("Name").fill("shop key")
    page.get_by_label("Server").fill(shop.url)
    page.get_by_label("Secret", exact=True).fill(KEY)
    button(page, "Save").click()
    expect(page.get_by_role("button", name="Delete shop_key")).to_be_visible()
    assert KEY not in page.content()
    check(page, "agent-secrets", both_widths=True)

    tool = agent.draft.config.tools[0]
    page.goto(f"/agents/{agent.pk}/tools/{tool.name}")
    page.get_by_label("Answered by").select_option("http")
    page.get_by_label("Address").fill(shop.url + "/orders/{order_number}")
    page.get_by_label("Secret").select_option("shop_key")
    check(page, "agent-tool-http", both_widths=True)
    button(page, "Save").click()
    page.get_by_text("Test it").click()
    bench = page.locator(".bench[open]")
    bench.get_by_label("Order number").fill("A1001")
    bench.get_by_role("button").last.click()

    expect(bench).to_contain_text("on the van")
    assert KEY in str(shop.got)
    check(page, "agent-tool-tested", both_widths=True)


def test_an_exported_agent_is_imported_after_a_wrong_file_is_refused(page, owner, check):
    agent = make_agent(owner)
    exported = page.request.get(f"/agents/{agent.pk}/export").body()
    page.goto("/agents/import")

    def upload(content):
        file = {"name": "agent.json", "mimeType": "application/json", "buffer": content}
        page.get_by_label("File").set_input_files(file)
        button(page, "Import").click()

    upload(b"name,email")
    expect(page.locator(".notice.danger")).to_be_visible()
    check(page, "agent-import", both_widths=True)
    upload(exported)

    page.get_by_role("heading", name="Try it").wait_for()
    assert str(agent.pk) not in page.url
