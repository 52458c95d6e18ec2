"""The parts of a draft or an overview, named and written out as an author would say them."""

from functools import singledispatch
from typing import Any

from builder.agents.parts import HEADING, WORDED
from builder.agents.shapes.base import Shape
from builder.agents.shapes.capabilities import Direction, Service
from builder.agents.shapes.cases import ExpectedCall
from builder.agents.shapes.config import Passage
from builder.agents.shapes.procedures import Step
from builder.agents.shapes.tables import RecordEvent, TableConnection
from builder.agents.shapes.tools import Outcome, Parameter, Sample
from builder.agents.tables.describing import connection_in_words, event_in_words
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
    if not isinstance(value, Shape):
        return _written(value).strip()
    lines = [
        f"{detail_name(name).capitalize()}: {_written(detail) or 'none'}"
        for name, detail in value
        if (name != "key" and _is_set(detail) if only is None else name in only)
    ]
    return "\n".join(lines) or "On"


@singledispatch
def _written(value: Any) -> str:
    return "" if value is None else str(value)


@_written.register
def _(value: bool) -> str:
    return "yes" if value else "no"


@_written.register(dict)
def _(values: dict[str, Any]) -> str:
    return ", ".join(f"{spoken(name)} {_written(each)}" for name, each in values.items())


@_written.register(list)
def _(values: list[Any]) -> str:
    if values and isinstance(values[0], Step | Parameter | Outcome | Passage):
        return "".join(f"\n{number}. {_written(each)}" for number, each in enumerate(values, 1))
    return "; ".join(map(_written, values))


@_written.register
def _(shape: Shape) -> str:
    said = (f"{detail_name(name)}: {_written(each)}" for name, each in shape if _is_set(each))
    return ", ".join(said)


_written.register(TableConnection, connection_in_words)
_written.register(RecordEvent, event_in_words)


@_written.register
def _(step: Step) -> str:
    return step.text + _aside(step.tool and f"uses {spoken(step.tool)}")


@_written.register
def _(passage: Passage) -> str:
    return passage.text


@_written.register
def _(service: Service) -> str:
    return f"{service.provider} {service.model}".strip()


@_written.register
def _(way: Direction) -> str:
    stages = (stage.type + _aside(stage.instructions) for stage in way.stages)
    return f"{way.source} to {way.target}: {', '.join(stages)}"


@_written.register
def _(call: ExpectedCall) -> str:
    return spoken(call.tool) + _aside(_written(call.arguments))


@_written.register
def _(parameter: Parameter) -> str:
    aside = _aside(
        " or ".join(parameter.options) or parameter.type,
        parameter.minimum is not None and f"at least {parameter.minimum}",
        parameter.maximum is not None and f"at most {parameter.maximum}",
        not parameter.required and "optional",
    )
    return f"{spoken(parameter.name).capitalize()}{aside}. {parameter.description}".strip()


@_written.register
def _(sample: Sample) -> str:
    return f"sample data. {sample.guide}{_written([*sample.scenarios, sample.fallback])}"


@_written.register
def _(outcome: Outcome) -> str:
    values = {name: each for name, each in outcome.result.items() if name != "message"}
    aside = _aside(
        f"for {_written(outcome.when)}" if outcome.when else "otherwise",
        outcome.example != outcome.when and f"such as {_written(outcome.example)}",
        not outcome.ok and "refused",
        _written(values),
        outcome.remember and f"remembers {_written(outcome.remember)}",
    )
    return f"{outcome.name}: “{outcome.result.get('message', '')}”{aside}"


def _aside(*remarks: Any) -> str:
    said = "; ".join(filter(None, remarks))
    return f" ({said})" if said else ""


def _is_set(detail: Any) -> bool:
    return detail is not None and detail not in ("", [], {})
