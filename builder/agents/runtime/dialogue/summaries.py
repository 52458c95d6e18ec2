"""What happened in a conversation, told from its tool log, for whoever takes it on."""

from textwrap import shorten

from builder.agents.runtime.dialogue import wording
from builder.agents.runtime.dialogue.consent import plain_answer
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.state import Speaker, ToolCall

WHY_NOT = {
    "verification": "the customer was not verified",
    "confirmation": "the customer did not confirm",
    "limit": "it is outside the limit",
    "connection": "the tool failed",
}
QUOTED = 5


def summarise(exchange: Exchange, opening: str = "") -> str:
    state = exchange.state
    lines = [opening, f"Earlier: {state.handed_over}" if state.handed_over else ""]
    lines += [_quotes(exchange, "customer"), _quotes(exchange, "rep"), *_actions(exchange.log)]
    if exchange.config.capabilities.identity:
        lines.append(f"Identity: {'verified' if state.verified else 'not verified'}.")
    return wording.dates_in_words("\n".join(filter(None, lines)))


def _quotes(exchange: Exchange, speaker: Speaker) -> str:
    said = [one.text for one in exchange.history if one.speaker == speaker]
    said = [text for text in said if plain_answer(text) == "other"]
    kept = said if len(said) <= QUOTED else [*said[:2], *said[2 - QUOTED :]]
    quotes = " ".join(f"“{shorten(text, 240, placeholder='…')}”" for text in kept)
    return f"The {speaker} said: {quotes}" if kept else ""


def _actions(log: list[ToolCall]) -> list[str]:
    ran = [call for call in log if call.status == "ok" and call.name != "end_session"]
    stopped = {call.name: call for call in log}.values()  # As each tool was last left.
    return [f"Ran {wording.described(call)}: {wording.outcome(call)}" for call in ran[-10:]] + [
        f"Not done: {wording.described(call)}, as {WHY_NOT[call.reason]}."
        for call in stopped
        if call.reason in WHY_NOT
    ]
