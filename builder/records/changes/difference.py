"""A prepared change in sentences for its author, each with its effect on the records."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from builder.records import rules
from builder.records.changes import effects
from builder.records.changes.keys import key_of
from builder.records.changes.preparing import Prepared
from builder.records.names import fold
from builder.records.schema import Field, Table, View
from builder.records.schema.views import with_fields
from builder.records.stored.formulas import stored_formula
from studio.text import listed


class Line(BaseModel):
    kind: Literal["add", "change", "remove"]
    text: str
    effects: list[str] = []
    warning: bool = False  # Records lose something from view.


def difference(prepared: Prepared) -> list[Line]:
    """Each change once: what only follows from a rename is not listed again."""
    lines = list(_workspace(prepared))
    for table in prepared.new.tables:
        lines += _table(prepared, table)
    for part in prepared.removed():
        what = f"the table {part.name}" if isinstance(part, Table) else _named(part, "from")
        said = effects.of_removal(prepared, part)
        lines.append(Line(kind="remove", text=f"Remove {what}", effects=said, warning=True))
    return [*lines, *_rules(prepared)]


def _change(text: str, *said: str) -> Line:
    return Line(kind="change", text=text, effects=list(said))


def _named(field: Field, word: str = "in") -> str:
    return f"the {'link' if field.is_relation else 'field'} {field.label} {word} {field.table.name}"


def _workspace(prepared: Prepared) -> Iterator[Line]:
    old, new = prepared.before, prepared.plan
    if old.template_name != new.template_name.strip():
        yield _change(f"Rename the workspace to {new.template_name.strip()}")
    if (old.description, old.category) != (new.description.strip(), new.category.strip()):
        yield _change("Change the workspace’s description")
    if _reordered(prepared.old.tables, prepared.new.tables):
        yield _change("Reorder the tables")


def _table(prepared: Prepared, table: Table) -> Iterator[Line]:
    old = prepared.stored.tables.get(table.id)
    if old is None:
        own = listed(f.label for f in table.fields if not (f.messaging or f.target))
        yield Line(kind="add", text=f"Add the table {table.name}", effects=[f"With {own}."])
        yield from (_added(prepared, f) for f in table.fields if f.target or f.formula)
        return
    if prepared.stored.is_trashed(old):
        yield Line(
            kind="add", text=f"Restore the table {table.name}", effects=effects.of_return(old)
        )
        return
    if old.name != table.name:
        yield _change(f"Rename the table {old.name} to {table.name}")
    if old.description != table.description:
        yield _change(f"Change the description of {table.name}")
    if old.is_contact != table.is_contact:
        yield _change(f"Mark {table.name} as {'' if table.is_contact else 'not '}people")
    for field in table.fields:
        was = prepared.stored.fields.get(field.id)
        if was and not prepared.stored.is_trashed(was):
            yield from _field(prepared, was, field)
        elif was:
            said = effects.of_return(was)
            yield Line(kind="add", text=f"Restore {_named(field, 'to')}", effects=said)
        elif field not in prepared.kept.values():
            yield _added(prepared, field)
    if _reordered(old.fields, table.fields):
        yield _change(f"Reorder the fields of {table.name}")
    if old.title.id != table.title.id:
        yield _change(f"Use {table.title.label} as the title of each record in {table.name}")
    yield from _views(prepared, old, table)


def _added(prepared: Prepared, field: Field) -> Line:
    said = [effects.settings_of(field), *effects.of_addition(field)]
    return Line(kind="add", text=f"Add {_named(field, 'to')}", effects=said)


def _field(prepared: Prepared, old: Field, new: Field) -> Iterator[Line]:
    place = f"{new.label} in {new.table.name}"
    if old.label != new.label:
        yield _change(f"Rename {old.label} in {new.table.name} to {new.label}")
    elif old.name != new.name:
        yield _change(f"Name {place} “{new.name}” in plans and formulas")
    if old.type != new.type or (old.target and old.target.id != new.linked.id):
        text = f"Change {place} from {effects.type_of(old)} to {effects.type_of(new)}"
        said = [effects.settings_of(new)] if new.options or new.formula else []
        said += effects.of_conversion(prepared, old, new)
        yield Line(kind="change", text=text, effects=said, warning=new.id in prepared.kept)
    elif new.formula and _is_rewritten(prepared, old, new):
        yield _change(f"Change the formula of {place}", effects.settings_of(new))
    elif new.options:
        yield from _options(prepared, old, new, place)
    if old.required != new.required:
        said = effects.of_requiring(prepared, old) if new.required else []
        yield _change(f"Make {place} {'required' if new.required else 'optional'}", *said)


def _is_rewritten(prepared: Prepared, old: Field, new: Field) -> bool:
    key = key_of(old)
    return stored_formula(old) != stored_formula(new) and key not in prepared.followed


def _options(prepared: Prepared, old: Field, new: Field, place: str) -> Iterator[Line]:
    renames = dict(prepared.options.get(key_of(old), {}))
    recased = {fold(option): option for option in new.options}
    gone = [option for option in old.options if option not in [*new.options, *renames]]
    renames |= {option: recased[fold(option)] for option in gone if fold(option) in recased}
    for was, now in renames.items():
        merges = now in old.options and now not in renames
        text = "Merge the option {} of {} into {}" if merges else "Rename the option {} of {} to {}"
        yield _change(text.format(was, place, now), effects.of_option(old, was))
    if added := [o for o in new.options if o not in [*old.options, *renames.values()]]:
        plural = "s" if len(added) > 1 else ""
        yield Line(kind="add", text=f"Add the option{plural} {listed(added)} to {place}")
    for option in (option for option in gone if option not in renames):
        said = [effects.of_option(old, option, kept=prepared.kept.get(new.id))]
        text = f"Remove the option {option} from {place}"
        yield Line(kind="remove", text=text, effects=said, warning=new.id in prepared.kept)
    staying = [option for option in old.options if option in new.options]
    if staying != [option for option in new.options if option in staying]:
        yield _change(f"Reorder the options of {place}")


def _views(prepared: Prepared, old: Table, new: Table) -> Iterator[Line]:
    fields = {field.id: field.id for field in old.fields if field.id in {f.id for f in new.fields}}

    def meaning(view: View) -> Any:
        settings = with_fields(view.settings, lambda field: fields.get(field.id))
        kept = {name: part for name, part in settings.items() if part}
        return view.type, view.name, view.group_by and view.group_by.id, kept

    before = {view.id: view for view in old.views}
    for view in new.views:
        was = before.pop(view.id, None)
        if was is None:
            yield Line(kind="add", text=f"Add the view “{view.name}” to {new.name}")
        elif meaning(was) != meaning(view) and f"view_{view.id}" not in prepared.followed:
            yield _change(f"Change the view “{was.name}” of {new.name}")
    for view in before.values():
        yield Line(kind="remove", text=f"Remove the view “{view.name}” from {new.name}")
    if _reordered(old.views, new.views):
        yield _change(f"Reorder the views of {new.name}")


def _rules(prepared: Prepared) -> Iterator[Line]:
    before = {rule.id: rule for rule in prepared.old.rules}
    for rule in prepared.new.rules:
        was, words = before.pop(rule.id, None), ["{}, {}.".format(*rules.wording(rule))]
        if was is None:
            words.append("It runs from now on. Records that are there already stay as they are.")
            yield Line(kind="add", text=f"Add the rule “{rule.name}”", effects=words)
        elif was.enabled != rule.enabled:
            yield _change(
                f"Switch {'on' if rule.enabled else 'off'} the rule “{rule.name}”", *words
            )
        elif f"rule_{rule.id}" not in prepared.followed:
            yield _change(f"Change the rule “{was.name}”", *words)
    for rule in before.values():
        yield Line(kind="remove", text=f"Remove the rule “{rule.name}”")
    if _reordered(prepared.old.rules, prepared.new.rules):
        yield _change("Reorder the rules")


def _reordered(old: Sequence[Any], new: Sequence[Any]) -> bool:
    before, after = [part.id for part in old], [part.id for part in new]
    return [id for id in before if id in after] != [id for id in after if id in before]
