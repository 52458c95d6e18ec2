"""What a sample tool says. It speaks only of made-up records, never of the business."""

import re

from builder.agents.planning.designing.procedures import bears_on
from builder.agents.planning.examples.values import USUAL, money_sign
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import spoken
from builder.agents.planning.reading.jobs import kind_of, record_of
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import ToolContract

Values = dict[str, str]

DONE = {
    "move": "moved",
    "freeze": "frozen",
    "unfreeze": "unfrozen",
    "reset": "reset",
    "skip": "skipped",
}
NO_BRACES = str.maketrans("{}", "()")
REQUESTS = ("return", "exchange", "dispute", "refill", "replace", "renew")


def _echo(tool: ToolContract) -> str:
    words = {"date": "on", "time": "at"}
    parts = [
        f" {words[one.type]} {{{one.name}}}"
        for one in tool.parameters
        if one.type in words and one.required and "birth" not in one.name
    ]
    return (
        "".join(parts)
        if len(parts) <= 2 and len({part[:3] for part in parts}) == len(parts)
        else ""
    )


def made(tool: ToolContract) -> Values:
    name = spoken(tool.name)
    if not any(one.required for one in tool.parameters):
        return {
            "status": "done",
            "message": f"Done: {tool.description[:300].translate(NO_BRACES) or name}",
        }
    booked = cues.has(name, "booking") or re.match("book|reserv|sched", name)
    record = record_of(name) if cues.has(name, "booking", "order") else "request"
    status = "confirmed" if booked else "received"
    news = (
        f"You are booked{_echo(tool)}, and it is confirmed." if booked else "We have received it."
    )
    reference = f"{record[:3].upper()}-{USUAL}"
    return {
        "status": status,
        "reference": reference,
        "message": f"{news} Your reference is {reference}.",
    }


def found(tool: ToolContract) -> Values:
    name = spoken(tool.name)
    if any(one.required for one in tool.parameters):
        return {"status": "available", "message": f"Yes, that is available{_echo(tool)}."}
    things = name.partition(" ")[2] or "records"
    return {
        "count": "2",
        "message": f"Found 2 sample {things}: Example Ltd (1001) and Sample & Co (1002).",
    }


def looked_up(tool: ToolContract, subject: str, overview: Overview) -> Values:
    name = spoken(tool.name)
    if cues.has(subject, "order"):
        return {
            "status": "being prepared",
            "message": f"Your {subject} is being prepared, and has not left us yet.",
        }
    if cues.has(subject, "booking"):
        return {
            "status": "confirmed",
            "date": "{today+3}",
            "message": f"Your {subject} is confirmed for {{date}}.",
        }
    if cues.has(name, "money") or "transaction" in name:
        balance = f"{money_sign(overview)}142.50"
        return {"balance": balance, "message": f"The balance on {subject} is {balance}."}
    status = "active" if re.search("account|polic|subscri|member", subject) else "in progress"
    return {"status": status, "message": f"Your {subject} is {status}."}


def changed(tool: ToolContract, subject: str, overview: Overview) -> tuple[Values, Values]:
    name = spoken(tool.name)
    verb, kind = name.split()[0], kind_of(name)
    counted = any(one.name == "amount" and one.required for one in tool.parameters)
    amount = f" of {money_sign(overview)}{{amount}}" if counted else ""
    if kind == "cancel":
        status, message = "cancelled", f"Your {subject} is cancelled."
    elif kind in ("refund", "pay"):
        what = "payment" if kind == "pay" else "refund" if "refund" in name else "credit"
        status, message = "processed", f"A {what}{amount} has been processed for {subject}."
    elif kind == "create" or verb in REQUESTS:
        status, message = "received", f"Your request ({name}) has been received for {subject}."
    else:
        status = DONE.get(
            verb,
            f"{verb.removesuffix('e')}ed"
            if cues.has(verb, "change") and verb[-1] not in "syg"
            else "updated",
        )
        thing = f"The card on {subject}" if "card" in name else f"Your {subject}"
        message = f"{thing} has been {status}{_echo(tool).replace(' on', ' to', 1)}."
    result = {"status": status, "message": message}
    return result, result if kind in ("cancel", "change") else {}


def second_case(
    tool: ToolContract, subject: str, overview: Overview
) -> tuple[str, bool, Values] | None:
    """The second sample record is further along, so that a rule may refuse to change it."""
    if not tool.changes_something:
        shipped = {
            "status": "shipped",
            "message": f"Your {subject} has shipped, and should arrive on {{today+2}}.",
        }
        return ("Shipped", True, shipped) if cues.has(subject, "order") else None
    rules = [rule for rule in overview.rules if bears_on(rule, spoken(tool.name))]
    conditions = [rule for rule in rules if cues.has(_about(rule, tool), "condition")]
    if not conditions:
        return None
    shipped_rule = (
        cues.has(subject, "order")
        and re.search(r"ship|dispatch|pending", " ".join(conditions))
        and kind_of(spoken(tool.name)) != "refund"
    )
    why = "has already shipped" if shipped_rule else "does not meet our conditions for that"
    return (
        "Refused",
        False,
        {"status": "refused", "message": f"I'm sorry, {subject} {why}, so nothing was changed."},
    )


def _about(rule: str, tool: ToolContract) -> str:
    """In a list of jobs, a condition belongs to its own item."""
    items = [item for item in rule.split(",") if bears_on(item, spoken(tool.name))]
    return " ".join(items) if rule.count(",") > 1 and items else rule
