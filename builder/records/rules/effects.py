"""Whether a rule is set off, and what it would write."""

import re
from collections import Counter
from datetime import timedelta
from typing import Any

from django.utils import timezone

from builder.records.defaults import status_field
from builder.records.region import Region
from builder.records.schema import Field, Rule, Table, Values

RELATIVE_DAY = re.compile(r"(today|now)(\(\))?((?P<days>[+-][0-9]{1,5})(days?)?)?", re.IGNORECASE)


def is_triggered(rule: Rule, before: Values | None, after: Values, region: Region) -> bool:
    """`before` is None for a new record. Its values have not changed, but they have "become"."""
    if rule.trigger == "date_arrives":
        return False
    if rule.watched is None:
        return before is None
    slug = rule.watched.slug
    if (before or rule.table.empty_values())[slug] == after[slug]:
        return False
    if rule.to_value is None:
        return before is not None
    return bool(after[slug] == rule.watched.parse(rule.to_value, region))


def gives_way(rule: Rule, before: Values | None, after: Values) -> bool:
    """A date typed in the same save wins over a rule that would stamp today's."""
    if rule.target or rule.link or rule.field in (None, rule.watched) or _days_ahead(rule) is None:
        return False
    assert rule.field
    return after[rule.field.slug] not in (None, (before or {}).get(rule.field.slug))


def value_of(rule: Rule, region: Region) -> Any:
    days = _days_ahead(rule)
    if days is None or rule.field is None:
        return rule.value
    moment = timezone.now().astimezone(region.zone).replace(microsecond=0) + timedelta(days)
    return moment.date() if rule.field.type == "date" else moment


def values_for(rule: Rule, record_id: int, record: Values, region: Region) -> Values:
    """What the rule writes when this record sets it off."""
    values: Values = {}
    if rule.target:
        values[rule.target.title.slug] = rule.name
        if status := status_field(rule.target):
            values[status.slug] = status.options[0]
        values |= {new.slug: record[old.slug] for new, old in shared_links(rule).items()}
        if link := link_back(rule):
            values[link.slug] = record_id
    if rule.field:
        values[rule.field.slug] = value_of(rule, region)
    return values


def shared_links(rule: Rule) -> dict[Field, Field]:
    """Links that a new record inherits: a recall made from an appointment keeps its patient."""

    def only_links(table: Table) -> dict[Table, Field]:
        counts = Counter(link.linked for link in table.links)
        return {f.linked: f for f in table.links if counts[f.linked] == 1 and not f.many}

    assert rule.target
    own, new = only_links(rule.table), only_links(rule.target)
    shared = (own.keys() & new.keys()) - {rule.table, rule.target}
    return {new[table]: own[table] for table in shared}


def link_back(rule: Rule) -> Field | None:
    """The link from a record that the rule creates to the one that set it off."""
    links = [f for f in rule.target.links if f.target is rule.table] if rule.target else []
    return min(links, key=lambda link: (not link.required, link.many), default=None)


def link_forward(rule: Rule) -> Field | None:
    """Failing that, a link the other way round."""
    if rule.target is None or link_back(rule):
        return None
    links = [f for f in rule.table.links if f.target is rule.target and f.is_relation]
    return min(links, key=lambda link: not link.many, default=None)


def days_ahead(value: str, field_type: str) -> int | None:
    """For a date or a time, the value may be "today" or "now", plus or minus some days."""
    relative = RELATIVE_DAY.fullmatch("".join(value.split()))
    if relative and field_type in ("date", "datetime"):
        return int(relative["days"] or 0)
    return None


def _days_ahead(rule: Rule) -> int | None:
    return days_ahead(rule.value or "", rule.field.type) if rule.field else None
