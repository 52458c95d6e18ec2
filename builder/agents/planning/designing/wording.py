"""The author's sentences, each kept in its place, and the agent's name."""

import re
from collections.abc import Iterable

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import has_details, names_in
from builder.agents.planning.language.sentences import Sentence, finished, quotation_in
from builder.agents.planning.reading.brief import Reading
from builder.agents.planning.reading.policies import Policy
from builder.agents.planning.reading.roles import role_of
from builder.agents.shapes.overview import Overview
from builder.workspaces.planning.language.names import tidy

MOST = 200
LONGEST_DESCRIPTION = 2_000
NOUNS = {"copilot": "copilot", "translation": "translator", "background": "workflow"}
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
            keep(overview.rules, [sentence.text])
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
        Sentence(step, step)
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
    for sentence in reading.sentences[:2]:
        for name in names_in(sentence.text):
            before = sentence.text.partition(name)[0].split()[-2:]
            introduced = {
                "for",
                "at",
                "called",
                "we're",
                "are",
                "run",
                "own",
                "para",
                "pour",
                "für",
            } & {word.lower() for word in before}
            if (introduced or (not before and " " in name)) and not NO_BUSINESS.fullmatch(name):
                return (
                    re.sub(r"['’]s$", "", name)
                    if " " in name and not sentence.text.endswith(f"{name}.")
                    else name
                )
    return ""


def title_for(reading: Reading) -> str:
    trade = re.search(
        r"\b(?:for|run|own|are|we're) (?:my|our|an?|the) ([a-z -]{3,30}?)(?= that| which| "
        r"in| and| to| with| on|[.,:']|$)",
        reading.english,
    )
    subject = business_name(reading) or (tidy(trade[1]) if trade else "")
    noun = NOUNS.get(reading.brief.type, "assistant")
    return f"{subject[:80]} {noun}" if subject else f"{reading.brief.type.capitalize()} agent"
