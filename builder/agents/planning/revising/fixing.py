"""A failed test becomes a proposed edit. No guard is ever loosened to make a test pass."""

import re
from collections.abc import Iterator

from builder.agents.planning.asks.talk import advice_for
from builder.agents.planning.designing import guards, wording
from builder.agents.planning.interface import Research, Revision
from builder.agents.planning.language.meaning import key_for, share_in, spoken
from builder.agents.planning.language.sentences import finished, sentences_of
from builder.agents.planning.revising.messages import conclude
from builder.agents.shapes.capabilities import Handoff
from builder.agents.shapes.cases import Case
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Procedure, Step
from studio.engines.session import ModelSession
from studio.text import quoted

NO_CAUSE = (
    "I found nothing in the design that explains this failure. Tell me what the agent should do "
    "differently, or change the test if it expects the wrong thing."
)


def fix(model: ModelSession, overview: Overview, case: Case, failure: str) -> Revision:
    """`failure` holds the checks that failed, and the transcript."""
    if reason := next(_test_at_fault(overview, case), None):
        return Revision(reply=reason)
    edited = overview.model_copy(deep=True)
    for repair in (_restore_guards, _restore_parts, _teach_wording):
        reasons = list(repair(edited, case))
        if edited != overview:
            break
    else:
        reasons = list(_advise(model, edited, case, failure))
    if edited == overview:
        return Revision(reply=NO_CAUSE)
    return Revision(
        overview=conclude(model, edited, overview, {}, Research()), reply=" ".join(reasons)
    )


def _test_at_fault(overview: Overview, case: Case) -> Iterator[str]:
    tools = {tool.name: tool for tool in overview.tools}
    for call in case.expect.calls:
        name = quoted(spoken(call.tool))
        if (tool := tools.get(call.tool)) is None:
            yield (
                f"The test expects {name}, which the agent does not have. Ask me to add that "
                "job, or change the test."
            )
        elif tool.source == "placeholder":
            yield f"{name} is a placeholder, and fails until you connect it in the editor."
        elif tool.requires_verification and not case.verified and not overview.nodes:
            yield (
                f"{name} is only for verified customers, and this test's customer is not one. "
                "Mark them as verified in the test, or tell me to drop the check."
            )


def _restore_guards(overview: Overview, case: Case) -> Iterator[str]:
    for tool in (tool for tool in overview.tools if tool.name in case.expect.never_calls):
        earlier = tool.model_copy(deep=True)
        for rule in overview.rules:
            guards.apply_limits(overview, rule)
        if tool != earlier:
            yield f"Your limit was not enforced on {quoted(spoken(tool.name))}."
        elif (
            not case.verified
            and not tool.requires_verification
            and guards.demands_verification(f"{case.title} {case.goal}".replace("not ", ""))
        ):
            tool.requires_verification = True
            yield f"{quoted(spoken(tool.name))} could be used without verification."


def _restore_parts(overview: Overview, case: Case) -> Iterator[str]:
    settings = overview.capabilities
    if case.expect.escalates and settings.handoff is None and not settings.copilot:
        settings.handoff = Handoff()
        yield "The test expects a person, and handing over was off."
    used = {step.tool for procedure in overview.procedures for step in procedure.steps}
    for tool in overview.tools:
        if tool.name not in used and any(call.tool == tool.name for call in case.expect.calls):
            step, name = (
                Step(text=tool.description or spoken(tool.name), tool=tool.name),
                spoken(tool.name).capitalize(),
            )
            if procedure := _procedure(overview, case):
                procedure.steps = [*procedure.steps[:29], step]
            elif len(overview.procedures) < 30:
                key = key_for(name, [one.key for one in overview.procedures])
                overview.procedures.append(
                    Procedure(key=key, name=name, when=step.text, steps=[step])
                )
            yield f"No procedure used {quoted(spoken(tool.name))}."
    known = " ".join([*overview.facts, *overview.rules])
    if not case.expect.calls and not settings.translation:
        for piece in case.expect.says:
            if piece not in known and piece in case.requirement:
                wording.keep(overview.facts, [case.requirement])
                yield f"The agent had no fact with {quoted(piece)}, so I took it from the test."


def _teach_wording(overview: Overview, case: Case) -> Iterator[str]:
    settings = overview.capabilities
    said = next((one.text for line in [*case.lines, case.input] for one in sentences_of(line)), "")[
        :200
    ]
    procedure = _procedure(overview, case)
    if settings.translation:
        terms = [piece for piece in case.expect.says if piece in " ".join(case.lines)]
        settings.translation.keep = list(dict.fromkeys([*settings.translation.keep, *terms]))[:100]
        yield "What must stay as it is has been added to the terms that are never translated."
    elif overview.nodes:
        for node in overview.nodes:
            wanted = next(
                (case.expect.values[name] for name in node.outputs if name in case.expect.values),
                "",
            )
            if node.type == "classify" and wanted and said not in node.text:
                node.text = f"{node.text} For example, {quoted(said, 200)} is {wanted}."[:2_000]
                yield "The sorting step now has this input as an example."
    elif said and case.expect.escalates and settings.handoff:
        settings.handoff.when = list(dict.fromkeys([*settings.handoff.when, said]))[-20:]
        yield "It now hands over when a customer says something like this."
    elif said and procedure and case.expect.calls and said not in procedure.phrases:
        procedure.phrases = [*procedure.phrases[-9:], said]
        yield (
            f"It may not have recognised the request, so {quoted(procedure.name)} now has the "
            "customer's wording as an example."
        )


def _advise(model: ModelSession, overview: Overview, case: Case, failure: str) -> Iterator[str]:
    """The advice must keep to the test's own goal, which the author approved."""
    advice = finished(advice_for(model, case.goal, failure))
    approved = f"{case.goal} {case.requirement} {' '.join(case.lines)}"
    if share_in(advice, approved) < 0.5 or not set(re.findall(r"\d+", advice)) <= set(
        re.findall(r"\d+", approved)
    ):
        return
    procedure = _procedure(overview, case)
    if procedure and not overview.nodes and len(procedure.steps) < 30:
        if advice not in [step.text for step in procedure.steps]:
            procedure.steps.append(Step(text=advice))
    else:
        wording.keep(overview.rules, [advice])
    yield "The design did not spell out what this test expects."


def _procedure(overview: Overview, case: Case) -> Procedure | None:
    expected = {call.tool for call in case.expect.calls}
    named = [one for one in overview.procedures if one.key == case.procedure]
    using = [one for one in overview.procedures if expected & {step.tool for step in one.steps}]
    return next(iter(named or using), None)
