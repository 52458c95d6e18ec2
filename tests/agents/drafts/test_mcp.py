"""The official MCP client, against `sayso start` on loopback with no model at all."""

import asyncio
import base64
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.agents.drafts.examples import overview_of
from tests.installation import installed
from tests.services import wait_for

PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


@pytest.fixture(scope="module")
def author(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("mcp")) as sayso, sayso.api() as api:
        yield api


class Design:
    def __init__(self, api):
        body = {"type": "chat", "prompt": "Help with orders.", "creation_key": str(uuid.uuid4())}
        self.api, self.url = api, f"/designs/{api.post('/designs', json=body).json()['id']}"
        self.settled()
        self.access = api.post(f"{self.url}/assistant").json()
        self.settled()

    def settled(self):
        def is_idle():
            return self.api.get(self.url).json()["turn"]["status"] not in ("queued", "running")

        wait_for(is_idle, "the turn")
        return self.api.get(self.url).json()

    def move(self, **body):
        body["request_id"] = str(uuid.uuid4())
        self.api.post(f"{self.url}/messages", json=body).raise_for_status()

    @asynccontextmanager
    async def client(self, mode="auto"):
        headers = {"Authorization": f"Bearer {self.access['token']}"}
        async with httpx2.AsyncClient(headers=headers, timeout=90, trust_env=False) as http:
            transport = streamable_http_client(self.access["url"], http_client=http)
            async with Client(transport, mode=mode) as client:
                yield client


async def call(client, name, refused=False, **arguments):
    result = await client.call_tool(name, arguments)
    assert result.is_error == refused, result.content
    return json.loads(result.content[0].text)


async def take_turn(client, design, **move):
    """The assistant is already waiting when the author moves."""
    waiting = asyncio.create_task(call(client, "wait_for_author"))
    await asyncio.sleep(0.2)
    assert not waiting.done()
    await asyncio.to_thread(design.move, **move)
    return await waiting


def run(scenario):
    """In a thread, since the browser tests leave an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, scenario()).result()


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_an_assistant_designs_and_builds_with_the_author_deciding(author, mode):
    design = Design(author)

    async def scenario():
        async with design.client(mode) as client:
            assert "wait_for_author" in client.instructions
            names = {tool.name for tool in (await client.list_tools()).tools}
            assert {"save_chat_draft_config", "complete_design_build"} <= names
            state = await call(client, "get_design_state")
            assert state["original_request"] == "Help with orders."

            asked = {"id": "days", "label": "Returns", "prompt": "How long?", "options": ["30"]}
            form = await call(client, "ask_design_questions", title="Shop", questions=[asked])
            form["answers"] = [{"question_id": "days", "values": ["30"]}]
            state = await take_turn(client, design, question_answers=form)
            assert state["answers"] == [{"question": "How long?", "answer": "30"}]

            overview = overview_of().model_dump(mode="json")
            revisions = {"expected_revision": 0, "draft_revision": 1}
            await call(client, "update_design_state", overview=overview, **revisions)
            await call(client, "reply_to_author", text="Have a look.")
            early = await call(client, "save_chat_draft_config", True, expected_revision=1)
            assert early["code"] == "no_build"

            seen = design.settled()["revision"]
            state = await take_turn(client, design, intent="build", design_revision=seen)
            assert state["build"]["open"]
            await call(client, "save_chat_draft_config", expected_revision=1)
            await call(client, "save_design_test_artifacts")
            assert (await call(client, "complete_design_build"))["ready"]
            assert await call(client, "wait_for_author", seconds=0) == {"author_moved": False}

    run(scenario)
    assert design.settled()["build"]["ready"]
    assert author.post(f"{design.url}/handoff").status_code == 200


def test_a_picture_arrives_as_a_picture(author):
    design, source = Design(author), {"source_id": str(uuid.uuid4())}
    author.post(f"{design.url}/sources", data=source, files={"file": ("sign.png", PICTURE)})

    async def scenario():
        async with design.client() as client:
            (picture,) = (await client.call_tool("read_design_source", source)).content
            assert (picture.mime_type, base64.b64decode(picture.data)) == ("image/png", PICTURE)

    run(scenario)


def test_the_endpoint_takes_a_live_assistant_token_and_nothing_else(author):
    design = Design(author)
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}

    def status(**headers):
        headers["Accept"] = "application/json, text/event-stream"
        return author.post(design.access["url"], json=ping, headers=headers).status_code

    bearer = f"Bearer {design.access['token']}"
    assert [status(), status(Authorization=""), status(Authorization=bearer)] == [401, 401, 200]
    assert status(Authorization=bearer, Origin="https://example.com") == 403
    author.delete(f"{design.url}/assistant")
    assert status(Authorization=bearer) == 401
