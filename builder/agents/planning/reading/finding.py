"""Finding the jobs in the author's sentences. Each that the model finds must be in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.agents.planning.asks.jobs import jobs_in
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import share_in, stems
from builder.agents.planning.language.sentences import Sentence
from builder.agents.planning.language.usual import ALIKE, CLOSE, Usual, as_order, usual_for
from builder.agents.planning.reading import phrases
from builder.agents.planning.reading.jobs import (
    MESSAGE,
    QUESTIONS,
    ROUTINE,
    Job,
    kind_of,
    meant_kind,
    same_job,
)
from builder.agents.planning.reading.phrases import DETAILS, KINDS
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession

PASSAGE_LENGTH = 900
NOUN = re.compile(r"(?![Bb]ring)\w+(ing|ings|ions?|s)\b|\S+$")
VAGUE = re.compile(r"(handle|process|provide|manage|assist|help)\b", re.IGNORECASE)
GUIDING = re.compile(r"(walk|guide|talk)s? \w+ through ", re.IGNORECASE)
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
    listed = [*nouns, *_by_meaning(sources, [*plain, *nouns])]
    grounded = [job for job in grounded if not _sums_up(job, listed)]
    # The model's "Track orders" reads better than the author's "order tracking".
    for job in map(_renamed, [*(one for one in grounded if not _rehashes(one, plain)), *nouns]):
        if not any(same_job(job, other) for other in jobs):
            jobs.append(job)
    for job in map(_renamed, _by_meaning(sources, jobs)):
        if not any(same_job(job, other) for other in jobs):
            jobs.append(job)
    jobs = [job for job in jobs if not any(_is_part_of(job, other) for other in jobs)]
    checks = [job for job in _checks_first(sources) if not any(same_job(job, one) for one in jobs)]
    jobs = sorted([*checks, *jobs], key=lambda job: sources.index(job.source))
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
            if guided := GUIDING.match(phrase):  # The job is what they are walked through.
                task = _task(phrase[guided.end() :], CLOSE)
                phrase = as_order(phrase[guided.end() :]) if task else phrase
            if _is_work(phrase) and not _is_instruction(phrase):
                found = nouns if NOUN.match(phrase) else plain
                found.append(Job(phrase, sentence, kind_of(phrase)))
        for topic in filter(_is_work, phrases.topics_covered(text)):
            if kind_of(topic) or cues.has(topic, "own", "order", "booking"):
                nouns.append(Job(topic, sentence, kind_of(topic)))
    return plain, nouns


def _by_meaning(sentences: Sequence[Sentence], found: Sequence[Job]) -> Iterator[Job]:
    """What else is listed, in whatever words, where the author gives work."""
    for sentence in filter(phrases.gives_work, sentences):
        names = [job.name for job in found if job.source == sentence]
        if cues.has(sentence.english, "handoff", "verify") and not names:
            continue
        items = [
            item
            for item in phrases.items_in(sentence.english)
            if _is_work(item) and not any(_covers(name, item) for name in names)
        ]
        among_jobs = sentence.assigned or names or any(_task(item, CLOSE) for item in items)
        for item in items if among_jobs else []:
            if usual := _task(item, ALIKE):
                addresses_us = re.search(r"\b(us|we|me)\b|\bhow\b", item)
                yield Job(usual.name if addresses_us else item, sentence, usual.kind)


def _checks_first(sentences: Sequence[Sentence]) -> Iterator[Job]:
    """“Book a table after checking availability” gives a second job."""
    for sentence in filter(phrases.gives_work, sentences):
        found = re.search(r"\bafter checking ([\w ]+)", phrases.allowed(sentence.english))
        name = f"Check {phrases.shortened(found[1]).partition(' and ')[0]}" if found else ""
        if cues.has(name, "public"):
            yield Job(name, sentence, "search")


def _is_part_of(job: Job, other: Job) -> bool:
    """One sentence gave both “Show the bill” and “Show the bill and its payments”."""
    alike = job.source == other.source and job.kind == other.kind == "check"
    return alike and stems(job.name) < stems(other.name)


def _is_checked_first(job: Job) -> bool:
    return job.kind == "search" and "after checking" in job.source.english


def _task(phrase: str, least: float) -> Usual | None:
    usual = usual_for(phrase, least)
    return usual if usual and usual.kind != "answer" else None


def _covers(name: str, item: str) -> bool:
    return max(share_in(name, item), share_in(item, name)) >= 0.5


def _renamed(job: Job) -> Job:
    if job.name != QUESTIONS and not re.search(r"\bquestions?\b", job.name):
        job = replace(job, kind=job.kind or meant_kind(job.name))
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
    if cues.has(phrase, "about_design"):
        return False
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
    rest = job.name.partition(" ")[2]
    if not plain or job.name.lower() in job.source.english.lower():
        return False
    if VAGUE.match(job.name):
        return True
    return job.kind is None and stems(rest) <= stems(" ".join(one.name for one in plain))


def _sums_up(job: Job, listed: Sequence[Job]) -> bool:
    """“Handle card swaps” says less than the author's “swapping the card”."""
    rest = job.name.partition(" ")[2]
    return bool(VAGUE.match(job.name)) and any(share_in(rest, one.name) >= 0.5 for one in listed)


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
    name = as_order(job.name)
    if re.search(r"\bgive us\b", job.source.english) and job.kind == "create":
        name = re.sub(r"(?i)^give (us )?", "take ", name)
    name = re.sub(r"\b(the )?(customer|caller|member|patient)'s |\btheir ", "", name)
    return tidy(re.sub(r"\ba (?=[aeio])(?!one|eu)", "an ", name))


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
            named = [job for job in named if not _is_checked_first(job)]
            own = [job for job in own if not _is_checked_first(job)]
            for_all = not named and re.search(
                r"\b(each|every|always|both)\b", sentence.english, re.I
            )
            for job in (named or own or latest)[0 if for_all else -1 :]:
                job.needs = job.needs or details
        latest = [job for job in own if job.kind == "create"] or latest
