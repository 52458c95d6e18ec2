"""The business decisions that a brief leaves open. Each has a question, and an assumption."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.agents.planning.designing.schedules import schedule_in
from builder.agents.planning.designing.settings import stack_named
from builder.agents.planning.designing.translation import ASSUMED, sides
from builder.agents.planning.designing.workflows import Work
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import figures_in, has_details
from builder.agents.planning.language.world import languages_in
from builder.agents.planning.reading.brief import Reading
from builder.agents.planning.reading.jobs import QUESTIONS
from builder.agents.planning.reading.limits import limits_in
from builder.agents.planning.reading.roles import role_of
from builder.agents.planning.voice import PRESET, voice_stack_question
from builder.agents.shapes.overview import Overview
from studio.questions import Option, Question

JOBS = "jobs"


@dataclass(frozen=True)
class Topic:
    question: Question
    meanwhile: str
    pressing: bool = True  # If not, it only joins a form that is being asked anyway.


def open_topics(reading: Reading, work: Sequence[Work] = ()) -> list[Topic]:
    """Those that are neither in the brief nor answered. "Not sure" leaves a topic open."""
    if reading.brief.type == "translation":
        topics = _translation(reading)
    elif reading.brief.type == "background":
        topics = _background(reading, work)
    else:
        topics = _conversation(reading)
    return [topic for topic in topics if not _is_answered(reading, topic.question.id)]


def _is_answered(reading: Reading, topic: str) -> bool:
    """An answer from which no limit could be read must not leave the agent without one."""
    answer = reading.answer_to(topic)
    if answer and topic == "limit":
        return bool(re.search(r"no (limit|max)|unlimited|any amount", answer.text, re.IGNORECASE))
    return answer is not None


def settled_by(note: str, edited: Overview, before: Overview) -> bool:
    """Whether an edit has decided what a deferred note left open."""
    parts: dict[str, Callable[[Overview], object]] = {
        "only the jobs": lambda one: [procedure.key for procedure in one.procedures],
        "only the steps": lambda one: one.nodes,
        "a person decides": lambda one: [
            p.maximum for tool in one.tools for p in tool.parameters if p.maximum
        ],
        "no hours": lambda one: one.facts,
        "no promises": lambda one: one.rules,
        "Deepgram": lambda one: one.capabilities.voice,
        "speak": lambda one: one.capabilities.translation,
        "another system": lambda one: one.capabilities.trigger,
    }
    return any(words in note and part(edited) != part(before) for words, part in parts.items())


def choices(labels: Sequence[str]) -> list[Option]:
    return [Option(value=f"option_{n}", label=label) for n, label in enumerate(labels, 1)]


def _open(topic: str, label: str, prompt: str, *options: str) -> Question:
    kind = "single" if options else "text"
    return Question(
        id=topic,
        label=label,
        prompt=prompt,
        type=kind,
        options=choices(options),
        allow_other=bool(options),
    )


class Told(NamedTuple):
    """How much the author has decided, beyond who they are and what the jobs are."""

    rules: int
    facts: int


def _told(reading: Reading) -> Told:
    rules, facts = 0, 2 * bool(reading.policy.general or reading.policy.jobs)
    for index, sentence in enumerate(reading.sentences):
        role = role_of(sentence, reading.jobs, first=index == 0)
        rules += role == "rule" and not cues.has(sentence.english, "chatter", "undecided")
        named = role == "fact" and index > 0 and has_details(sentence.text) and bool(reading.jobs)
        facts += min(figures_in(sentence.text), 2) or named
    return Told(rules, facts)


def _conversation(reading: Reading) -> Iterator[Topic]:
    told = _told(reading)
    tasks = [job for job in reading.jobs if job.name != QUESTIONS]
    substance = told.rules + told.facts + sum(bool(job.needs) for job in tasks)
    thin = substance < (1 if len(tasks) > 1 else 2)
    unsure = cues.has(reading.english, "undecided") and substance < 3
    if (thin and len(tasks) < 2) or unsure:
        who = "help your team with" if reading.brief.type == "copilot" else "do for your customers"
        yield Topic(
            _open(JOBS, "Jobs", f"What should it {who}?"),
            "It does only the jobs that are listed here.",
        )
    yield from _limit(reading)
    if not told.facts:
        yield Topic(
            _open(
                "facts",
                "Facts",
                "What should it be able to tell people? Give any hours, prices, "
                "addresses or policies.",
            ),
            "It gives no hours, prices or policies, and says when it does not know.",
            pressing=thin,
        )
    if thin and not told.rules:
        yield Topic(
            _open(
                "boundaries",
                "Limits",
                "Is there anything that it must never do, or must leave to a person?",
            ),
            "It makes no promises beyond its listed jobs.",
        )
    if reading.brief.type == "voice" and not any(map(stack_named, reading.sentences)):
        yield Topic(
            voice_stack_question(PRESET),
            "It uses Deepgram, a text model and ElevenLabs.",
            pressing=False,
        )


def _limit(reading: Reading) -> Iterator[Topic]:
    texts = [one.english for one in reading.sentences]
    bounded = any(limit.of in ("amount", "percent") for text in texts for limit in limits_in(text))
    ruled = any(
        cues.has(text, "refund") and cues.has(text, "condition", "approval") for text in texts
    )
    job = next((job for job in reading.jobs if job.kind == "refund" and not job.steps), None)
    if job and not bounded and (not ruled or reading.answer_to("limit")):
        yield Topic(
            _open(
                "limit",
                job.name,
                "What is the largest amount that it may give back or waive on its own?",
            ),
            "It takes the request, and a person decides.",
        )
    elif not bounded and any(job.sends_money for job in reading.jobs):
        yield Topic(
            _open("limit", "Send money", "What is the largest amount that it may send on its own?"),
            "It takes the request, and a person decides.",
        )


def _translation(reading: Reading) -> Iterator[Topic]:
    named = {found[0].title() for found in languages_in(reading.english)}
    theirs, ours = sides(reading.english, reading.language or "English")
    if theirs not in named:
        usual = [
            name
            for name in (ASSUMED, "French", "Mandarin", "Arabic", "Polish", "English")
            if name != ours
        ]
        yield Topic(
            _open(
                "their_language",
                "Customers",
                "Which language do your customers speak?",
                *(f"Customers speak {name}" for name in usual[:5]),
            ),
            f"Customers speak {theirs}.",
        )
    if ours not in named:
        yield Topic(
            _open(
                "our_language",
                "Your team",
                "Which language does your team speak?",
                f"Our team speaks {ours}",
            ),
            f"Your team speaks {ours}.",
            pressing=len(reading.sentences) == 1,
        )
    if len(reading.sentences) == 1:
        yield Topic(
            _open("terms", "Terms", "Are there names or terms that must never be translated?"),
            "Only names and numbers are left as they are.",
            pressing=False,
        )


def _background(reading: Reading, work: Sequence[Work]) -> Iterator[Topic]:
    vague = len(work) < 2 and len(reading.english.split()) < 25
    if not work or vague or cues.has(reading.english, "undecided"):
        yield Topic(
            _open(
                "steps", "Steps", "What comes in, and what should be done with it, step by step?"
            ),
            "It does only the steps that are listed here.",
        )
    if not schedule_in(reading.english) and not cues.has(reading.english, "event"):
        yield Topic(
            _open(
                "trigger",
                "Start",
                "When should it run?",
                "Whenever another system sends it something",
                "Every weekday at 9am",
                "Every hour",
            ),
            "It runs whenever another system sends it something.",
            pressing=vague,
        )
