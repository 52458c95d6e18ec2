"""The calendar: a month of records, by one of their dates."""

from datetime import date, datetime
from typing import Any

from babel import dates
from dateutil.relativedelta import relativedelta
from pydantic import BaseModel

from builder.records import calendars, periods, reading, saved_views, writing
from builder.records.defaults import status_field
from builder.records.fields import FIELD_TYPES
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.schema import Field, Table, View
from builder.records.storage import Record
from builder.records.views.asking import sent, table_action
from builder.records.views.cells import option_colour
from builder.records.views.places import grid_url, record_url, table_url
from studio.errors import NotFound
from studio.pages import MemberRequest

RECORDS_IN_A_DAY = 6


class SentMove(BaseModel):
    record: int
    day: date
    expected: str


def month(request: MemberRequest, view: View, query: Query) -> dict[str, Any]:
    field, region = _dated_by(view), Region.of(request.member.organisation)
    asked = request.GET.get("month") or f"{region.today():%Y-%m}"
    first = FIELD_TYPES["date"].parse(f"{asked}-01", field, region)
    following, start = first + relativedelta(months=1), periods.week_start(first, region)
    weeks = -(-(following - start).days // 7)
    shown = [start + at * periods.DAY for at in range(weeks * 7)]
    days = calendars.days_of(query, field, shown, region, RECORDS_IN_A_DAY)
    undated = {"field": field.slug, "operator": "empty"}
    return {
        "month": dates.format_skeleton("yMMMM", first, locale=region.locale),
        "previous_month": f"{first - periods.DAY:%Y-%m}",
        "next_month": f"{following:%Y-%m}",
        "weekdays": [dates.format_date(day, "EEE", region.locale) for day in shown[:7]],
        "days": [
            _day(day, view, query, region) | {"outside": day.date.month != first.month}
            for day in days
        ],
        "count": sum(day.count for day in days if day.date.month == first.month),
        "undated": reading.count(query.narrowed(undated)),
        "undated_url": grid_url(query, undated),
    }


def _day(day: calendars.Day, view: View, query: Query, region: Region) -> dict[str, Any]:
    field, iso = _dated_by(view), day.date.isoformat()
    back = table_url(view.table, view=view.id, month=iso[:7])
    start = {f"values.{field.slug}": iso if field.kind.key == "date" else f"{iso}T09:00"}
    return {
        "date": day.date,
        "name": dates.format_skeleton("MMMEd", day.date, locale=region.locale),
        "today": day.date == region.today(),
        "entries": [_entry(record, field, region) for record in day.records],
        "more": day.count - len(day.records),
        "all_url": grid_url(query, {"field": field.slug, "operator": "is", "value": iso}),
        "add_url": table_url(view.table, "new-record", next=back, **start),
    }


def _entry(record: Record, field: Field, region: Region) -> dict[str, Any]:
    value, status = record.values[field.slug], status_field(record.table)
    timed = isinstance(value, datetime)
    return {
        "record": record,
        "url": record_url(record.table, record.id),
        "value": field.to_json(value),
        "time": dates.format_time(value, "short", region.zone, region.locale) if timed else "",
        "colour": option_colour(record.values[status.slug], status) if status else "blue",
    }


def _dated_by(view: View) -> Field:
    if view.type != "calendar" or view.group_by is None:
        raise NotFound("This table has no such calendar.")
    return view.group_by


@table_action
def move(request: MemberRequest, table: Table, view_id: int) -> dict[str, Any]:
    asked, actor = sent(request, SentMove), request.member
    slug = _dated_by(saved_views.access_view(table, str(view_id))).slug
    record = reading.get_record(table, asked.record)
    values = {slug: calendars.on_day(record.values[slug], asked.day, Region.of(actor.organisation))}
    expected = {slug: asked.expected}
    written = writing.update_record(table, record.id, values, actor=actor, expected=expected)
    value = table.field(slug).to_json(written.record.values[slug])
    return {"value": value, "notices": written.notices}
