"""A job that an agent is given: what kind it is, and what it is about."""

import re
from dataclasses import dataclass, field
from typing import cast

from builder.agents.planning.asks.jobs import Kind
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import stems
from builder.agents.planning.language.sentences import Sentence
from builder.agents.planning.language.usual import CLOSE, SAME, usual_for
from builder.agents.planning.reading.phrases import KINDS
from builder.workspaces.planning.language.names import singular

CHANGING = ("create", "change", "cancel", "refund", "pay")
QUESTIONS = "Answer questions"
MESSAGE = "Take a message"
ROUTINE = (
    "handoff",
    "verify",
    "greeting",
    "ending",
    "wrap_up",
    "specialist",
    "placeholder",
    "stack",
)
ON_ACCOUNT = re.compile("owe|bal|bill|address|plan|profile|passw|points|cover|deduct")
SENDS_MONEY = re.compile(r"(mov|send|wir|transfer|withdraw)\w* (\w+ )?(money|funds)\b", re.I)
ANY_CHANGE = re.compile(r"^(resched|rebook|mov|modif|amend|updat|edit)\w*", re.IGNORECASE)


@dataclass
class Job:
    name: str  # A verb and its object, in English.
    source: Sentence
    kind: Kind | None = None  # None until the model has been asked.
    needs: list[str] = field(default_factory=list)
    says: list[str] = field(default_factory=list)  # How a customer might ask for it.
    steps: list[str] = field(default_factory=list)  # From a policy.
    private: bool = False

    @property
    def record(self) -> str:
        """“Cancellations” does not say of what, but the words around it may."""
        around = cues.find(" ".join([self.source.english, *self.steps]), "order", "booking")
        unsaid = " " not in self.name or (self.steps and "payment" in self.name.lower())
        if around and unsaid and self.kind != "pay":
            return record_of(around[0])
        named = cues.has(self.name, "own", "order", "booking")
        usual = None if named else usual_for(self.name, CLOSE)
        known = usual and usual.kind == self.kind and usual.record != "public"
        return usual.record if usual and known else record_of(self.name)

    @property
    def sends_money(self) -> bool:
        """Paying a bill is bounded by the bill. Sending money elsewhere is not."""
        return bool(SENDS_MONEY.match(self.name)) and not self.steps

    @property
    def reschedules(self) -> bool:
        """Adding a bag changes a booking, but not its day."""
        moves = ANY_CHANGE.match(self.name) or re.match("chang", self.name, re.IGNORECASE)
        return self.kind == "change" and cues.has(self.record, "booking") and bool(moves)


def record_of(name: str) -> str:
    """What a job or a tool is about."""
    if found := cues.find_all(name, "own", "order", "booking"):
        word = found[0 if "address" in found[-1][0].lower() else -1][0].lower()
        if cues.has(word, "booking") and not re.match("appoint|reserv", word):
            return "booking"
        if cues.has(word, "order"):
            return singular(word) if re.match("parcel|package|shipment", word) else "order"
        return "account" if ON_ACCOUNT.match(word) else singular(word)
    if re.search("refund", name, re.IGNORECASE):
        return "order"
    words = [word for word in name.lower().split()[1:] if stems(word) and word != "status"]
    unnamed = not words or kind_of(name) == "refund" or cues.has(words[-1], "period")
    if unnamed or cues.has(words[-1], "money"):
        return "account"
    # A clause, as in "whether it is ready", does not end in the name of a record.
    return "request" if re.search(r"\b(is|are|has|have)\b", name) else singular(words[-1])


def kind_of(name: str) -> Kind | None:
    """None where the words leave it open."""
    if SENDS_MONEY.match(name):
        return "pay"
    kind = cues.opening(name, *KINDS)
    only_asks = kind == "create" and re.search(r" requests?\b", name)
    if kind in (None, "create") and cues.has(name, "refund") and not only_asks:
        return "refund"
    mine = cues.has(name, "own", "order", "booking")
    general = cues.has(name, "public") or re.search(r"question|(?<!the )polic|\bhow (?!m)", name)
    if kind == "check" and re.search(r"\b(rules|answers|information|steps|wording)$", name):
        return "check" if mine and cues.has(name, "personal") else "answer"
    if kind == "check":
        personal = cues.has(name, "personal") and not cues.has(name, "public")
        return "check" if personal or (mine and not general) else "search"
    if kind in (None, "answer") and (
        (mine and cues.has(name, "personal")) or re.search(r"they (have|owe)", name)
    ):
        return "check"
    return cast(Kind | None, kind or next((one for one in KINDS if cues.has(name, one)), None))


def meant_kind(name: str) -> Kind | None:
    """By its verb or, failing that, by its meaning."""
    kind = kind_of(name)
    usual = usual_for(name, CLOSE) if kind in (None, "answer") else None
    return usual.kind if usual and usual.kind != "answer" else kind


def same_job(one: Job, other: Job) -> bool:
    if stems(one.name) <= stems(other.name) and stems(one.name):
        return one.kind == other.kind or one.source == other.source
    if {one.kind, other.kind} == {"check", "search"}:
        return one.source == other.source and one.record == other.record
    if one.kind != other.kind:
        return False
    usual = usual_for(one.name, SAME)
    if usual and usual == usual_for(other.name, SAME) and one.source != other.source:
        return True
    if one.kind == "change":  # Freezing a card is not replacing it.
        return _change_made(one) == _change_made(other) and (
            one.record == other.record or (one.source == other.source and " " not in one.name)
        )
    if one.kind == "refund":
        return one.source == other.source or one.record == other.record
    bookings = all(cues.has(job.record, "booking") for job in (one, other))
    return one.name == other.name or (
        one.kind != "answer" and (bookings or one.record == other.record)
    )


def _change_made(job: Job) -> frozenset[str]:
    verb = cues.find(job.name, "change")
    return stems(ANY_CHANGE.sub("change", verb[0] if verb else job.name))
