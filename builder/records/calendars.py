"""Records by day, and moving one to another day."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from builder.records import periods, querying, reading, sql, storage
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.schema import Field
from builder.records.storage import Record


@dataclass
class Day:
    date: date
    count: int
    records: list[Record]  # The first few.


def days_of(query: Query, field: Field, dates: list[date], region: Region, most: int) -> list[Day]:
    """`dates` follow one another. However busy the first is, the last still gets its records."""
    query = query.narrowed(
        {"field": field.slug, "operator": "gte", "value": dates[0].isoformat()},
        {"field": field.slug, "operator": "lte", "value": dates[-1].isoformat()},
    )
    counts, ids = dict[int, int](), defaultdict[int, list[int]](list)
    if reading.count(query):
        for id, place, count in _first_of_each(query, field, dates, region, most):
            counts[place] = count
            ids[place].append(id)
    found = storage.by_id(query.table, [id for each in ids.values() for id in each])
    records = {record.id: record for record in found}
    return [
        Day(day, counts.get(at, 0), [records[id] for id in ids[at] if id in records])
        for at, day in enumerate(dates)
    ]


def _first_of_each(
    query: Query, field: Field, dates: list[date], region: Region, most: int
) -> list[tuple[Any, ...]]:
    # Each day's end is worked out here, as SQLite knows no time zones.
    spans = (periods.as_values((day, day + periods.DAY), field, region) for day in dates)
    ends = [field.to_db(end) for _, end in spans]
    places = " ".join(f"WHEN {field.column} < %s THEN {at}" for at in range(len(dates)))
    where, params = querying.where(query.tests())
    placed = f"SELECT id, {field.column}, CASE {places} END AS place FROM {query.table.sql_name}"
    ranked = (
        "SELECT id, place, COUNT(*) OVER (PARTITION BY place) AS total, "
        f"ROW_NUMBER() OVER (PARTITION BY place ORDER BY {field.column}, id) AS nth "
        f"FROM ({placed} {where}) AS placed"
    )
    first = f"SELECT id, place, total FROM ({ranked}) AS ranked WHERE nth <= %s ORDER BY nth"
    return sql.fetch(first, [*ends, *params, most])


def on_day(value: date | None, day: date, region: Region) -> str:
    """A time keeps its place on the clock, also across a change to summer time."""
    if isinstance(value, datetime):
        return datetime.combine(day, value.astimezone(region.zone).time()).isoformat()
    return day.isoformat()
