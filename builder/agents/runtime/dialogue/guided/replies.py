"""What to do with a message: go on with the task in hand, or take up something else."""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import builtins, consent, guards, meaning, reporting
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import chatting, details, intents, knowledge, procedures
from builder.agents.runtime.dialogue.guided.topics import CLEAR, FAIR, Intent
from builder.agents.runtime.dialogue.state import Task
from builder.agents.tools.matching import fold, spoken

SHORT = 4  # Words. A message this short that holds a detail is that detail and no more.
INSTEAD = re.compile(r"\b(?:instead|rather)\b", re.IGNORECASE)
NO = re.compile(r"no\b", re.IGNORECASE)
WORK = ("procedure", "fact", "consult")


def reply(exchange: Exchange) -> None:
    state, text = exchange.state, exchange.english
    earlier, state.unclear = state.unclear, ""
    found = _new_details(exchange)
    bare = _only_answers(exchange, found) or details.is_form(text)
    if found and bare and not INSTEAD.search(text):
        _go_on(exchange, found)
        return
    listening = bool(found) or bool(state.task and (state.task.asking or state.task.asked_step))
    intent = _in_its_place(exchange) or intents.route(exchange, listening=listening)
    if _declines_to_say(exchange) or (
        exchange.refused and not found and _is_nothing_new(exchange, intent)
    ):
        withdraw(exchange)
    elif not _changes_subject(exchange, intent, found) and (found or _take_answer(exchange)):
        _go_on(exchange, found)
    elif intent.topic in WORK and guards.needs_verification(exchange):
        reporting.ask_to_verify(exchange)
    else:
        if exchange.refused or (intent.procedure and (INSTEAD.search(text) or NO.match(text))):
            state.task = None  # Given up, and not just put aside.
        _take_up(exchange, intent, earlier)
        if intent.topic not in ("procedure", "unclear", "wait") and not state.ended:
            _remind(exchange)


def resume(exchange: Exchange) -> None:
    """The customer has agreed, or has been verified."""
    if exchange.state.task:
        procedures.advance(exchange)
    elif exchange.consent:
        call = guards.call_tool(exchange, exchange.consent.name, exchange.consent.arguments)
        reporting.report(exchange, call)
    else:
        reply(exchange)


def withdraw(exchange: Exchange) -> None:
    state = exchange.state
    state.amendable, state.task = state.task.procedure if state.task else "", None
    exchange.say("All right, I haven't done that. What would you like instead?")


def _only_answers(exchange: Exchange, found: dict[str, str]) -> bool:
    task, said = exchange.state.task, meaning.words(exchange.english)
    if task is None:
        return False
    # "My phone number is…" is much like asking to be put through, by meaning alone.
    label = meaning.words(f"{spoken(task.asking)} {found.get(task.asking, '')} number address")
    rest = [word for word in said if word not in label] if task.asking in found else said
    return len(said) <= SHORT or len(rest) < SHORT


def _declines_to_say(exchange: Exchange) -> bool:
    """A bare "no" is no order number or amount, though it may be one of a choice's options."""
    task = exchange.state.task
    asked = bool(task and task.asking and not _wants_words(exchange, task))
    return asked and consent.plain_answer(exchange.english) == "no"


def _is_nothing_new(exchange: Exchange, intent: Intent) -> bool:
    if intent.procedure:
        return intent.procedure.key == _key_in_hand(exchange) or intent.score < CLEAR
    asked = meaning.is_question(exchange.english)
    return intent.topic in ("unknown", "unclear", "wait") or (intent.topic == "fact" and not asked)


def _in_its_place(exchange: Exchange) -> Intent | None:
    """ "Could we do Friday instead?" asks for whichever work has a use for a day as well."""
    task = exchange.state.task
    if not task or not INSTEAD.search(exchange.english):
        return None
    current = procedures.procedure_of(exchange, task.procedure)
    needs = {one.name for one in intents.parameters_of(exchange, current)}
    used = intents.details_used(exchange, current)
    wider = [
        procedure
        for procedure in intents.procedures_of(exchange.config)
        if needs < {one.name for one in intents.parameters_of(exchange, procedure)}
        and intents.details_used(exchange, procedure) > used
    ]
    return Intent("procedure", CLEAR, wider[0]) if len(wider) == 1 else None


def _key_in_hand(exchange: Exchange) -> str:
    return exchange.state.task.procedure if exchange.state.task else exchange.state.amendable


def _new_details(exchange: Exchange) -> dict[str, str]:
    """What the message adds to the task in hand, or corrects in it."""
    state, key = exchange.state, _key_in_hand(exchange)
    if not key:
        return {}
    parameters = intents.parameters_of(exchange, procedures.procedure_of(exchange, key))
    asking = state.task.asking if state.task else ""
    found = details.typed_details(exchange.setting, exchange.english, parameters, asking)
    for one in parameters if state.task and not meaning.is_question(exchange.english) else []:
        named = stems(spoken(one.name)) & stems(exchange.english)
        if named and one.type == "text" and one.name in state.details.keys() - found.keys():
            found[one.name] = details.quote(exchange.setting, exchange.english, one)
    known = {name: fold(value) for name, value in state.details.items()}
    return {
        name: value for name, value in found.items() if fold(value) not in ("", known.get(name))
    }


def _changes_subject(exchange: Exchange, intent: Intent, found: dict[str, str]) -> bool:
    task = exchange.state.task
    if intent.topic in ("person", "handoff", "consult", "drop", "bot", "doubt"):
        return True
    if intent.procedure:
        if intent.procedure.key == _key_in_hand(exchange):
            return not task and not found
        # "It arrived broken" answers "Why?", however much it sounds like another request.
        telling = bool(task and (task.asked_step or _wants_words(exchange, task)))
        return not telling or knowledge.is_request(exchange.english)
    if intent.topic == "fact":  # "Could you do Friday?" gives a date, whatever else it is like.
        return not found or intent.score >= CLEAR
    return intent.topic != "unknown" and not found


def _wants_words(exchange: Exchange, task: Task) -> bool:
    parameters = intents.parameters_of(exchange, procedures.procedure_of(exchange, task.procedure))
    return any(one.name == task.asking and one.type in ("text", "choice") for one in parameters)


def _take_answer(exchange: Exchange) -> bool:
    task, text = exchange.state.task, exchange.english
    if task is None:
        return False
    if task.asked_step:
        exchange.say("Thank you.")
        return True
    parameters = intents.parameters_of(exchange, procedures.procedure_of(exchange, task.procedure))
    asked = next((one for one in parameters if one.name == task.asking), None)
    if asked is None or (consent.plain_answer(text) != "other" and not asked.options):
        return False
    own_words = exchange.text if asked.type == "text" else text
    if value := details.answer_to(exchange.setting, own_words, asked):
        exchange.state.details[asked.name] = value
    return bool(value)


def _go_on(exchange: Exchange, found: dict[str, str]) -> None:
    state = exchange.state
    procedure = procedures.procedure_of(exchange, _key_in_hand(exchange))
    task = state.task = state.task or Task(procedure=procedure.key)
    if found and _wants_words(exchange, task) and task.asking not in found:
        wanted = [p for p in intents.parameters_of(exchange, procedure) if p.name == task.asking]
        expected = " ".join([procedure.name, *found.values()])
        found |= details.worded_details(exchange.setting, exchange.english, wanted, expected)
    for number, step in enumerate(procedure.steps[: task.step]):
        tool = exchange.setting.tool(step.tool)
        if tool and not tool.changes_something and any(p.name in found for p in tool.parameters):
            task.step = min(task.step, number)  # What was looked up is no longer what is meant.
    if found and task.asking and task.asking not in found:
        exchange.say("Got it.")  # Or the same question again would sound as if it had not heard.
    state.details |= found
    state.misses = 0
    procedures.advance(exchange)


def _take_up(exchange: Exchange, intent: Intent, earlier: str) -> None:
    state = exchange.state
    if intent.topic == "person":
        builtins.hand_over(exchange, builtins.ASKED_FOR_A_PERSON)
    elif intent.topic == "handoff":
        builtins.hand_over(exchange, builtins.because(intent.condition))
    elif intent.topic == "consult":
        reporting.report(exchange, builtins.consult(exchange, exchange.text))
    elif intent.procedure:
        _answer_asides(exchange, intent)
        procedures.begin(exchange, intent.procedure, f"{earlier} {exchange.english}".strip())
        if intent.score < CLEAR and state.task and state.task.asking:
            # "What is the amount?" alone would not show the customer that this is a guess.
            guess = chatting.in_a_sentence(intent.procedure.name)
            exchange.sentences.insert(-1, f"It sounds like you need this: {guess}.")
    elif intent.topic == "unclear":
        chatting.ask_which(exchange, intent.options, earlier)
        return
    elif intent.topic == "doubt":
        exchange.say("That may be something for one of our team.")
        builtins.offer_person(exchange)
    elif intent.topic == "wait":
        state.unclear = earlier
        exchange.say("Of course, take your time.")
    elif intent.topic not in ("fact", "unknown"):
        chatting.chat(exchange, intent.topic)
    elif not _answer_questions(exchange):
        chatting.admit_ignorance(exchange)
        return
    state.misses = 0


def _answer_questions(exchange: Exchange) -> bool:
    questions = [one for one in meaning.sentences(exchange.english) if one.endswith("?")]
    asked = questions[:3] if len(questions) > 1 else [exchange.english]
    answered = [knowledge.answer(exchange, question) for question in asked]
    if any(answered) and not all(answered):
        exchange.say("I don't have information on the rest.")
    return any(answered)


def _answer_asides(exchange: Exchange, intent: Intent) -> None:
    """ "Where is A1001? And when do you close?" has two things in it."""
    assert intent.procedure is not None
    sentences = meaning.sentences(exchange.english)
    cues = [intent.procedure.name, *intent.procedure.phrases]
    for sentence in sentences[:4] if len(sentences) > 1 else []:
        if sentence.endswith("?") and meaning.best([sentence], cues) < FAIR:
            knowledge.answer(exchange, sentence, least=knowledge.CERTAIN)


def _remind(exchange: Exchange) -> None:
    """After an aside, put the open question again."""
    task = exchange.state.task
    if task and not exchange.state.offered_person and not exchange.state.blocked:
        task.asked_step = False
        procedures.advance(exchange)
