"""The guards on tools. They hold whatever the caller or the model says."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Tool
from builder.agents.tools.arguments import BadArgument, OverLimit, check_arguments
from builder.agents.tools.connections import Context, ToolFailed, run_tool
from builder.agents.tools.matching import spoken

MAX_CALLS = 8  # For one thing that the caller says.
AGREEING = "yes|yeah|yep|sure|ok|okay|correct|confirm|go ahead|do it|sí|si|oui|ja|sim"
POLITE = "please|thanks|thank you|that s right|that is right|por favor|merci|bitte"
YES = re.compile(rf"(?:(?:{POLITE}) )*(?:{AGREEING})(?: (?:{AGREEING}|{POLITE}))*")
UNVERIFIED = "I can't do that until it is confirmed who you are."


@dataclass
class Outcome:
    status: str  # ok, blocked or failed
    result: dict[str, Any]
    say: str = ""  # Words that code has chosen, in place of the model's.


@dataclass
class Pending:
    name: str
    arguments: dict[str, str]
    heard: int  # How many things the caller had said when they were asked.


class Gates:
    """For one call. `customer` is whom the caller has proved to be, if anyone."""

    def __init__(self, config: Config, customer: str = "") -> None:
        self.config = config
        self.context = Context(today(), live=True, subject=customer)
        self.pending: Pending | None = None
        self.log: list[dict[str, Any]] = []

    def call(self, name: str, given: Mapping[str, Any], said: list[str]) -> Outcome:
        """`said` is all that the caller has said so far."""
        outcome = self._guarded(name, given, said)
        entry = {"name": name, "arguments": dict(given), "heard": len(said)}
        self.log.append(entry | {"status": outcome.status, "result": outcome.result})
        return outcome

    def _guarded(self, name: str, given: Mapping[str, Any], said: list[str]) -> Outcome:
        tool = next(tool for tool in self.config.tools if tool.name == name)
        if sum(entry["heard"] == len(said) for entry in self.log) >= MAX_CALLS:
            return _blocked("steps", "Could we take one thing at a time?")
        if self._needs_verification(tool):
            offer = (
                " Shall I put you through to a person?" if self.config.capabilities.handoff else ""
            )
            return _blocked("verification", UNVERIFIED + offer)
        try:
            arguments = check_arguments(tool, given, self.context.today)
        except OverLimit as error:
            return _blocked("limit", str(error))
        except BadArgument as error:
            return Outcome("failed", {"error": str(error)})
        if tool.changes_something and not self._was_agreed(name, arguments, said):
            self.pending = Pending(name, arguments, len(said))
            details = "".join(f", {spoken(key)} {value}" for key, value in arguments.items())
            return _blocked("confirmation", f"To confirm: {spoken(name)}{details}. Yes or no?")
        try:
            return Outcome("ok", run_tool(tool, arguments, self.context))
        except ToolFailed as error:
            return Outcome(
                "failed", {"error": str(error)}, "I'm sorry, I couldn't do that just now."
            )

    def _needs_verification(self, tool: Tool) -> bool:
        identity = self.config.capabilities.identity
        gated = tool.requires_verification or (identity is not None and identity.when == "at_start")
        return gated and not self.context.subject

    def _was_agreed(self, name: str, arguments: dict[str, str], said: list[str]) -> bool:
        """A plain yes, straight after the question, is good for that very call, once."""
        pending, self.pending = self.pending, None
        if pending is None or (pending.name, pending.arguments) != (name, arguments):
            return False
        answer = " ".join(re.findall(r"\w+|\?", " ".join(said[pending.heard :]).casefold()))
        return bool(YES.fullmatch(answer))


def today() -> date:
    return datetime.now(ZoneInfo(os.getenv("TIME_ZONE") or "UTC")).date()


def _blocked(reason: str, say: str) -> Outcome:
    return Outcome("blocked", {"reason": reason}, say)
