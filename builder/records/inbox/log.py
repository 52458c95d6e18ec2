"""The log of recent deliveries."""

from collections import Counter

from django.db.models import F, QuerySet
from django.utils import timezone

from builder.records.inbox.limits import LOG_LENGTH
from builder.records.inbox.models import Arrival, Inbox, Outcome
from studio.text import counted, listed


def recent(inbox: Inbox) -> QuerySet[Arrival]:
    return Arrival.objects.filter(inbox=inbox.pk).order_by("-at", "-pk")


def note(inbox: Inbox, format: str, outcome: Outcome, detail: str) -> None:
    """What brought no message shares a line with its like, so that it crowds nothing out."""
    line = {"format": format, "outcome": outcome, "detail": detail}
    shares, alike = outcome not in (Outcome.SAVED, Outcome.WAITING), inbox.arrivals.filter(**line)
    if shares and alike.update(times=F("times") + 1, at=timezone.now()):
        return
    inbox.arrivals.create(**line)
    if old := list(recent(inbox).values_list("pk", flat=True)[LOG_LENGTH:]):
        Arrival.objects.filter(pk__in=old).delete()


def note_batch(inbox: Inbox, format: str, counts: Counter[str], ignored: Counter[str]) -> None:
    wordings = {
        "saved": "{} saved.",
        "waiting": "{} kept, without a contact so far.",
        "repeated": "{} had arrived before.",
    }
    said = [
        words.format(counted(counts[k], "message")) for k, words in wordings.items() if counts[k]
    ]
    if ignored:
        said.append(f"Ignored {listed(counted(n, kind) for kind, n in sorted(ignored.items()))}.")
    outcome = next((o for o in (Outcome.WAITING, Outcome.SAVED) if counts[o]), Outcome.IGNORED)
    note(inbox, format, outcome, " ".join(said) or "It held no message.")
