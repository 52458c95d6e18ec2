"""The only way to a tool. What a model or a customer says has no bearing on it."""

import json
import logging
from collections.abc import Mapping

from builder.agents.runtime.dialogue import totals
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.state import Reason, Request, ToolCall
from builder.agents.shapes.tools import Tool
from builder.agents.tools.arguments import BadArgument, OverLimit, check_arguments
from builder.agents.tools.connections import Context, ToolFailed, run_tool

logger = logging.getLogger(__name__)

MAX_CALLS = 8  # For one message.


def call_tool(exchange: Exchange, name: str, given: Mapping[str, object]) -> ToolCall:
    """Run it if every guard allows, and log what happened either way."""
    call = _guarded(exchange, name, given)
    exchange.calls.append(call)
    return call


def needs_verification(exchange: Exchange, tool: Tool | None = None) -> bool:
    identity = exchange.config.capabilities.identity
    from_the_start = identity is not None and identity.when == "at_start"
    gated = from_the_start or (tool is not None and tool.requires_verification)
    return gated and not exchange.state.verified


def is_over_a_limit(exchange: Exchange, tool: Tool, given: Mapping[str, object]) -> bool:
    checked = _check(tool, given, Context(exchange.setting.today))
    return isinstance(checked, ToolCall) and checked.reason == "limit"


def run_checked(tool: Tool, given: Mapping[str, object], context: Context) -> ToolCall:
    """Types and limits alone: for an author who is trying a tool."""
    checked = _check(tool, given, context)
    return checked if isinstance(checked, ToolCall) else _run(tool, checked, context)


def run_unattended(tool: Tool, given: Mapping[str, object], context: Context) -> ToolCall:
    """Activating an agent stands for the yes. Nothing can stand for a customer's identity."""
    if tool.requires_verification:
        return _stopped(tool.name, given, "verification", nobody_to_verify(tool))
    return run_checked(tool, given, context)


def nobody_to_verify(tool: Tool) -> str:
    return (
        f"“{tool.name}” is only for verified customers, and a background agent has nobody to "
        "verify. Switch that off in the tool if any input may use it."
    )


def _guarded(exchange: Exchange, name: str, given: Mapping[str, object]) -> ToolCall:
    setting, state = exchange.setting, exchange.state
    tool = setting.tool(name)
    if len(exchange.calls) >= MAX_CALLS:
        return _stopped(name, given, "steps", f"One message can lead to {MAX_CALLS} calls at most.")
    if tool is None:
        return _stopped(name, given, "arguments", "There is no such tool.")
    if needs_verification(exchange, tool):
        state.blocked = exchange.text
        return _stopped(name, given, "verification", "The customer has not been verified.")
    context = Context(
        setting.today, state.memory, setting.live, state.subject, conversation=setting.conversation
    )
    checked = _check(tool, given, context)
    if isinstance(checked, ToolCall):
        return checked
    if excess := totals.excess(exchange, tool, checked):
        call = _stopped(name, checked, "limit", str(excess))
        call.result["argument"] = excess.name
        return call
    if tool.changes_something:
        request = Request(name=name, arguments=checked)
        if exchange.consent != request:
            state.pending = request
            return _stopped(name, checked, "confirmation", "The customer has to confirm first.")
        exchange.consent = None
    return _run(tool, checked, context)


def _check(tool: Tool, given: Mapping[str, object], context: Context) -> dict[str, str] | ToolCall:
    try:
        return check_arguments(tool, given, context.today)
    except BadArgument as error:
        return _refused(tool, given, error)


def _refused(tool: Tool, given: Mapping[str, object], error: BadArgument) -> ToolCall:
    reason: Reason = "limit" if isinstance(error, OverLimit) else "arguments"
    call = _stopped(tool.name, given, reason, str(error))
    call.result["argument"] = _printable(error.name)
    return call


def _run(tool: Tool, arguments: dict[str, str], context: Context) -> ToolCall:
    try:
        result = run_tool(tool, arguments, context)
    except BadArgument as error:
        return _refused(tool, arguments, error)
    except ToolFailed as error:
        return _stopped(tool.name, arguments, "connection", str(error))
    except Exception:
        logger.exception("The tool %s failed.", tool.name)
        return _stopped(tool.name, arguments, "connection", "It failed. The server's log says why.")
    return ToolCall(name=tool.name, arguments=arguments, status="ok", result=result)


def _stopped(name: str, given: Mapping[str, object], reason: Reason, error: str) -> ToolCall:
    return ToolCall(
        name=_printable(name),
        arguments={_printable(key): _printable(value) for key, value in list(given.items())[:20]},
        status="failed" if reason in ("arguments", "connection") else "blocked",
        reason=reason,
        result={"error": _printable(error)},
    )


def _printable(value: object) -> str:
    """A model may send anything at all, and the log has to be storable."""
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    return "".join(letter if letter.isprintable() else " " for letter in text[:2_000])
