"""Cross-references: whatever a draft, an overview or a test names must be there."""

from collections import Counter
from collections.abc import Iterable, Iterator

from croniter import croniter

from builder.agents.shapes.capabilities import Capabilities
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Tool, ToolContract
from builder.agents.tools.http import http_problems
from studio.text import quoted

Parts = Config | Overview

# The runtime's own tools.
RESERVED_NAMES = ("end_session", "consult", "verify_identity")
# A setting, in words, and the one type of agent that has it.
TYPE_SETTINGS = {
    "copilot": ("Copilot settings", "copilot"),
    "translation": ("Translation directions", "translation"),
    "trigger": ("Triggers", "background"),
}


def config_problems(config: Config) -> list[str]:
    problems = [] if config.name else ["The agent needs a name."]
    if config.type == "translation" and config.capabilities.translation is None:
        problems.append("A translation agent needs its two directions.")
    return [*problems, *_part_problems(config, config.type)]


def overview_problems(overview: Overview, agent_type: str) -> list[str]:
    return [
        *_part_problems(overview, agent_type),
        *suite_problems(overview.tests, overview, agent_type),
    ]


def suite_problems(cases: list[Case], parts: Parts, agent_type: str) -> Iterator[str]:
    yield from _repeats("tests", (case.key for case in cases))
    for case in cases:
        yield from case_problems(case, parts, agent_type)


def case_problems(case: Case, parts: Parts, agent_type: str) -> Iterator[str]:
    test = f"The test {quoted(case.title or case.key)}"
    if not case.title:
        yield f"{test} needs a title."
    if not case.goal:
        yield f"{test} needs a goal: say what should happen."
    if agent_type == "background" and not case.input:
        yield f"{test} needs an input to run on."
    if agent_type != "background" and not (any(case.lines) or case.situation):
        yield f"{test} needs what the customer says, or a situation to play."
    if case.procedure and case.procedure not in {each.key for each in parts.procedures}:
        yield f"{test} is for the procedure {quoted(case.procedure)}, which is not there."
    tools = {tool.name for tool in parts.tools}.union(RESERVED_NAMES)
    for name in [call.tool for call in case.expect.calls] + case.expect.never_calls:
        if name not in tools:
            yield f"{test} names the tool {quoted(name)}, which is not there."


def tool_problems(tool: ToolContract) -> Iterator[str]:
    name = quoted(tool.name)
    if tool.name in RESERVED_NAMES:
        yield f"{name} is built in. Give your tool another name."
    if isinstance(tool, Tool):
        yield from http_problems(tool)
    yield from _repeats(f"inputs of {name}", (each.name for each in tool.parameters))
    for each in tool.parameters:
        if each.type == "choice" and not each.options:
            yield f"The input {quoted(each.name)} of {name} is a choice with nothing to choose."
        if each.minimum is not None and each.maximum is not None and each.minimum > each.maximum:
            yield f"The input {quoted(each.name)} of {name} has a minimum above its maximum."


def _part_problems(parts: Parts, agent_type: str) -> Iterator[str]:
    yield from _repeats("procedures", (each.key for each in parts.procedures))
    yield from _repeats("specialists", (each.key for each in parts.specialists))
    yield from _repeats("workflow steps", (each.key for each in parts.nodes))
    yield from _repeats("tools", (each.name for each in parts.tools))
    yield from _procedure_problems(parts)
    yield from _node_problems(parts, agent_type)
    yield from _capability_problems(parts.capabilities, agent_type)
    for tool in parts.tools:
        yield from tool_problems(tool)
        if tool.requires_verification and parts.capabilities.identity is None:
            yield (
                f"The tool {quoted(tool.name)} is for verified customers, "
                "but the agent has no identity check."
            )


def _procedure_problems(parts: Parts) -> Iterator[str]:
    tools = {tool.name for tool in parts.tools}
    specialists = {each.key for each in parts.specialists}
    for procedure in parts.procedures:
        name = f"The procedure {quoted(procedure.name or procedure.key)}"
        if procedure.specialist and procedure.specialist not in specialists:
            yield f"{name} names the specialist {quoted(procedure.specialist)}, which is not there."
        for number, step in enumerate(procedure.steps, 1):
            if not step.text:
                yield f"{name} has nothing written in step {number}."
            if step.tool and step.tool not in tools:
                yield f"{name} uses the tool {quoted(step.tool)}, which is not there."


def _node_problems(parts: Parts, agent_type: str) -> Iterator[str]:
    if parts.nodes and agent_type != "background":
        yield "Only a background agent has workflow steps."
    tools = {tool.name for tool in parts.tools}
    procedures = {each.key for each in parts.procedures}
    for node in parts.nodes:
        name = f"The workflow step {quoted(node.text or node.key)}"
        if node.type == "tool" and node.tool is None:
            yield f"{name} needs a tool."
        if node.tool and node.tool not in tools:
            yield f"{name} uses the tool {quoted(node.tool)}, which is not there."
        if node.procedure and node.procedure not in procedures:
            yield f"{name} is for the procedure {quoted(node.procedure)}, which is not there."
        if node.type == "classify" and len(node.options) < 2:
            yield f"{name} needs at least two options to choose between."


def _capability_problems(capabilities: Capabilities, agent_type: str) -> Iterator[str]:
    for setting, (label, owner) in TYPE_SETTINGS.items():
        if getattr(capabilities, setting) and agent_type != owner:
            yield f"{label} are only for a {owner} agent."
    trigger = capabilities.trigger
    if trigger and trigger.type == "schedule" and not croniter.is_valid(trigger.schedule):
        yield f"{quoted(trigger.schedule)} is not a schedule. Write one such as “0 9 * * 1-5”."
    if trigger and (trigger.type == "record") != (trigger.record is not None):
        yield "An agent that a record starts needs a table, and no other trigger takes one."


def _repeats(what: str, keys: Iterable[str]) -> Iterator[str]:
    for key, count in Counter(keys).items():
        if count > 1:
            yield f"Two {what} are called {quoted(key)}."
