"""What a tool needs to be told."""

import re
from collections.abc import Iterable

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, spoken
from builder.agents.planning.reading.jobs import Job
from builder.agents.planning.reading.phrases import DETAILS
from builder.agents.shapes.tools import Parameter

MOST = 8
TYPES = {"count": "number", "amount": "number"} | {
    name: name for name in ("email", "phone", "reference", "date", "time")
}


def detail_kind(name: str) -> str | None:
    return next((kind for kind in DETAILS if cues.has(spoken(name), kind)), None)


def parameter(label: str) -> Parameter:
    """One thing has one name, as values pass from tool to tool by name."""
    kind = detail_kind(label)
    name = key_for(label, otherwise="detail")
    if kind == "count":
        name = (
            "party_size"
            if cues.has(spoken(label), "party")
            else name.replace("number_", "number_of_")
        )
    elif kind in ("email", "phone") and not label.startswith("new"):
        name = {"email": "email", "phone": "phone_number"}[kind]
    elif kind == "reference":
        name = re.sub(r"_(id|reference)$", "_number", name)
    elif re.fullmatch(r"(customer |caller |full )?names?", label):
        name = "name"
    kind = "amount" if name == "percent" else kind
    return Parameter.model_validate({"name": name, "type": TYPES.get(kind or "", "text")})


def parameters_for(job: Job, suggested: Iterable[str]) -> list[Parameter]:
    """The author's list is kept whole. Without one, the model's fills out the usual details."""
    labels = job.needs or [*_usual(job), *filter(lambda one: _adds(one, job), suggested)][:5]
    chosen = [parameter(label) for label in labels if not cues.has(label, "secret")]
    if job.needs and _books(job) and job.kind in ("create", "change"):  # A booking has its moment.
        known = {detail_kind(label) for label in labels}
        moment = [
            parameter(one) for one in _usual(job) if detail_kind(one) in {"date", "time"} - known
        ]
        chosen += [] if "date" in known else moment
    existing = job.kind not in ("create", "search") or job.private
    if existing and not any(one.type == "reference" for one in chosen):
        chosen.insert(0, Parameter(name=key_for(f"{_holder(job)} number"), type="reference"))
    return list({one.name: one for one in chosen}.values())[:MOST]


def _holder(job: Job) -> str:
    """Nobody is asked for a card's number."""
    return (
        "account"
        if job.record in ("card", "payment", "transaction") or job.kind == "create"
        else job.record
    )


def _books(job: Job) -> bool:
    return cues.has(job.record, "booking") or bool(re.match("book|reserv|sched", job.name, re.I))


def _usual(job: Job) -> list[str]:
    booking = _books(job)
    if (
        job.kind == "create"
        and booking
        and re.search(r"\b(nights|stays?)\b|(book|reserve)s? (an? )?rooms?", job.source.english)
    ):
        return ["name", "arrival date", "number of nights"]
    if job.kind == "create" and booking:
        return ["name", "date", "time"]
    if job.kind == "create":
        wanted = "message" if "message" in job.name.lower() else "details"
        return [wanted] if job.private else ["name", "phone", wanted]
    if job.reschedules:
        return ["new date", "new time"]
    if job.kind == "change" and booking:
        return ["details"]
    if job.kind == "change" and (changed := cues.find(job.name, "address", "email", "phone")):
        return [f"new {changed[0].lower()}"]
    if job.kind == "search" and (place := cues.find(job.name, "address")):
        return [place[0].lower()]
    if job.kind == "search":
        return ["date" if cues.has(job.name, "booking") or "availab" in job.name else "item"]
    if job.sends_money:
        return ["recipient", "amount"]
    return ["amount"] if job.kind in ("refund", "pay") else []


def _adds(label: str, job: Job) -> bool:
    """Each detail is one more question for the customer, so it must be of a new kind."""
    kind = detail_kind(label)
    if job.kind not in ("create", "change") or kind in (None, "reference", "free_text", "amount"):
        return False
    known = {detail_kind(usual) for usual in _usual(job)}
    return kind not in known and (job.kind == "create" or label.startswith("new "))
