"""The model's steps for one message. Every call that it makes goes through the guards."""

from dataclasses import replace
from typing import Literal

from builder.agents.runtime.dialogue import builtins, claims, guards, people, reporting, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.native import briefing, components, vetting
from builder.agents.runtime.dialogue.state import Said
from studio.engines.errors import Overflow
from studio.engines.providers.calling import caller_for
from studio.engines.providers.calling.seam import Call, Round, Talk
from studio.text import UNSTORABLE

Turn = tuple[Literal["user", "assistant"], str]

MAX_ROUNDS = 6
RECENT_LINES = 40
NEEDS_THE_CUSTOMER = ("verification", "confirmation", "steps")


def reply(exchange: Exchange) -> None:
    if exchange.config.type != "copilot" and people.wish_of(exchange) == people.A_PERSON:
        builtins.hand_over(exchange, builtins.ASKED_FOR_A_PERSON)
    elif guards.needs_verification(exchange):
        reporting.ask_to_verify(exchange)
    else:
        _converse(exchange)


def resume(exchange: Exchange) -> None:
    """Code makes the agreed call itself, so that its arguments are the very ones agreed to."""
    if request := exchange.consent:
        guards.call_tool(exchange, request.name, request.arguments)
        _converse(exchange, "The confirmed call has been made: see the last of the tool calls.")
    else:
        _converse(exchange, "The customer has now been verified. Carry on with their request.")


def _converse(exchange: Exchange, note: str = "") -> None:
    """A reply that fails its checks is asked for once more; then the log speaks for itself."""
    for _ in range(2):
        text = _steps(exchange, note)
        if text is None:
            return
        if not (objection := vetting.objection(exchange, text)):
            exchange.sentences, exchange.worded = [UNSTORABLE.sub("", text).strip()], True
            for call in exchange.calls:
                reporting.show_result(exchange, call)
            return
        note = f"Your reply “{text}” was not sent. {objection} Write another."
    for call in exchange.calls:
        reporting.report(exchange, call)
    if not exchange.sentences:
        exchange.say(wording.DO_NOT_KNOW)
        builtins.offer_person(exchange)


def _steps(exchange: Exchange, note: str) -> str | None:
    """The model's last words, or None if code has ended the exchange."""
    model, caller = exchange.model, caller_for(exchange.model.engine)
    assert caller is not None
    instruction = briefing.instruction(exchange) + (f"\n{note}" if note else "")
    turns = [_turn(exchange, said) for said in exchange.history[-RECENT_LINES:]]
    if turns[-1][0] == "assistant":  # Verification has come between, and is no message.
        turns.append(("user", exchange.text))
    offers = briefing.offers(exchange.config)
    talk = Talk(model.models["strong"], instruction, offers, turns, checkpoint=model.checkpoint)
    for _ in range(MAX_ROUNDS):
        step = model.exchange(caller, talk)
        if step.cut_off:
            raise Overflow("The model's answer was too long, and was cut off.")
        if not step.calls:
            return step.text
        answers = []
        for call in step.calls:
            answers.append(_carry_out(exchange, call))
            if exchange.state.ended or exchange.sentences:
                return None
        talk = replace(talk, rounds=[*talk.rounds, Round(step, answers)])
    _report_what_ran(exchange)
    exchange.say(wording.TOO_MANY_STEPS)
    return None


def _carry_out(exchange: Exchange, call: Call) -> str:
    if call.name == "end_session":
        return _end(exchange, call)
    if call.name in components.KINDS:
        return briefing.answer_for("ok" if components.show(exchange, call) else "failed", {})
    if call.name == "consult" and exchange.config.capabilities.consult:
        question = UNSTORABLE.sub("", str(call.arguments.get("question") or exchange.text))
        return briefing.answer_for("ok", builtins.consult(exchange, question[:2_000]).result)
    tool = exchange.setting.tool(call.name)
    invented = vetting.invented_arguments(exchange, call.name, call.arguments)
    if invented and not guards.needs_verification(exchange, tool):
        error = f"The customer has not given this {invented[0]}. Ask for it."
        return briefing.answer_for("failed", {"error": error})
    _note_procedure(exchange, call.name)
    made = guards.call_tool(exchange, call.name, call.arguments)
    if made.reason in NEEDS_THE_CUSTOMER:
        _report_what_ran(exchange)
        reporting.report(exchange, made)
    return briefing.answer_for(made.status, made.result)


def _end(exchange: Exchange, call: Call) -> str:
    params = call.arguments.get("params")
    account = str(params.get("summary", "")) if isinstance(params, dict) else ""
    reason = str(call.arguments.get("reason", ""))
    reason, account = (_if_borne_out(exchange, text) for text in (reason, account))
    _report_what_ran(exchange)
    if call.arguments.get("session_escalated") is True:
        builtins.hand_over(exchange, reason or "This goes to a person.", account)
    else:
        builtins.say_goodbye(exchange, account)
    return ""


def _if_borne_out(exchange: Exchange, text: str) -> str:
    """The person who takes over must no more be told of an imagined refund than the customer."""
    told = " ".join(said.text for said in exchange.history if said.speaker != "agent")
    invented = unsupported(text, vetting.sources(exchange))
    invented += claims.unlogged(text, exchange.log, told)
    return "" if invented else UNSTORABLE.sub("", text)[:1_000]


def _report_what_ran(exchange: Exchange) -> None:
    for call in exchange.calls:
        if call.status == "ok":
            reporting.report(exchange, call)


def _note_procedure(exchange: Exchange, tool: str) -> None:
    """The model does not say which procedure it follows; the tool that ends one does."""
    config, state = exchange.config, exchange.state
    for procedure in config.procedures:
        if [step.tool for step in procedure.steps if step.tool][-1:] == [tool]:
            state.reached = list(dict.fromkeys([*state.reached, procedure.key]))
            names = [one.name for one in config.specialists if one.key == procedure.specialist]
            exchange.specialist = "".join(names)
            return


def _turn(exchange: Exchange, said: Said) -> Turn:
    if said.speaker == "agent":
        return "assistant", said.text
    labelled = said.speaker != "customer" or exchange.config.type == "copilot"
    return "user", f"{said.speaker.capitalize()}: {said.text}" if labelled else said.text
