"""Messages that call for someone else: a person who takes over, or one who is consulted.

`business` is how well a message fits the agent's own work, which it has to outdo.
"""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import meaning, people
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import wordings
from builder.agents.runtime.dialogue.guided.clauses import clauses
from builder.agents.runtime.dialogue.guided.small_talk import SMALL_TALK
from builder.agents.runtime.dialogue.guided.topics import CLEAR, CLOSE, FAIR, PLAIN, RELATED, Intent

DENIAL = re.compile(r"n['’]t\b|\b(?:no|not|never|without|dont|didnt|cant|wont)\b", re.IGNORECASE)
SOMEONE = re.compile(
    r"(?<!\d )(?<!\bour )"  # "Our team" and "80 staff" are the customer's own.
    r"\b(?:(?:some|any|no)(?:one|body)|humans?|person|people|staff|agent|advis[eo]r|manager|boss"
    r"|supervisor|colleague|employee|rep|representative|operator|reception\w*|team|bot|robot"
    r"|machine|speak|talk)\b",
    re.IGNORECASE,
)
DENIED = re.compile(r"(?:isn['’]t|\b(?:not|nothing))(?: (?:an?|very|that))? (\w+)", re.IGNORECASE)


def person(exchange: Exchange, texts: list[str], business: float, listening: bool) -> Intent | None:
    """Likeness and the model each go wrong alone, so it takes both to end a conversation."""
    parts = [one for one in clauses(texts[0])[-3:] if len(one.split()) > 2]
    wishes = [people.NO_NEED.sub("", text).strip() for text in [*texts, *parts]]
    asking = meaning.best(wishes, people.REQUESTS)
    least = min(CLEAR, max(FAIR if listening else RELATED, business))
    about_the_bot = meaning.best(wishes, SMALL_TALK["bot"])
    if exchange.config.type == "copilot" or max(asking, about_the_bot) < least:
        return None
    if about_the_bot >= max(CLEAR, asking + 2 * CLOSE) and exchange.english.endswith("?"):
        return Intent("bot")
    rival = max(about_the_bot, meaning.best(wishes[:1], people.NEAR_MISSES))
    if asking >= max(PLAIN, rival) and not DENIAL.search(exchange.english):
        return Intent("person")
    credible = asking >= rival - (CLOSE if asking >= RELATED + CLOSE else -CLOSE)
    if not credible and about_the_bot < max(rival, RELATED):
        return None
    # A small model hears a wish for a person in any need: "We need a photographer".
    recent = " ".join(
        [
            exchange.english,
            *(said.text for said in exchange.history[-2:-1] if "automated" in said.text),
        ]
    )
    if max(asking, about_the_bot) < CLEAR and not SOMEONE.search(recent):
        return None
    wish = people.wish_of(exchange)
    if wish == "to know if I am a bot" and about_the_bot >= RELATED:
        return Intent("bot")
    if wish == people.A_PERSON and (credible or not meaning.is_question(exchange.english)):
        return Intent("person")
    return Intent("bot") if about_the_bot >= CLEAR else None


def condition(exchange: Exchange, texts: list[str], business: float) -> Intent | None:
    """The author's own reasons to hand over or to consult."""
    conditions = [
        Intent("handoff", condition=when) for when in people.conditions_of(exchange.config)
    ]
    if consult := exchange.config.capabilities.consult:
        conditions.append(Intent("consult", condition=consult.when or consult.who))
    conditions = [one for one in conditions if not _denies(exchange.english, one.condition)]
    parts = [*texts, *(one for one in clauses(texts[0]) if len(one.split()) > 3)]
    doubt = None
    for one in conditions:
        usual = meaning.best(parts, wordings.of_condition(people.subject_of(one.condition)))
        if usual >= max(CLEAR - CLOSE, business) and people.applies(exchange, one.condition):
            own = meaning.best(texts, [people.subject_of(one.condition)]) >= max(FAIR, business)
            if own or one.topic == "consult" or usual >= max(CLEAR, business + 2 * CLOSE):
                return one
            doubt = Intent("doubt")
    scored = [(meaning.best(texts, [people.subject_of(one.condition)]), one) for one in conditions]
    for score, one in sorted(scored, key=lambda pair: -pair[0])[:2]:
        numeric = people.threshold_of(exchange.config, one.condition) is not None
        least = RELATED if numeric else min(CLEAR, max(RELATED, business))
        # A small model finds nearly any condition true, and a handover cannot be taken back.
        shared = stems(people.subject_of(one.condition)) & stems(exchange.english)
        sure = numeric or score >= FAIR or bool(shared) or one.topic == "consult"
        if not sure and meaning.is_question(exchange.english):
            continue
        if score >= least and people.applies(exchange, one.condition):
            return one if sure else Intent("doubt")
    return doubt


def _denies(text: str, condition: str) -> bool:
    """By likeness alone, "it's nothing urgent" is very near to "it is urgent"."""
    denied = stems(" ".join(DENIED.findall(text)))
    return not DENIAL.search(condition) and bool(denied & stems(people.subject_of(condition)))
