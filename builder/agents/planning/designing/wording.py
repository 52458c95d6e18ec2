"""The author's sentences, each kept in its place, and the agent's name."""

import re
from collections.abc import Iterable

from builder.agents.planning.asks.talk import title_of
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import has_details, names_in, share_in
from builder.agents.planning.language.sentences import as_written, finished, quotation_in
from builder.agents.planning.language.world import languages_in
from builder.agents.planning.reading.brief import ENGLISH, Reading
from builder.agents.planning.reading.policies import Policy
from builder.agents.planning.reading.roles import role_of
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.shapes.overview import Overview
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession

MOST = 200
LONGEST_DESCRIPTION = 2_000
NOUNS = {"copilot": "copilot", "translation": "translator", "background": "workflow"}
INTRODUCING = {"as", "for", "at", "called", "we're", "are", "run", "own", "para", "pour", "für"}
NO_BUSINESS = re.compile(
    r"\w+day|FAQs?|CRM|SMS|(Chat|Voice|Phone|Web|Customer)\b.*|.*\b(AI|Agent|Bot)"
)


def quote_brief(overview: Overview, reading: Reading) -> None:
    for index, sentence in enumerate(reading.sentences):
        role = role_of(sentence, reading.jobs, first=index == 0)
        fits = len(overview.description) + len(sentence.text) + 1 < LONGEST_DESCRIPTION
        if (role == "purpose" or index == 0) and fits:
            overview.description = f"{overview.description} {finished(sentence.text)}".strip()
        if role == "rule" or (role == "setting" and not _is_set(overview, sentence.text)):
            keep(overview.rules, [finished(sentence.text) if sentence.listed else sentence.text])
        elif role == "fact" or (role == "purpose" and not fits):
            keep(overview.facts, [finished(sentence.text)])


def _is_set(overview: Overview, text: str) -> bool:
    """A setting may not suit this type of agent, or a later sentence may have taken its place."""
    settings = overview.capabilities
    held = {
        settings.tone,
        settings.greeting,
        settings.ending,
        settings.voice and settings.voice.preference,
    }
    return text in held or (quotation_in(text) or text) in held


def quote_policy(overview: Overview, policy: Policy) -> None:
    """What finds no room here is still in the agent's knowledge."""
    strict = [
        as_written(step)
        for job in policy.jobs
        for step in job.steps
        if cues.has(step, "forbids", "condition", "at_most", "handoff")
    ]
    rules = [
        one for one in policy.general if role_of(one) == "rule" or cues.has(one.text, "confirm")
    ]
    rules.sort(key=lambda one: not cues.has(one.text, "verify", "confirm", "handoff"))
    keep(overview.rules, [one.text for one in [*rules, *strict]])
    keep(
        overview.facts,
        [one.text for one in policy.general if one not in rules and has_details(one.text)],
    )


def keep(kept: list[str], texts: Iterable[str]) -> None:
    for text in texts:
        if text not in kept and len(kept) < MOST:
            kept.append(text)


def business_name(reading: Reading) -> str:
    """A name that is introduced, as in "for Acme", is preferred to one that opens the brief."""
    found = [
        (name, sentence.text.partition(name)[0].lower().split()[-2:])
        for sentence in [*reading.sentences[:2], *reading.policy.general[:1]]
        for name in names_in(sentence.text)
        if not NO_BUSINESS.fullmatch(name) and not languages_in(name)
    ]
    introduced = [name for name, before in found if INTRODUCING & set(before)]
    opening = [name for name, before in found[:1] if not before and reading.language == ENGLISH]
    owning = [name for name, _ in found if re.search(r" .*['’]s$", name)]
    name = next(iter(introduced or opening or owning), "").removeprefix("the ")
    name = re.sub(rf"(?i)^{cues.expression('customer')} of ", "", name)
    return re.sub(r"(?<=\w)['’]s$", "", name) if " " in name else name


def title_for(model: ModelSession, reading: Reading, settings: Capabilities) -> str:
    noun = NOUNS.get(reading.brief.type, "assistant")
    if name := business_name(reading):
        return f"{name[:80]} {noun}"
    if settings.translation:
        return (
            f"{settings.translation.incoming.source}–{settings.translation.incoming.target} {noun}"
        )
    title = tidy(title_of(model, reading.english))
    from_example = "kiln" in title.lower() and "kiln" not in reading.english.lower()
    return (
        title
        if share_in(title, reading.english) >= 0.5 and not from_example
        else f"{reading.brief.type.capitalize()} agent"
    )
