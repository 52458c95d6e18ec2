from __future__ import annotations

from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Any

from babel.dates import format_date, format_time
from django.db import connection

from builder.records.fields.base import FieldType, as_text, not_a
from builder.records.region import Region

if TYPE_CHECKING:
    from builder.records.schema import Field

# Clear of the ends of Python's calendar, so that no change of time zone overflows it.
YEARS = range(1000, 9001)
IN_YEARS = f"in the years {YEARS[0]} to {YEARS[-1]}"


class Date(FieldType):
    key = "date"
    label = "Date"
    sample = "2026-03-14"
    column_type = "date"

    def parse(self, value: Any, field: Field, region: Region) -> date:
        expected = f"a date, such as {self.sample}"
        try:
            day = date.fromisoformat(as_text(value, expected))
        except ValueError:
            raise not_a(value, expected) from None
        if day.year not in YEARS:
            raise not_a(value, IN_YEARS)
        return day

    def to_json(self, value: date) -> str:
        return value.isoformat()

    def display(self, value: date, field: Field, region: Region) -> str:
        return format_date(value, "medium", region.locale)

    def to_db(self, value: date) -> Any:
        return connection.ops.adapt_datefield_value(value)


class DateTime(FieldType):
    key = "datetime"
    label = "Date and time"
    sample = "2026-03-14T09:30:00Z"
    column_type = "timestamp with time zone"

    def parse(self, value: Any, field: Field, region: Region) -> datetime:
        expected = "a date and time, such as 2026-03-14T09:30"
        try:
            moment = datetime.fromisoformat(as_text(value, expected))
        except ValueError:
            raise not_a(value, expected) from None
        moment = moment.replace(tzinfo=moment.tzinfo or region.zone)
        # It is written back in UTC, and what is written must be readable again.
        if moment.year not in YEARS or moment.astimezone(UTC).year not in YEARS:
            raise not_a(value, IN_YEARS)
        return moment.astimezone(UTC)

    def to_json(self, value: datetime) -> str:
        return value.astimezone(UTC).isoformat().replace("+00:00", "Z")

    def to_input(self, value: datetime, region: Region) -> str:
        local = value.astimezone(region.zone).replace(tzinfo=None)
        return local.isoformat(timespec="seconds" if local.second else "minutes")

    def display(self, value: datetime, field: Field, region: Region) -> str:
        local = value.astimezone(region.zone)
        day = format_date(local.date(), "medium", region.locale)
        return f"{day} {format_time(local, 'short', region.zone, region.locale)}"

    def to_db(self, value: datetime) -> Any:
        return connection.ops.adapt_datetimefield_value(value)

    def from_db(self, stored: datetime) -> datetime:
        return stored.replace(tzinfo=stored.tzinfo or UTC)  # SQLite keeps no zone.
