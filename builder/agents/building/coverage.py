"""Whether a draft holds all that was approved. Each check says what is missing, in plain words."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from builder.agents.building.compiling import compile_tool
from builder.agents.parts import WORDED, parts_of
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure
from builder.agents.shapes.tools import Placeholder, Saved, Tool
from builder.agents.tables.fitting import connection_of, fitted, refitted
from builder.agents.tools.samples import check_examples
from builder.agents.validation import config_problems
from builder.agents.wording import label_of, spoken
from studio.errors import Invalid
from studio.text import quoted


@dataclass(frozen=True)
class Evidence:
    overview: Overview
    config: Config
    is_newer: bool  # Than the draft that the build began from.
    tests: Mapping[str, Case]
    library: Mapping[int, Tool]
    by_hand: Collection[str]  # The tests that a person has changed.


def _draft(found: Evidence) -> Iterator[str]:
    if not found.is_newer:
        yield "This build has not saved a draft yet."
    yield from config_problems(found.config)
    agreed, built = parts_of(found.overview), parts_of(found.config)
    for field in ("procedures", "specialists", "nodes", "tools", "rules", "facts"):
        for key in sorted(built[field].keys() - agreed[field].keys()):
            text = f" {quoted(key, 200)}" if field in WORDED else ""
            label = label_of(field, key, built[field][key])
            yield f"The draft has {label}{text}, which was never agreed."


def _procedures(found: Evidence) -> Iterator[str]:
    built = {each.key: each for each in found.config.procedures}
    for agreed in found.overview.procedures:
        yield from _procedure(agreed, built.get(agreed.key))
    for field in ("specialists", "nodes"):
        for part in getattr(found.overview, field):
            if part not in getattr(found.config, field):
                yield f"The draft lacks {label_of(field, part.key, part)}, as it was agreed."
    if found.config.type == "background":
        yield from _workflow(found)


def _procedure(agreed: Procedure, built: Procedure | None) -> Iterator[str]:
    name = f"The procedure {quoted(agreed.name)}"
    if built is None:
        yield f"{name} is not in the draft."
        return
    if built.specialist != agreed.specialist:
        yield f"{name} is not with the specialist that was agreed."
    rest = built.steps
    for step in agreed.steps:
        if step in rest:
            rest = rest[rest.index(step) + 1 :]
        else:
            yield f"{name} lacks the step {quoted(step.text)}, in its place."


def _workflow(found: Evidence) -> Iterator[str]:
    if not found.config.nodes:
        yield "The workflow has no steps."
    carried_out = {node.procedure for node in found.config.nodes}
    for procedure in found.config.procedures:
        if procedure.key not in carried_out:
            yield f"No workflow step carries out the procedure {quoted(procedure.name)}."


def _tools(found: Evidence) -> Iterator[str]:
    built = {tool.name: tool for tool in found.config.tools}
    for planned in found.overview.tools:
        name = f"The tool {quoted(spoken(planned.name))}"
        yield from (f"{name} {each}" for each in _tool(planned, built.get(planned.name), found))
    for tool in built.values():
        name = f"The tool {quoted(spoken(tool.name))}"
        if _saved_id(tool) not in (None, *found.library):
            yield f"{name} is no longer in the library."


def _tool(planned: PlannedTool, built: Tool | None, found: Evidence) -> Iterator[str]:
    if built is None:
        yield "is not in the draft."
        return
    agreed = compile_tool(planned, found.overview, found.library)
    if agreed.requires_verification and not built.requires_verification:
        yield "must be for verified customers only."
    if agreed.changes_something and not built.changes_something:
        yield "must be confirmed by the customer before it runs."
    if built.parameters not in (refitted(agreed).parameters, planned.parameters):
        yield "does not have the inputs and limits that were agreed."
    if isinstance(built.connection, Placeholder) and planned.source != "placeholder":
        yield "is a placeholder that always fails, and none was asked for."
    elif _saved_id(built) != (planned.saved_id if planned.source == "saved" else None):
        yield "is not connected as was agreed."
    elif connection_of(built) != planned.table:
        yield "does not use the table and fields that were agreed."
    try:
        fitted(built)
    except Invalid as refusal:
        yield f"cannot reach its table. {refusal.message}"


def _saved_id(tool: Tool) -> int | None:
    return tool.connection.tool_id if isinstance(tool.connection, Saved) else None


def _samples(found: Evidence) -> Iterator[str]:
    for tool in found.config.tools:
        yield from (f"The sample tool {problem}" for problem in check_examples(tool))


def _capabilities(found: Evidence) -> Iterator[str]:
    built = dict(found.config.capabilities)
    for name, agreed in found.overview.capabilities:
        is_worded_later = agreed == "" and name != "language"
        if built[name] != agreed and not is_worded_later:
            yield f"In the draft, {label_of('capabilities', name, agreed)} is not as agreed."
    for field in ("rules", "facts"):
        for text in getattr(found.overview, field):
            if text not in getattr(found.config, field):
                yield f"The draft lacks {label_of(field, text, text)} {quoted(text, 200)}"
    if translation := found.config.capabilities.translation:
        for way in (translation.incoming, translation.outgoing):
            if "translate" not in (stage.type for stage in way.stages):
                yield f"Nothing translates from {way.source} to {way.target}."


def _tests(found: Evidence) -> Iterator[str]:
    for proposed in found.overview.tests:
        name, saved = f"The test {quoted(proposed.title)}", found.tests.get(proposed.key)
        if saved is None:
            yield f"{name} has not been saved."
        elif saved != proposed and proposed.key not in found.by_hand:
            yield f"{name} is saved as it was in an earlier design."
        elif not saved.goal:
            yield f"{name} has no goal."
        elif found.config.type == "background" and not saved.input:
            yield f"{name} has no input to run on."


CHECKS: dict[str, Callable[[Evidence], Iterator[str]]] = {
    "A new, valid draft is saved": _draft,
    "Each procedure has its steps": _procedures,
    "Each tool is there, with its guards": _tools,
    "The sample tools answer their examples": _samples,
    "Settings, rules and facts are as agreed": _capabilities,
    "Each test is saved with its goal": _tests,
}
