"""Samples follow the calendar and the clock: "tomorrow at ten" stays that for everyone."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from statistics import median_low

from django.utils import timezone

from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.names import fold
from builder.records.plan import Plan
from builder.records.region import Region
from builder.records.samples import samples_in


def day_of_samples(workspace: Workspace) -> date | None:
    """The day that most of its samples were made, and so the day that their dates lie around."""
    made = [row.created_at for table in schema_of(workspace).tables for row in samples_in(table)]
    zone = Region.of(workspace.organisation).zone
    return median_low(made).astimezone(zone).date() if made else None


def with_current_dates(plan: Plan, samples_dated: date | None) -> Plan:
    """A copy whose samples lie around today: what was done is past, and what is due is to come."""
    shift = timezone.localdate() - samples_dated if samples_dated else timedelta()
    return _rewritten(plan, ("date", "datetime"), lambda text: _moved(text, shift))


def with_clock_times(plan: Plan, region: Region) -> Plan:
    """A copy whose sample times have no zone, so that each installer reads them in their own."""

    def on_the_clock(text: str) -> str:
        return datetime.fromisoformat(text).astimezone(region.zone).replace(tzinfo=None).isoformat()

    return _rewritten(plan, ("datetime",), on_the_clock)


def _rewritten(plan: Plan, types: tuple[str, ...], rewrite: Callable[[str], str]) -> Plan:
    # Only the rows are copied: a deep copy takes several times longer than reading the plan did.
    plan = plan.model_copy(update={"objects": [table.model_copy() for table in plan.objects]})
    for table in plan.objects:
        table.sample_rows = [dict(row) for row in table.sample_rows]
        chosen = {fold(field.name) for field in table.fields if field.type in types}
        for row in table.sample_rows:
            for name, value in row.items():
                if isinstance(value, str) and fold(name) in chosen:
                    row[name] = rewrite(value)
    return plan


def _moved(text: str, shift: timedelta) -> str:
    try:
        return (date.fromisoformat(text[:10]) + shift).isoformat() + text[10:]
    except (ValueError, OverflowError):
        return text
