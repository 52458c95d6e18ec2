"""Why a change cannot be made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from builder.records import filters
from builder.records.changes import holding
from builder.records.changes.keys import key_of, named_in
from builder.records.changes.renaming import Options
from builder.records.changes.usage import Use, users_of, uses_in
from builder.records.names import fold
from builder.records.plan import Plan
from builder.records.schema import Field, Rule, Table, View
from builder.records.schema.views import with_fields
from studio.errors import Invalid
from studio.text import quoted

if TYPE_CHECKING:
    from builder.records.changes.preparing import Prepared


def check_options(base: Plan, edited: Plan, options: Options) -> None:
    old, new = named_in(base), named_in(edited)
    for key, renames in options.items():
        for was, now in renames.items():
            if was not in getattr(old.get(key), "options", []):
                raise Invalid(f"{quoted(key)} has no option {quoted(was)} to rename.")
            if now not in getattr(new.get(key), "options", []):
                raise Invalid(f"{quoted(now)} is not among the new options of {quoted(key)}.")


def check(prepared: Prepared) -> None:
    _check_removals(prepared)
    _check_removed_options(prepared)
    prepared.draft.check()
    _check_filters(prepared)


def _check_removals(prepared: Prepared) -> None:
    removed = prepared.removed()
    uses = uses_in(prepared.old) if removed else []
    for part in removed:
        if users := [use.what for use in users_of(part, uses) if _is_in_the_way(use, prepared)]:
            name = part.name if isinstance(part, Table) else part.label
            raise holding.in_use(name, users, key=key_of(part))
    views = {view.id for table in prepared.new.tables for view in table.views}
    for view in (view for table in prepared.old.tables for view in table.views):
        if view.id not in views:
            holding.check_view(view)


def _check_removed_options(prepared: Prepared) -> None:
    removed = [
        (old, option)
        for old, new in prepared.pairs()
        if new.options and new.options != old.options
        for option in old.options
        if option not in prepared.options.get(key_of(old), {})
        and fold(option) not in map(fold, new.options)
    ]
    uses = uses_in(prepared.old) if removed else []
    for field, option in removed:
        if users := [use.what for use in uses if (field, option) in use.options]:
            raise holding.in_use(option, users, key=key_of(field))


def _is_in_the_way(use: Use, prepared: Prepared) -> bool:
    """A user that the same edit removes or mends is not."""
    plan, faults = prepared.plan, [problem.path for problem in prepared.draft.problems]
    match use.user:
        case Field():
            field = prepared.draft.parts.get(key_of(use.user))
            return isinstance(field, Field) and prepared.draft.paths[field] in faults
        case Rule(id=id):
            keys = [plan.automations[int(p[1])].key for p in faults if p[:-1] == ("automations",)]
            return f"rule_{id}" in keys
        case View(id=id):
            views = [(int(p[1]), int(p[3])) for p in faults if p[2:3] == ("views",)]
            return f"view_{id}" in [plan.objects[table].views[at].key for table, at in views]
    return True


def _check_filters(prepared: Prepared) -> None:
    """A saved filter must go on working: without it, a view would show more than it should."""
    altered = {
        new
        for old, new in prepared.pairs()
        if (old.type, old.options, old.formula) != (new.type, new.options, new.formula)
    }
    for table in prepared.new.tables:
        for view in table.views:
            if view.id < 0 or altered.intersection(table.fields):
                where = with_fields(view.settings.get("where"), lambda field: field.slug)
                try:
                    filters.tests(table, where)
                except Invalid as refusal:
                    raise Invalid(
                        f"The view {quoted(view.name)} of {table.name} would stop working. "
                        f"{refusal.message} Change its filter first.",
                        code="in_use",
                    ) from None
