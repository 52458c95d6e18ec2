import json

import httpx2
from playwright.sync_api import expect

from tests.agents.drafts.examples import overview_of
from tests.browser import journey
from tests.installation import installed


def test_a_starter_becomes_an_agent_that_can_be_shared_again(page, check):
    page.goto("/templates/order-support-chat")
    page.get_by_text("Look up order", exact=True).click()
    expect(page.get_by_text("Verified customers only: yes").first).to_be_visible()
    check(page, "agent-template", both_widths=True)

    page.get_by_role("link", name="Use this template").click()
    page.get_by_label("Name").fill("Tea shop chat")
    check(page, "agent-install", both_widths=True)
    page.get_by_role("button", name="Create my agent").click()
    expect(page.get_by_role("heading", name="Tea shop chat")).to_be_visible()

    page.goto(f"/agents/{page.url.split('/')[4]}/share")
    check(page, "agent-share", both_widths=True)
    page.get_by_role("button", name="Share for review").click()
    expect(page.get_by_text("Waiting for review").first).to_be_visible()


def test_with_no_model_an_assistants_work_reaches_the_page_over_its_socket(
    open_page, check, tmp_path
):
    with installed(tmp_path) as sayso:
        page = open_page(base_url=sayso.url)
        journey.create_first_account(page, sayso)
        page.goto("/?type=chat")
        page.locator("[name=type][value=chat]").check(force=True)
        page.locator("[name=prompt]").fill("Help with orders at my tea shop.")
        page.locator("[name=prompt]").press("Enter")
        expect(page.get_by_role("button", name="Retry")).to_be_visible()

        page.get_by_role("link", name="Use your own assistant").click()
        page.get_by_role("button", name="Connect an assistant").click()
        check(page, "assistant-token", both_widths=True)
        call = caller(page.locator("#address").input_value(), page.locator("#secret").input_value())
        page.get_by_role("link", name="Back to the design").click()
        assert call("wait_for_author")["original_request"] == "Help with orders at my tea shop."

        overview = overview_of().model_dump(mode="json")
        call("update_design_state", overview=overview, expected_revision=0, draft_revision=1)
        call("reply_to_author", text="Have a look.")
        expect(page.locator("#thread")).to_contain_text("Have a look.")
        page.get_by_role("button", name="Build draft").click()
        assert call("wait_for_author")["build"]["open"]
        call("save_chat_draft_config", expected_revision=1)
        call("save_design_test_artifacts")
        call("complete_design_build")
        expect(page.get_by_role("button", name="Open draft")).to_be_visible()
        check(page, "assistant-built")

        page.get_by_role("link", name="Assistant connected").click()
        check(page, "assistant-connected")
        page.get_by_role("button", name="Disconnect").click()
        expect(page.get_by_role("link", name="Use your own assistant")).to_be_visible()
        page.close()


def caller(url, token):
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}

    def call(name, **arguments):
        params = {"name": name, "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        answer = httpx2.post(url, json=body, headers=headers, timeout=90, trust_env=False)
        result = answer.json()["result"]
        assert not result["isError"], result
        return json.loads(result["content"][0]["text"])

    return call
