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
MESSAGE = "Take a message"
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
    "why process resolve things something everything chat talk care"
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
        """ "Cancellations" does not say of what, but the words around it may."""
        around = cues.find(" ".join([self.source.english, *self.steps]), "order", "booking")
        unsaid = " " not in self.name or (self.steps and "payment" in self.name.lower())
        return record_of(around[0] if around and unsaid and self.kind != "pay" else self.name)


def record_of(name: str) -> str:
    """What a job or a tool is about."""
    if found := cues.find_all(name, "own", "order", "booking"):
        word = found[0 if "address" in found[-1][0].lower() else -1][0].lower()
        if cues.has(word, "booking") and not re.match("appoint|reserv", word):
            return "booking"
        if cues.has(word, "order"):
            return singular(word) if re.match("parcel|package|shipment", word) else "order"
        return (
            "account"
            if re.match("owe|bal|bill|address|plan|profile|passw|points|cover|deduct", word)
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
    mine = cues.has(name, "own", "order", "booking")
    general = cues.has(name, "public") or re.search(r"question|(?<!the )polic|\bhow (?!m)", name)
    if kind == "check":
        personal = cues.has(name, "personal") and not cues.has(name, "public")
        return "check" if personal or (mine and not general) else "search"
    if kind in (None, "answer") and (
        (mine and cues.has(name, "personal")) or re.search(r"they (have|owe)", name)
    ):
        return "check"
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
    nouns = [job for job in found if re.match(r"\w+(ing|ings|ions?|s)\b|\S+$", job.name)]
    nouns += [
        Job(topic, sentence, kind_of(topic))
        for sentence in sources
        for topic in phrases.topics_covered(sentence.english)
        if _is_work(topic) and (kind_of(topic) or cues.has(topic, "own", "order", "booking"))
    ]
    proposed = model.each(lambda passage: jobs_in(model, passage), list(_passages(sources)))
    grounded = [job for names in proposed for name in names if (job := _grounded(name, sources))]
    grounded = [
        job for job in grounded if not _rehashes(job, [one for one in found if one not in nouns])
    ]
    jobs: list[Job] = []
    for job in [*(job for job in found if job not in nouns), *grounded, *nouns]:
        # The author may list two alike, as a class and a room are both bookings.
        spelt_out = job in found and job not in nouns
        job.name = _named(job)
        if not any(job.name == one.name if spelt_out else same_job(job, one) for one in jobs):
            jobs.append(job)
    jobs.sort(key=lambda job: sources.index(job.source))
    jobs += [] if any(job.kind == "create" for job in jobs) else _messages(sources)
    _attach_details(jobs, sentences)
    return jobs


def same_job(one: Job, other: Job) -> bool:
    if stems(one.name) <= stems(other.name) and stems(one.name):
        return one.kind == other.kind or one.source == other.source
    if one.kind != other.kind:
        return False
    if one.kind == "change":  # Freezing a card is not replacing it.
        return _change_made(one) == _change_made(other) and (
            one.record == other.record or (one.source == other.source and " " not in one.name)
        )
    if one.kind == "refund":
        return one.source == other.source or one.record == other.record
    bookings = all(cues.has(job.record, "booking") for job in (one, other))
    return one.name == other.name or (
        one.kind != "answer" and (bookings or one.record == other.record)
    )


def _change_made(job: Job) -> frozenset[str]:
    verb = cues.find(job.name, "change")
    return stems(
        re.sub(
            r"(?i)^(resched|rebook|mov|modif|amend|updat|edit)\w*",
            "change",
            verb[0] if verb else job.name,
        )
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
    if not rest:  # "Returns" is a job, but not the "pay" in "Members pay $30".
        return verb.endswith("s") and kind_of(verb) != "check"
    return bool(stems(rest) - EMPTY_WORDS) or "message" in rest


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
        is_fact = not phrases.gives_work(sentence) and phrases.is_statement(text)
        if share_in(about, text) > 0.6 and (stated or harmless) and not is_fact:
            return Job(name, sentence, kind)
    return None


def _rehashes(job: Job, plain: Sequence[Job]) -> bool:
    """A small model pairs one verb with the object of another, or sums the others up as a job."""
    verb, _, rest = job.name.lower().partition(" ")
    if not plain or job.name.lower() in job.source.english.lower():
        return False
    if verb in ("handle", "process", "provide", "manage", "assist", "help"):
        return True
    return job.kind is None and stems(rest) <= stems(" ".join(one.name for one in plain))


def _named(job: Job) -> str:
    if job.kind == "answer" and re.search(r"\b(questions?|faqs?|ask|answer)\b", job.name, re.I):
        return QUESTIONS
    if job.kind == "check" and (
        cues.starts(job.name, "answer") or re.search("(?i) they |^where", job.name)
    ):
        counted = re.search(r"how (?:much|many) (.+?) they", job.name)
        subject = (
            counted[1]
            if counted
            else "balance"
            if re.search(r"\bowe|balance", job.name)
            else job.record
        )
        return f"Check {subject}"
    return tidy(re.sub(r"\b(the )?(customer|caller|member|patient)'s |\btheir ", "", job.name))


def _messages(sentences: Sequence[Sentence]) -> list[Job]:
    """To take someone's name and number, for no other job, is to take a message."""
    for sentence in sentences:
        details = " ; ".join(phrases.listed_details(phrases.allowed(sentence.english)))
        reachable = re.search("name", details) and re.search("phone|number|mobile|mail", details)
        if (
            reachable
            and not cues.has(details, "reference")
            and not cues.has(sentence.english, "verify")
        ):
            return [Job(MESSAGE, sentence, "create")]
    return []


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
