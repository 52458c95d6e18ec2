"""The parts of a draft or an overview, named and written out as an author would say them."""

from typing import Any

from builder.agents.parts import HEADING, WORDED
from builder.agents.shapes.base import Shape
from builder.agents.shapes.config import Passage
from builder.agents.shapes.procedures import Step
from studio.text import quoted

PARTS = {
    "procedures": "procedure",
    "specialists": "specialist",
    "nodes": "workflow step",
    "tools": "tool",
    "tests": "test",
    "knowledge": "reference",
    "prompt": "instruction",
    "rules": "rule",
    "facts": "fact",
    "deferred": "open decision",
}
SETTINGS = {
    "title": "name",
    "summary": "summary at the end",
    "identity": "identity check",
    "handoff": "handover to a person",
    "consult": "outside consultation",
    "components": "choice of reply components",
    "voice": "voice technology",
    "copilot": "help for the rep",
}
DETAILS = {
    "parameters": "inputs",
    "requires_verification": "verified customers only",
    "changes_something": "confirmed first",
    "sample": "sample answers",
    "saved_id": "library tool",
    "tool_id": "library tool",
    "expect": "checks",
    "phrases": "example phrases",
    "lines": "customer's lines",
    "text": "wording",
}


def label_of(field: str, key: str, value: Any) -> str:
    """Such as `the procedure “Cancel an order”`, `the rule` or `the greeting`."""
    if field in (HEADING, "capabilities"):
        return f"the {SETTINGS.get(key, key)}"
    if field in WORDED:
        return f"the {PARTS[field]}"
    names = (getattr(value, name, "") for name in ("title", "name", "text"))
    name = next(filter(None, names), key)
    return f"the {PARTS[field]} {quoted(spoken(name) if field == 'tools' else name)}"


def detail_name(name: str) -> str:
    return DETAILS.get(name, spoken(name))


def spoken(name: str) -> str:
    return name.replace("_", " ")


def in_words(value: Any, only: list[str] | None = None) -> str:
    """All of it, a line for each detail that is set; or those details that are asked for."""
    if isinstance(value, Shape) and not isinstance(value, Step | Passage):
        lines = [
            f"{detail_name(name).capitalize()}: {_inline(detail) or 'none'}"
            for name, detail in value
            if (name in only if only else _is_worth_saying(name, detail))
        ]
        return "\n".join(lines) or "On"
    return _inline(value)


def _inline(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Step | Passage):
        tool = getattr(value, "tool", None)
        return f"{value.text} (uses {spoken(tool)})" if tool else value.text
    if isinstance(value, Shape):
        said = (f"{detail_name(n)} {_inline(v)}" for n, v in value if _is_worth_saying(n, v))
        return ", ".join(said)
    if isinstance(value, dict):
        return ", ".join(f"{spoken(name)} {_inline(each)}" for name, each in value.items())
    if isinstance(value, list):
        if value and isinstance(value[0], Shape):
            return "".join(f"\n{n}. {_inline(each)}" for n, each in enumerate(value, 1))
        return "; ".join(map(_inline, value))
    return str(value)


def _is_worth_saying(name: str, detail: Any) -> bool:
    return name != "key" and detail is not None and detail not in ("", [], {})
