"""A job becomes a procedure, and the tool that it uses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from builder.agents.planning.asks.jobs import Kind, detail_of
from builder.agents.planning.designing.parameters import detail_kind, parameters_for
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, share_in, spoken, stems
from builder.agents.planning.language.sentences import finished, with_article
from builder.agents.planning.language.usual import CLOSE, VERBS, usual_for
from builder.agents.planning.reading.jobs import (
    CHANGING,
    MESSAGE,
    QUESTIONS,
    Job,
    kind_of,
    record_of,
)
from builder.agents.planning.reading.phrases import KINDS
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.validation import RESERVED_NAMES
from studio.engines.session import ModelSession
from studio.text import listed

MOST_STEPS = 30
MOST_PROCEDURES = 30
EXAMPLE_WORDS = stems("canoe boat paddle permit route")
REQUESTS = {
    "check": ["What is the latest on my {record}?", "Please look up my {record}."],
    "cancel": ["Please cancel my {record}.", "I don't want my {record} any more."],
    "refund": ["I want my money back.", "I was charged, and I should not have been."],
    "pay": ["I want to make a payment.", "Can I pay now?"],
}
BOOKING_REQUESTS = {
    "create": ["I want to make a booking.", "Can you fit me in this week?"],
    "change": ["I need to reschedule.", "Can I come on another day instead?"],
}
FROM_FACTS = "Answer from the facts and attached references. If they do not say, do not guess."


@dataclass
class Detailed:
    job: Job
    suggested: list[str]  # What the model would ask the customer for.


def detail(model: ModelSession, job: Job, jobs: Sequence[Job]) -> Detailed:
    if job.name == QUESTIONS:
        job.kind = "answer"
        return Detailed(job, [])
    # Shown a sentence that lists several jobs, a small model describes them all.
    alone = sum(other.source == job.source for other in jobs) == 1
    answer = detail_of(model, job.name.lower(), job.source.english[:200] if alone else "")
    suggested = [label.lower().replace("_", " ") for label in answer.ask_for]
    details = {detail_kind(label) for label in suggested}
    job.kind = _settled_kind(job, answer.kind, details)
    job.says = [finished(said) for said in answer.customer_says if _asks_for(said, job)]
    job.private |= _is_private(job, proposed=answer.private and "reference" in details)
    return Detailed(job, suggested)


def add_procedure(overview: Overview, detailed: Detailed) -> Procedure:
    job = detailed.job
    key = key_for(job.name, [one.key for one in overview.procedures], "procedure")
    tool = None
    if job.kind != "answer":
        tool = PlannedTool(
            name=key_for(
                re.sub(r"(?<= )(new|existing) ", "", job.name),
                [*RESERVED_NAMES, *(one.name for one in overview.tools)],
                "tool",
            ),
            description=finished(job.name),
            parameters=parameters_for(job, detailed.suggested),
            changes_something=job.kind in CHANGING,
            requires_verification=job.private,
        )
        overview.tools.append(tool)
    procedure = Procedure(
        key=key,
        name=job.name,
        when=_when(job),
        phrases=list(dict.fromkeys([*job.says[1:], *_plain_requests(job)])),
        steps=_steps(job, tool),
    )
    overview.procedures.append(procedure)
    return procedure


def asking_for(tool: PlannedTool) -> list[Step]:
    wanted = listed(spoken(one.name) for one in tool.parameters if one.required)
    return [Step(text=f"Ask for the {wanted}.")] if wanted else []


def restate_inputs(overview: Overview, before: Overview) -> None:
    """Where a procedure opens by asking for a tool's inputs, it asks for those that it has now."""
    earlier = {one.key: one for one in before.procedures}
    old, new = ({tool.name: tool for tool in one.tools} for one in (before, overview))
    for procedure in overview.procedures:
        was, now = (
            one.steps[-1].tool or "" for one in (earlier.get(procedure.key, procedure), procedure)
        )
        if was in old and now in new and procedure.steps[:1] == asking_for(old[was]):
            procedure.steps[:1] = asking_for(new[now])


def bears_on(sentence: str, name: str) -> bool:
    """Whether a rule is about the job, or the tool, of this name."""
    kind, verb = kind_of(name), name.split()[0]
    if kind in ("refund", "cancel", "pay"):
        return cues.has(sentence, kind) or (kind == "pay" and "payment" in sentence.lower())
    if kind == "create":
        return share_in(name, sentence) >= 0.5
    return bool(stems(verb)) and share_in(verb, sentence) == 1 and share_in(name, sentence) >= 0.5


def _settled_kind(job: Job, proposed: Kind, details: set[str | None]) -> Kind:
    """The model decides where the words do not. What it would ask for shows what it means."""
    open_search = job.kind == "search" and not cues.has(job.name, "public")
    if open_search and proposed == "check" and "reference" in details:
        return "check"
    gathers = {"name", "phone"} <= details or any(step.startswith("Ask") for step in job.steps)
    if job.kind is None and proposed == "answer" and gathers:
        return "create"
    if job.kind is None and proposed in ("answer", "search") and cues.has(job.name, "own"):
        return proposed if cues.has(job.name, "new", "public") or "plan" in job.name else "check"
    return job.kind or proposed


def _asks_for(said: str, job: Job) -> bool:
    """A small model strays to another job or to its examples, and makes up numbers."""
    kinds = [kind for kind in CHANGING[1:] if cues.has(said, kind)]
    records = {
        record_of(f"a {found[0]}") for found in cues.find_all(said, "own", "order", "booking")
    }
    strange = {
        one for one in records if not (cues.has(one, "booking") and cues.has(job.record, "booking"))
    } - {job.record}
    borrowed = (stems(said) & EXAMPLE_WORDS) - stems(job.name)
    as_agent = re.search(r"\byour\b|\bhelp you\b", said, re.IGNORECASE) and job.kind != "answer"
    if " " not in said.strip() or strange or borrowed or as_agent or re.search(r"[\d\[{]", said):
        return False
    return job.kind in kinds if kinds else share_in(job.name, said) > 0 or job.kind == "answer"


def _is_private(job: Job, *, proposed: bool) -> bool:
    """Whatever reads or alters something that a customer already has. A new booking does not."""
    if job.kind != "create":
        return job.kind not in ("answer", "search")
    usual = usual_for(job.name, CLOSE)
    on_account = usual is not None and (usual.kind, usual.record) == ("create", "account")
    own = cues.has(job.name, "own", "refund") or (proposed and usual is None)
    fresh = cues.has(job.name, "new") and not (on_account and not re.search("account", job.name))
    return (own or on_account) and not fresh


def _when(job: Job) -> str:
    if job.name == QUESTIONS:
        return "The customer has a general question about the business."
    name = job.name[:1].lower() + job.name[1:]
    verb, _, rest = name.partition(" ")
    if job.name == MESSAGE:
        return "The customer wants to leave a message."
    gives_back = job.kind == "refund" and verb not in ("get", "ask", "request", "claim")
    if rest and (gives_back or verb in ("give", "issue", "offer", "send", "show")):
        return f"The customer asks us to {name}."
    if rest and verb in ("take", "handle", "process", "collect", "provide", "explain", "suggest"):
        return f"The customer gets in touch about {rest}."
    acts = (
        rest
        and (verb in VERBS or cues.starts(name, *KINDS))
        and not re.search("(ing|ion|s)$", verb)
    )
    if acts and job.kind in CHANGING:
        name = f"{verb} {with_article(rest)}"
    return f"The customer wants to {name}." if acts else f"The customer needs help with {name}."


def _plain_requests(job: Job) -> list[str]:
    books = job.reschedules or (job.kind == "create" and cues.has(job.record, "booking"))
    usual = REQUESTS | (BOOKING_REQUESTS if books else {})
    return [one.format(record=job.record) for one in usual.get(job.kind or "", [])]


def _steps(job: Job, tool: PlannedTool | None) -> list[Step]:
    own = [Step(text=text) for text in packed(job.steps, MOST_STEPS - 3)]
    if tool is None:
        return own or [Step(text=FROM_FACTS)]
    asking = [] if job.steps and job.needs else asking_for(tool)
    confirming = tool.changes_something and not any(cues.has(one, "confirm") for one in job.steps)
    return [
        *asking,
        *own,
        *([Step(text="Read the details back, and wait for a yes.")] if confirming else []),
        Step(text=f"Use “{spoken(tool.name)}”, and pass on its answer.", tool=tool.name),
    ]


def packed(steps: Sequence[str], most: int) -> list[str]:
    """A long section has several sentences to a step. All of it is in the agent's knowledge."""
    size = -(-len(steps) // most) or 1
    return [" ".join(steps[at : at + size])[:2_000] for at in range(0, len(steps), size)]
