"""Attached texts, read section by section."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from builder.agents.planning.asks.jobs import is_task
from builder.agents.planning.interface import Reference
from builder.agents.planning.language import cues
from builder.agents.planning.language.sentences import BULLET, Sentence, sentences_of
from builder.agents.planning.reading.finding import find_jobs
from builder.agents.planning.reading.jobs import (
    CHANGING,
    ROUTINE,
    Job,
    kind_of,
    meant_kind,
    same_job,
)
from builder.agents.planning.reading.phrases import listed_details
from builder.agents.shapes.config import Passage
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession
from studio.references.parts import HEADING, in_parts

PASSAGE_LENGTH = 900
MOST_PASSAGES = 2_000
MOST_DOUBTS = 12  # Sections that are put to the model.
NUMBERING = re.compile(r"^(?:(?:section|part) )?\d+(?:\.\d+)*[.):]?\s+", re.IGNORECASE)
OTHER_HEADING = re.compile(r"^\*\*([^*\n.]{3,60}?):?\*\*:? *$|^(\w[^\n.]{2,60})\n[=-]{3,} *$", re.M)
ASKS = re.compile(
    r"^(first,? |then )?(ask|collect|take|get)\b|\b(needs? to|must) (confirm|provide|give)\b", re.I
)
ABOUT = re.compile(
    r"\b(polic(y|ies)|handbook|manual|guide(lines)?|basics?|overview|general)$", re.I
)


@dataclass
class Policy:
    jobs: list[Job] = field(default_factory=list)
    general: list[Sentence] = field(default_factory=list)  # Outside any task's section.


def read_policies(model: ModelSession, references: Sequence[Reference]) -> Policy:
    policy, doubts = Policy(), 0
    for reference in references:
        for number, (heading, body) in enumerate(_sections(reference.text)):
            task = _is_task(heading, body, is_title=number == 0)
            if task is None and doubts < MOST_DOUBTS:
                doubts += 1
                task = is_task(model, heading, body[0].text)
            if task:
                policy.jobs.append(_job(heading, body))
            else:
                policy.general += body
    policy.jobs += _unheaded_jobs(model, policy) if policy.jobs else []
    return policy


def _unheaded_jobs(model: ModelSession, policy: Policy) -> list[Job]:
    """Those that only the opening lists, and the look-up that other tasks begin with."""
    opening = [one for one in policy.general[:2] if re.search(r"\b(can|may) help\b", one.text)]
    jobs = [job for job in find_jobs(model, opening) if job.kind in CHANGING]
    for job in policy.jobs:
        if any(re.search(r"\bcheck \w+ status", step) for step in job.steps):
            jobs.append(Job(f"Check {job.record} status", job.source, "check"))
            break
    return [job for job in jobs if not any(same_job(job, other) for other in policy.jobs)]


def passages(references: Sequence[Reference]) -> list[Passage]:
    """Every reference in short parts, for an agent to answer from."""
    found = (
        Passage(source=reference.name[:200], heading=part.heading[:200], text=text)
        for reference in references
        for part in in_parts(_with_headings(reference.text), PASSAGE_LENGTH)
        if (text := _without_orders(part.text))
    )
    return list(found)[:MOST_PASSAGES]


def _addresses_designer(text: str) -> bool:
    return cues.has(text, "injection")


def _without_orders(text: str) -> str:
    if not _addresses_designer(text):
        return text
    return " ".join(one.text for one in sentences_of(text) if not _addresses_designer(one.text))


def _is_task(heading: str, body: Sequence[Sentence], *, is_title: bool) -> bool | None:
    """None where only understanding can tell."""
    if not heading or not body or cues.has(heading, *ROUTINE) or heading.endswith("?"):
        return False
    subject = ABOUT.sub("", heading).strip()
    if " " not in subject and _defines(subject, body):
        return False
    orders = sum(
        cues.has(one.text, "directive", "able") or bool(cues.starts(one.text, "check"))
        for one in body
    )
    if not orders or (subject != heading and (is_title or kind_of(subject) not in CHANGING)):
        return False
    named = meant_kind(subject) if " " in subject or len(body) > 2 else None
    if kind_of(subject) not in (None, "answer") or (named and _instructs(body)):
        return True
    if body[0].text.startswith("Ask"):
        return True
    return None if sum(one.listed for one in body) > 1 else False


def _defines(thing: str, body: Sequence[Sentence]) -> bool:
    """Most of it says what such a thing has or is, and little of it what to do."""
    has = rf"(each|every|an?|our|the)\b[^.:]* {re.escape(thing)}s? (has|is|contains)\b"
    describes = any(re.match(has, one.text, re.IGNORECASE) for one in body)
    return describes and sum(cues.has(one.text, "directive") for one in body) * 4 < len(body)


def _instructs(body: Sequence[Sentence]) -> bool:
    """A section that only defines a thing, such as “Payment”, gives no orders."""
    return sum(cues.has(one.text, "directive") for one in body) > 1


def _job(heading: str, body: Sequence[Sentence]) -> Job:
    name = ABOUT.sub("", heading).strip()
    asks = (one.text for one in body if ASKS.search(one.text))
    return Job(
        name,
        body[0],
        meant_kind(name),
        needs=[detail for text in asks for detail in listed_details(text)],
        steps=[one.text for one in body],
    )


def _sections(text: str) -> list[tuple[str, list[Sentence]]]:
    """Parts such as “Eligibility” and “Steps” are read with the task that they stand under."""
    text = _with_headings(text)
    marks = list(HEADING.finditer(text))
    starts = [*(mark.start() for mark in marks), len(text)]
    sections = [("", opening)] if (opening := _body(text[: starts[0]])) else []
    task_level = None
    for mark, end in zip(marks, starts[1:], strict=True):
        heading, level = tidy(NUMBERING.sub("", mark[1].replace("**", ""))), len(mark[0].split()[0])
        body, acts = _body(text[mark.end() : end]), kind_of(heading) not in (None, "answer")
        if task_level and level > task_level and not acts:
            sections[-1][1].extend(body)
        else:
            sections.append((heading.capitalize() if heading.isupper() else heading, body))
            task_level = level if acts and (level > 1 or len(sections) > 1) else None
    return sections


def _body(text: str) -> list[Sentence]:
    return [one for one in sentences_of(text) if not _addresses_designer(one.text)]


def _with_headings(text: str) -> str:
    """A PDF's text has no marks: its headings are short lines that stand before a fresh start."""
    text = OTHER_HEADING.sub(
        lambda found: f"## {found[1] or found[2]}", "\n".join(text.splitlines())
    )
    return text if HEADING.search(text) else "\n".join(_marked(text.splitlines()))


def _marked(lines: Sequence[str]) -> Iterator[str]:
    closed = True
    for index, line in enumerate(lines):
        bare = NUMBERING.sub("", line.strip())
        following = next((one.strip() for one in lines[index + 1 : index + 4] if one.strip()), "")
        heads = (
            closed
            and bare[:1].isupper()
            and len(bare.split()) <= 7
            and not re.search(r"[.,;!\d]|:.", bare)
            and not bare.endswith(":")
            and bool(
                following[:1].isupper() or BULLET.match(following) or NUMBERING.match(following)
            )
        )
        yield f"## {bare}" if heads else line
        closed = heads or not bare or bare[-1] in ".!?)" or len(bare) < 45
