"""Running one tool by itself, on an example or on inputs that are typed."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from builder.agents.access import library_of
from builder.agents.runtime.library import try_tool
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Outcome, Sample, Saved, Tool
from builder.agents.tools.samples import example_of
from studio.accounts.models import Member
from studio.pages import MemberRequest

REAL = ("http", "table")


def bench(request: MemberRequest, tool: Tool) -> HttpResponse:
    behind, sent = _behind(request.member, tool), request.POST
    examples = _examples(behind)
    given = {each.name: sent.get(f"input.{each.name}", "") for each in tool.parameters}
    if chosen := examples.get(sent.get("example", "")):
        given = example_of(chosen, timezone.localdate())
    context: dict[str, Any] = {
        "tool": tool,
        "is_real": behind.connection.kind in REAL,
        "on_table": behind.connection.kind == "table",
        "examples": examples.items(),
        "inputs": [(each, given.get(each.name, "")) for each in tool.parameters],
    }
    if request.method == "POST":
        filled = {name: value for name, value in given.items() if value}
        subject = sent.get("customer", "").strip()
        context["call"] = try_tool(tool, filled, live="live" in sent, subject=subject)
    return render(request, "agents/editor/_bench.html", context)


def reach_of(actor: Member, config: Config) -> dict[str, bool]:
    """What a try-out could touch: whether it can change something real, and reach a table."""
    tools = [_behind(actor, tool) for tool in config.tools]
    return {
        "changes": any(tool.changes_something and tool.connection.kind in REAL for tool in tools),
        "tables": any(tool.connection.kind == "table" for tool in tools),
    }


def _behind(actor: Member, tool: Tool) -> Tool:
    """The library's tool, for one that is taken from there."""
    if not isinstance(tool.connection, Saved):
        return tool
    saved = library_of(actor).filter(pk=tool.connection.tool_id).first()
    return saved.tool if saved else tool


def _examples(tool: Tool) -> dict[str, Outcome]:
    if not isinstance(tool.connection, Sample):
        return {}
    outcomes = [*tool.connection.scenarios, tool.connection.fallback]
    return {str(number): outcome for number, outcome in enumerate(outcomes)}
