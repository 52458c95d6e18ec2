"""Finding the jobs in the author's sentences. Each that the model finds must be in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.agents.planning.asks.jobs import jobs_in
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import share_in, stems
from builder.agents.planning.language.sentences import Sentence
from builder.agents.planning.reading import phrases
from builder.agents.planning.reading.jobs import MESSAGE, QUESTIONS, ROUTINE, Job, kind_of, same_job
from builder.agents.planning.reading.phrases import DETAILS, KINDS
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession

PASSAGE_LENGTH = 900
NOUN = re.compile(r"(?![Bb]ring)\w+(ing|ings|ions?|s)\b|\S+$")
EMPTY_WORDS = stems(
    "inquiries enquiries requests calls phone information details issues problems support service "
    "why process resolve things something everything chat talk care"
)


def find_jobs(model: ModelSession, sentences: Sequence[Sentence]) -> list[Job]:
    sources = [one for one in sentences if phrases.allowed(one.english)]
    plain, nouns = _spelt_out(sources)
    proposed = model.each(lambda passage: jobs_in(model, passage), list(_passages(sources)))
    grounded = [job for names in proposed for name in names if (job := _grounded(name, sources))]
    # The author may list two alike, as a class and a room are both bookings.
    jobs = list({job.name: job for job in map(_renamed, plain)}.values())
    # The model's "Track orders" reads better than the author's "order tracking".
    for job in map(_renamed, [*(one for one in grounded if not _rehashes(one, plain)), *nouns]):
        if not any(same_job(job, other) for other in jobs):
            jobs.append(job)
    jobs.sort(key=lambda job: sources.index(job.source))
    if not any(job.kind == "create" for job in jobs):
        jobs += _messages(sources)
    _attach_details(jobs, sentences)
    return jobs


def _spelt_out(sentences: Sequence[Sentence]) -> tuple[list[Job], list[Job]]:
    """The jobs that the author gives as a verb and its object, and those given as nouns."""
    plain: list[Job] = []
    nouns: list[Job] = []
    for sentence in sentences:
        text = sentence.english
        for phrase in phrases.verb_phrases(text) if phrases.gives_work(sentence) else []:
            if _is_work(phrase) and not _is_instruction(phrase):
                found = nouns if NOUN.match(phrase) else plain
                found.append(Job(phrase, sentence, kind_of(phrase)))
        for topic in filter(_is_work, phrases.topics_covered(text)):
            if kind_of(topic) or cues.has(topic, "own", "order", "booking"):
                nouns.append(Job(topic, sentence, kind_of(topic)))
    return plain, nouns


def _renamed(job: Job) -> Job:
    return replace(job, name=_named(job))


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
    return bool(stems(rest) - EMPTY_WORDS) or "message" in rest or kind_of(phrase) == "refund"


def _is_instruction(phrase: str) -> bool:
    """“Tell them to bring ID” is a rule."""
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
        by_verb = kind in KINDS and (kind == "refund" or cues.starts(name, str(kind)))
        stated = share_in(name, text) == 1 or (by_verb and cues.has(text, str(kind)))
        harmless = kind in ("answer", "check", "search") and phrases.gives_work(sentence)
        is_fact = not phrases.gives_work(sentence) and phrases.is_statement(text)
        # The opening says what the business does, which is not the agent's job.
        is_fact |= kind is None and sentence == sources[0] and not phrases.gives_work(sentence)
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
    if job.kind == "refund" and not stems(job.name.partition(" ")[2]):
        return "Give a credit" if "credit" in job.name.lower() else "Give a refund"
    if job.kind == "check" and (
        cues.starts(job.name, "answer") or re.search("(?i) they |^where", job.name)
    ):
        counted = re.search(r"how (?:much|many) (.+?) they", job.name)
        owed = "balance" if re.search(r"\bowe|balance", job.name) else job.record
        return f"Check {counted[1] if counted else owed}"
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
    latest: list[Job] = []
    for sentence in sentences:
        own = [job for job in jobs if job.source == sentence and job.kind != "answer"]
        details = phrases.listed_details(phrases.allowed(sentence.english))
        if details and not cues.has(sentence.english, "verify"):
            before = sentence.english.lower().partition(details[0])[0]
            named = [job for job in own or jobs if share_in(job.name, before) > 0.6]
            for job in (named or own or latest)[-1:]:
                job.needs = job.needs or details
        latest = [job for job in own if job.kind == "create"] or latest
