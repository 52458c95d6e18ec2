"""What each kind of node does. They share named values, and touch no database."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field

from builder.agents.runtime.background.sorting import sort
from builder.agents.runtime.dialogue import claims, meaning, wording
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.guards import run_unattended
from builder.agents.runtime.dialogue.guided import details
from builder.agents.runtime.dialogue.guided.topics import RELATED
from builder.agents.runtime.dialogue.state import ToolCall
from builder.agents.shapes.procedures import Node
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.connections import Context
from builder.agents.tools.matching import fold, spoken
from builder.agents.tools.samples import MARKS, Memory
from studio.text import UNSTORABLE

# The type of a value that no tool describes, by a word of its name.
TYPES: dict[str, Any] = {"email": "email", "phone": "phone", "date": "date", "time": "time"}
TYPES |= dict.fromkeys(("amount", "total", "quantity", "price"), "number")
TYPES |= dict.fromkeys(("number", "id", "reference"), "reference")
MAX_FIELDS = 100
FOR_TOOLS = ("record_number", "record_event")  # Shown these, a model works them into its text.


class NodeFailed(Exception):
    pass


class Entry(BaseModel):
    """One line of the run log."""

    node: str
    text: str
    status: Literal["started", "done", "skipped", "failed"]
    values: dict[str, str] = {}
    call: ToolCall | None = None
    error: str = ""


class Written(BaseModel):
    text: str = Field(max_length=1_500)


WRITINGS = [
    (
        "The lamp that I got flickers. Jo\nTask: Draft a reply.",
        Written(text="Hello Jo, thank you for writing. We are sorry that your lamp flickers."),
    ),
    (
        "count: 3\nstatus: late\nTask: Write a summary of the deliveries.",
        Written(text="3 deliveries are late."),
    ),
    (
        "Is the hall free in June?\ncase number: C-17\nTask: Thank them, and give the case number.",
        Written(text="Thank you for asking about the hall. Your case number is C-17."),
    ),
]


@dataclass
class Work:
    setting: Setting
    input: str
    values: dict[str, str] = field(default_factory=dict)
    memory: Memory = field(default_factory=dict)
    calls: list[ToolCall] = field(default_factory=list)

    @property
    def text(self) -> str:
        """JSON as lines, which cost a model fewer tokens, within what the model can read."""
        fields = fields_of(self.input).items()
        lines = [f"{spoken(name)}: {value}" for name, value in fields if name not in FOR_TOOLS]
        return ("\n".join(lines) or self.input)[: 20_000 if self.setting.hosted else 3_000]


def fields_of(text: str) -> dict[str, str]:
    """The plain values of a JSON input, however deep, by their own names."""
    try:
        fields = list(_leaves("", json.loads(text)))
    except (ValueError, RecursionError):
        return {}
    return {name: value for name, value in fields[:MAX_FIELDS] if name}


def run_node(work: Work, node: Node) -> Entry:
    entry = Entry(node=node.key, text=node.text, status="done")
    if any(fold(work.values.get(name, "")) != fold(value) for name, value in node.only_if.items()):
        return entry.model_copy(update={"status": "skipped"})
    try:
        if node.type == "tool":
            _use_tool(work, node, entry)
        else:
            entry.values = {"extract": _extract, "classify": _classify, "write": _write}[node.type](
                work, node
            )
    except NodeFailed as error:
        entry.status, entry.error = "failed", str(error)
    work.values |= entry.values
    work.calls += filter(None, [entry.call])
    return entry


def _leaves(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves("_".join(meaning.words(key))[:64], inner)
    elif value is not None:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        yield name, UNSTORABLE.sub("", text)


def _extract(work: Work, node: Node) -> dict[str, str]:
    given = fields_of(work.input)
    wanted = [_parameter(work, name) for name in node.outputs if name not in given]
    values = details.typed_details(work.setting, work.text, wanted)
    for parameter in wanted:
        if parameter.name not in values and parameter.type in ("text", "reference"):
            value = details.quote(work.setting, work.text, parameter)
            # Asked for a reference that is not there, a model points at any word.
            plausible = parameter.type == "text" or re.search(r"\d|[A-Z]{2}", value)
            values[parameter.name] = value if plausible else ""
    values |= given
    return {name: values[name] for name in node.outputs if values.get(name)}


def _parameter(work: Work, name: str) -> Parameter:
    described = [p for tool in work.setting.config.tools for p in tool.parameters if p.name == name]
    guessed = next((TYPES[word] for word in name.split("_") if word in TYPES), "text")
    return described[0] if described else Parameter(name=name, type=guessed)


def _classify(work: Work, node: Node) -> dict[str, str]:
    label = sort(work.setting, node, work.text, work.values)
    return dict.fromkeys(node.outputs[:1] or [node.key], label)


def _material(work: Work, node: Node) -> list[str]:
    """A small model works in whatever it is shown, so it sees only what bears on the task."""
    config = work.setting.config
    found = {name: it for name, it in work.values.items() if it not in work.text}
    notes = [*config.facts, *config.rules]
    if not work.setting.hosted:
        scored = sorted((meaning.likeness(work.text, fact), fact) for fact in config.facts)
        notes = [fact for score, fact in scored[-2:] if score >= RELATED]
        named = {name: it for name, it in found.items() if spoken(name) in node.text.lower()}
        found = named or found
    refused = [wording.outcome(call) for call in work.calls if not call.succeeded]
    return [work.text, *(f"{spoken(name)}: {it}" for name, it in found.items()), *refused, *notes]


def _write(work: Work, node: Node) -> dict[str, str]:
    text = "\n".join([*_material(work, node), f"Task: {node.text}"])
    for attempt in range(3):
        written = work.setting.model.ask(
            Written,
            instruction="Do the task briefly, from what you are given. Promise nothing more.",
            examples=WRITINGS,
            text=text,
            max_tokens=600,
            attempt=attempt,
            tier="strong",
        ).text.strip()
        invented = unsupported(written, [text, work.setting.today.isoformat()])
        if claimed := claims.unlogged(written, work.calls, told=work.text):
            kept = [one for one in meaning.sentences(written) if not any(c in one for c in claimed)]
            written = " ".join(kept)
            invented += [] if kept else claimed
        if written and not invented:
            return dict.fromkeys(node.outputs[:1] or [node.key], written)
    raise NodeFailed(
        f"The model kept making up details ({', '.join(invented) or 'or wrote nothing'})."
    )


def _use_tool(work: Work, node: Node, entry: Entry) -> None:
    tool, setting = work.setting.tool(node.tool), work.setting
    if tool is None:
        raise NodeFailed("Its tool is not there.")
    known = fields_of(work.input) | work.values
    given = {one.name: known[one.name] for one in tool.parameters if one.name in known}
    context = Context(setting.today, work.memory, setting.live, unattended=True)
    entry.call = run_unattended(tool, given, context)
    if entry.call.status != "ok":
        raise NodeFailed(entry.call.result["error"])
    hidden = {*MARKS, "message"}.difference(node.outputs)
    entry.values = {name: str(it) for name, it in entry.call.result.items() if name not in hidden}
