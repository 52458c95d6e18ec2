"""Checks on what a hosted model wrote, before anyone sees it."""

from pydantic import BaseModel

from builder.agents.runtime.dialogue import wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.state import ToolCall
from builder.agents.tools.matching import fold


class Claims(BaseModel):
    reports_an_action_not_in_the_log: bool


def objection(exchange: Exchange, reply: str) -> str:
    """Why the reply cannot be sent, or nothing."""
    if not reply.strip():
        return "It is empty."
    if invented := unsupported(reply, sources(exchange)):
        return f"Nothing that you were given says {', '.join(invented)}."
    done = [f"- {wording.described(call)}" for call in exchange.log if call.succeeded]
    done += ["- verified the customer"] * exchange.state.verified
    claims = exchange.model.ask(
        Claims,
        instruction="You are shown the log of what a support agent really did, and its reply. Say "
        "whether the reply states that the agent has done or is now doing something (booked, "
        "cancelled, sent, refunded, verified, transferred) that the log does not show. Offers, "
        "questions and plain information are not such statements.",
        text="Log:\n{}\n\nReply:\n{}".format("\n".join(done) or "(empty)", reply),
        max_tokens=30,
    )
    return "It reports an action that no tool has done." * claims.reports_an_action_not_in_the_log


def invented_arguments(exchange: Exchange, name: str, given: dict[str, object]) -> list[str]:
    """References and contact details have to come from somewhere."""
    tool = exchange.setting.tool(name)
    known = fold(" ".join(sources(exchange)))
    digits = "".join(filter(str.isdigit, known))
    invented = []
    for parameter in tool.parameters if tool else []:
        value = fold(str(given.get(parameter.name) or "")).removeprefix("#")
        if parameter.type == "phone":
            found = "".join(filter(str.isdigit, value))[-7:] in digits
        else:
            found = parameter.type not in ("reference", "email") or value in known
        invented += [] if found else [parameter.name]
    return invented


def sources(exchange: Exchange) -> list[str]:
    config = exchange.config
    written = config.model_dump_json(
        exclude={"tools": True, "procedures": {"__all__": {"phrases"}}}
    )
    contracts = [tool.model_dump_json(exclude={"connection"}) for tool in config.tools]
    said = [one.text for one in exchange.history if one.speaker != "agent"]
    logged = [_vouched_for(call) for call in exchange.log]
    today = exchange.setting.today.isoformat()
    texts = [written, *contracts, *said, *logged, exchange.state.handed_over, today]
    return [text.replace("\\n", " ") for text in texts]


def _vouched_for(call: ToolCall) -> str:
    """A refused call holds the model's own words, which prove nothing."""
    return call.model_dump_json() if call.status == "ok" or call.reason == "confirmation" else ""
