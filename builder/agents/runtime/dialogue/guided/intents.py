"""What a message is about. Likeness decides; the model is asked only where it is close."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import consent, meaning, people
from builder.agents.runtime.dialogue.choices import one_of
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import knowledge
from builder.agents.shapes.config import Config
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.tools.matching import spoken

Topic = Literal[
    "procedure", "fact", "person", "handoff", "consult", "unclear", "unknown",
    "greeting", "thanks", "goodbye", "bot", "abilities", "drop",
]  # fmt: skip

SMALL_TALK: dict[Topic, tuple[str, ...]] = {
    "greeting": ("Hello.", "Hi there", "Hey", "Good morning", "Good evening", "Hi, how are you?"),
    "thanks": (
        "Thank you",
        "Great, thanks!",
        "Thanks so much",
        "Many thanks",
        "Cheers",
        "OK",
        "Yes, please go ahead.",
        "Got it",
    ),
    "goodbye": (
        "Goodbye",
        "That's all, thanks. Bye",
        "No, that's everything",
        "Nothing else",
        "That's it, have a nice day",
    ),
    "bot": (
        "Are you a real person?",
        "Am I talking to a bot?",
        "Is this a human or an AI?",
        "Are you a robot?",
        "Is this automated?",
    ),
    "abilities": ("What can you do?", "What can you help me with?", "Help", "I have a question"),
    "drop": ("Never mind", "Forget it", "Leave it for now", "I don't want to do that any more"),
}
CHATTING = 0.62  # Small talk is short, so only a close match is one.
FAINT = 0.2
RELATED = 0.3
FAIR = 0.4
CLEAR = 0.55
PLAIN = 0.8
CLOSE = 0.05
NEITHER = "none of these"
DENIAL = re.compile(r"n['’]?t\b|\b(?:no|not|never|without)\b", re.IGNORECASE)
DETAIL = re.compile(r"\S*(?:@|\d{3})\S*")


@dataclass(frozen=True)
class Intent:
    topic: Topic
    score: float = 0.0
    procedure: Procedure | None = None
    condition: str = ""
    options: tuple[str, ...] = ()


class Picked(BaseModel):
    answer: str


PICKS = [
    (["Pay a bill", "Report a fault"], "my internet keeps dropping", "Report a fault"),
    (["Renew a loan", "Reserve a book"], "do you sell coffee?", NEITHER),
    (["Cancel a flight", "Change a flight"], "I can't travel, call it off", "Cancel a flight"),
]


def procedures_of(config: Config) -> list[Procedure]:
    """The author's, and one of a single step for each tool that none of them uses."""
    used = {step.tool for procedure in config.procedures for step in procedure.steps}
    return config.procedures + [
        Procedure(
            key=tool.name,
            name=spoken(tool.name).capitalize(),
            when=tool.description,
            steps=[Step(text=tool.description, tool=tool.name)],
        )
        for tool in config.tools
        if tool.name not in used
    ]


def route(exchange: Exchange, *, listening: bool = False) -> Intent:
    """While the agent is `listening` for an answer, only a clear change of subject counts."""
    texts, text = _readings(exchange), exchange.english
    if consent.plain_answer(text) != "other":  # With nothing to agree to, it only acknowledges.
        return Intent("unknown" if listening else "thanks")
    ranked = _ranked(exchange.config, texts)
    work = ranked[0] if ranked else Intent("unknown")
    fact = Intent("fact", knowledge.relevance(exchange, text))
    business = max(work.score, fact.score)
    chat = _small_talk(text)
    idle = business < RELATED and not listening  # Then a looser match will do.
    if chat.score >= max(
        CHATTING - 3 * CLOSE * idle, business, meaning.best(texts, people.REQUESTS)
    ):
        return chat
    if called := _person(exchange, texts, business, listening) or _condition(
        exchange, texts, business
    ):
        return called
    if _is_about_a_fact(text, work, fact):
        return fact if meaning.is_question(text) or not listening else Intent("unknown")
    if work.score < (CLEAR if listening else FAINT):
        return Intent("unknown")
    return _settled(exchange, ranked)


def _readings(exchange: Exchange) -> list[str]:
    """Without references and addresses, which only blur what is wanted."""
    texts = [*meaning.readings(exchange.english), exchange.text]
    return list(dict.fromkeys(" ".join(DETAIL.sub("", text).split()) or text for text in texts))


def _ranked(config: Config, texts: list[str]) -> list[Intent]:
    ranked = [
        Intent("procedure", meaning.best(texts, _cues(procedure)), procedure)
        for procedure in procedures_of(config)
    ]
    return sorted(ranked, key=lambda intent: -intent.score)


def _cues(procedure: Procedure) -> list[str]:
    last_tool = [spoken(step.tool) for step in procedure.steps if step.tool][-1:]
    cues = [procedure.name, procedure.when, *procedure.phrases, *last_tool]
    return [" ".join(DETAIL.sub("", cue).split()) for cue in cues if cue]


def _small_talk(text: str) -> Intent:
    talks = [Intent(topic, meaning.best([text], cues)) for topic, cues in SMALL_TALK.items()]
    return max(talks, key=lambda intent: intent.score)


def _person(
    exchange: Exchange, texts: list[str], business: float, listening: bool
) -> Intent | None:
    """Likeness and the model each go wrong alone, so it takes both to end a conversation."""
    clauses = [one for one in texts[0].split(",")[-3:] if len(one.split()) > 2]
    wishes = [people.NO_NEED.sub("", text).strip() for text in [*texts, *clauses]]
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
    wish = people.wish_of(exchange)
    if wish == "to know if I am a bot" and about_the_bot >= RELATED:
        return Intent("bot")
    if wish == people.A_PERSON and (credible or not meaning.is_question(exchange.english)):
        return Intent("person")
    return Intent("bot") if about_the_bot >= CLEAR else None


def _condition(exchange: Exchange, texts: list[str], business: float) -> Intent | None:
    """The author's own reasons to hand over or to consult."""
    conditions = [
        Intent("handoff", condition=when) for when in people.conditions_of(exchange.config)
    ]
    if consult := exchange.config.capabilities.consult:
        conditions.append(Intent("consult", condition=consult.when or consult.who))
    scored = [(meaning.best(texts, [people.subject_of(one.condition)]), one) for one in conditions]
    for score, one in sorted(scored, key=lambda pair: -pair[0])[:2]:
        numeric = people.threshold_of(one.condition) is not None
        least = RELATED if numeric else min(CLEAR, max(FAINT, business))
        if score >= least and people.applies(exchange, one.condition):
            return one
    return None


def _is_about_a_fact(text: str, work: Intent, fact: Intent) -> bool:
    """ "How long do I have to return things?" is about returns, and asks for none."""
    if DETAIL.search(text) or knowledge.is_personal(text):
        asks = text.endswith("?") and not DETAIL.search(text) and fact.score >= knowledge.CERTAIN
        lead = -CLOSE if work.score < FAIR else 0 if asks else 4 * CLOSE
        return fact.score >= max(knowledge.POSSIBLE, work.score + lead)
    if not meaning.is_question(text):
        return fact.score >= max(knowledge.POSSIBLE, work.score + 2 * CLOSE)
    if fact.score >= max(knowledge.CERTAIN, work.score - 3 * CLOSE) or fact.score > work.score:
        return True
    # Questions of one form are alike whatever they ask, so a middling match needs a word too.
    shared = work.procedure and stems(text) & stems(" ".join(_cues(work.procedure)))
    return work.score < CLEAR and not shared


def _settled(exchange: Exchange, ranked: list[Intent]) -> Intent:
    top = ranked[0]
    weak = top.score < FAIR
    close = [intent for intent in ranked[:4] if weak or intent.score >= top.score - CLOSE]
    if len(close) == 1 and not weak:
        return top
    names = {intent.procedure.name: intent for intent in close if intent.procedure}
    if top.score < RELATED:
        return Intent("unclear", options=tuple(names)) if len(names) > 1 else Intent("unknown")
    options = [*names] if top.score >= CLEAR else [*names, NEITHER]
    picked = exchange.model.ask(
        one_of("Picked", "answer", options),
        instruction="Choose the option that the customer is asking for.",
        examples=[(_asked([*some, NEITHER], text), Picked(answer=it)) for some, text, it in PICKS],
        text=_asked(options, exchange.english[:500]),
        max_tokens=120,
    )
    chosen = names.get(picked.answer, Intent("fact"))
    if weak and chosen.procedure and chosen is not top:  # Two poor guesses differ: better ask.
        return Intent("unclear", options=tuple(names))
    return chosen


def _asked(options: list[str], text: str) -> str:
    return f"Options: {'; '.join(options)}\nCustomer: {text}"
