"""What a message is about. Likeness decides; the model is asked only where it is close."""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import consent, meaning, people
from builder.agents.runtime.dialogue.choices import one_of
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import accounts, details, knowledge, wordings
from builder.agents.runtime.dialogue.guided.clauses import clauses
from builder.agents.runtime.dialogue.guided.spotting import CONTACT, spot
from builder.agents.runtime.dialogue.guided.summoning import summons
from builder.agents.runtime.dialogue.guided.topics import (
    CHATTING,
    CLEAR,
    CLOSE,
    FAIR,
    RELATED,
    SMALL_TALK,
    Intent,
)
from builder.agents.shapes.config import Config
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tools import Parameter, Tool
from builder.agents.tools.matching import spoken

NEITHER = "Something else"
DETAIL = re.compile(r"\S*(?:@|\d{3})\S*")
SENDER = [Parameter(name="name"), *(Parameter(name=kind, type=kind) for kind in CONTACT)]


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


def is_an_intake(tool: Tool) -> bool:
    """It takes down something new from someone who need not be a customer yet."""
    about_a_record = any(one.type == "reference" and one.required for one in tool.parameters)
    reachable = any(one.type in CONTACT for one in tool.parameters)
    return tool.changes_something and reachable and not about_a_record


def inbox_of(exchange: Exchange) -> Procedure | None:
    """The procedure that takes a message, and so has a use for what nothing else does."""
    fitting = [
        procedure
        for procedure in _intakes(exchange)
        for parameters in [parameters_of(exchange, procedure)]
        if any(map(accounts.is_an_account, parameters))
        and not any(one.required and one.type in ("date", "time", "number") for one in parameters)
    ]
    general = [
        one for one in fitting if any(map(accounts.is_a_message, parameters_of(exchange, one)))
    ]
    only_work = len(_with_tools(exchange)) == 1
    return next(iter(general or (fitting if only_work else [])), None)


def route(exchange: Exchange, *, listening: bool = False) -> Intent:
    """While the agent is `listening` for an answer, only a clear change of subject counts."""
    text = exchange.english
    if consent.plain_answer(text) != "other":  # With nothing to agree to, it only acknowledges.
        return Intent("unknown" if listening else "thanks")
    sender = details.typed_details(exchange.setting, text, SENDER)
    gist = details.account(exchange.setting, text, SENDER) if sender else text
    reachable = not listening and any(one in sender for one in CONTACT)
    if not gist and not listening and ("email" in sender or "name" in sender):
        return Intent("greeting")
    texts = _readings(gist or text, exchange.text if exchange.state.language else "")
    works = _ranked(exchange.config, texts)
    work = works[0] if works else Intent("unknown")
    fact = Intent("fact", knowledge.relevance(exchange, gist or text))
    business = max(work.score, fact.score)
    chat = _small_talk(text)
    idle = business < RELATED and not listening  # Then a looser match will do.
    enough = CHATTING - 2 * CLOSE if idle else CHATTING
    if chat.score >= max(enough, business, meaning.best(texts, people.REQUESTS)):
        return chat
    if called := summons(exchange, texts, business, listening):
        return called
    if reachable and (intake := _intake_for(exchange, works)):
        return intake
    if _is_about_a_fact(text, work, fact) and not _is_for_the_inbox(exchange, fact):
        return fact if meaning.is_question(text) or not listening else Intent("unknown")
    if listening:
        return _settled(exchange, works) if work.score >= CLEAR else Intent("unknown")
    if work.score < FAIR and _is_for_the_inbox(exchange, fact):
        return Intent("procedure", work.score, inbox_of(exchange))
    return _settled(exchange, works) if work.score >= RELATED - CLOSE else Intent("unknown")


def ranked(exchange: Exchange, text: str) -> list[Intent]:
    return _ranked(exchange.config, _readings(text))


def _with_tools(exchange: Exchange) -> list[Procedure]:
    return [one for one in procedures_of(exchange.config) if any(s.tool for s in one.steps)]


def _intakes(exchange: Exchange) -> list[Procedure]:
    tools = {tool.name for tool in exchange.config.tools if is_an_intake(tool)}
    return [one for one in _with_tools(exchange) if any(s.tool in tools for s in one.steps)]


def _intake_for(exchange: Exchange, works: list[Intent]) -> Intent | None:
    """Whoever leaves an address wants something taken down, unless they clearly want more."""
    intakes, inbox = _intakes(exchange), inbox_of(exchange)
    fitting = [one for one in works if one.procedure in intakes]
    if not fitting:
        return None
    elsewhere = works[0].procedure not in intakes and works[0].procedure in _with_tools(exchange)
    if elsewhere and works[0].score >= (
        FAIR if details_used(exchange, works[0].procedure) else CLEAR
    ):
        return None
    close = [one for one in fitting if one.score >= fitting[0].score - 2 * CLOSE]
    best = max(close, key=lambda one: details_used(exchange, one.procedure))
    if inbox and best.score < FAIR and not _gives_more_than_a_sender(exchange, best):
        return Intent("procedure", best.score, inbox)
    return best if inbox or best.score >= RELATED or len(_with_tools(exchange)) == 1 else None


def _gives_more_than_a_sender(exchange: Exchange, intent: Intent) -> bool:
    parameters = parameters_of(exchange, intent.procedure) if intent.procedure else []
    others = [one for one in parameters if one.type not in CONTACT]
    return len(spot(exchange.setting, exchange.english, others).values) > 1


def _is_for_the_inbox(exchange: Exchange, fact: Intent) -> bool:
    """An agent that does nothing but take enquiries takes whatever is not a question for it."""
    text = exchange.english
    if not inbox_of(exchange) or len(_with_tools(exchange)) > 1:
        return False
    if meaning.is_question(text):
        return fact.score < knowledge.CERTAIN and bool(knowledge.REQUEST.search(text))
    return fact.score < CLEAR and len(stems(text) - accounts.PADDING) > 1


def _readings(*texts: str) -> list[str]:
    """Without references and addresses, which only blur what is wanted."""
    readings = [reading for text in texts if text for reading in meaning.readings(text)]
    return list(dict.fromkeys(" ".join(DETAIL.sub("", one).split()) or one for one in readings))


def _ranked(config: Config, texts: list[str]) -> list[Intent]:
    """The author's own phrases count for a little more than the usual ones."""
    works = []
    for procedure in procedures_of(config):
        usual = meaning.best(texts, wordings.of_procedure(procedure.name)) - CLOSE / 2
        works.append(
            Intent("procedure", max(usual, meaning.best(texts, _cues(procedure))), procedure)
        )
    return sorted(works, key=lambda intent: -intent.score)


def _cues(procedure: Procedure) -> list[str]:
    last_tool = [spoken(step.tool) for step in procedure.steps if step.tool][-1:]
    cues = [procedure.name, procedure.when, *procedure.phrases, *last_tool]
    return [" ".join(DETAIL.sub("", cue).split()) for cue in cues if cue]


def _small_talk(text: str) -> Intent:
    """As a whole, or in every clause of more than a word or two. The weightiest topic counts."""

    def talk(words: str) -> Intent:
        talks = [Intent(topic, meaning.best([words], cues)) for topic, cues in SMALL_TALK.items()]
        return max(talks, key=lambda intent: intent.score)

    parts = {part: talk(part) for part in clauses(text)}
    talks = [one for one in parts.values() if one.score >= CHATTING]
    if talks and all(one in talks or len(part.split()) <= 2 for part, one in parts.items()):
        weightiest = max(talks, key=lambda one: list(SMALL_TALK).index(one.topic))
        others = [part for part, one in parts.items() if one not in talks]
        if not others or (weightiest.topic != "greeting" and not re.search(r"[\d?]", text)):
            return weightiest
    return talk(text)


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


def _settled(exchange: Exchange, works: list[Intent]) -> Intent:
    """A clear lead decides. Then the details given, then the model, and then the customer."""
    top = works[0]
    weak = top.score < FAIR
    close = [one for one in works[:3] if one.score >= top.score - (2 if weak else 1) * CLOSE]
    if not weak:  # An order number speaks for the procedure that has a use for one.
        most = max(details_used(exchange, intent.procedure) for intent in close)
        close = [intent for intent in close if details_used(exchange, intent.procedure) == most]
    if (weak or len(close) > 1) and (look_up := _look_up_asked_for(exchange, works[:3], weak)):
        return look_up
    if len(close) == 1 and top.score >= RELATED:
        return close[0]
    names = {intent.procedure.name: intent for intent in close if intent.procedure}
    if top.score < RELATED:
        return Intent("unclear", options=tuple(names))
    picked = _pick(exchange, [intent.procedure for intent in close if intent.procedure])
    # Two poor guesses that differ are worth less than a question.
    agreed = picked in names and (not weak or names[picked] is top)
    return names[picked] if agreed else Intent("unclear", options=tuple(names))


def _pick(exchange: Exchange, options: list[Procedure]) -> str:
    """A small model does far better with the author's phrases as examples than with names alone."""
    options = sorted(options, key=lambda one: one.key)  # So that a prompt recurs, and is cached.
    picked = one_of("Picked", "wants", [*(one.name for one in options), NEITHER])
    examples = [
        (phrase, picked(wants=one.name))
        for place in range(2)
        for one in options
        for phrase in (one.phrases or [one.name])[place : place + 1]
    ]
    meanings = "\n".join(f"{one.name}: {one.when[:120]}" for one in options)
    answer = exchange.model.ask(
        picked,
        instruction=f"Say what the customer wants.\n{meanings}",
        examples=examples,
        text=exchange.english[:500],
        max_tokens=120,
    )
    return str(answer.wants)


def _look_up_asked_for(exchange: Exchange, close: list[Intent], weak: bool) -> Intent | None:
    """ "What about 1002 now?" asks how something stands, and not for a change to it."""
    text = exchange.english
    if not meaning.is_question(text) or not DETAIL.search(text):
        return None
    if knowledge.REQUEST.search(text) and not weak:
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
    return len(spot(exchange.setting, exchange.english, parameters).values)
