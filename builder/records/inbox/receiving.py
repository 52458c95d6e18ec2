"""A delivery, from its bytes to its contacts. These work for the inbox's organisation."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

from django.utils.crypto import salted_hmac

from builder.records import outside
from builder.records.inbox import filing, limits, log
from builder.records.inbox.formats import meta, plain
from builder.records.inbox.formats.batch import Batch
from builder.records.inbox.models import Inbox, Message, Outcome, Receipt
from studio.accounts.tenancy import across_organisations
from studio.errors import NotFound, Refusal, TooLarge
from studio.limits.rates import spend

FORMATS = {"meta": meta, "plain": plain}


class Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


def inbox_at(token: str) -> Inbox:
    with across_organisations():
        inbox = (
            Inbox.objects.select_related("organisation", "workspace").filter(token=token).first()
        )
    if inbox is None:
        raise NotFound("There is no inbox at this address.")
    return inbox


def verify(inbox: Inbox, query: Mapping[str, str], *, sender: str) -> str:
    with _logging_refusals(inbox, "meta", unsigned_from=sender):
        _require_enabled(inbox)
        challenge = meta.challenge(inbox, query)
    log.note(inbox, "meta", Outcome.VERIFIED, "Meta has checked the address and the verify token.")
    return challenge


def receive(
    inbox: Inbox, format: str, headers: Mapping[str, str], stream: Stream, *, sender: str
) -> dict[str, int]:
    """Returns how many were saved, waiting, repeated and ignored. `sender` is a network address."""
    with _logging_refusals(inbox, format, unsigned_from=sender):
        _require_enabled(inbox)
        if len(body := stream.read(limits.MAX_BYTES + 1)) > limits.MAX_BYTES:
            raise TooLarge(f"The body is larger than {limits.MAX_BYTES:,} bytes.")
        FORMATS[format].check(inbox, headers, body)
    with _logging_refusals(inbox, format):
        spend(limits.DELIVERIES, str(inbox.pk))
        batch: Batch = FORMATS[format].read(headers, body)
        if len(batch.messages) > limits.MAX_MESSAGES:
            raise TooLarge(f"A delivery can hold at most {limits.MAX_MESSAGES:,} messages.")
    in_order = sorted(batch.messages, key=lambda pair: pair[1].sent_at)
    counts: Counter[str] = Counter()
    for start in range(0, len(in_order), limits.AT_A_TIME):
        counts += _take(inbox, in_order[start : start + limits.AT_A_TIME])
    log.note_batch(inbox, format, counts, +batch.ignored)
    taken = {outcome: counts[outcome] for outcome in ("saved", "waiting", "repeated")}
    return taken | {"ignored": batch.ignored.total()}


def _take(inbox: Inbox, keyed: Sequence[tuple[str, Message]]) -> Counter[str]:
    """A few at a time, so that a long batch keeps nobody out, and resumes if it is cut off."""
    new: dict[str, Message] = {}
    for key, message in keyed:
        digest = salted_hmac(__name__, f"{inbox.pk} {key}", algorithm="sha256").hexdigest()
        new.setdefault(digest, message)
    with outside.together(inbox.workspace_id):  # Under its lock, no twin can pass this test.
        for digest in Receipt.objects.filter(digest__in=list(new)).values_list("digest", flat=True):
            del new[digest]
        Receipt.objects.bulk_create(
            Receipt(organisation_id=inbox.organisation_id, digest=digest) for digest in new
        )
        saved = filing.file(inbox, list(new.values()))
    return Counter(saved=saved, waiting=len(new) - saved, repeated=len(keyed) - len(new))


def _require_enabled(inbox: Inbox) -> None:
    if not inbox.enabled:
        raise NotFound("This inbox is switched off.")


@contextmanager
def _logging_refusals(inbox: Inbox, format: str, *, unsigned_from: str = "") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if unsigned_from:
            spend(limits.UNSIGNED, f"{inbox.pk} {unsigned_from}")
        # Without the seconds left to wait, repeats share one line.
        reason = f"The limit is {limits.DELIVERIES}." if refusal.status == 429 else refusal.message
        log.note(inbox, format, Outcome.REFUSED, reason)
        raise
