"""What uses a table or a field. Other apps register their own uses, such as a page's form."""

from collections.abc import Callable, Iterable, Iterator, Set
from typing import NamedTuple

from builder.records import rules
from builder.records.formulas.calculations import fields_used
from builder.records.names import find
from builder.records.schema import Field, Rule, Schema, Table, View
from builder.records.stored.views import plan_view


class Use(NamedTuple):
    what: str  # Such as "the form on the page Bookings".
    parts: Set[Field | Table | View]
    user: Field | View | Rule | None = None  # If it is part of the workspace itself.
    options: Set[tuple[Field, str]] = frozenset()  # Those that it cannot do without.


Finder = Callable[[Schema], Iterable[Use]]

_finders: dict[Finder, bool] = {}


def register(finder: Finder, *, within: bool = False) -> None:
    """Nothing that the finder names can be removed until it no longer names it.

    Nor can the workspace, unless the users are `within` it and would go with it.
    """
    _finders[finder] = within


def outside_uses_in(schema: Schema) -> list[Use]:
    return [use for finder, within in _finders.items() if not within for use in finder(schema)]


def uses_in(schema: Schema) -> list[Use]:
    return [*_own_uses(schema), *(use for finder in _finders for use in finder(schema))]


def users_of(part: Table | Field, uses: list[Use]) -> list[Use]:
    """A table is used through its fields too, but not by what is in the table itself."""
    if isinstance(part, Field):
        return [use for use in uses if part in use.parts]
    within = {part, *part.fields}
    return [u for u in uses if u.parts & within and not (u.user and u.user.table is part)]


def _own_uses(schema: Schema) -> Iterator[Use]:
    for field in schema.fields:
        place = f"{field.label} in {field.table.name}"
        if field.compiled:
            yield Use(f"the formula of {place}", set(fields_used(field)), field)
        elif field.target:
            yield Use(f"the link {place}", {field.target}, field)
    for rule in schema.rules:
        yield Use(f"the rule “{rule.name}”", set(rules.uses(rule)), rule)
    for table in schema.tables:
        for view in table.views:
            filtered = [find(table.fields, each.field) for each in plan_view(view).conditions()]
            needed: set[Field | Table] = {field for field in [view.group_by, *filtered] if field}
            yield Use(f"the view “{view.name}” of {table.name}", needed, view)
