"""What a message is about. Likeness decides; the model is asked only where it is close."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, create_model

from builder.agents.runtime.dialogue import meaning, people
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import knowledge
from builder.agents.shapes.config import Config
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.tools.matching import spoken

Topic = Literal[
    "procedure", "fact", "person", "handoff", "consult", "unknown",
    "greeting", "thanks", "goodbye", "bot", "abilities", "drop",
]  # fmt: skip

SMALL_TALK: dict[Topic, tuple[str, ...]] = {
    "greeting": ("Hello.", "Hi there", "Hey", "Good morning", "Good evening", "Hi, how are you?"),
    "thanks": ("Thank you", "Great, thanks!", "Cheers", "OK", "Yes, please go ahead.", "Got it"),
    "goodbye": ("Goodbye", "That's all, thanks. Bye", "No, that's everything", "Nothing else"),
    "bot": ("Are you a real person?", "Am I talking to a bot?", "Is this a human or an AI?"),
    "abilities": ("What can you do?", "What can you help me with?", "Help", "I have a question"),
    "drop": ("Never mind", "Forget it", "Leave it for now", "I don't want to do that any more"),
}
CHATTING = 0.62  # Small talk is short, so only a close match is one.
RELATED = 0.3
CLEAR = 0.55
CLOSE = 0.05
NEITHER = "none of these"
DETAIL = re.compile(r"\S*(?:@|\d{3})\S*")


@dataclass(frozen=True)
class Intent:
    topic: Topic
    score: float = 0.0
    procedure: Procedure | None = None
    condition: str = ""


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


def route(exchange: Exchange, *, floor: float = RELATED) -> Intent:
    """Below `floor`, a message is about nothing: raise it while an answer is expected."""
    texts = _readings(exchange)
    ranked = _ranked(exchange.config, texts)
    work = ranked[0] if ranked else Intent("unknown")
    fact = Intent("fact", knowledge.relevance(exchange.config, exchange.english))
    business = max(work.score, fact.score)
    chat = _small_talk(exchange.english)
    if chat.score >= max(CHATTING, business, people.likeness_to_a_request(texts)):
        return chat
    if called := _call_for_someone(exchange, texts, business, floor):
        return called
    if business < floor:
        return Intent("unknown")
    if _is_about_a_fact(exchange, work, fact):
        return fact
    return _settled(exchange, ranked)


def _readings(exchange: Exchange) -> list[str]:
    """Without references and addresses, which only blur what is wanted."""
    texts = [*meaning.readings(exchange.english), exchange.text]
    return list(dict.fromkeys(" ".join(DETAIL.sub("", text).split()) or text for text in texts))


def _ranked(config: Config, texts: list[str]) -> list[Intent]:
    ranked = []
    for procedure in procedures_of(config):
        last_tool = [spoken(step.tool) for step in procedure.steps if step.tool][-1:]
        cues = [procedure.name, procedure.when, *procedure.phrases, *last_tool]
        cues = [" ".join(DETAIL.sub("", cue).split()) for cue in cues if cue]
        ranked.append(Intent("procedure", meaning.best(texts, cues), procedure))
    return sorted(ranked, key=lambda intent: -intent.score)


def _small_talk(text: str) -> Intent:
    talks = [Intent(topic, meaning.best([text], cues)) for topic, cues in SMALL_TALK.items()]
    return max(talks, key=lambda intent: intent.score)


def _call_for_someone(
    exchange: Exchange, texts: list[str], business: float, floor: float
) -> Intent | None:
    capabilities = exchange.config.capabilities
    adrift = business < RELATED == floor  # Nothing fits, so it may be a wording never seen.
    asking = people.likeness_to_a_request(texts)
    might_ask = adrift or asking >= CLEAR or asking >= max(floor - 0.2, RELATED, business - CLOSE)
    if might_ask and exchange.config.type != "copilot":
        wish = people.wish_of(exchange)
        if wish == "a human" and asking >= RELATED / 2:
            return Intent("person", asking)
        if wish == "to know if I am a bot" and meaning.best(texts, SMALL_TALK["bot"]) >= RELATED:
            return Intent("bot")
    conditions = [("handoff", when) for when in handoff_conditions(exchange.config)]
    if capabilities.consult:
        conditions.append(("consult", capabilities.consult.when or capabilities.consult.who))
    scored = sorted(((meaning.best(texts, [one[1]]), *one) for one in conditions), reverse=True)
    for score, topic, when in scored[:2]:
        numeric = bool(people.THRESHOLD.search(when))
        near = score >= (RELATED if numeric else max(RELATED - 0.1, business - 2 * CLOSE))
        if near and people.applies(exchange, when):
            return Intent("consult" if topic == "consult" else "handoff", score, condition=when)
    return None


def handoff_conditions(config: Config) -> list[str]:
    return config.capabilities.handoff.when if config.capabilities.handoff else []


def _is_about_a_fact(exchange: Exchange, work: Intent, fact: Intent) -> bool:
    """ "How long do I have to return it?" is about returns, and asks for none."""
    if work.score < RELATED:
        return True
    if DETAIL.search(exchange.english) or knowledge.is_personal(exchange.english):
        return fact.score > work.score + 4 * CLOSE
    asks = meaning.is_question(exchange.english)
    return fact.score > work.score + (-CLOSE if asks else 2 * CLOSE)


def _settled(exchange: Exchange, ranked: list[Intent]) -> Intent:
    top = ranked[0]
    close = [intent for intent in ranked[:3] if intent.score >= top.score - CLOSE]
    if len(close) == 1 and top.score >= RELATED + 2 * CLOSE:
        return top
    names = {intent.procedure.name: intent for intent in close if intent.procedure}
    options: Any = tuple(names) if top.score >= CLEAR else (*names, NEITHER)
    picked: Any = exchange.model.ask(
        create_model("Picked", answer=(Literal[options], ...)),
        instruction="Choose the option that the customer is asking for.",
        examples=[(_asked([*some, NEITHER], text), Picked(answer=it)) for some, text, it in PICKS],
        text=_asked(options, exchange.english[:500]),
        max_tokens=120,
    )
    return names.get(picked.answer, Intent("fact"))


def _asked(options: list[str], text: str) -> str:
    return f"Options: {'; '.join(options)}\nCustomer: {text}"
