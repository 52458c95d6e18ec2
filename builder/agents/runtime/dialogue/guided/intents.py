"""What a message is about. Likeness decides; the model is asked only where it is close."""

import re
from dataclasses import replace

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import consent, meaning, people
from builder.agents.runtime.dialogue.choices import one_of
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import (
    details,
    intake,
    knowledge,
    small_talk,
    summoning,
    wordings,
)
from builder.agents.runtime.dialogue.guided.spotting import CONTACT, option_in
from builder.agents.runtime.dialogue.guided.topics import (
    CHATTING,
    CLEAR,
    CLOSE,
    FAIR,
    PLAIN,
    RELATED,
    Intent,
)
from builder.agents.runtime.dialogue.guided.work import details_used, parameters_of, procedures_of
from builder.agents.shapes.config import Config
from builder.agents.shapes.procedures import Procedure
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.matching import spoken

NEITHER = "Something else"
DETAIL = re.compile(r"\S*(?:@|\d{3})\S*")
TITLED = re.compile(r"\b(?:Dr|Mrs?|Ms)\.? \w+")
WANTS_TO = re.compile(
    r"(?<!n['’]t )(?<!not )\b(?:(?:like|want|need) to|(?:can|could) you) "
    r"(?!take|give|get|make|leave|check)(\w+)",
    re.I,
)
SENDER = [Parameter(name="name"), *(Parameter(name=kind, type=kind) for kind in CONTACT)]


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
    chat = small_talk.topic_of(text)
    idle = business < FAIR and not listening  # Then a looser match will do.
    enough = CHATTING - 2 * CLOSE if idle else CHATTING
    if chat.topic == "goodbye" and exchange.state.task:  # Ending would lose what they have given.
        enough = PLAIN
    if chat.score >= max(enough, business, meaning.best(texts, people.REQUESTS)):
        return chat
    if idle and small_talk.has_nothing_else(exchange):
        return Intent("goodbye")
    taking = intake.chosen(exchange, works) if reachable else None
    # "Have someone write to me at…" is no wish to be put through.
    called = None if taking else summoning.person(exchange, texts, business, listening)
    if chosen := called or summoning.condition(exchange, texts, business) or taking:
        return chosen
    if not listening and business < CLEAR and (listed := _listed_look_up(exchange, works)):
        return listed
    unplaced = not listening and intake.is_an_unplaced_request(exchange, work, fact)
    if unplaced and (work.score < RELATED or _is_about_a_fact(text, work, fact)):
        return Intent("procedure", work.score, intake.inbox_of(exchange))
    if _is_about_a_fact(text, work, fact) and not intake.is_for_the_inbox(exchange, fact):
        return fact if meaning.is_question(text) or not listening else Intent("unknown")
    if listening and _is_a_side_look_up(exchange, work):
        return work
    if listening:
        return _settled(exchange, works) if work.score >= CLEAR else Intent("unknown")
    if work.score < FAIR and intake.is_for_the_inbox(exchange, fact):
        return Intent("procedure", work.score, intake.inbox_of(exchange))
    return _settled(exchange, works) if work.score >= RELATED - CLOSE else Intent("unknown")


def ranked(exchange: Exchange, text: str) -> list[Intent]:
    return _ranked(exchange.config, _readings(text))


def _readings(*texts: str) -> list[str]:
    """Without references, addresses and names, which only blur what is wanted."""
    readings = [reading for text in texts if text for reading in meaning.readings(text)]
    readings.append(TITLED.sub("them", texts[0]))
    return list(dict.fromkeys(" ".join(DETAIL.sub("", one).split()) or one for one in readings))


def _ranked(config: Config, texts: list[str]) -> list[Intent]:
    """The author's own phrases count for a little more than the usual ones."""
    works = []
    for procedure in procedures_of(config):
        usual = meaning.best(texts, wordings.of_procedure(procedure.name)) - CLOSE / 2
        works.append(
            Intent("procedure", max(usual, meaning.best(texts, _cues(procedure))), procedure)
        )
    # "Book" and "check" an appointment are alike in all but the word that matters.
    verbs = {verb.lower() for text in texts for verb in WANTS_TO.findall(text)}
    named = [one for one in works if one.score >= FAIR and _verb_of(one) in verbs]
    if len(named) == 1:
        works[works.index(named[0])] = replace(
            named[0], score=max(one.score for one in works) + 2 * CLOSE
        )
    return sorted(works, key=lambda intent: -intent.score)


def _verb_of(intent: Intent) -> str:
    return intent.procedure.name.lower().partition(" ")[0] if intent.procedure else ""


def _cues(procedure: Procedure) -> list[str]:
    last_tool = [spoken(step.tool) for step in procedure.steps if step.tool][-1:]
    cues = [procedure.name, procedure.when, *procedure.phrases, *last_tool]
    return [" ".join(DETAIL.sub("", cue).split()) for cue in cues if cue]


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
    enough = RELATED if details_used(exchange, top.procedure) else RELATED + CLOSE
    if len(close) == 1 and top.score >= enough:
        return close[0]
    names = {intent.procedure.name: intent for intent in close if intent.procedure}
    if top.score < RELATED or len(close) == 1:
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


def _listed_look_up(exchange: Exchange, works: list[Intent]) -> Intent | None:
    """A question that names an item of a public list, such as a price list, is for that list."""
    text = exchange.english
    if not meaning.is_question(text) or knowledge.REQUEST.search(text):
        return None
    for work in works:
        parameters = parameters_of(exchange, work.procedure) if work.procedure else []
        named = any(one.type == "text" and option_in(text, one.options) for one in parameters)
        if named and _only_looks_up(exchange, work):
            return work
    return None


def _is_a_side_look_up(exchange: Exchange, work: Intent) -> bool:
    """ "When is 1002 coming?" does not move the refund that is in hand to 1002."""
    asks = meaning.is_question(exchange.english) and len(exchange.english.split()) > 4
    return asks and work.score >= RELATED + CLOSE and _only_looks_up(exchange, work)


def _only_looks_up(exchange: Exchange, intent: Intent) -> bool:
    steps = intent.procedure.steps if intent.procedure else []
    tools = [tool for step in steps if (tool := exchange.setting.tool(step.tool))]
    return bool(tools) and not any(tool.changes_something for tool in tools)
