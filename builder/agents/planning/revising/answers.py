"""Plain answers to factual questions, about the design or about what agents can do."""

import re
from collections.abc import Iterator
from itertools import pairwise

from builder.agents import manifests
from builder.agents.planning.asks.talk import answer_from
from builder.agents.planning.examples.values import plain
from builder.agents.planning.interface import Brief, Research
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import figures_in, likeness, share_in, spoken, stems
from builder.agents.planning.language.sentences import Sentence
from builder.agents.planning.reading.brief import read_text
from builder.agents.shapes.overview import Overview
from studio.engines.session import ModelSession
from studio.text import listed

RELATED = 0.2
MOST_NOTES = 3
UNKNOWN = "The design does not say. Tell me how it should be, and I will add it."
ABOUT_AGENTS = (
    "A passkey lets customers prove who they are with their device's fingerprint, face or PIN.",
    "Sample tools answer with made-up data and change nothing real. You can connect each to your "
    "own system in the editor.",
    "Build draft makes a draft that you can try, test and edit. It publishes nothing.",
    "The tests are only proposed until you build the draft and run them.",
    "Before a tool changes anything, the customer is asked to confirm.",
    "Phone numbers, routing and queues belong to your phone system, which receives each handover.",
    "You can attach policies or price lists, and the agent answers from them.",
    "It can speak the customer's own language, such as Spanish or French, if the model knows it.",
    "An agent can be a voice or chat agent, a copilot for your reps, a translator, or a "
    "background workflow.",
)


def answer(model: ModelSession, message: str, brief: Brief, research: Research) -> str | None:
    """None unless the message is only a factual question."""
    if "?" not in message or len(message) > 400:
        return None
    sentences = read_text(model, message)
    if not sentences or not all(map(is_question, sentences)):
        return None
    return answer_about(model, " ".join(one.english for one in sentences), Overview(), research)


def is_question(sentence: Sentence) -> bool:
    """“Can it also take returns?” is a request."""
    text = sentence.english
    if cues.starts(text, "question") and (text.endswith("?") or "," not in text):
        return True
    wishes = cues.starts(text, "request") or re.search(r"\b(also|too|instead|please|add)\b", text)
    return text.endswith("?") and not wishes


def answer_about(model: ModelSession, question: str, overview: Overview, research: Research) -> str:
    """The model's wording is used only if the notes bear it out. Otherwise they are quoted."""
    notes = [*_about_design(overview), *_about_agents(research)]
    scores = likeness(question, notes)
    if re.search(r"(?i)\bhow (much|many|long)\b", question):  # Only a figure answers that.
        scores = [s if figures_in(note) else s / 2 for s, note in zip(scores, notes, strict=True)]
    ranked = sorted(zip(scores, notes, strict=True), key=lambda one: -one[0])
    best = [
        note for score, note in ranked[:MOST_NOTES] if score >= max(RELATED, ranked[0][0] * 0.7)
    ]
    if not best:
        general = not stems(question) and overview.procedures
        return next(_about_design(overview)) if general else UNKNOWN
    text = "\n".join(best)
    said = answer_from(model, question, text).strip()
    numbers_known = set(re.findall(r"\d+", said)) <= set(re.findall(r"\d+", text))
    yes_or_no = re.match(r"(yes|no)\b", said, re.IGNORECASE)  # No check can bear those out.
    sound = numbers_known and not yes_or_no and share_in(said, text) >= 0.8
    return said if sound else " ".join(best[:2])


def _about_design(overview: Overview) -> Iterator[str]:
    if not (overview.title or overview.procedures):
        return
    settings = overview.capabilities
    if overview.procedures:
        yield f"What it can do: {listed(one.name.lower() for one in overview.procedures)}."
    if overview.tools:
        yield f"Its tools are: {listed(spoken(tool.name) for tool in overview.tools)}."
    for tool in overview.tools:
        if tool.parameters:
            yield (
                f"To {spoken(tool.name)}, it asks for the "
                f"{listed(spoken(one.name) for one in tool.parameters)}."
            )
        for one in tool.parameters:
            if one.maximum is not None:
                yield (
                    f"The limit for “{spoken(tool.name)}” is {plain(one.maximum)}: it refuses "
                    f"a larger {spoken(one.name)}."
                )
    gated = listed(spoken(tool.name) for tool in overview.tools if tool.requires_verification)
    yield (
        f"Customers must verify their identity before it will {gated}."
        if gated
        else "Customers do not have to verify their identity for anything."
    )
    if settings.greeting:
        yield f"It greets customers with “{settings.greeting}”"
        yield (
            "A customer who asks for a human is handed over to a person, with a summary."
            if settings.handoff
            else "It never hands over to a human."
        )
    if way := settings.translation and settings.translation.incoming:
        yield f"It translates both ways between the languages {way.source} and {way.target}."
    if settings.trigger and settings.trigger.record:
        yield "It runs when a record of its table is added or changed."
    elif settings.trigger:
        yield (
            f"It runs on the schedule {settings.trigger.schedule}."
            if settings.trigger.schedule
            else "It runs when another system sends something to its webhook."
        )
    if overview.tests:
        yield f"The proposed tests are: {listed(case.title.lower() for case in overview.tests)}."
    yield from [
        *overview.rules,
        *overview.facts,
        *overview.deferred,
        *(node.text for node in overview.nodes),
    ]
    yield from _figures_in_steps(overview)


def _figures_in_steps(overview: Overview) -> Iterator[str]:
    """A policy's prices are often steps. “It costs £24” is read with the step before it."""
    for procedure in overview.procedures:
        texts = ["", *(step.text for step in procedure.steps)]
        for before, text in pairwise(texts):
            if figures_in(text) and text not in overview.rules:
                yield f"{before} {text}".strip() if re.match(r"(It|They|This) ", text) else text


def _about_agents(research: Research) -> Iterator[str]:
    yield from ABOUT_AGENTS
    for one in (*manifests.BUILT_IN_TOOLS, *manifests.CAPABILITIES, *manifests.COMPONENTS):
        yield f"{one.label.capitalize()}: {one.description}"
    if research.saved_tools:
        yield (
            "Your saved tools are: "
            f"{listed(spoken(one.name) for one in research.saved_tools[:20])}."
        )
