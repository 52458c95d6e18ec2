"""Taking out what an edit has broken, with a sentence for each loss.

Validation decides what is broken, so nothing here repeats its rules.
"""

from collections import Counter
from collections.abc import Sequence

from builder.records.names import find, fold, label_for
from builder.records.plan import Plan, SampleValue
from builder.records.schema import Field
from builder.records.validation import Draft, Problem, draft_of
from builder.workspaces.card.edits.titles import as_list
from builder.workspaces.card.references import same
from builder.workspaces.card.words import capitalised, cause_of, label_of, link_phrase
from studio.errors import Invalid


def repair(plan: Plan, problems: list[Problem], cleared: Counter[tuple[str, str]]) -> list[str]:
    """Remove the broken items or, if none is left, the sample values that no longer fit.

    `cleared` counts those values by table and column.
    """
    if items := {each.path: each for each in problems if "sample_rows" not in each.path[:3]}:
        paths = sorted(items, key=lambda path: (path[0] == "automations", path))
        # From the end, so that each place still holds the item that it did.
        return [_remove(plan, items[path]) for path in reversed(paths)][::-1]
    draft = draft_of(plan)
    for problem in {problem.path: problem for problem in problems}.values():
        cleared[_clear(plan, draft, problem)] += 1
    return []


def drop_cells(rows: Sequence[dict[str, SampleValue]], column: str) -> int:
    """Returns how many rows had a value there."""
    values = [row.pop(name) for row in rows for name in list(row) if same(name, column)]
    return sum(bool(as_list(value)) for value in values)


def _remove(plan: Plan, problem: Problem) -> str:
    match problem.path:
        case ("relations", int(place)):
            link = plan.relations.pop(place)
            if source := find(plan.objects, link.source_object):
                drop_cells(source.sample_rows, link.name)
            return f"{capitalised(link_phrase(link))} will be removed."
        case ("automations", int(place)):
            rule = plan.automations.pop(place)
            return f"The rule “{rule.name}” will be removed. {_reason(problem)}".strip()
        case ("objects", int(table_place), "fields", int(place)):
            table = plan.objects[table_place]
            field = table.fields.pop(place)
            drop_cells(table.sample_rows, field.name)
            why = "its formula would no longer work" if field.formula else "its table is going"
            return f"The field {label_of(field)} in {table.name} will be removed, as {why}."
        case ("objects", int(table_place), "views", int(place)):
            table = plan.objects[table_place]
            view = table.views.pop(place)
            return f"The {view.type} view of {table.name} will be removed."
    raise Invalid(problem.message)


def _reason(problem: Problem) -> str:
    """Why a rule must go, unless it is simply that what it uses is going."""
    cause = cause_of(problem)
    missing = " has no field " in cause or cause.startswith("There is no table")
    return "" if missing else cause


def _clear(plan: Plan, draft: Draft, problem: Problem) -> tuple[str, str]:
    match problem.path:
        case ("objects", int(table_place), "sample_rows", int(place), str(name)):
            table = draft.schema.tables[table_place]
            row = plan.objects[table_place].sample_rows[place]
            if name in row:
                field = find(table.fields, name)
                kept = _links_that_hold(draft, field, row[name]) if field else []
                if field and kept and kept != as_list(row[name]):
                    row[name] = kept if field.many else kept[0]
                else:
                    del row[name]
                return table.name, field.label if field else label_for(name)
    raise Invalid(problem.message)


def _links_that_hold(draft: Draft, field: Field, value: SampleValue) -> list[str]:
    if field.target is None or field in draft.broken:
        return []
    known = [fold(title) for title in draft.sample_titles[field.target] if title]
    kept = [title for title in as_list(value) if known.count(fold(title)) == 1]
    return kept if field.many else kept[:1]
