"""Greetings, thanks and the like, and what is said when the agent has no answer."""

from collections.abc import Sequence

from builder.agents.runtime.dialogue import builtins, meaning, reporting, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided.clauses import clauses
from builder.agents.runtime.dialogue.guided.intake import inbox_of
from builder.agents.runtime.dialogue.guided.topics import CHATTING, Topic
from builder.agents.runtime.dialogue.guided.work import procedure_of, procedures_of

LISTED = 6
MAX_MISSES = 2
REMEMBERED = 1_000
WITHHOLDING = (
    "I'd rather not say", "I don't have one", "I don't have it", "I don't know it", "Skip that",
    "I can't find it", "I don't want to give that", "I can't remember", "I don't have an email",
    "Where do I find it?",
)  # fmt: skip


def chat(exchange: Exchange, topic: Topic) -> None:
    state = exchange.state
    match topic:
        case "greeting":
            first = sum(said.speaker == "customer" for said in exchange.history) == 1
            exchange.say("Hello!" if first or state.task else "Thank you.")
            exchange.say("" if state.task else "What can I do for you?")
            _show_menu(exchange)
        case "thanks" if state.blocked:
            reporting.ask_to_verify(exchange)
        case "thanks":
            thanked = any(
                word.startswith(("thank", "cheers")) for word in meaning.words(exchange.english)
            )
            exchange.say("You're welcome." if thanked else "")
            exchange.say("" if state.task else wording.ANYTHING_ELSE)
        case "goodbye":
            builtins.say_goodbye(exchange)
        case "why" if state.task:
            name = procedure_of(exchange, state.task.procedure).name
            exchange.say(f"I need it for this: {in_a_sentence(name)}.")
        case "wait":
            exchange.say("Of course, take your time.")
        case "drop":
            state.task, state.parked, state.queued, state.blocked = None, [], [], ""
            state.unclear = ""
            exchange.say(f"No problem, I'll leave that. {wording.ANYTHING_ELSE}")
        case "bot":
            exchange.say("I'm an automated assistant, not a person.")
            if exchange.config.capabilities.handoff:
                exchange.say("You can ask for a person at any time.")
        case _:
            _list_abilities(exchange)


def ask_which(exchange: Exchange, names: Sequence[str], earlier: str) -> None:
    if exchange.state.blocked:
        reporting.ask_to_verify(exchange)
        return
    exchange.state.unclear = f"{earlier} {exchange.english}"[-REMEMBERED:]
    names = [one.name for one in procedures_of(exchange.config) if one.name in names]
    exchange.state.misses += 1
    if exchange.state.misses > MAX_MISSES and exchange.config.capabilities.handoff:
        exchange.say("I'm sorry, I'm still not sure what you need.")
        builtins.offer_person(exchange)
        return
    if len(names) == 1:
        exchange.say(f"Do you mean this: {in_a_sentence(names[0])}?")
        _offer(
            exchange, next(one.key for one in procedures_of(exchange.config) if one.name in names)
        )
        return
    exchange.say(f"Which is it that you need: {wording.either([*map(in_a_sentence, names)])}?")
    exchange.show({"type": "quick_replies", "options": list(names)})


def withholds(text: str) -> bool:
    """The answer to a question about a detail is that they cannot give it, or will not."""
    parts = [part for part in clauses(text) if len(part.split()) > 1 or part.lower() == "skip"]
    return bool(parts) and all(meaning.best([part], WITHHOLDING) >= CHATTING for part in parts)


def offer_inbox(exchange: Exchange, message: str) -> bool:
    """Where there is no answer and no person, a message can still reach one."""
    inbox = inbox_of(exchange)
    if inbox is None or exchange.state.task or exchange.config.type == "copilot":
        return False
    exchange.state.unclear = message[-REMEMBERED:]
    what = "pass your question on" if message else "take a message"
    exchange.say(f"Shall I {what}, so that someone can get back to you?")
    _offer(exchange, inbox.key)
    return True


def admit_ignorance(exchange: Exchange, instead: str = "I'm sorry, I didn't follow that.") -> None:
    state = exchange.state
    state.misses += 1
    if state.blocked:
        reporting.ask_to_verify(exchange)
        return
    asked = meaning.is_question(exchange.english)
    exchange.say(wording.DO_NOT_KNOW if asked else instead)
    if asked and offer_inbox(exchange, exchange.text):
        return
    if not asked and not state.task:
        state.unclear = exchange.english[-REMEMBERED:]
    if state.misses > 1 or (asked and not state.task):
        builtins.offer_person(exchange)
    if not state.offered_person and not state.task:
        _list_abilities(exchange)


def _offer(exchange: Exchange, key: str) -> None:
    exchange.state.offered = key
    exchange.show({"type": "quick_replies", "options": ["Yes", "No"]})


def _list_abilities(exchange: Exchange) -> None:
    names = [in_a_sentence(name) for name in _menu(exchange)]
    these = "these" if len(names) > 1 else "this"
    exchange.say(f"I can help you with {these}: {wording.either(names, 'and')}." if names else "")
    exchange.say("What would you like to do?" if names else "What would you like to know?")
    _show_menu(exchange)


def in_a_sentence(name: str) -> str:
    return name[:1].lower() + name[1:]


def _menu(exchange: Exchange) -> list[str]:
    return [procedure.name for procedure in procedures_of(exchange.config)][:LISTED]


def _show_menu(exchange: Exchange) -> None:
    names = _menu(exchange)
    if not names or exchange.state.task:
        return
    if "quick_replies" in exchange.config.capabilities.components:
        exchange.show({"type": "quick_replies", "options": names})
    else:
        exchange.show({"type": "list", "title": "I can help with", "items": names})
