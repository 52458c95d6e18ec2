"""Making a prepared change real. The caller holds the workspace's lock, in a transaction."""

from collections import defaultdict
from typing import Any

from django.utils import timezone

from builder.records import ddl, deleted_values, indexing, signals
from builder.records.changes import columns
from builder.records.changes.converting import Outcome
from builder.records.changes.preparing import Prepared
from builder.records.formulas.calculations import uses_today
from builder.records.loading import schemas_of
from builder.records.models import StoredField, StoredRule, StoredTable, StoredView
from builder.records.recalculation import recalculate
from builder.records.saving import kinds_in, new_version, save_new_parts
from builder.records.schema import Field, Schema, Table
from builder.records.stored.formulas import stored_formula

# What a row holds besides the structure.
UNTOUCHED = {"id", "organisation_id", "last_serial", "hidden_imports"}


def apply(prepared: Prepared) -> Schema:
    """Return the schema as it is afterwards."""
    pairs, removed = list(prepared.pairs()), prepared.removed()
    tables = [table for table in prepared.new.tables if table.id < 0]
    fields = [field for field in prepared.new.fields if field.id < 0]
    rebuilt = {new: old for old, new in pairs if _needs_new_column(old, new, prepared)}

    save_new_parts(prepared.new, prepared.workspace)
    _save_kept_parts(prepared.new)
    _mark_removed(prepared, removed)
    _save_workspace(prepared)
    for table in {old.table for old in [*rebuilt.values(), *removed] if isinstance(old, Field)}:
        indexing.forget(table)
    for old in rebuilt.values():
        ddl.drop_field(old)
        deleted_values.clear(old)
    ddl.create(tables, [*fields, *rebuilt])
    for _, new in pairs:
        if outcome := prepared.outcomes.get(new.id):
            columns.write(new, outcome.after if new in rebuilt else changed_cells(outcome))
        if outcome and outcome.unfit:
            columns.write(prepared.kept[new.id], outcome.unfit)

    # The draft's formulas refer to its temporary ids, so records go by the saved schema.
    [schema] = schemas_of([prepared.workspace])
    for id, ids in _unsearchable(prepared, pairs, removed).items():
        columns.refresh_search(_table(schema, id), ids)
    stale = [
        new for old, new in pairs if new in rebuilt or _needs_recalculating(old, new, prepared)
    ]
    for table in {f.table for f in [*stale, *fields] if f.read_only or f in stale} - set(tables):
        recalculate(_table(schema, table.id), prepared.region)
    signals.announce_structure(schema.workspace_id)
    return schema


def changed_cells(outcome: Outcome) -> columns.Cells:
    before, after = outcome.before, outcome.after
    return {id: after.get(id) for id in before | after if before.get(id) != after.get(id)}


def _needs_new_column(old: Field, new: Field, prepared: Prepared) -> bool:
    if old.formula and prepared.stored.is_trashed(old):
        return True
    shapes = [(f.type, f.kind.key, f.target and f.target.id) for f in (old, new)]
    return shapes[0] != shapes[1] or (new.many and new.id in prepared.outcomes)


def _needs_recalculating(old: Field, new: Field, prepared: Prepared) -> bool:
    if new.formula and old.formula and not prepared.stored.is_trashed(old):
        return stored_formula(old) != stored_formula(new)
    is_back = prepared.stored.is_trashed(old)
    is_new_title = new is new.table.title and old is not old.table.title
    return new.id in prepared.outcomes or (is_back and new.read_only) or is_new_title


def _save_kept_parts(schema: Schema) -> None:
    for kind in kinds_in(schema):
        parts = [(place, part) for parts in kind.lists for place, part in enumerate(parts)]
        rows = kind.model.objects.in_bulk([part.id for _, part in parts])
        names = {field.attname for field in kind.model._meta.concrete_fields} - UNTOUCHED
        for place, part in parts:
            row, wanted = rows[part.id], kind.row(part)
            wanted.position = place
            if isinstance(part, Field) and part.formula:
                wanted.formula = stored_formula(part)
            values = {name: getattr(wanted, name) for name in names}
            if changes := {n: value for n, value in values.items() if value != getattr(row, n)}:
                kind.model.objects.filter(pk=part.id).update(**changes)


def _mark_removed(prepared: Prepared, removed: list[Table | Field]) -> None:
    def ids(schema: Schema) -> tuple[set[int], set[int]]:
        return {v.id for t in schema.tables for v in t.views}, {rule.id for rule in schema.rules}

    (old_views, old_rules), (views, rules) = ids(prepared.old), ids(prepared.new)
    gone: dict[Any, set[int]] = {
        StoredTable: {part.id for part in removed if isinstance(part, Table)},
        StoredField: {part.id for part in removed if isinstance(part, Field)},
        StoredView: old_views - views,
        StoredRule: old_rules - rules,
    }
    for model, removed_ids in gone.items():
        model.objects.filter(pk__in=removed_ids).update(removed_at=timezone.now())


def _save_workspace(prepared: Prepared) -> None:
    workspace, plan = prepared.workspace, prepared.plan
    workspace.name, workspace.category = plan.template_name.strip(), plan.category.strip()
    workspace.description = plan.description.strip()
    if workspace.calculated_on is None and any(map(uses_today, prepared.new.tables)):
        workspace.calculated_on = prepared.region.today()
    workspace.save(update_fields=["name", "category", "description", "calculated_on"])
    new_version(workspace)


def _unsearchable(
    prepared: Prepared, pairs: list[tuple[Field, Field]], removed: list[Table | Field]
) -> dict[int, set[int]]:
    """By table id, the records whose words for searching are no longer right."""
    ids: dict[int, set[int]] = defaultdict(set)
    for old, new in pairs:
        table = new.table
        if new is table.title and old is not old.table.title:
            ids[table.id] |= columns.ids_in(table)
        elif outcome := prepared.outcomes.get(new.id):
            retyped = old.type != new.type
            touched = outcome.before | outcome.after if retyped else changed_cells(outcome)
            ids[table.id].update(
                touched if _is_searched(old) or _is_searched(new) else outcome.unfit
            )
        elif old.id in prepared.stored.places and _is_searched(new):
            ids[table.id] |= columns.ids_in(table, new)
    for part in removed:
        if isinstance(part, Field) and _is_searched(part):
            ids[part.table.id] |= columns.ids_in(part.table, part)
    return ids


def _is_searched(field: Field) -> bool:
    return field.kind.searchable and not field.formula


def _table(schema: Schema, id: int) -> Table:
    return next(table for table in schema.tables if table.id == id)
