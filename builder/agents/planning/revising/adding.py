"""Adding to an overview: a job, a detail to ask for, a test, a rule or a fact."""

import re
from collections.abc import Sequence

from builder.agents.planning.designing import conversations, guards, library, wording, workflows
from builder.agents.planning.designing.parameters import parameter
from builder.agents.planning.designing.procedures import bears_on
from builder.agents.planning.examples.cases import MOST
from builder.agents.planning.interface import Reference, Research
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, nearest, spoken
from builder.agents.planning.language.sentences import Sentence, as_written, finished, quotation_in
from builder.agents.planning.reading import phrases
from builder.agents.planning.reading.finding import find_jobs
from builder.agents.planning.reading.jobs import Job, kind_of, same_job
from builder.agents.planning.reading.policies import read_policies
from builder.agents.planning.revising.removing import withdrawn
from builder.agents.shapes.cases import Case, Expectations
from builder.agents.shapes.overview import Overview
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession

ADD = re.compile(
    r"(?:add|include|create) (?:an? |another )?(?:new )?(?:(procedure|tool|rule|fact|step|"
    r"way|option)\b)?(?: ?(?:for|to|that|saying|:) )?",
    re.I,
)


def add_jobs(
    model: ModelSession, overview: Overview, sentence: Sentence, research: Research
) -> dict[str, str] | None:
    """The openings of their tests, or None if the sentence gives no new job."""
    wish = ADD.match(sentence.english)
    asked = (
        Sentence(sentence.text, f"It should handle: {sentence.english[wish.end() :]}")
        if wish
        else sentence
    )
    if overview.nodes:
        work = workflows.find_work(model, [asked])
        workflows.add_work(overview, work)
        return {} if work else None
    if overview.capabilities.translation or not phrases.gives_work(asked):
        return None
    jobs = _new(overview, find_jobs(model, [asked]))
    if not jobs:
        return None
    overview.rules = [
        rule for rule in overview.rules if not any(rule == withdrawn(job.name) for job in jobs)
    ]
    known = {tool.name for tool in overview.tools}
    openings = conversations.add_jobs(model, overview, jobs, research)
    new = [tool for tool in overview.tools if tool.name not in known]
    for rule in overview.rules:
        guards.apply_limits(Overview(tools=new), rule)
    library.select_saved_tools(overview, research)
    return openings


def add_references(
    model: ModelSession,
    overview: Overview,
    references: Sequence[Reference],
    research: Research,
    *,
    converses: bool,
) -> dict[str, str]:
    policy = read_policies(model, references)
    wording.quote_policy(overview, policy)
    if not converses:
        return {}
    for job in policy.jobs:
        for procedure in overview.procedures:
            if same_job(job, Job(procedure.name, job.source, kind_of(procedure.name))):
                conversations.extend(overview, procedure, job)
    openings = conversations.add_jobs(model, overview, _new(overview, policy.jobs), research)
    conversations.apply_policy(overview, policy)
    return openings


def add_inputs(overview: Overview, text: str) -> bool:
    """“Also ask for their email when booking”."""
    if not re.search(r"\b(ask (\w+ )?for|collect|take their|get their)\b", text, re.I) or cues.has(
        text, "forbids"
    ):
        return False
    labels = [
        one
        for one in phrases.listed_details(re.sub(r" (when|while|for (?=\w+ings?\b)).*", "", text))
        if not cues.has(one, "secret")
    ]
    own = [tool for tool in overview.tools if tool.source != "saved"]
    tools = [tool for tool in own if bears_on(text, spoken(tool.name))] or [
        tool for tool in own if kind_of(spoken(tool.name)) == "create"
    ]
    for tool in tools:
        known = {one.name for one in tool.parameters}
        tool.parameters = [
            *tool.parameters,
            *(one for one in map(parameter, labels) if one.name not in known),
        ][:12]
    return bool(labels and tools)


def add_test(overview: Overview, text: str) -> None:
    """What the author quotes is the customer's line. Code checks what it can of the rest."""
    situation = finished(
        re.sub(r"^.*?\btests?( case)?\b:? ?(for|where|that|when|in which)? ?", "", text, flags=re.I)
        or text
    )
    line = quotation_in(text)
    outcome = re.split(r"\b(?:should|must|expect\w*)\b", text, maxsplit=1)[1:]
    escalates = (
        True
        if outcome and cues.has(outcome[0], "handoff") and not cues.has(outcome[0], "forbids")
        else None
    )
    says = re.findall(r"[$£€]?\d[\d.,:]*\w*(?<![.,])", outcome[0]) if outcome else []
    at = nearest(situation, [one.name for one in overview.procedures], 0.3)
    case = Case(
        key=key_for(situation, [one.key for one in overview.tests], "test"),
        title=tidy(situation) or "Your test",
        requirement=text,
        goal=situation,
        procedure=None if at is None else overview.procedures[at].key,
        verified=guards.demands_verification(text) and not cues.has(text, "forbids"),
        lines=[line] if line and not overview.nodes else [],
        situation=situation,
        input=(line or situation) if overview.nodes else "",
        expect=Expectations(escalates=escalates, says=[] if overview.nodes else says[:5]),
    )
    overview.tests = [*overview.tests[: MOST - 1], case]


def _new(overview: Overview, jobs: Sequence[Job]) -> list[Job]:
    nowhere = as_written("")
    known = [
        Job(name, nowhere, kind_of(name))
        for one in overview.procedures
        for name in (one.name, spoken(one.key))
    ]
    return [job for job in jobs if not any(same_job(job, other) for other in known)]
