"""Each component's own overview, cut from that of the whole. No model has a part in it."""

from dataclasses import dataclass

from builder.agents import planning
from builder.agents.demos.shapes import COPILOT, PHONE, SUPERVISOR, Role
from builder.agents.planning.examples.cases import plain_request, works
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import stems
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.capabilities import Capabilities, Copilot
from builder.agents.shapes.cases import Case, Expectations
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Procedure, Specialist, Step
from builder.agents.validation import case_problems
from studio.text import listed

TYPES: dict[Role, AgentType] = {
    "supervisor": "chat",
    "specialist": "chat",
    "copilot": "copilot",
    "phone": "voice",
}


@dataclass
class Share:
    key: str
    role: Role
    name: str
    purpose: str
    overview: Overview

    @property
    def type(self) -> AgentType:
        return TYPES[self.role]


def shares_of(whole: Overview) -> list[Share]:
    shares = [_supervisor(whole), *(_specialist(whole, each) for each in whole.specialists)]
    if whole.capabilities.handoff:
        shares.append(_copilot(whole))
    if whole.capabilities.voice:
        shares.append(_phone(whole))
    for share in shares:
        share.overview.title = f"{whole.title[:100]}: {share.name}"[:200]
        share.overview.description = f"{share.purpose} {whole.description}"[:2_000].strip()
    return shares


def work_of(whole: Overview, key: str | None) -> list[Procedure]:
    return [procedure for procedure in whole.procedures if procedure.specialist == key]


def opening_line(whole: Overview, procedure: Procedure) -> str:
    """Its test's first line, which holds details that the sample tools know."""
    lines = (case.lines[0] for case in whole.tests if case.key == works(procedure) and case.lines)
    return next(lines, next(iter(procedure.phrases), plain_request(procedure)))


def _supervisor(whole: Overview) -> Share:
    """Its procedures are its connections, so they are changed in the ordinary editor."""
    overview = _chat(whole, work_of(whole, None))
    overview.specialists = list(whole.specialists)
    for specialist in whole.specialists:
        step = Step(text=f"Tell the customer “The {specialist.name} will help with that.”")
        work = work_of(whole, specialist.key)
        overview.procedures += [each.model_copy(update={"steps": [step]}) for each in work]
        overview.tests += [_routing_test(whole, specialist, each) for each in work[:1]]
    overview.tests = overview.tests[-60:]
    purpose = "Greets each visitor, answers general questions and finds the right specialist."
    return Share(SUPERVISOR, "supervisor", "Supervisor", purpose, overview)


def _routing_test(whole: Overview, specialist: Specialist, procedure: Procedure) -> Case:
    return Case(
        key=f"finds_{specialist.key}",
        title=f"Finds the {specialist.name}"[:200],
        requirement=f"The connection to the {specialist.name}.",
        goal=f"The supervisor names the {specialist.name}.",
        procedure=procedure.key,
        verified=whole.capabilities.identity is not None,
        lines=[opening_line(whole, procedure)],
        expect=Expectations(says=[specialist.name], escalates=False),
    )


def _specialist(whole: Overview, specialist: Specialist) -> Share:
    work = work_of(whole, specialist.key)
    overview = _chat(whole, work)
    own, others = _words(work), _words([each for each in whole.procedures if each not in work])
    overview.rules = [
        rule
        for rule in whole.rules
        if stems(rule) & own or not stems(rule) & others or cues.has(rule, "forbids")
    ]
    purpose = f"Takes over to {listed(each.name.lower() for each in work)}."
    if not overview.tools:
        purpose = f"Takes over for {listed(each.name.lower() for each in work)}."
    return Share(specialist.key, "specialist", specialist.name, purpose, overview)


def _copilot(whole: Overview) -> Share:
    overview, settings = _chat(whole, whole.procedures), whole.capabilities
    overview.capabilities = Capabilities(
        copilot=Copilot(),
        identity=settings.identity,
        tone=settings.tone,
        language=settings.language,
    )
    openings = {case.key: case.situation for case in whole.tests}
    overview.tests = planning.propose_tests(overview, openings)
    purpose = "Suggests replies to the person who takes over, and drafts the wrap-up."
    return Share(COPILOT, "copilot", "Copilot", purpose, overview)


def _phone(whole: Overview) -> Share:
    purpose = "Does the same work by voice, with the specialists inside one call."
    return Share(PHONE, "phone", "Phone line", purpose, whole.model_copy(deep=True))


def _chat(whole: Overview, procedures: list[Procedure]) -> Overview:
    """These procedures, with the tools that they use and the tests that they can pass."""
    overview = whole.model_copy(deep=True)
    overview.procedures = [each.model_copy(update={"specialist": None}) for each in procedures]
    used = {step.tool for procedure in procedures for step in procedure.steps}
    overview.tools = [tool for tool in overview.tools if tool.name in used]
    overview.specialists = []
    if overview.capabilities.voice:
        overview.capabilities.voice = None
        overview.capabilities.components = ["quick_replies", "card", "list", "form"]
    overview.tests = [
        case for case in overview.tests if not any(case_problems(case, overview, "chat"))
    ]
    return overview


def _words(procedures: list[Procedure]) -> frozenset[str]:
    return stems(" ".join(procedure.name for procedure in procedures))
