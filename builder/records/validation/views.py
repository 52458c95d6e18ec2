"""Drafting views."""

from builder.records import defaults, limits
from builder.records.names import clean_name
from builder.records.plan import PlanView
from builder.records.schema import Table, View
from builder.records.validation.draft import Draft, Path
from studio.errors import Invalid
from studio.text import quoted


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
    name = clean_name(spec.name, what="Its name", required=False)
    if spec.type == "table":
        if spec.group_by:
            raise Invalid(f"Only a kanban can be grouped by {quoted(spec.group_by)}.")
        return View(next(draft.ids), table, "table", name or "Table")
    if spec.type != "kanban":
        raise Invalid(f"{quoted(spec.type)} is neither table nor kanban.")
    group_by = defaults.kanban_field(table, spec.group_by)
    if group_by is None:
        named = f", and {quoted(spec.group_by)} is not one" if spec.group_by else ""
        raise Invalid(f"A kanban needs a single choice field{named}.")
    return View(next(draft.ids), table, "kanban", name or "Kanban", group_by)
