"""The procedures, tools and guards of an agent that converses."""

import re
from collections.abc import Callable, Sequence

from builder.agents.planning.designing import guards, library
from builder.agents.planning.designing.procedures import (
    MOST_PROCEDURES,
    MOST_STEPS,
    add_procedure,
    bears_on,
    detail,
    packed,
)
from builder.agents.planning.designing.settings import add_specialists, note_handoff
from builder.agents.planning.examples.cases import plain_request, works
from builder.agents.planning.interface import Research
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import spoken
from builder.agents.planning.language.sentences import Sentence, as_written
from builder.agents.planning.reading.brief import Reading
from builder.agents.planning.reading.jobs import MESSAGE, QUESTIONS, Job, kind_of
from builder.agents.planning.reading.policies import Policy
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Procedure, Step
from studio.engines.session import ModelSession

AT_ONCE = 4


def add_jobs(
    model: ModelSession,
    overview: Overview,
    jobs: Sequence[Job],
    research: Research,
    shown: Callable[[], None] = lambda: None,
) -> dict[str, str]:
    """Returns a customer's opening line for the test of each."""
    jobs = jobs[: MOST_PROCEDURES - len(overview.procedures)]
    size, openings = min(model.engine.concurrency, AT_ONCE), {}
    for batch in (jobs[at : at + size] for at in range(0, len(jobs), size)):
        for detailed in model.each(lambda job: detail(model, job, jobs), batch):
            procedure = add_procedure(overview, detailed)
            library.borrow_phrases(procedure, research)
            openings[works(procedure)] = next(iter(detailed.job.says), plain_request(procedure))
            _guard(overview, procedure, detailed.job.steps)
        shown()
    return openings


def extend(overview: Overview, procedure: Procedure, job: Job) -> None:
    """A policy's steps go before the last step of a procedure that is already there."""
    known = " ".join(step.text for step in procedure.steps)
    if room := MOST_STEPS - len(procedure.steps):
        steps = packed([text for text in job.steps if text not in known], room)
        procedure.steps[-1:-1] = [Step(text=text) for text in steps]
    _guard(overview, procedure, job.steps)


def _guard(overview: Overview, procedure: Procedure, steps: Sequence[str]) -> None:
    for tool in (tool for tool in overview.tools if tool.name == procedure.steps[-1].tool):
        for step in steps:
            guards.apply_limits(overview, step, [tool])
            tool.requires_verification |= guards.demands_verification(step)


def jobs_to_design(reading: Reading, undecided: Sequence[str]) -> list[Job]:
    """What is assumed gives no authority: it only reads, or takes a message."""
    jobs = list(reading.jobs)
    if "limit" in undecided:
        for job in jobs:
            if job.kind == "refund":
                job.name, job.kind, job.needs = (
                    "Take a refund request",
                    "create",
                    ["order number", "reason"],
                )
            elif job.sends_money:
                job.name, job.kind, job.private = "Take a transfer request", "create", True
                job.needs = ["account number", "recipient", "amount"]
    assumed = [QUESTIONS] if not jobs or "jobs" in undecided else []
    if not [job for job in jobs if job.name != QUESTIONS]:
        demanded = guards.demands_verification(reading.english)
        if "jobs" in undecided and re.search(r"\borders?\b", reading.english):
            assumed.insert(0, "Check an order")
        elif demanded or ("jobs" in undecided and cues.has(reading.english, "own")):
            assumed.insert(0, "Check an account")
        elif "jobs" in undecided and reading.brief.type != "copilot":
            assumed.append(MESSAGE)
    new = [name for name in assumed if name not in {job.name for job in jobs}]
    return jobs + [Job(name, as_written(name), kind_of(name)) for name in new]


def apply_guards(overview: Overview, sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        text = sentence.english
        guards.apply_limits(overview, text)
        add_specialists(overview, sentence)
        if guards.demands_verification(text):
            guards.demand_verification(overview, text)
        elif guards.waives_verification(text):
            guards.waive_verification(overview, text)


def apply_policy(overview: Overview, policy: Policy) -> None:
    """An attached text can add a guard, and never take one away."""
    for sentence in policy.general:
        note_handoff(overview.capabilities, sentence)
        if cues.has(sentence.english, "directive"):
            guards.apply_limits(overview, sentence.english)
        if guards.demands_verification(sentence.english):
            # A policy's "at the start" would keep a customer from asking when the shop opens.
            guards.demand_verification(
                overview, re.sub(cues.expression("at_start"), "", sentence.english, flags=re.I)
            )
            for tool in overview.tools if cues.has(sentence.english, "at_start") else []:
                tool.requires_verification |= tool.changes_something


def use_placeholders(overview: Overview, sentence: Sentence) -> None:
    found = cues.find(sentence.english, "placeholder")
    if found and not cues.has(sentence.english[: found.start()], "forbids"):
        named = [tool for tool in overview.tools if bears_on(sentence.english, spoken(tool.name))]
        for tool in named or overview.tools:
            tool.source = "placeholder" if tool.source == "sample" else tool.source
