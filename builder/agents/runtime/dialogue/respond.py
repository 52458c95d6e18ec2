"""The way in, for try-outs, tests and published agents alike."""

import re
from collections.abc import Callable
from contextlib import suppress

from builder.agents.runtime.dialogue import (
    builtins,
    consent,
    languages,
    meaning,
    people,
    reporting,
    wording,
)
from builder.agents.runtime.dialogue.exchange import Exchange, Setting
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.guided import replies as guided
from builder.agents.runtime.dialogue.guided.details import is_form
from builder.agents.runtime.dialogue.interpreting import interpret
from builder.agents.runtime.dialogue.native import loop as native
from builder.agents.runtime.dialogue.speech import speakable
from builder.agents.runtime.dialogue.state import Said, State
from builder.agents.shapes.config import Config
from builder.agents.tools.arguments import EMAIL
from builder.agents.tools.matching import fold
from studio.engines.errors import BadReply, EngineError
from studio.engines.providers.transport import Unsupported

Outcome = tuple[Said | None, State]

# It reads many more, but its German or Portuguese is harder to follow than English would be.
SMALL_MODEL_WRITES = ("Spanish", "French")
NAME_OR_ADDRESS = re.compile(r"\S*[@\d]\S*|\b[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)+")


def opening(config: Config) -> Said | None:
    if config.type not in ("chat", "voice"):
        return None
    text = wording.greeting(config)
    return Said(speaker="agent", text=speakable(text) if config.type == "voice" else text)


def respond(setting: Setting, state: State, history: list[Said]) -> Outcome:
    """Answer the last line. An `EngineError` means that nothing was done: try again."""
    last = history[-1]
    if setting.config.type == "translation":
        return interpret(setting, last), state
    handlers = {"customer": _hear_customer, "rep": _hear_rep, "consultant": _hear_consultant}
    return _exchange(setting, state, history, last.text, handlers[last.speaker])


def resume(setting: Setting, state: State, history: list[Said]) -> Outcome:
    """Take up the request that was waiting for the customer to be verified."""

    def carry_on(exchange: Exchange) -> None:
        # The next "yes" will answer this reply, and no longer an earlier read-back.
        exchange.state.blocked, exchange.state.pending = "", None
        _read(exchange)
        _on_either_engine(exchange, native.resume, guided.resume)

    return _exchange(setting, state, history, state.blocked, carry_on)


def _exchange(
    setting: Setting, state: State, history: list[Said], text: str, act: Callable[[Exchange], None]
) -> Outcome:
    exchange = Exchange(setting, state.model_copy(deep=True), history, text, text)
    try:
        act(exchange)
    except EngineError:
        if not _has_changed_something(exchange):
            raise
        # Trying again would do it twice, and the customer has to hear that it was done.
        exchange.sentences, exchange.components = [], []
        for call in exchange.calls:
            reporting.report(exchange, call)
    return _reply(exchange), exchange.state


def _hear_customer(exchange: Exchange) -> None:
    state = exchange.state
    _read(exchange)
    if exchange.config.type == "copilot":
        if state.pending and consent.plain_answer(exchange.english) == "yes":
            reporting.ask_to_confirm(exchange, state.pending)
            return
        pending, offered = None, False
    else:
        pending, offered = state.pending, state.offered_person
    procedure, state.offered = state.offered, ""
    state.pending, state.offered_person = None, False
    read = consent.usual_answer if offered or procedure else consent.plain_answer
    plain = read(exchange.english)
    asked = "".join(said.text for said in exchange.history[-2:-1])
    if exchange.config.type != "copilot" and people.plainly_asks(exchange.english):
        guided.ask_for_a_person(exchange)
        return
    verdict = consent.read_consent(exchange, pending) if pending else None
    if verdict == "yes":
        exchange.consent = pending
        _on_either_engine(exchange, native.resume, guided.resume)
    elif verdict == "no" and consent.usual_answer(exchange.english) == "no":
        guided.withdraw(exchange)
    elif offered and plain == "yes":
        builtins.hand_over(exchange, "The customer accepted the offer of a person.")
    elif procedure and (plain == "yes" or EMAIL.search(exchange.text)):
        guided.accept(exchange, procedure)
    elif (offered or procedure) and plain == "no":
        state.unclear = ""
        exchange.say(f"All right. {wording.ANYTHING_ELSE}")
    elif plain == "no" and asked.endswith(wording.ANYTHING_ELSE):
        builtins.say_goodbye(exchange)
    else:
        exchange.refused = verdict == "no"
        _on_either_engine(exchange, native.reply, guided.reply)


def _hear_rep(exchange: Exchange) -> None:
    pending = exchange.state.pending
    if pending and fold(exchange.text) == fold(reporting.rep_confirmation(pending)):
        exchange.consent, exchange.state.pending = pending, None
        _on_either_engine(exchange, native.resume, guided.resume)
    elif exchange.text.startswith(reporting.CONFIRM):
        exchange.say("That is no longer what is waiting, so I have not done it.")
        if pending:
            reporting.ask_to_confirm(exchange, pending)


def _hear_consultant(exchange: Exchange) -> None:
    consult = exchange.config.capabilities.consult
    exchange.state.pending = None  # The next "yes" may be to this instead.
    exchange.say(f"I've heard back from {consult.who if consult else 'them'}: {exchange.text}")


def _read(exchange: Exchange) -> None:
    state, text = exchange.state, exchange.text
    if is_form(text):  # Its labels are ours, and translating it would lose its lines.
        return
    words = len(text.split())
    tool_words = {word for tool in exchange.config.tools for word in tool.name.split("_")}
    telling = NAME_OR_ADDRESS.sub("", text)  # Those are in no language.
    if not meaning.words(telling):
        return
    if languages.looks_english(telling, also=tool_words if words <= 4 else ()):
        state.language = "" if words > 3 else state.language
    elif state.language or (
        (exchange.setting.hosted or languages.may_be_foreign(telling))
        and (words > 3 or not (state.task or state.pending))
    ):
        with suppress(BadReply):
            exchange.english, language = languages.read_in_english(exchange.model, text)
            state.language = language if words > 2 else state.language or language


def _on_either_engine(
    exchange: Exchange, hosted: Callable[[Exchange], None], small: Callable[[Exchange], None]
) -> None:
    if exchange.setting.hosted and not exchange.state.task:
        try:
            hosted(exchange)
        except Unsupported:  # A server whose model has no tool calls can still be guided.
            if exchange.calls:
                raise
            small(exchange)
    else:
        small(exchange)


def _has_changed_something(exchange: Exchange) -> bool:
    tools = [
        exchange.setting.tool(call.name) for call in exchange.calls if call.status != "blocked"
    ]
    return any(tool and tool.changes_something for tool in tools)


def _reply(exchange: Exchange) -> Said | None:
    config = exchange.config
    if not exchange.sentences:
        return None
    text = wording.dates_in_words(" ".join(exchange.sentences))
    text = text if exchange.worded else _in_their_language(exchange, text)
    return Said(
        speaker="agent",
        kind="suggestion" if config.type == "copilot" else "message",
        text=speakable(text) if config.type == "voice" else text,
        specialist=exchange.specialist,
        tool_calls=exchange.calls,
        components=exchange.components,
    )


def _in_their_language(exchange: Exchange, text: str) -> str:
    """A translation that loses or alters a detail is worse than English."""
    theirs = exchange.state.language
    if not exchange.setting.hosted and theirs not in SMALL_MODEL_WRITES:
        theirs = ""
    language = exchange.config.capabilities.language or theirs
    pending = exchange.state.pending
    if (
        "english" in language.lower()
        or not language
        or not languages.looks_english(text, least=0.1)
    ):
        return text
    keep = list(pending.arguments.values()) if pending else []
    try:
        translation, faults = languages.translate(
            exchange.model, text, "English", language, keep=keep
        )
    except EngineError:
        return text
    return text if faults or unsupported(translation, [text]) else translation
