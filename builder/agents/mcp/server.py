"""The MCP server. It keeps nothing between requests, so any process can answer any of them."""

import asyncio
import base64
import json
import logging
from contextlib import aclosing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from channels.db import DatabaseSyncToAsync
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.shared.exceptions import MCPError

from builder.agents.mcp.registry import JSON, Picture, tools_for
from builder.agents.mcp.tokens import Holder
from builder.agents.mcp.tools.state import STILL_WAITING, Wait
from studio import live
from studio.api.errors import body
from studio.conversations import events
from studio.errors import Refusal
from studio.text import quoted

logger = logging.getLogger(__name__)

INSTRUCTIONS = (Path(__file__).parent / "instructions.md").read_text(encoding="utf-8")
# No web page has any business here. The host is whatever the operator serves Sayso under.
SECURITY = TransportSecuritySettings(validate_host=False, allowed_origins=[])
POLL_SECONDS = 5.0
UNEXPECTED = {"code": "error", "message": "Something went wrong in Sayso. Its log says more."}


async def serve(holder: Holder, scope: Any, receive: Any, send: Any) -> None:
    """Daphne sends no lifespan events, so each request runs a manager of its own."""
    server = Server(
        "sayso",
        title="Sayso agent designer",
        version="1",
        instructions=INSTRUCTIONS,
        on_list_tools=partial(_list_tools, holder),
        on_call_tool=partial(_call_tool, holder),
    )
    manager = StreamableHTTPSessionManager(
        server, stateless=True, json_response=True, security_settings=SECURITY
    )
    async with manager.run():
        await manager.handle_request(scope, receive, send)


async def _list_tools(holder: Holder, context: Any, params: Any) -> types.ListToolsResult:
    return types.ListToolsResult(tools=_described(holder.type))


@cache
def _described(agent_type: str) -> list[types.Tool]:
    return [
        types.Tool(
            name=name,
            description=each.description,
            input_schema=each.arguments.model_json_schema(),
            annotations=types.ToolAnnotations(
                read_only_hint=each.read_only, destructive_hint=False, open_world_hint=False
            ),
        )
        for name, each in tools_for(agent_type).items()
    ]


async def _call_tool(
    holder: Holder, context: Any, params: types.CallToolRequestParams
) -> types.CallToolResult:
    tool, sent = tools_for(holder.type).get(params.name), params.arguments or {}
    if tool is None:
        raise MCPError(types.INVALID_PARAMS, f"There is no tool {quoted(params.name)}.")
    call = partial(DatabaseSyncToAsync(tool.call, thread_sensitive=False), holder, sent)
    try:
        answer = await call()
        if answer == STILL_WAITING:
            seconds = Wait.model_validate(sent).seconds
            answer = await _until_author_moves(holder, call, seconds) or answer
    except Refusal as refusal:
        return _result(body(refusal), is_error=True)
    except Exception:
        logger.exception("The tool %s failed for design %s.", params.name, holder.design_id)
        return _result(UNEXPECTED, is_error=True)
    return _result(answer)


async def _until_author_moves(holder: Holder, call: Any, seconds: int) -> JSON | None:
    wakings = live.listen(events.group_of(holder.design_id), POLL_SECONDS)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), aclosing(wakings):
            async for _ in wakings:
                if (answer := await call()) != STILL_WAITING:
                    return answer
    return None


def _result(answer: JSON | Picture, *, is_error: bool = False) -> types.CallToolResult:
    if isinstance(answer, Picture):
        data = base64.b64encode(answer.data).decode()
        picture = types.ImageContent(data=data, mime_type=answer.media_type)
        return types.CallToolResult(content=[picture])
    text = types.TextContent(text=json.dumps(answer, ensure_ascii=False))
    return types.CallToolResult(content=[text], is_error=is_error)
