"""What a sample tool answers. It speaks only of made-up records, never of the business."""

import re

from builder.agents.planning.designing.procedures import bears_on
from builder.agents.planning.examples.values import REFUSED, UNKNOWN, USUAL, example_for, money_sign
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import spoken
from builder.agents.planning.reading.jobs import kind_of, record_of
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Outcome, Sample, ToolContract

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


def sample_for(tool: ToolContract, overview: Overview) -> Sample:
    reference = next(
        (one.name for one in tool.parameters if one.type == "reference" and one.required), None
    )
    example = example_for(tool, overview)
    if reference is None:
        result = _made(tool) if tool.changes_something else _found(tool)
        kept = {"status": "confirmed"} if "reference" in result else {}
        always = Outcome(name="Success", result=result, example=example, remember=kept)
        return Sample(fallback=always, guide="Any details will do.")
    record = spoken(re.sub(r"_?(number|id|code|reference)$", "", reference)) or "record"
    subject = f"{record} {{{reference}}}"
    result, kept = (
        _changed(tool, subject, overview)
        if tool.changes_something
        else (_read(tool, subject, overview), {})
    )
    scenarios = [
        Outcome(
            name="Success",
            when={reference: example[reference]},
            result=result,
            example=example,
            remember=kept,
        )
    ]
    if second := _second_case(tool, subject, overview):
        name, ok, result = second
        other = example_for(tool, overview, REFUSED)
        scenarios.append(
            Outcome(
                name=name, when={reference: other[reference]}, ok=ok, result=result, example=other
            )
        )
    missing = Outcome(
        name="Not found",
        ok=False,
        result={
            "status": "not found",
            "message": f"I could not find {subject}. Please check the number.",
        },
        example=example_for(tool, overview, UNKNOWN),
    )
    tries = " ".join(f"{one.example[reference]}: {one.name.lower()}." for one in scenarios)
    return Sample(
        scenarios=scenarios,
        fallback=missing,
        guide=f"{tries} Any other {spoken(reference)} is not found.",
    )


def refresh_samples(overview: Overview, before: Overview | None = None) -> None:
    """A sample that someone else wrote is left as it is."""
    earlier = {tool.name: tool for tool in before.tools} if before else {}
    for tool in overview.tools:
        old = earlier.get(tool.name)
        ours = tool.sample is None or (before and old and old.sample == sample_for(old, before))
        reshaped = old is not None and example_for(old, overview) != example_for(tool, overview)
        if tool.source != "sample":
            tool.sample = None
        elif ours or reshaped:
            tool.sample = sample_for(tool, overview)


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


def _made(tool: ToolContract) -> Values:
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


def _found(tool: ToolContract) -> Values:
    name = spoken(tool.name)
    if any(one.required for one in tool.parameters):
        return {"status": "available", "message": f"Yes, that is available{_echo(tool)}."}
    things = name.partition(" ")[2] or "records"
    return {
        "count": "2",
        "message": f"Found 2 sample {things}: Example Ltd (1001) and Sample & Co (1002).",
    }


def _read(tool: ToolContract, subject: str, overview: Overview) -> Values:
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


def _changed(tool: ToolContract, subject: str, overview: Overview) -> tuple[Values, Values]:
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


def _second_case(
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
