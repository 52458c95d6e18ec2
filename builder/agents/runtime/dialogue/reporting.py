"""Telling the customer what became of a call, in words that the log bears out."""

from builder.agents.runtime.dialogue import builtins, people, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.state import Request, ToolCall
from builder.agents.shapes.tools import Parameter, Tool
from builder.agents.tools.matching import spoken

CARD_FIELDS = 8
CONFIRM = "Confirm: "
LONGEST_CONFIRMATION = 1_000


def report(exchange: Exchange, call: ToolCall) -> None:
    match call.reason:
        case "":
            exchange.say(wording.outcome(call))
            show_result(exchange, call)
        case "verification":
            ask_to_verify(exchange)
        case "confirmation":
            ask_to_confirm(exchange, call)
        case "limit":
            _explain_limit(exchange, call)
        case "steps":
            exchange.say(wording.TOO_MANY_STEPS)
        case _:
            exchange.say(wording.CANNOT_CHECK)
            builtins.offer_person(exchange)


def ask_to_verify(exchange: Exchange) -> None:
    exchange.state.blocked = exchange.state.blocked or exchange.text
    exchange.say(wording.verification(exchange.config))
    if exchange.config.capabilities.handoff and exchange.config.type != "copilot":
        exchange.say("You can also ask for a person.")


def ask_to_confirm(exchange: Exchange, request: Request) -> None:
    """The buttons come with the guard, whichever components the author chose."""
    exchange.say(wording.confirmation(request))
    exchange.components = [one for one in exchange.components if one["type"] == "card"]
    if exchange.config.type == "copilot":
        options = [rep_confirmation(request)]
        exchange.components.append({"type": "quick_replies", "options": options, "speaker": "rep"})
    elif exchange.config.type != "voice":
        exchange.components.append({"type": "quick_replies", "options": ["Yes", "No"]})


def rep_confirmation(request: Request) -> str:
    """It names the arguments, since the customer may change one as the rep reaches for it."""
    return f"{CONFIRM}{wording.described(request)}"[:LONGEST_CONFIRMATION]


def show_result(exchange: Exchange, call: ToolCall) -> None:
    if call.succeeded and (values := wording.shown_values(call)[:CARD_FIELDS]):
        fields = [{"label": label, "value": value} for label, value in values]
        exchange.show({"type": "card", "title": spoken(call.name).capitalize(), "fields": fields})


def show_form(exchange: Exchange, tool: Tool, parameters: list[Parameter]) -> None:
    fields = [
        one.model_dump(include={"name", "type", "options"})
        | {"label": spoken(one.name).capitalize()}
        for one in parameters
    ]
    exchange.show({"type": "form", "title": spoken(tool.name).capitalize(), "fields": fields})


def _explain_limit(exchange: Exchange, call: ToolCall) -> None:
    """If the author sends requests over this very limit to a person, that is where it goes."""
    exchange.say(f"I'm sorry, I can't do that. {call.result['error']}")
    tool = exchange.setting.tool(call.name)
    parameters = tool.parameters if tool else []
    limits = [one.maximum for one in parameters if one.name == call.result["argument"]]
    for condition in people.conditions_of(exchange.config):
        threshold = people.threshold_of(exchange.config, condition)
        if "at most" in call.result["error"] and limits == [threshold]:
            builtins.hand_over(exchange, builtins.because(condition))
            return
    builtins.offer_person(exchange)
