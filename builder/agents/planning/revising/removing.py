"""Taking one thing out of an overview, with whatever only it used."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from builder.agents.planning.designing.procedures import bears_on
from builder.agents.planning.designing.workflows import describe_workflow
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import nearest, share_in, spoken, stems
from builder.agents.planning.language.numbers import quantities_in
from builder.agents.planning.reading.limits import limits_in
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Node, Procedure

SAME_THING = 0.35
PARTS = re.compile(
    r"\b(procedure|tool|rule|fact|test|limit|step|specialist|greeting|ending)s?\b", re.I
)
Candidate = tuple[str, str, Callable[[], None]]  # The kind of part, its words, and its removal.


def remove(overview: Overview, text: str) -> bool:
    """A job is meant before a sentence that mentions it, unless the author says "rule"."""
    named = PARTS.search(text)
    about = PARTS.sub("", text)
    for found in reversed(cues.find_all(about, "remove", "forbids", "assistant")):
        about = about[: found.start()] + about[found.end() :]
    candidates = list(_candidates(overview))
    part = named[1].lower() if named else None
    if part in ("greeting", "ending"):
        setattr(overview.capabilities, part, "")
        return True
    groups = {
        "rule": ["rule fact"],
        "fact": ["rule fact"],
        "tool": ["procedure"],
        None: ["procedure step", "input", "rule fact"],
    }
    for kinds in groups.get(part, [part or ""]):
        fitting = [
            one for one in candidates if one[0] in kinds.split() and _whole(one, about, text)
        ]
        at = nearest(about, [words for _, words, _ in fitting], SAME_THING)
        if at is None and part and len(fitting) == 1 and not stems(about):
            at = 0
        if at is not None:
            fitting[at][2]()
            return True
    return False


def _whole(candidate: Candidate, about: str, text: str) -> bool:
    """Stopping refunds on gift cards, or opening on Sundays, takes only a part away."""
    part, words, _ = candidate
    if part == "procedure":
        return share_in(about, words) >= 0.5 or not stems(about)
    listing = part in ("rule", "fact") and (len(quantities_in(words)) > 1 or "," in words)
    return not listing or bool(cues.starts(text, "remove"))


def forbids_a_job(overview: Overview, text: str) -> bool:
    """“Don't do refunds” does, and “Don't refund gift cards” does not."""
    about = stems(re.sub(rf"(?i)\b{cues.expression('forbids')}\b", "", text.replace("’", "'")))
    return bool(about) and sum(about <= stems(one.name) for one in overview.procedures) == 1


def remove_procedure(overview: Overview, procedure: Procedure) -> None:
    overview.procedures.remove(procedure)
    _drop_unused(overview, {step.tool for step in procedure.steps})
    in_use = {one.specialist for one in overview.procedures}
    overview.specialists = [
        one for one in overview.specialists if one.key != procedure.specialist or one.key in in_use
    ]
    # The purpose and the rules may still promise it, in the author's own words.
    if any(bears_on(text, procedure.name) for text in [overview.description, *overview.rules]):
        overview.rules = [*overview.rules[:199], withdrawn(procedure.name)]


def withdrawn(name: str) -> str:
    return f"This is no longer offered: {name.lower()}."


def _candidates(overview: Overview) -> Iterator[Candidate]:
    for procedure in [] if overview.nodes else overview.procedures:
        yield "procedure", spoken(procedure.key), partial(remove_procedure, overview, procedure)
        yield "procedure", procedure.name, partial(remove_procedure, overview, procedure)
        for step in procedure.steps if len(procedure.steps) > 1 else []:
            if not step.tool:
                yield "procedure_step", step.text, partial(procedure.steps.remove, step)
    for node in overview.nodes if len(overview.nodes) > 1 else []:
        yield "step", node.text, partial(_remove_node, overview, node)
    for tool in overview.tools:
        if any(one.maximum is not None for one in tool.parameters):
            yield "limit", spoken(tool.name), partial(_remove_limits, overview, tool)
        for one in tool.parameters:
            yield (
                "input",
                f"ask for the {spoken(one.name)}",
                partial(_remove_input, overview, one.name),
            )
    for part, texts in (("rule", overview.rules), ("fact", overview.facts)):
        for text in texts:
            yield part, text, partial(_remove_sentence, overview, texts, text)
    for case in overview.tests:
        yield "test", f"{case.title} {spoken(case.key)}", partial(overview.tests.remove, case)
    for specialist in overview.specialists:
        yield "specialist", specialist.name, partial(_remove_specialist, overview, specialist.key)


def _drop_unused(overview: Overview, names: set[str | None]) -> None:
    used = {step.tool for procedure in overview.procedures for step in procedure.steps}
    overview.tools = [tool for tool in overview.tools if tool.name not in names - used]
    lost_last_guard = not any(tool.requires_verification for tool in overview.tools)
    if lost_last_guard and names - used - {None}:
        overview.capabilities.identity = None


def _remove_node(overview: Overview, node: Node) -> None:
    overview.nodes = [
        one
        for one in overview.nodes
        if one is not node and not one.only_if.keys() & set(node.outputs)
    ] or overview.nodes[:1]
    before: set[str | None] = {tool.name for tool in overview.tools}
    describe_workflow(overview)
    _drop_unused(overview, before)


def _remove_limits(overview: Overview, tool: PlannedTool) -> None:
    bounds = {one.maximum for one in tool.parameters}
    for rule in list(overview.rules):
        if bears_on(rule, spoken(tool.name)) and any(one.most in bounds for one in limits_in(rule)):
            at = overview.rules.index(rule)
            rest = re.sub(rf"(?i) {cues.expression('at_most')} \S*\d+", "", rule)
            overview.rules[at : at + 1] = [rest] if "," in rule and rest != rule else []
    for one in tool.parameters:
        one.maximum = None


def _remove_input(overview: Overview, name: str) -> None:
    for tool in overview.tools:
        tool.parameters = [
            one for one in tool.parameters if one.name != name or one.maximum is not None
        ]


def _remove_sentence(overview: Overview, texts: list[str], text: str) -> None:
    texts.remove(text)
    if handoff := overview.capabilities.handoff:
        handoff.when = [one for one in handoff.when if one != text]


def _remove_specialist(overview: Overview, key: str) -> None:
    overview.specialists = [one for one in overview.specialists if one.key != key]
    for procedure in overview.procedures:
        procedure.specialist = None if procedure.specialist == key else procedure.specialist
