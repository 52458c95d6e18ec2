"""What an organisation has asked of language models, month by month, and how much it may."""

from dataclasses import dataclass
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from studio.accounts.models import Member, Organisation, Usage
from studio.errors import Invalid, Refusal

MAX_CAP = 10**12
MONTHS_SHOWN = 24


class CapReached(Refusal):
    status = 429
    code = "cap_reached"


@dataclass
class Month:
    start: date
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    own_key_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def server_tokens(self) -> int:
        return self.tokens - self.own_key_tokens

    @property
    def next_start(self) -> date:
        return (self.start + timedelta(days=31)).replace(day=1)


def this_month(organisation: Organisation) -> date:
    return timezone.localdate(timezone=ZoneInfo(organisation.time_zone)).replace(day=1)


def allowance_of(organisation: Organisation) -> int | None:
    """The tokens that it may spend on the server's engine in a month. None is no limit."""
    granted = organisation.token_allowance
    return settings.MONTHLY_TOKENS if granted is None else granted


def months_of(organisation: Organisation) -> list[Month]:
    """This month, used or not, and then the earlier ones that were used."""
    rows = Usage.objects.filter(organisation=organisation).order_by("-month")
    return _by_month(rows[: 2 * MONTHS_SHOWN], this_month(organisation))[:MONTHS_SHOWN]


def record(
    organisation: Organisation, *, own_key: bool, input_tokens: int, output_tokens: int
) -> None:
    month = this_month(organisation)
    row = Usage.objects.filter(organisation=organisation, month=month, own_key=own_key)
    more = {
        "calls": F("calls") + 1,
        "input_tokens": F("input_tokens") + input_tokens,
        "output_tokens": F("output_tokens") + output_tokens,
    }
    if not row.update(**more):
        Usage.objects.get_or_create(organisation=organisation, month=month, own_key=own_key)
        row.update(**more)


def reason_to_stop(organisation: Organisation, *, own_key: bool) -> str:
    """Why no model may be asked now, if none may. Without a cap, it makes no query."""
    cap, allowance = organisation.token_cap, None if own_key else allowance_of(organisation)
    if cap is None and allowance is None:
        return ""
    start = this_month(organisation)
    [month] = _by_month(Usage.objects.filter(organisation=organisation, month=start), start)
    if allowance is not None and month.server_tokens >= allowance:
        reached = f"this month’s allowance of {allowance:,} tokens"
        way_out = "A super-admin can raise it, or an owner can add a key in Settings → Model."
    elif cap is not None and month.tokens >= cap:
        reached = f"its monthly cap of {cap:,} tokens"
        way_out = "An owner can raise it in Settings → Usage."
    else:
        return ""
    return (
        f"Your organisation has reached {reached}, so whatever needs the language model is paused "
        f"until 1 {month.next_start:%B}. {way_out}"
    )


def require_room(organisation: Organisation, *, own_key: bool) -> None:
    if reason := reason_to_stop(organisation, own_key=own_key):
        raise CapReached(reason)


def set_cap(tokens: int | None, *, actor: Member) -> None:
    """The owners' own cap, on all use. It cannot lift the allowance."""
    actor.require_owner()
    if tokens is not None and not 0 <= tokens <= MAX_CAP:
        raise Invalid(f"The cap must be from 0 to {MAX_CAP:,} tokens.")
    actor.organisation.token_cap = tokens
    actor.organisation.save(update_fields=["token_cap"])


def _by_month(rows: QuerySet[Usage], first: date) -> list[Month]:
    months = {first: Month(first)}
    for row in rows:
        month = months.setdefault(row.month, Month(row.month))
        month.calls += row.calls
        month.input_tokens += row.input_tokens
        month.output_tokens += row.output_tokens
        month.own_key_tokens += row.input_tokens + row.output_tokens if row.own_key else 0
    return list(months.values())
