"""What to do with a message: go on with the task in hand, or take up something else."""

import re
from dataclasses import replace

from builder.agents.planning.language.sentences import finished
from builder.agents.runtime.dialogue import builtins, consent, guards, meaning, reporting, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import (
    accounts,
    chatting,
    details,
    dividing,
    gathering,
    intake,
    intents,
    knowledge,
    names,
    procedures,
)
from builder.agents.runtime.dialogue.guided.topics import CLEAR, CLOSE, FAIR, PLAIN, Intent
from builder.agents.runtime.dialogue.guided.work import (
    details_used,
    parameters_of,
    procedure_of,
    procedures_of,
    with_tools,
)
from builder.agents.runtime.dialogue.state import Task
from builder.agents.shapes.procedures import Procedure
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.arguments import EMAIL, EXPECTED

INSTEAD = re.compile(r"\b(?:instead|rather)\b", re.IGNORECASE)
TURNING = re.compile(r"\W*(?:actually|wait|hang on|hold on|before|first)\b", re.IGNORECASE)
NO = re.compile(r"no\b", re.IGNORECASE)
WORK = ("procedure", "fact", "consult")
INTERRUPTIONS = ("person", "handoff", "consult", "drop", "bot", "doubt")


def reply(exchange: Exchange) -> None:
    asked = _asked(exchange)
    if not (asked and accounts.is_a_message(asked)):
        dividing.divide(exchange)
    _hear(exchange)
    _take_next(exchange)


def resume(exchange: Exchange) -> None:
    """The customer has agreed, or has been verified."""
    if exchange.state.task:
        procedures.advance(exchange)
        _take_next(exchange)
    elif exchange.consent:
        call = guards.call_tool(exchange, exchange.consent.name, exchange.consent.arguments)
        reporting.report(exchange, call)
    else:
        reply(exchange)


def accept(exchange: Exchange, key: str) -> None:
    """A yes to the offer of a procedure, which begins on the message that led to the offer."""
    earlier, exchange.state.unclear, exchange.state.misses = exchange.state.unclear, "", 0
    procedure = procedure_of(exchange, key)
    parameters = parameters_of(exchange, procedure)
    gathering.forget_stale(exchange, parameters)
    exchange.state.details |= details.typed_details(exchange.setting, exchange.text, parameters)
    procedures.begin(exchange, procedure, earlier, offered=True)


def withdraw(exchange: Exchange) -> None:
    state = exchange.state
    state.amendable, state.task = state.task.procedure if state.task else "", None
    exchange.say("All right, I haven't done that.")
    exchange.say("" if state.queued else "What would you like instead?")
    _take_next(exchange)


def _hear(exchange: Exchange) -> None:
    state, text, in_hand = exchange.state, exchange.english, _in_hand(exchange)
    earlier, state.unclear = state.unclear, ""
    if _declines_to_say(exchange):
        return
    found = gathering.from_answer(exchange, in_hand) if in_hand else {}
    if in_hand and found and _only_gives_details(exchange, in_hand):
        _go_on(exchange, in_hand, found)
        return
    if in_hand and not found and (wrong := gathering.called_wrong(exchange, in_hand)):
        state.details = {name: it for name, it in state.details.items() if name not in wrong}
        _go_on(exchange, in_hand, {})
        return
    listening = bool(found) or bool(state.task and (state.task.asking or state.task.asked_step))
    intent = (
        _in_its_place(exchange)
        or _by_its_details(exchange, earlier)
        or intents.route(exchange, listening=listening)
    )
    if exchange.refused and not found and _is_nothing_new(exchange, intent):
        withdraw(exchange)
    elif intent.topic == "wait" and state.task and not listening:
        chatting.chat(exchange, "wait")
        _remind(exchange)  # Or their next yes would have nothing to agree to.
    elif in_hand and not _changes_subject(exchange, intent, found) and _is_answer(exchange, found):
        if intent.topic == "fact" and meaning.is_question(text):
            knowledge.answer(exchange, text, least=CLEAR)
        _go_on(exchange, in_hand, found)
    elif state.task and intent.procedure == in_hand and not (state.blocked or state.task.asking):
        _remind(exchange)
    elif intent.topic in WORK and guards.needs_verification(exchange):
        reporting.ask_to_verify(exchange)
    else:
        if exchange.refused or (intent.procedure and (INSTEAD.search(text) or NO.match(text))):
            state.task = None  # Given up, and not just put aside.
        _take_up(exchange, intent, earlier)
        if intent.topic not in ("procedure", "unclear", "wait") and not state.ended:
            _remind(exchange)


def _take_next(exchange: Exchange) -> None:
    state = exchange.state
    while state.queued and not (state.task or state.ended or state.blocked or state.offered_person):
        exchange.text = exchange.english = state.queued.pop(0)
        exchange.refused = False
        _take_up(exchange, intents.route(exchange), "")


def _in_hand(exchange: Exchange) -> Procedure | None:
    key = exchange.state.task.procedure if exchange.state.task else exchange.state.amendable
    return procedure_of(exchange, key) if key else None


def _asked(exchange: Exchange) -> Parameter | None:
    in_hand = _in_hand(exchange)
    return gathering.asked_for(exchange, in_hand) if in_hand else None


def _only_gives_details(exchange: Exchange, procedure: Procedure) -> bool:
    """ "My phone number is…" is much like asking to be put through, by meaning alone."""
    text, asked = exchange.english, _asked(exchange)
    if details.is_form(text):
        return True
    if not exchange.state.task or INSTEAD.search(text) or (asked and accounts.is_an_account(asked)):
        return False
    more = details.account(exchange.setting, text, parameters_of(exchange, procedure))
    return not more or (len(text.split()) <= 4 and not meaning.is_question(text))


def _declines_to_say(exchange: Exchange) -> bool:
    """A bare "no" is no order number or name, though it may be one of a choice's options."""
    asked, task, text = _asked(exchange), exchange.state.task, exchange.english
    if not asked or not task or asked.options or intents.DETAIL.search(text):
        return False
    no = consent.plain_answer(text) == "no"
    if not no and (accounts.is_an_account(asked) or not chatting.withholds(text)):
        return False
    if not asked.required:
        task.skipped.append(asked.name)
        procedures.advance(exchange)
    elif no:
        withdraw(exchange)
    else:
        exchange.say(f"I'm sorry, I can't do this without {wording.named(asked)}.")
        if asked.type == "reference" and asked.description[-1:] not in "?":
            exchange.say(finished(f"Look for this: {chatting.in_a_sentence(asked.description)}"))
        builtins.offer_person(exchange)
        _remind(exchange)
    return True


def _is_nothing_new(exchange: Exchange, intent: Intent) -> bool:
    if intent.procedure:
        musing = intent.score < PLAIN and not knowledge.is_request(exchange.english)
        return intent.procedure == _in_hand(exchange) or intent.score < CLEAR or musing
    asked = meaning.is_question(exchange.english)
    if intent.topic == "wait":  # "Hang on" is one thing, and "I'll hang on to it" another.
        return intent.score < PLAIN
    idle = ("unknown", "unclear", "thanks", "drop", "doubt")
    return intent.topic in idle or (intent.topic == "fact" and not asked)


def _by_its_details(exchange: Exchange, earlier: str) -> Intent | None:
    """Asked what they need, customers often give a detail that only some work has a use for."""
    text = exchange.english
    bare = intents.DETAIL.search(text) and len(text.split()) <= 6 and not meaning.is_question(text)
    if not earlier or not bare or exchange.state.task:
        return None
    if any(one.score >= FAIR for one in intents.ranked(exchange, text)):
        return None
    works = intents.ranked(exchange, earlier)
    usable = [one for one in works if details_used(exchange, one.procedure)]
    close = [one for one in usable if one.score >= usable[0].score - 2 * CLOSE]
    if len(close) > 1:
        return Intent("unclear", options=tuple(o.procedure.name for o in close if o.procedure))
    return replace(close[0], score=FAIR) if close else None


def _in_its_place(exchange: Exchange) -> Intent | None:
    """ "Could we do Friday instead?" asks for whichever work has a use for a day as well."""
    current = _in_hand(exchange)
    if not current or not exchange.state.task or not INSTEAD.search(exchange.english):
        return None
    needs = {one.name for one in parameters_of(exchange, current)}
    used = details_used(exchange, current)
    wider = [
        procedure
        for procedure in procedures_of(exchange.config)
        if needs < {one.name for one in parameters_of(exchange, procedure)}
        and details_used(exchange, procedure) > used
    ]
    return Intent("procedure", CLEAR, wider[0]) if len(wider) == 1 else None


def _changes_subject(exchange: Exchange, intent: Intent, found: dict[str, str]) -> bool:
    task, asked, text = exchange.state.task, _asked(exchange), exchange.english
    if asked and accounts.is_a_message(asked) and asked.name in found and not TURNING.match(text):
        return intent.topic in ("person", "handoff", "drop", "wait", "goodbye")
    if intent.topic in INTERRUPTIONS:
        return True
    if intent.procedure:
        if intent.procedure == _in_hand(exchange):
            return not task and not found
        if found and task and intent.score < CLEAR + 0.15 and not knowledge.is_request(text):
            return False
        # "It arrived broken" answers "Why?", however much it sounds like another request.
        telling = bool(task and task.asked_step) or bool(asked and asked.type in ("text", "choice"))
        return not telling or knowledge.is_request(text)
    told = bool(asked and accounts.is_an_account(asked))
    if intent.topic == "fact":  # "Could you do Friday?" gives a date, whatever else it is like.
        return not found or told or (intent.score >= CLEAR and not knowledge.is_personal(text))
    return intent.topic != "unknown" and (not found or told)


def _is_answer(exchange: Exchange, found: dict[str, str]) -> bool:
    """Failing any other reading, the message answers the open question. `found` gains that."""
    task, asked, text = exchange.state.task, _asked(exchange), exchange.english
    if found or task is None:
        return bool(found)
    if task.asked_step:
        exchange.say("Thank you.")
        return True
    if asked is None or accounts.is_an_account(asked):
        return False
    if consent.usual_answer(text) != "other" and not asked.options:
        return False
    own_words = exchange.text if asked.type == "text" else text
    if value := details.answer_to(exchange.setting, own_words, asked):
        parameters = parameters_of(exchange, procedure_of(exchange, task.procedure))
        is_name = names.is_a_name(asked)
        found |= names.shared_out(value, parameters, asked.name) if is_name else {asked.name: value}
    return bool(value)


def _go_on(exchange: Exchange, procedure: Procedure, found: dict[str, str]) -> None:
    state = exchange.state
    task = state.task = state.task or Task(procedure=procedure.key)
    asked = _asked(exchange)
    if found and asked and asked.name not in found:
        expected = " ".join([procedure.name, *found.values()])
        found |= details.worded_details(exchange.setting, exchange.english, [asked], expected)
    for number, step in enumerate(procedure.steps[: task.step]):
        tool = exchange.setting.tool(step.tool)
        if tool and not tool.changes_something and any(p.name in found for p in tool.parameters):
            task.step = min(task.step, number)  # What was looked up is no longer what is meant.
    if found and asked and asked.name not in found:
        exchange.say("Got it.")  # Or the same question again would sound as if it had not heard.
    state.details |= found
    state.misses = 0
    procedures.advance(exchange)


def _take_up(exchange: Exchange, intent: Intent, earlier: str) -> None:
    state, asked = exchange.state, _asked(exchange)
    if intent.topic == "person":
        ask_for_a_person(exchange)
    elif intent.topic == "handoff":
        builtins.hand_over(exchange, builtins.because(intent.condition))
    elif intent.topic == "consult":
        reporting.report(exchange, builtins.consult(exchange, exchange.text))
    elif intent.procedure:
        _begin(exchange, intent.procedure, earlier, guessed=intent.score < CLEAR)
    elif intent.topic == "unclear":
        chatting.ask_which(exchange, intent.options, earlier)
        return
    elif intent.topic == "doubt":
        exchange.say("That may be something for one of our team.")
        builtins.offer_person(exchange)
    elif intent.topic not in ("fact", "unknown"):
        state.unclear = earlier
        chatting.chat(exchange, intent.topic)
    elif asked and asked.type in EXPECTED and not meaning.is_question(exchange.english):
        chatting.admit_ignorance(exchange, f"I couldn't find {EXPECTED[asked.type]} in that.")
        return
    elif consent.plain_answer(exchange.english) != "other" or not knowledge.answer(
        exchange, exchange.english
    ):
        chatting.admit_ignorance(exchange)
        return
    state.misses = 0


def ask_for_a_person(exchange: Exchange) -> None:
    builtins.hand_over(exchange, builtins.ASKED_FOR_A_PERSON)
    if exchange.state.ended or exchange.setting.hosted or exchange.state.task:
        return
    if (inbox := intake.inbox_of(exchange)) and EMAIL.search(exchange.text):
        _begin(exchange, inbox, "", guessed=False)
    else:
        chatting.offer_inbox(exchange, "")


def _begin(exchange: Exchange, procedure: Procedure, earlier: str, *, guessed: bool) -> None:
    if intents.DETAIL.search(exchange.english) and len(exchange.english.split()) > 6:
        earlier = ""  # A whole request of its own, and no answer to what they were asked.
    texts = [f"{earlier} {text}".strip() for text in (exchange.english, exchange.text)]
    procedures.begin(exchange, procedure, *texts)
    task = exchange.state.task
    if guessed and task and task.asking and with_tools(exchange) != [procedure]:
        # "What is the amount?" alone would not show the customer that this is a guess.
        guess = f"It sounds like you need this: {chatting.in_a_sentence(procedure.name)}."
        exchange.sentences.insert(-1, guess)
    elif guessed and task and task.asking:
        passing_on = procedure == intake.inbox_of(exchange)
        exchange.sentences.insert(
            -1, f"I can {'pass that on' if passing_on else 'help with that'}."
        )


def _remind(exchange: Exchange) -> None:
    """After an aside, put the open question again."""
    task = exchange.state.task
    if task and not exchange.state.offered_person and not exchange.state.blocked:
        task.asked_step = False
        procedures.advance(exchange)
