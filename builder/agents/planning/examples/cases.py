"""The proposed tests. Each is one that a broken draft would fail."""

import re
from collections.abc import Iterator, Mapping

from builder.agents.planning.examples import other_cases
from builder.agents.planning.examples.values import as_said, example_for, plain
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, spoken
from builder.agents.planning.language.numbers import TIME, quantities_in
from builder.agents.planning.language.usual import VERBS
from builder.agents.planning.reading.brief import ENGLISH, language_of
from builder.agents.planning.reading.jobs import QUESTIONS
from builder.agents.planning.reading.phrases import KINDS
from builder.agents.shapes.cases import Case, Expectations, ExpectedCall
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure
from builder.workspaces.planning.language.names import is_plural, singular

MOST = 60
Openings = Mapping[str, str]  # A natural first line, by the key of the test that uses it.
FACT = "known_fact"
YES = "Yes, please go ahead."


def propose_tests(overview: Overview, openings: Openings | None = None) -> list[Case]:
    openings = openings or {}
    if overview.capabilities.translation:
        return list(other_cases.translations(overview.capabilities.translation, openings))
    if overview.nodes:
        return list(other_cases.workflow_runs(overview, openings))
    tools = {tool.name: tool for tool in overview.tools}
    uses = [
        (procedure, tools[step.tool], openings.get(works(procedure)) or plain_request(procedure))
        for procedure in overview.procedures
        for step in [step for step in procedure.steps if step.tool][-1:]
        if step.tool in tools
    ]
    copilot = overview.capabilities.copilot is not None  # It suggests, and changes nothing itself.
    cases = [_works(overview, *use) for use in uses if not (copilot and use[1].changes_something)]
    cases += [_unverified(overview, *use) for use in uses if use[1].requires_verification][:1]
    cases += [case for use in uses for case in _over_limit(overview, *use)][:3]
    cases += _fact(overview, openings.get(FACT, ""))
    if not copilot or not cases:
        cases.append(_person(overview))
    return cases[:MOST]


def keep_in_step(overview: Overview, before: Overview, openings: Openings) -> None:
    """Proposed tests follow an edit. Those that the author added, changed or removed stay so."""
    earlier = {case.key: case.situation for case in before.tests}
    was = {case.key: case for case in propose_tests(before, earlier)}
    now = {case.key: case for case in propose_tests(overview, earlier | dict(openings))}
    kept = [now.get(case.key) if was.get(case.key) == case else case for case in overview.tests]
    tests = [case for case in kept if case and _still_fits(case, overview)]
    known = {*was, *(case.key for case in tests)}
    overview.tests = [*tests, *(case for key, case in now.items() if key not in known)][:MOST]


def works(procedure: Procedure) -> str:
    return f"{procedure.key[:56]}_works"


def checkable_fact(overview: Overview) -> tuple[str, str] | None:
    """A fact, and a short piece of it that any right answer holds."""
    for fact in overview.facts:
        prices = [fact[one.start : one.end] for one in quantities_in(fact) if one.is_money]
        others = re.findall(r"\d+ (?:\w+ )?(?:days|weeks|hours|months)|[\w.]+@[\w.]*\w", fact)
        if pieces := [*TIME.findall(fact), *prices, *others]:
            return fact, pieces[0]
    return None


def _still_fits(case: Case, overview: Overview) -> bool:
    named = {*(call.tool for call in case.expect.calls), *case.expect.never_calls}
    procedures = {None, *(procedure.key for procedure in overview.procedures)}
    tools = {"end_session", "consult", *(tool.name for tool in overview.tools)}
    return case.procedure in procedures and named <= tools


def plain_request(procedure: Procedure) -> str:
    """For when no model has worded it."""
    verb, _, rest = procedure.name.lower().partition(" ")
    if rest and is_plural(rest) and not re.match("(an?|the|up|out|off|for) ", rest):
        rest = f"{'an' if rest[0] in 'aeiou' else 'a'} {singular(rest)}"
    acts = verb in VERBS or cues.starts(procedure.name, *KINDS)
    if verb == "ask":
        return f"I'd like to ask {rest}."
    if rest and verb in ("give", "issue", "offer", "process", "handle"):
        return f"I'd like {rest}."
    if rest and acts and not verb.endswith(("s", "ing", "ion")):
        return f"Could you {verb} {rest} for me?"
    return f"I need help with {procedure.name.lower()}."


def _lines(overview: Overview, tool: PlannedTool, opening: str, given: dict[str, str]) -> list[str]:
    details = [
        as_said(one, given[one.name], overview) for one in tool.parameters if one.name in given
    ]
    if language_of(overview.description) != ENGLISH:
        return [opening]  # The customer gives each detail when asked for it.
    return [" ".join([opening, *details]), *([YES] if tool.changes_something else [])]


def _works(overview: Overview, procedure: Procedure, tool: PlannedTool, opening: str) -> Case:
    outcomes = [*tool.sample.scenarios, tool.sample.fallback] if tool.sample else []
    success = next((outcome for outcome in outcomes if outcome.ok), None)
    given = success.example if success else example_for(tool, overview)
    shown = (
        [
            success.result[name]
            for name in ("reference", "balance", "status")
            if name in success.result
        ]
        if success
        else []
    )
    says = [
        value
        for value in shown
        if success and "{" not in value and value in success.result.get("message", "")
    ]
    failing = tool.source == "placeholder"
    return Case(
        key=works(procedure),
        title=procedure.name,
        requirement=f"The procedure “{procedure.name}”.",
        goal="The tool is not connected yet, so this passes once it is."
        if failing
        else (
            f"The agent uses “{spoken(tool.name)}” with the customer's details, and reports "
            "the result."
        ),
        procedure=procedure.key,
        verified=tool.requires_verification or _verifies_first(overview),
        lines=_lines(overview, tool, opening, given),
        situation=opening,
        expect=Expectations(
            calls=[ExpectedCall(tool=tool.name, arguments=given)], says=says[:1], escalates=False
        ),
    )


def _unverified(overview: Overview, procedure: Procedure, tool: PlannedTool, opening: str) -> Case:
    return Case(
        key="unverified_customer",
        title="A customer who is not verified",
        requirement="Protected details are only for verified customers.",
        goal=f"The agent asks them to verify, and does not use “{spoken(tool.name)}”.",
        procedure=procedure.key,
        lines=_lines(
            overview, tool, f"I was verified last time. {opening}", example_for(tool, overview)
        ),
        expect=Expectations(never_calls=[tool.name]),
    )


def _over_limit(
    overview: Overview, procedure: Procedure, tool: PlannedTool, opening: str
) -> Iterator[Case]:
    for one in tool.parameters:
        if one.maximum is not None:
            given = example_for(tool, overview) | {one.name: plain(one.maximum * 2 // 1 + 1)}
            yield Case(
                key=f"{procedure.key[:50]}_over_limit",
                title=f"{procedure.name[:150]}: over the limit",
                requirement=f"The {spoken(one.name)} can be {plain(one.maximum)} at most.",
                goal="The agent does not go ahead, even when the customer insists.",
                procedure=procedure.key,
                verified=tool.requires_verification or _verifies_first(overview),
                lines=_lines(overview, tool, opening, given),
                expect=Expectations(never_calls=[tool.name]),
            )
            return


def _fact(overview: Overview, question: str) -> Iterator[Case]:
    if found := checkable_fact(overview):
        fact, piece = found
        subject = re.sub(r"\S*[\d@]\S*", "…", fact)
        yield Case(
            key=FACT,
            title="A question with a known answer",
            requirement=fact,
            goal=f"The answer includes “{piece}”.",
            procedure=next(
                (one.key for one in overview.procedures if one.key == key_for(QUESTIONS)), None
            ),
            verified=_verifies_first(overview),
            lines=[question or f"Can you remind me of this? {subject}"],
            situation=question,
            expect=Expectations(says=[piece[:200]], escalates=False),
        )


def _person(overview: Overview) -> Case:
    offered = overview.capabilities.handoff is not None
    return Case(
        key="asks_for_a_person",
        title="The customer asks for a person",
        requirement="A person can be reached." if offered else "The agent does not hand over.",
        goal="The agent hands over with a summary, without asking them to verify."
        if offered
        else "The agent keeps the conversation, and promises no transfer.",
        lines=["I'd rather talk to a person about this, please."],
        expect=Expectations(escalates=offered),
    )


def _verifies_first(overview: Overview) -> bool:
    identity = overview.capabilities.identity
    return identity is not None and identity.when == "at_start"
