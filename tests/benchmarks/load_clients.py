"""The people of the load benchmark. They share the processors that are measured, so do little."""

import asyncio
import json
import re
import time
import uuid
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

REVISION = re.compile(rb'name="revision" value="(\d+)"')
CATCH_UP_SECONDS = 0.02  # As in conversations/design.html.
POLL_SECONDS = 4  # As in conversations/listening.js.


async def ask(port, path, headers, body=None):
    """One request, in a tenth of the time that an HTTP library takes. A dict is sent as JSON."""
    if isinstance(body, dict):
        body, headers = json.dumps(body).encode(), headers | {"Content-Type": "application/json"}
    headers = headers | {"Host": f"127.0.0.1:{port}", "Content-Length": len(body or b"")}
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.0"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write("\r\n".join([*lines, "", ""]).encode() + (body or b""))
    head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert head[9:10] == b"2", f"{path}: {head[:40]!r} {content[:300]!r}"
    return content


@dataclass
class Person:
    port: int
    token: str
    session: str

    async def api(self, path, body=None, **headers):
        headers["Authorization"] = f"Bearer {self.token}"
        return json.loads(await ask(self.port, f"/api/v1{path}", headers, body))

    async def page(self, path):
        return await ask(self.port, path, {"Cookie": f"sessionid={self.session}"})

    async def start_design(self, prompt=""):
        body = {"type": "workspace", "prompt": prompt, "creation_key": str(uuid.uuid4())}
        return await self.api("/designs", body)

    async def move(self, design, route, **body):
        body["request_id"] = str(uuid.uuid4())
        return await self.api(f"/designs/{design['id']}/{route}", body)

    def socket(self, path, **headers):
        address = f"ws://127.0.0.1:{self.port}{path}"
        return connect(
            address, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60
        )

    def event_socket(self, design):
        path = f"/api/v1/designs/{design['id']}/socket?after={design['last_event']}"
        return self.socket(path, Authorization=f"Bearer {self.token}")


@dataclass
class Integrator:
    """Hears each event whole, on the API's socket."""

    person: Person
    design: dict
    heard: list = field(default_factory=list)  # Pairs of an event's number and the time.

    def open(self):
        return self.person.event_socket(self.design)

    async def follow(self, socket):
        async for text in socket:
            if number := json.loads(text).get("number"):
                self.heard.append((number, time.time()))


@dataclass
class Browser:
    """Does what a design's page does: hears the latest number, then asks for what changed."""

    person: Person
    design: dict
    heard: list = field(default_factory=list)
    drawn: list = field(default_factory=list)

    def open(self):
        return self.person.socket(
            f"/designs/{self.design['id']}/socket?after=0",
            Cookie=f"sessionid={self.person.session}",
            Origin=f"http://127.0.0.1:{self.person.port}",
        )

    async def follow(self, socket):
        news = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            drawing = tasks.create_task(self._draw(news))
            async for text in socket:
                self.heard.append((int(text), time.time()))
                news.set()
            drawing.cancel()

    async def _draw(self, news):
        revision, working = self.design["revision"], False
        while True:
            try:
                await asyncio.wait_for(news.wait(), POLL_SECONDS if working else None)
            except TimeoutError:
                news.set()
            await asyncio.sleep(CATCH_UP_SECONDS)
            news.clear()
            number = self.heard[-1][0]
            part = await self.person.page(f"/designs/{self.design['id']}?revision={revision}")
            self.drawn.append((number, time.time()))
            if found := REVISION.search(part):
                revision, working = int(found[1]), b"data-live" in part
