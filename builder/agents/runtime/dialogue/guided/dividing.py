"""A message that holds more than one thing: its questions are answered, its requests queued."""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import guards, meaning, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import details, intake, intents, knowledge
from builder.agents.runtime.dialogue.guided.topics import CLEAR, CLOSE, FAIR, Intent
from builder.agents.runtime.dialogue.guided.work import parameters_of
from builder.agents.tools.arguments import EMAIL

ASKING = (
    r"(?:wh(?:at|en|ere|ich)(?:['’]?s)?|how|do (?:you|i)|does|is (?:there|it)|are (?:you|there))\b"
)
JOINT = re.compile(
    rf",?\s(?=(?:oh,? )?(?:and|also|plus|then|by the way|btw)\b,? )|,\s(?={ASKING})", re.IGNORECASE
)
FURTHER = re.compile(r"(?:oh,? )?(?:(?:and|also|plus|then|by the way|btw)\b,? )+", re.IGNORECASE)
AS_WELL = re.compile(r"\b(?:also|as well|too\W*$|while you['’]re at it)", re.IGNORECASE)
LISTED = re.compile(r"(?<![\w$£€.])([A-Za-z-]{0,4}\d{4,})(?:,| and| &) ([A-Za-z-]{0,4}\d{4,})\b")
MOST = 6


def divide(exchange: Exchange) -> None:
    """Leaves in `exchange.english` the one thing that is to be dealt with now."""
    if guards.needs_verification(exchange) or "\n" in exchange.english:
        return
    sentences = meaning.sentences(exchange.english)
    parts = [part for sentence in sentences for part in JOINT.split(sentence) if part]
    if 1 < len(parts) <= MOST:
        asides = [part for part in parts if _is_an_aside(exchange, part)]
        rest = [part for part in parts if part not in asides]
        if EMAIL.search(exchange.english) and intake.inbox_of(exchange) and not exchange.state.task:
            rest = parts  # Whoever leaves an address wants more than the agent's own answer.
        elif asides and not details.account(exchange.setting, " ".join(rest), []):
            rest = [asides.pop()]
        for aside in asides:
            if not knowledge.answer(exchange, aside):
                exchange.say(wording.DO_NOT_KNOW)
        now = _queue_further(exchange, rest)
        if now != parts:
            exchange.english = " ".join(now)
    _queue_listed(exchange)


def _is_an_aside(exchange: Exchange, part: str) -> bool:
    question = FURTHER.sub("", part, count=1)
    if not meaning.is_question(question) or intents.DETAIL.search(part) or not stems(question):
        return False
    work, fact = _work(exchange, question).score, knowledge.relevance(exchange, question)
    if fact >= knowledge.CERTAIN:
        return fact >= work - (0 if knowledge.is_personal(question) else 3 * CLOSE)
    # With nothing known of it, it is passed on with the rest if there is somewhere to pass it.
    general = bool(re.match(ASKING, question, re.I)) and not knowledge.is_personal(question)
    return general and work < FAIR and bool(exchange.state.task or not intake.inbox_of(exchange))


def _queue_further(exchange: Exchange, parts: list[str]) -> list[str]:
    """ "It is late, I want to cancel it" is one request: a second is joined on with "and"."""
    for place in range(1, len(parts)):
        if FURTHER.match(parts[place]) or AS_WELL.search(parts[place]):
            before, after = " ".join(parts[:place]), " ".join(parts[place:])
            first, second = _work(exchange, before), _work(exchange, after)
            asked = knowledge.is_request(before) or _opens_with_its_verb(before, first)
            clear = min(first.score, second.score) >= CLEAR - CLOSE
            if asked and clear and first.procedure != second.procedure:
                exchange.state.queued = [after]
                return parts[:place]
    return parts


def _queue_listed(exchange: Exchange) -> None:
    """ "Cancel 1001 and 1002" is the same request twice."""
    text = exchange.english
    listed = LISTED.search(text)
    if listed and not re.search(r"(?i)\bnot\b|n['’]t\b", text[: listed.start()][-12:]):
        work = intents.route(exchange)
        parameters = parameters_of(exchange, work.procedure) if work.procedure else []
        if [one.type for one in parameters if one.required] == ["reference"]:
            exchange.english, later = (text.replace(listed[0], one) for one in listed.groups())
            exchange.state.queued.insert(0, later)


def _opens_with_its_verb(text: str, work: Intent) -> bool:
    name = work.procedure.name if work.procedure else ""
    return bool(stems(" ".join(text.split()[:2])) & stems(name.partition(" ")[0]))


def _work(exchange: Exchange, text: str) -> Intent:
    return next(iter(intents.ranked(exchange, text)), Intent("unknown"))
