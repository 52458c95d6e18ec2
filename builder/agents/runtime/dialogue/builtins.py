"""The runtime's own actions: ending, handing over to a person, and consulting someone."""

from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.state import ToolCall
from builder.agents.runtime.dialogue.summaries import summarise

ASKED_FOR_A_PERSON = "The customer asked for a person."


def because(condition: str) -> str:
    return f"This goes to a person: {condition.rstrip('.')}."


def hand_over(exchange: Exchange, reason: str, account: str = "") -> None:
    """Escalate, or say kindly that this agent cannot."""
    if exchange.config.capabilities.handoff is None:
        exchange.say(
            "I'm sorry, I can't put you through to a person from here, but I'll gladly help "
            "with what I can."
        )
        return
    exchange.say("I'm passing you to a person now, with a summary so you won't have to repeat it.")
    _end_session(exchange, reason, account, escalated=True)


def offer_person(exchange: Exchange) -> None:
    if exchange.config.capabilities.handoff and exchange.config.type != "copilot":
        exchange.state.offered_person = True
        exchange.say("Would you like me to pass you to a person?")
        exchange.show({"type": "quick_replies", "options": ["Yes", "No"]})


def say_goodbye(exchange: Exchange, account: str = "") -> None:
    exchange.say(exchange.config.capabilities.ending or "Thank you for getting in touch. Goodbye!")
    if exchange.config.type != "copilot":  # There the rep ends it, with the wrap-up.
        _end_session(exchange, "The customer had nothing more to ask.", account, escalated=False)


def consult(exchange: Exchange, question: str) -> ToolCall:
    """The question is logged and announced. Its answer comes later, as a line of its own."""
    assert exchange.config.capabilities.consult is not None
    who = exchange.config.capabilities.consult.who
    message = f"I've noted your question for {who}, and I'll pass on the answer when it comes."
    call = ToolCall(
        name="consult",
        arguments={"who": who, "question": question},
        status="ok",
        result={"ok": True, "message": message},
    )
    exchange.calls.append(call)
    return call


def _end_session(exchange: Exchange, reason: str, account: str, *, escalated: bool) -> None:
    state = exchange.state
    if escalated or exchange.config.capabilities.summary:
        state.summary = summarise(exchange, f"{reason} {account}".strip())
    state.ended, state.escalated = True, escalated
    state.pending, state.task, state.blocked = None, None, ""
    state.queued = []
    result = {"ok": True, "session_escalated": escalated, "params": {"summary": state.summary}}
    exchange.calls.append(
        ToolCall(name="end_session", arguments={"reason": reason}, status="ok", result=result)
    )
