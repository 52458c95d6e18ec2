"""What is behind a tool. Each kind of connection registers the function that runs it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any
from uuid import UUID

from builder.agents.shapes.tools import Tool
from builder.agents.tools.samples import Memory, Result, run_sample


class ToolFailed(Exception):
    """The tool gave no answer. The message is for the author, not for the customer."""


@dataclass
class Context:
    today: date
    memory: Memory = field(default_factory=dict)  # Changed in place.
    live: bool = False  # Unless it is, a connection must change nothing outside.
    subject: str = ""  # Whom the customer has proved to be.
    unattended: bool = False  # No customer is there: it is a background run, or the author's trial.
    conversation: UUID | None = None  # Within one, the same record is not created twice.


Runner = Callable[[Tool, dict[str, str], Context], Result]

_runners: dict[str, Runner] = {}


def register(kind: str) -> Callable[[Runner], Runner]:
    """A result has `ok` and, if it can, a `message` that says the outcome to the customer.

    A runner may raise `BadArgument`, and the customer is then asked for that input again.
    """

    def keep(runner: Runner) -> Runner:
        _runners[kind] = runner
        return runner

    return keep


def run_tool(tool: Tool, arguments: dict[str, str], context: Context) -> dict[str, Any]:
    """Run it on checked arguments. The guards on identity and consent are the caller's."""
    runner = _runners.get(tool.connection.kind)
    if runner is None:
        raise ToolFailed(f"{tool.name} has a kind of connection that cannot be run here.")
    return runner(tool, arguments, context)


@register("sample")
def _sample(tool: Tool, arguments: dict[str, str], context: Context) -> Result:
    return run_sample(tool, arguments, context.today, context.memory)


@register("placeholder")
def _placeholder(tool: Tool, arguments: dict[str, str], context: Context) -> Result:
    raise ToolFailed(f"{tool.name} is a placeholder, and is not connected to anything yet.")
