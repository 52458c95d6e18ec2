"""What a message is about. Likeness decides; the model is asked only where it is close."""

import re

from pydantic import BaseModel

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import consent, meaning, people
from builder.agents.runtime.dialogue.choices import one_of
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import knowledge
from builder.agents.runtime.dialogue.guided.spotting import spot
from builder.agents.runtime.dialogue.guided.summoning import summons
from builder.agents.runtime.dialogue.guided.topics import (
    CHATTING,
    CLEAR,
    CLOSE,
    FAINT,
    FAIR,
    RELATED,
    SMALL_TALK,
    Intent,
)
from builder.agents.shapes.config import Config
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.matching import spoken

NEITHER = "none of these"
DETAIL = re.compile(r"\S*(?:@|\d{3})\S*")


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


def parameters_of(exchange: Exchange, procedure: Procedure) -> list[Parameter]:
    tools = [exchange.setting.tool(step.tool) for step in procedure.steps]
    return list({one.name: one for tool in tools if tool for one in tool.parameters}.values())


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
    enough = CHATTING - 3 * CLOSE if idle else CHATTING
    if chat.score >= max(enough, business, meaning.best(texts, people.REQUESTS)):
        return chat
    if called := summons(exchange, texts, business, listening):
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


def _is_about_a_fact(text: str, work: Intent, fact: Intent) -> bool:
    """ "How long do I have to return things?" is about returns, and asks for none."""
    if DETAIL.search(text) or knowledge.is_personal(text):
        asks = text.endswith("?") and not DETAIL.search(text) and fact.score >= knowledge.CERTAIN
        lead = -CLOSE if work.score < FAIR else 0 if asks else 4 * CLOSE
        if text.endswith("?") and not DETAIL.search(text) and _is_loose(text, work):
            lead = -2 * CLOSE
        return fact.score >= max(knowledge.POSSIBLE, work.score + lead)
    if not meaning.is_question(text):
        return fact.score >= max(knowledge.POSSIBLE, work.score + 2 * CLOSE)
    if fact.score >= max(knowledge.CERTAIN, work.score - 3 * CLOSE) or fact.score > work.score:
        return True
    return _is_loose(text, work)


def _is_loose(text: str, work: Intent) -> bool:
    """Questions of one form are alike whatever they ask, so a middling match needs a word too."""
    shared = work.procedure and stems(text) & stems(" ".join(_cues(work.procedure)))
    return work.score < CLEAR and not shared


def _settled(exchange: Exchange, ranked: list[Intent]) -> Intent:
    top = ranked[0]
    weak = top.score < FAIR
    close = [intent for intent in ranked[:4] if weak or intent.score >= top.score - CLOSE]
    if not weak:  # An order number speaks for the procedure that has a use for one.
        most = max(details_used(exchange, intent.procedure) for intent in close)
        close = [intent for intent in close if details_used(exchange, intent.procedure) == most]
        if len(close) == 1:
            return close[0]
    if (weak or len(close) > 1) and (look_up := _look_up_asked_for(exchange, close)):
        return look_up
    names = {intent.procedure.name: intent for intent in close if intent.procedure}
    if top.score < RELATED:
        return Intent("unclear", options=tuple(names)) if len(names) > 1 else Intent("unknown")
    if weak and _is_a_safe_guess(exchange, ranked):
        return top
    options = [*names, NEITHER] if weak else [*names]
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


def _is_a_safe_guess(exchange: Exchange, ranked: list[Intent]) -> bool:
    """Looking something up does no harm, so for that a clear lead is enough."""
    top, *others = ranked
    leads = bool(others) and top.score >= others[0].score + 1.5 * CLOSE
    return leads and _only_looks_up(exchange, top)


def _look_up_asked_for(exchange: Exchange, close: list[Intent]) -> Intent | None:
    """ "What about 1002 now?" asks how something stands, and not for a change to it."""
    text = exchange.english
    if not meaning.is_question(text) or knowledge.REQUEST.search(text) or not DETAIL.search(text):
        return None
    look_ups = [one for one in close if _only_looks_up(exchange, one)]
    usable = [one for one in look_ups if details_used(exchange, one.procedure)]
    return usable[0] if len(usable) == 1 else None


def _only_looks_up(exchange: Exchange, intent: Intent) -> bool:
    steps = intent.procedure.steps if intent.procedure else []
    tools = [tool for step in steps if (tool := exchange.setting.tool(step.tool))]
    return bool(tools) and not any(tool.changes_something for tool in tools)


def details_used(exchange: Exchange, procedure: Procedure | None) -> int:
    parameters = parameters_of(exchange, procedure) if procedure else []
    return len(spot(exchange.setting, exchange.english, parameters)[0])


def _asked(options: list[str], text: str) -> str:
    return f"Options: {'; '.join(options)}\nCustomer: {text}"
