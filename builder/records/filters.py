"""Filters as SQL. Each family of field types has its own operators."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from builder.records import periods, sql
from builder.records.fields.base import Sql, is_blank
from builder.records.names import search_key
from builder.records.plan.views import Condition, Group, InnerGroup
from builder.records.region import Region
from builder.records.schema import Field, Table
from studio.accounts.tenancy import current_organisation
from studio.errors import Invalid
from studio.text import clean_text, quoted

MAX_CONDITIONS = 30
MAX_VALUES = 200
MAX_PHRASE = 200

PRESENCE = ("empty", "not_empty")
OPERATORS = {
    "text": ("contains", "not_contains", "is", "is_not", "starts_with", *PRESENCE),
    "number": ("is", "is_not", "gt", "gte", "lt", "lte", *PRESENCE),
    "date": ("is", "is_not", "within", "lt", "lte", "gt", "gte", *PRESENCE),
    "checkbox": ("is",),
    "select": ("is", "is_not", "any_of", "none_of", *PRESENCE),
    "multi_select": ("any_of", "has_all", "none_of", *PRESENCE),
    "link": ("any_of", "none_of", "is", "is_not", "contains", "not_contains", *PRESENCE),
    "file": PRESENCE,
}
OPPOSITES = {"is_not": "is", "none_of": "any_of", "not_contains": "contains", "not_empty": "empty"}
SIGNS = {"gt": ">", "gte": ">=", "lt": "<", "lte": "<="}


def family(field: Field) -> str:
    key = field.kind.key
    if field.target:
        return "link"
    if field.kind.numeric or key == "rating":
        return "number"
    return "date" if key == "datetime" else key if key in OPERATORS else "text"


def read_group(given: Mapping[str, Any] | None) -> Group:
    try:
        group = Group.model_validate(given or {"conditions": []})
    except ValidationError:
        raise Invalid(
            'A filter is {"match": "all" or "any", "conditions": [{"field", "operator", '
            '"value"}]}, and may hold groups one level deep.'
        ) from None
    if max(len(list(group.flattened())), len(group.conditions)) > MAX_CONDITIONS:
        raise Invalid(f"A filter can have at most {MAX_CONDITIONS} conditions.")
    return group


def from_text(text: str) -> dict[str, Any] | None:
    """A filter as an address holds it."""
    try:
        group = read_group(json.loads(text) if text else None)
    except (ValueError, RecursionError):
        raise Invalid("The filter in the address is not valid JSON.") from None
    return group.model_dump() if group.conditions else None


def tests(table: Table, given: Mapping[str, Any] | None) -> list[Sql]:
    return _tests(table, read_group(given)) if given else []


def _tests(table: Table, entry: Group | InnerGroup | Condition) -> list[Sql]:
    if not isinstance(entry, Condition):
        inner = [test for each in entry.conditions for test in _tests(table, each)]
        return [sql.joined("AND" if entry.match == "all" else "OR", inner)] if inner else []
    field = table.field(entry.field)
    try:
        if entry.operator not in (known := OPERATORS[family(field)]):
            raise Invalid(f"{quoted(entry.operator)} is not one of {', '.join(known)}.")
        return [_test(field, entry.operator, entry.value)]
    except Invalid as refusal:
        raise Invalid(f"The filter on {quoted(field.label)}: {refusal.message}") from None


def _test(field: Field, operator: str, value: Any) -> Sql:
    region = Region.of(current_organisation())
    if operator in OPPOSITES:
        # An empty cell is "not Won", though SQL would call that unknown.
        test, params = _test(field, OPPOSITES[operator], value)
        return f"({test}) IS NOT TRUE", params
    if operator == "empty":
        return field.kind.empty_sql(field), []
    if is_blank(value):
        raise Invalid("It needs a value.")
    if operator in ("any_of", "has_all"):
        return _among(field, operator, value if isinstance(value, list) else [value], region)
    if isinstance(value, list):
        raise Invalid(f"{quoted(operator)} takes one value, not a list.")
    if operator in ("contains", "starts_with"):
        return _phrase(field, value, at_start=operator == "starts_with")
    if family(field) == "date":
        return _dated(field, operator, value, region)
    if operator in SIGNS:
        return f"{field.column} {SIGNS[operator]} %s", [field.to_db(field.parse(value, region))]
    return field.kind.filter_sql(field, field.parse(value, region))


def _among(field: Field, operator: str, given: list[Any], region: Region) -> Sql:
    if len(given) > MAX_VALUES or any(map(is_blank, given)):
        raise Invalid(f"It takes from 1 to {MAX_VALUES} values, none of them empty.")
    several = field.kind.key == "multi_select"
    values = [field.parse([each] if several else each, region) for each in given]
    each = [field.kind.filter_sql(field, value) for value in values]
    return sql.joined("AND" if operator == "has_all" else "OR", each)


def _phrase(field: Field, text: str, *, at_start: bool) -> Sql:
    phrase = search_key(clean_text(text, what="The text", limit=MAX_PHRASE))
    if field.target:
        return linked_title_test(field), [phrase]
    if field is field.table.title:
        return sql.contains("title_key", at_start=at_start), [phrase]
    folded, params = sql.folded(field.column, phrase)
    exact = sql.contains(folded, at_start=at_start), [*params, phrase]
    if field.formula:
        return exact
    # Folding is slow, so it is left for the records that have the phrase somewhere.
    return sql.joined("AND", [(sql.contains("search_key"), [phrase]), exact])


def linked_title_test(link: Field) -> str:
    """Takes one parameter: folded text that a linked record's title holds."""
    found = (
        f"SELECT id FROM {link.linked.sql_name} "
        f"WHERE {link.linked.visible()} AND {sql.contains('title_key')}"
    )
    if link.many:
        return f"id IN (SELECT source_id FROM {link.junction} WHERE target_id IN ({found}))"
    return f"{link.column} IN ({found})"


def _dated(field: Field, operator: str, text: str, region: Region) -> Sql:
    if operator == "within":
        span = periods.as_values(periods.period(text, region), field, region)
    else:
        span = periods.bounds(text, field, region)
    first, after = map(field.to_db, span)
    if operator not in SIGNS:
        return f"{field.column} >= %s AND {field.column} < %s", [first, after]
    sign = "<" if operator.startswith("lt") else ">="
    return f"{field.column} {sign} %s", [first if operator in ("lt", "gte") else after]
