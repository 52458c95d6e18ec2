"""Sample dates follow the calendar, so that "due next week" is still next week."""

from datetime import date, timedelta

from django.utils import timezone

from builder.records.plan import Plan, SampleValue


def with_current_dates(plan: Plan, samples_dated: date | None) -> Plan:
    """A copy whose samples lie around today. They move by whole weeks, to keep their weekdays."""
    plan = plan.model_copy(deep=True)
    if samples_dated is None:
        return plan
    shift = timedelta(weeks=round((timezone.localdate() - samples_dated).days / 7))
    for table in plan.objects:
        dated = {field.name for field in table.fields if field.type in ("date", "datetime")}
        for row in table.sample_rows:
            for name in dated & row.keys():
                row[name] = _moved(row[name], shift)
    return plan


def _moved(value: SampleValue, shift: timedelta) -> SampleValue:
    if not isinstance(value, str):
        return value
    try:
        return (date.fromisoformat(value[:10]) + shift).isoformat() + value[10:]
    except (ValueError, OverflowError):
        return value
