"""The values that undoing a change could not work out, kept until it is undone."""

from typing import Any

from builder.records import deleted_values
from builder.records.changes import columns
from builder.records.changes.converting import Conversion, Outcome
from builder.records.changes.keys import key_of
from builder.records.changes.models import ReplacedValues, StructureChange
from builder.records.changes.preparing import Prepared
from builder.records.region import Region
from builder.records.schema import Field
from builder.records.traces import Erased
from studio.errors import Invalid


def remember(change: StructureChange, prepared: Prepared) -> None:
    for old, new in prepared.pairs():
        if not (outcome := prepared.outcomes.get(old.id)):
            continue
        before, after = outcome.before, outcome.after
        back = {}
        if old.type == new.type and old.options:  # Most records keep their option.
            options = reversed_options(old.options, prepared.options.get(key_of(old), {}))
            back = Conversion(new, old, options, prepared.region).run(after).after
        values = {
            id: [old.to_json(value), new.to_json(after.get(id))]
            for id, value in before.items()
            if back.get(id) != value
        }
        kept = prepared.kept.get(old.id)
        change.replaced.create(field_id=old.id, kept_in_id=kept.id if kept else None, values=values)


def reversed_options(options: list[str], renames: dict[str, str]) -> dict[str, str]:
    """Options that were merged cannot be told apart again by name."""
    now = [renames.get(option, option) for option in options]
    return {new: old for old, new in renames.items() if now.count(new) == 1}


def put_back(change: StructureChange, prepared: Prepared) -> dict[Field, list[int]]:
    """Overrule the conversions of an undo, for each value that nobody has edited since.

    Returns the records whose copies of those values are no longer needed, by the copies' field.
    """
    pairs, copies = {now.id: (now, back) for now, back in prepared.pairs()}, {}
    for row in change.replaced.all():
        if row.field_id in pairs:
            now, back = pairs[row.field_id]
            if now.id not in prepared.outcomes:  # Bringing an option back converts nothing.
                cells = columns.read(now)
                prepared.outcomes[now.id] = Outcome(cells, dict(cells))
            ids = _put_back(row, now, back, prepared.outcomes[now.id])
            if kept := prepared.stored.fields.get(row.kept_in_id or 0):
                copies[kept] = ids
    return copies


def forget(erased: Erased, **signal: Any) -> None:
    rows = ReplacedValues.objects.filter(change__workspace=erased.table.workspace_id)
    for row in rows.select_related("field"):
        table_id = row.field.table_id
        gone = erased.ids if table_id == erased.table.id else set()
        values = {
            key: erased.names_in(table_id, int(key)).scrub(pair)
            for key, pair in row.values.items()
            if int(key) not in gone
        }
        if values != row.values:
            rows.filter(pk=row.pk).update(values=values)


def _put_back(row: ReplacedValues, now: Field, back: Field, outcome: Outcome) -> list[int]:
    records = columns.ids_in(now.table) | deleted_values.ids_in(now.table)
    targets = columns.ids_in(back.target) if back.target else set()
    if now.read_only:  # Nobody typed these.
        outcome.after.clear()
        outcome.unfit.clear()
    restored = []
    for key, (before, after) in row.values.items():
        id = int(key)
        if id in records and (now.read_only or now.to_json(outcome.before.get(id)) == after):
            try:
                value = None if back.formula else _value(back, before, targets)
            except Invalid:  # Its option has been removed since.
                continue
            outcome.unfit.pop(id, None)
            outcome.after[id] = value
            restored.append(id)
    return restored


def _value(field: Field, written: Any, targets: set[int]) -> Any:
    if field.target:
        written = [id for id in field.linked_ids(written) if id in targets]
        written = written if field.many else next(iter(written), None)
    return field.parse(written, Region())
