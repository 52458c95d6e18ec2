"""The jobs in the author's sentences. The model finds them, and each must be in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from builder.agents.planning.asks.jobs import Kind, jobs_in
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import share_in, stems
from builder.agents.planning.language.sentences import Sentence
from builder.agents.planning.reading import phrases
from builder.agents.planning.reading.phrases import DETAILS, KINDS
from builder.workspaces.planning.language.names import singular, tidy
from studio.engines.session import ModelSession

PASSAGE_LENGTH = 900
CHANGING = ("create", "change", "cancel", "refund", "pay")
QUESTIONS = "Answer questions"
ROUTINE = (
    "handoff",
    "verify",
    "greeting",
    "ending",
    "wrap_up",
    "specialist",
    "placeholder",
    "stack",
)
EMPTY_WORDS = stems(
    "inquiries enquiries requests calls phone information details issues problems support service "
    "process resolve things something everything chat talk care"
)


@dataclass
class Job:
    name: str  # A verb and its object, in English.
    source: Sentence
    kind: Kind | None = None  # None until the model has been asked.
    needs: list[str] = field(default_factory=list)
    says: list[str] = field(default_factory=list)  # How a customer might ask for it.
    steps: list[str] = field(default_factory=list)  # From a policy.
    private: bool = False

    @property
    def record(self) -> str:
        return record_of(self.name)


def record_of(name: str) -> str:
    """What a job or a tool is about."""
    if found := cues.find_all(name, "own", "order", "booking"):
        word = found[-1][0].lower()
        if cues.has(word, "booking") and not re.match("appoint|reserv", word):
            return "booking"
        if cues.has(word, "order"):
            return singular(word) if re.match("parcel|package|shipment", word) else "order"
        return (
            "account"
            if re.match("owe|bal|bill|passw|points|cover|deduct", word)
            else singular(word)
        )
    if re.search("refund", name, re.IGNORECASE):
        return "order"
    words = [word for word in name.lower().split()[1:] if stems(word) and word != "status"]
    return "account" if not words or kind_of(name) == "refund" else singular(words[-1])


def kind_of(name: str) -> Kind | None:
    """None where the words leave it open."""
    kind = cues.opening(name, *KINDS)
    only_asks = kind == "create" and re.search(r" requests?\b", name)
    if kind in (None, "create") and cues.has(name, "refund") and not only_asks:
        return "refund"
    if kind in (None, "check", "answer") and cues.has(name, "own", "order", "booking"):
        general = cues.has(name, "public") or re.search(r"question|polic|\bhow\b", name)
        if cues.has(name, "personal") or (kind == "check" and not general):
            return "check"
    if kind == "check" and cues.has(name, "public"):
        return "search"
    return cast(Kind | None, kind or next((one for one in KINDS if cues.has(name, one)), None))


def find_jobs(model: ModelSession, sentences: Sequence[Sentence]) -> list[Job]:
    sources = [one for one in sentences if phrases.allowed(one.english)]
    found = [
        Job(phrase, sentence, kind_of(phrase))
        for sentence in filter(phrases.gives_work, sources)
        for phrase in phrases.verb_phrases(sentence.english)
        if _is_work(phrase) and not _is_instruction(phrase)
    ]
    # The model's "Track orders" reads better than the author's "order tracking".
    nouns = [job for job in found if re.match(r"\w+(ing|ings|ions?|s)\b", job.name)]
    proposed = model.each(lambda passage: jobs_in(model, passage), list(_passages(sources)))
    grounded = [job for names in proposed for name in names if (job := _grounded(name, sources))]
    jobs: list[Job] = []
    for job in [*(job for job in found if job not in nouns), *grounded, *nouns]:
        # The author may list two alike, as a class and a room are both bookings.
        spelt_out = job in found and job not in nouns
        job.name = _named(job)
        if not any(job.name == one.name if spelt_out else same_job(job, one) for one in jobs):
            jobs.append(job)
    jobs.sort(key=lambda job: sources.index(job.source))
    _attach_details(jobs, sentences)
    return jobs


def same_job(one: Job, other: Job) -> bool:
    if stems(one.name) <= stems(other.name) and stems(one.name):
        return one.kind == other.kind or one.source == other.source
    if one.kind != other.kind:
        return False
    if one.kind == "change":  # Freezing a card is not replacing it.
        verbs = {
            re.sub(r"resched\w+|rebook|move|modify|amend", "change", job.name.lower().split()[0])
            for job in (one, other)
        }
        return len(verbs) == 1 and one.record == other.record
    if one.kind == "refund":
        return one.source == other.source or one.record == other.record
    bookings = all(cues.has(job.record, "booking") for job in (one, other))
    return one.name == other.name or (
        one.kind != "answer" and (bookings or one.record == other.record)
    )


def _passages(sentences: Sequence[Sentence]) -> Iterator[str]:
    passage = ""
    for sentence in sentences:
        if passage and len(passage) + len(sentence.english) > PASSAGE_LENGTH:
            yield passage.strip()
            passage = ""
        passage += sentence.english + ("\n" if sentence.listed else " ")
    if passage:
        yield passage.strip()


def _is_work(phrase: str) -> bool:
    """Not a setting, not the gathering of a detail, and not empty talk."""
    verb, _, rest = phrase.partition(" ")
    if cues.has(phrase, *ROUTINE) or re.search(r"\b(questions?|faqs?)\b", phrase, re.IGNORECASE):
        return not cues.has(phrase, *ROUTINE)
    gathers = re.match("collect|take|ask|get|provide|capture|record|give", verb, re.IGNORECASE)
    if gathers and cues.has(rest, *DETAILS) and not re.search("message", rest):
        return False
    return bool(stems(rest or verb) - EMPTY_WORDS) or "message" in rest


def _is_instruction(phrase: str) -> bool:
    """ "Tell them to bring ID" is a rule."""
    return kind_of(phrase) == "answer" and bool(
        re.match(r"(tell|ask|know|inform)\b(?! about)", phrase, re.I)
    )


def _grounded(name: str, sources: Sequence[Sentence]) -> Job | None:
    """A job gives authority, so the model may not add one that the author did not."""
    name = phrases.shortened(name)
    kind, about = kind_of(name), name.partition(" ")[2] or name
    if not _is_work(name) or _is_instruction(name):
        return None
    for sentence in sorted(sources, key=lambda one: -share_in(name, one.english)):
        text = phrases.allowed(sentence.english)
        if cues.has(text, "handoff", "chatter") and not cues.has(text, "able"):
            continue
        stated = share_in(name, text) == 1 or (kind in KINDS and cues.has(text, str(kind)))
        harmless = kind in ("answer", "check", "search") and phrases.gives_work(sentence)
        is_fact = not phrases.gives_work(sentence) and bool(re.search(r"\d", text))
        if share_in(about, text) > 0.6 and (stated or harmless) and not is_fact:
            return Job(name, sentence, kind)
    return None


def _named(job: Job) -> str:
    if job.kind == "answer" and re.search(r"\b(questions?|faqs?|ask|answer)\b", job.name, re.I):
        return QUESTIONS
    if job.kind == "check" and not cues.starts(job.name, "check"):
        subject = "balance" if re.search(r"\bowe|balance", job.name) else job.record
        return f"Check {subject}"
    return tidy(re.sub(r"\b(the )?(customer|caller|member|patient)'s |\btheir ", "", job.name))


def _attach_details(jobs: Sequence[Job], sentences: Sequence[Sentence]) -> None:
    """A list of details belongs to the nearest job before it that could use one."""
    latest = None
    for sentence in sentences:
        own = [job for job in jobs if job.source == sentence and job.kind != "answer"]
        details = phrases.listed_details(phrases.allowed(sentence.english))
        if details and not cues.has(sentence.english, "verify"):
            before = sentence.english.lower().partition(details[0])[0]
            named = [job for job in own or jobs if share_in(job.name, before) > 0.6]
            if job := (named or own or [latest])[-1]:
                job.needs = job.needs or details
        latest = next((job for job in reversed(own) if job.kind == "create"), latest)
