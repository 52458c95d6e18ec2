"""The project that an overview amounts to: its components, connections and journey."""

from collections.abc import Iterator

from builder.agents.demos.designing.components import Share, opening_line, shares_of, work_of
from builder.agents.demos.shapes import (
    COPILOT,
    PERSON,
    SUPERVISOR,
    WRAP_UP,
    Connection,
    JourneyStep,
    PlannedComponent,
    Project,
)
from builder.agents.planning.examples.cases import FACT
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure, Specialist
from builder.agents.wording import spoken
from studio.text import listed, quoted

STEPS_PER_SPECIALIST = 2


def project_of(whole: Overview) -> Project:
    shares = shares_of(whole)
    return Project(
        title=whole.title,
        description=whole.description,
        journey=list(_journey(whole)),
        components=[_planned(share) for share in shares],
        connections=list(_connections(whole, shares)),
    )


def _planned(share: Share) -> PlannedComponent:
    overview = share.overview
    routes = share.role == "supervisor"
    return PlannedComponent(
        key=share.key,
        role=share.role,
        type=share.type,
        name=share.name,
        purpose=share.purpose,
        procedures=[each.name for each in overview.procedures if not (routes and each.specialist)],
        tools=[tool.name for tool in overview.tools],
        rules=overview.rules,
        tests=[case.title for case in overview.tests],
    )


def _connections(whole: Overview, shares: list[Share]) -> Iterator[Connection]:
    for specialist in whole.specialists:
        names = ", ".join(quoted(each.name) for each in work_of(whole, specialist.key))
        condition = f"The visitor wants help with {names}."
        yield Connection(source=SUPERVISOR, target=specialist.key, condition=condition)
    if handoff := whole.capabilities.handoff:
        condition = " ".join(["They ask for a person, or accept the offer of one.", *handoff.when])
        for key in (share.key for share in shares if share.key != COPILOT):
            yield Connection(source=key, target=PERSON, condition=condition, assisted_by=COPILOT)


def _journey(whole: Overview) -> Iterator[JourneyStep]:
    fact = next((case for case in whole.tests if case.key == FACT and case.lines), None)
    yield JourneyStep(
        key="welcome",
        title="Ask a general question",
        component=SUPERVISOR,
        line=fact.lines[0] if fact else "What can you help me with?",
        expected=f"The supervisor answers by itself. {fact.goal if fact else ''}".strip(),
    )
    for specialist in whole.specialists:
        for procedure in work_of(whole, specialist.key)[:STEPS_PER_SPECIALIST]:
            yield _work_step(whole, specialist, procedure)
    if whole.capabilities.handoff:
        yield from _with_a_person(whole, fact.lines[0] if fact else "")


def _work_step(whole: Overview, specialist: Specialist, procedure: Procedure) -> JourneyStep:
    tools = _tools_of(whole, procedure)
    does = f"uses {listed(quoted(spoken(tool.name)) for tool in tools)}" if tools else "answers"
    waits = ["is verified"] if any(tool.requires_verification for tool in tools) else []
    waits += ["has confirmed"] if any(tool.changes_something for tool in tools) else []
    once = f", once the visitor {listed(waits)}" if waits else ""
    return JourneyStep(
        key=f"do_{procedure.key}",
        title=procedure.name,
        component=specialist.key,
        line=opening_line(whole, procedure),
        expected=f"The {specialist.name} {does}{once}.",
    )


def _with_a_person(whole: Overview, question: str) -> Iterator[JourneyStep]:
    lookups = [
        opening_line(whole, procedure)
        for procedure in whole.procedures
        if (tools := _tools_of(whole, procedure))
        if not any(tool.changes_something for tool in tools)
    ]
    yield JourneyStep(
        key="ask_for_a_person",
        title="Ask for a person",
        component=PERSON,
        line="I'd rather talk to a person about this, please.",
        expected="A person takes over, with a summary of what was said and done.",
    )
    yield JourneyStep(
        key="copilot_suggests",
        title="The Copilot assists",
        component=COPILOT,
        line=next(iter(lookups), question or "What can you help me with?"),
        expected="The Copilot suggests a reply, which only the rep sees.",
    )
    yield JourneyStep(
        key=WRAP_UP,
        title="Wrap up",
        component=COPILOT,
        expected="The Copilot drafts a note of the whole conversation.",
    )


def _tools_of(whole: Overview, procedure: Procedure) -> list[PlannedTool]:
    used = {step.tool for step in procedure.steps}
    return [tool for tool in whole.tools if tool.name in used]
