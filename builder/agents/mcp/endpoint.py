"""The MCP address in the ASGI application. The library is loaded by the first valid request."""

import asyncio
import importlib
import json
from typing import Any

from channels.db import DatabaseSyncToAsync

from builder.agents.mcp.tokens import PATH, holder_of
from studio.logs.requests import Application, logged

REFUSED = {
    "code": "not_authenticated",
    "message": "Send the design's assistant token as “Authorization: Bearer TOKEN”. "
    "It may have been revoked or replaced.",
}


def with_mcp(django: Application) -> Application:
    answer = logged(_answer, PATH)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        handler = answer if scope["path"].removesuffix("/") == PATH else django
        await handler(scope, receive, send)

    return application


async def _answer(scope: Any, receive: Any, send: Any) -> None:
    authorization = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    holder = await DatabaseSyncToAsync(holder_of, thread_sensitive=False)(authorization)
    if holder is None:
        headers = [(b"content-type", b"application/json"), (b"www-authenticate", b"Bearer")]
        await send({"type": "http.response.start", "status": 401, "headers": headers})
        await send({"type": "http.response.body", "body": json.dumps(REFUSED).encode()})
        return
    # In a thread, so that other requests go on while it loads.
    server = await asyncio.to_thread(importlib.import_module, "builder.agents.mcp.server")
    await server.serve(holder, scope, receive, send)
