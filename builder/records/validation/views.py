"""Drafting views."""

from builder.records import defaults, limits
from builder.records.names import clean_name, find
from builder.records.plan import PlanView
from builder.records.schema import Field, Table, View
from builder.records.schema.views import Settings, with_fields
from builder.records.validation.draft import Draft, Path, field_named
from studio.errors import Invalid
from studio.text import quoted

NAMES = {"table": "Table", "kanban": "Kanban", "calendar": "Calendar"}


def add_views(draft: Draft, path: Path, asked: list[PlanView], table: Table) -> None:
    built = {(view.type, view.group_by) for view in table.views}
    missing = [(path, view) for view in defaults.missing_views(table, asked)]
    given = [((*path, "views", i), view) for i, view in enumerate(asked[: limits.MAX_VIEWS])]
    for place, spec in missing + given:
        with draft.at(*place, about=f"A view of {quoted(table.name)}"):
            view = new_view(draft, spec, table)
            if (view.type, view.group_by) not in built:
                table.views.append(view)
    number = len(table.views) + len(asked[limits.MAX_VIEWS :])
    draft.count(path, quoted(table.name), number, "views", limits.MAX_VIEWS)


def new_view(draft: Draft, spec: PlanView, table: Table) -> View:
    if spec.type not in NAMES:
        raise Invalid(f"{quoted(spec.type)} is not a table, a kanban or a calendar.")
    name = clean_name(spec.name, what="Its name", required=False) or NAMES[spec.type]
    group_by = _grouping(spec, table)
    return View(next(draft.ids), table, spec.type, name, group_by, _settings(spec, table))


def date_fields(table: Table) -> list[Field]:
    return [field for field in table.fields if field.kind.key in ("date", "datetime")]


def _grouping(spec: PlanView, table: Table) -> Field | None:
    if spec.type == "table":
        if spec.group_by:
            raise Invalid(f"Only a kanban can be grouped by {quoted(spec.group_by)}.")
        return None
    if spec.type == "kanban":
        field, needed = defaults.kanban_field(table, spec.group_by), "a single choice field"
    else:
        dates, needed = date_fields(table), "a date field"
        field = find(dates, spec.group_by) if spec.group_by else next(iter(dates), None)
    if field is None:
        named = f", and {quoted(spec.group_by)} is not one" if spec.group_by else ""
        raise Invalid(f"A {spec.type} needs {needed}{named}.")
    return field


def _settings(spec: PlanView, table: Table) -> Settings:
    """A sort or a column goes with its field. A filter does not: it would show more records."""
    for condition in spec.conditions():
        field_named(table, condition.field)
    given = spec.model_dump(include={"where", "sorts", "columns"})
    settings = {name: part for name, part in given.items() if part}
    return with_fields(settings, lambda name: find(table.fields, name))
