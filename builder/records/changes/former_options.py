"""Following an option that was renamed, for those who keep its name outside the workspace.

A published page or agent is frozen, so it cannot be rewritten as a rule or a view is.
"""

from collections import defaultdict
from weakref import WeakKeyDictionary

from builder.records.changes.keys import key_of
from builder.records.changes.models import StructureChange
from builder.records.names import fold
from builder.records.schema import Field, Schema

Renames = dict[str, str]

_known: WeakKeyDictionary[Schema, dict[str, Renames]] = WeakKeyDictionary()


def as_named_now(field: Field, text: str) -> str:
    """A value for the field, with its options under today's names. Anything else is left alone."""
    return ", ".join(options_in(field, text)) or text


def options_in(field: Field, text: str) -> list[str]:
    """Those that the text names, or once named. Empty unless it names nothing but options."""
    if not field.options:
        return []
    if option := _option(field, text):
        return [option]
    several = [_option(field, part) for part in text.split(",") if field.type == "multi_select"]
    return several if all(several) else []


def _option(field: Field, text: str) -> str:
    """An option that has the name today comes before one that had it."""
    options, name = {fold(option): option for option in field.options}, fold(text.strip())
    if name not in options:
        name = _renames(field.table.schema).get(key_of(field), {}).get(name, name)
    return options.get(name, "")


def _renames(schema: Schema) -> dict[str, Renames]:
    """By field, from each former name to the latest, all folded."""
    if schema in _known:
        return _known[schema]
    changes = StructureChange.objects.filter(workspace=schema.workspace_id)
    steps = []
    rows = changes.exclude(renamed_options={}).values_list("at", "undone_at", "renamed_options")
    for at, undone_at, by_field in rows:
        for key, renames in by_field.items():
            step = {fold(old): fold(new) for old, new in renames.items()}
            steps.append((at, key, step))
            if undone_at:
                steps.append((undone_at, key, {new: old for old, new in step.items()}))
    found: dict[str, Renames] = defaultdict(dict)
    for _, key, step in sorted(steps, key=lambda each: each[0]):
        found[key] = {old: step.get(now, now) for old, now in found[key].items()} | step
    _known[schema] = dict(found)
    return _known[schema]
