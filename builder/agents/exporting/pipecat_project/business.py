"""Where a call meets your own systems. This is the file to adapt."""

import os
from typing import Any

import httpx2
import jwt
from loguru import logger

from builder.agents.shapes.tools import Tool
from builder.agents.tools.connections import Context, ToolFailed, register
from builder.agents.tools.http import Outgoing, call_system


def verified_customer(parameters: dict[str, Any]) -> str:
    """Whom the caller has proved to be, or nothing. A caller's number can be forged."""
    token, secret = parameters.get("identity_token"), os.getenv("IDENTITY_SECRET")
    if not (token and secret):
        return ""
    try:
        return jwt.decode(token, secret, ["HS256"], options={"require": ["exp", "sub"]})["sub"]
    except jwt.InvalidTokenError as error:
        logger.warning("The identity token was refused: {}", error)
        return ""


async def hand_over(handoff: dict[str, Any]) -> bool:
    """Have your phone system bring in a person. Returns whether it took the request."""
    if not (url := os.getenv("HANDOFF_URL")):
        logger.warning("A person was needed, and HANDOFF_URL is not set.")
        return False
    try:
        async with httpx2.AsyncClient(timeout=10) as client:
            return (await client.post(url, json=handoff)).is_success
    except httpx2.HTTPError as error:
        logger.warning("The handoff was not delivered: {}", type(error).__name__)
        return False


@register("http")
def run_http(tool: Tool, arguments: dict[str, str], context: Context) -> dict[str, Any]:
    setting = f"SECRET_{tool.connection.secret or ''}".upper()
    secret = os.getenv(setting, "").strip()
    if tool.connection.secret and not secret:
        raise ToolFailed(f"{setting} is not set.")
    return call_system(tool, arguments, context, secret=secret, send=_send)


def _send(outgoing: Outgoing) -> tuple[int, bytes]:
    try:
        reply = httpx2.request(
            outgoing.method,
            outgoing.url,
            headers=outgoing.headers,
            content=outgoing.body,
            timeout=outgoing.seconds,
        )
    except httpx2.HTTPError as error:
        raise ToolFailed(f"The system did not answer ({type(error).__name__}).") from None
    return reply.status_code, reply.content
