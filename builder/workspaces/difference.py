"""What changed between two plans, in sentences for their author."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from builder.records.fields.base import is_blank
from builder.records.names import fold
from builder.records.plan import Plan, PlanAutomation, PlanField, PlanObject, PlanRelation
from builder.records.rules import describe
from builder.workspaces.card import references, words
from builder.workspaces.card.keys import with_keys
from builder.workspaces.card.references import same
from builder.workspaces.card.words import label_of, link_phrase
from studio.text import counted, listed

__all__ = ["Change", "plan_difference"]

Item = TypeVar("Item", PlanObject, PlanField, PlanRelation, PlanAutomation)


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "changed"]
    text: str

    def __str__(self) -> str:
        return self.text


def plan_difference(old: Plan, new: Plan) -> list[Change]:
    """Each change once: what only follows from a rename is not listed again."""
    old, new = with_keys(old), with_keys(new)
    tables = _paired(old.objects, new.objects)
    kept = [(was, now) for was, now in tables if was and now]
    changes = [*_workspace(old, new), *(c for pair in tables for c in _table(*pair))]

    # Bring the old plan up to date with each rename, so that only other differences remain.
    renames = {fold(was.name): now.name for was, now in kept}
    followers = {link.key for link in old.relations if _named_after_target(link)}
    references.repoint_tables(old, renames)
    for was, now in kept:
        was.name = now.name
    links = _paired(old.relations, new.relations)
    for was, now in kept:
        fields = _paired(was.fields, now.fields)
        own_links = [(a, b) for a, b in links if a and same(a.source_object, now.name)]
        names = {fold(a.name): b.name for a, b in [*fields, *own_links] if a and b}
        references.repoint_columns(old, was, names)
        changes += [change for pair in fields for change in _field(now, *pair)]
        gone = {fold(a.name) for a, b in [*fields, *own_links] if a and not b}
        changes += [*_field_order(was, fields), *_rows(was, now, gone), *_views(was, now)]
    changes += [change for pair in links for change in _link(*pair, followers)]
    rules = _paired(old.automations, new.automations)
    return changes + [change for pair in rules for change in _rule(new, *pair)]


def _paired(old: Sequence[Item], new: Sequence[Item]) -> list[tuple[Item | None, Item | None]]:
    """Each new item with its old self, in the new order; then the items that are gone."""
    left = list(old)
    partners: dict[int, Item] = {}
    for identity in (_key, _full_name):
        for place, now in enumerate(new):
            found = [at for at, was in enumerate(left) if identity(was) == identity(now)]
            if found and place not in partners:
                partners[place] = left.pop(found[0])
    pairs: list[tuple[Item | None, Item | None]] = [
        (partners.get(place), now) for place, now in enumerate(new)
    ]
    pairs.extend((was, None) for was in left)
    return pairs


def _key(item: Any) -> str | None:
    return item.key


def _full_name(item: Any) -> tuple[str, str]:
    return fold(item.source_object if isinstance(item, PlanRelation) else ""), fold(item.name)


def _changed(text: str) -> Change:
    return Change("changed", text)


def _workspace(old: Plan, new: Plan) -> Iterator[Change]:
    if old.template_name != new.template_name:
        yield _changed(f"Renamed the workspace to {new.template_name}")
    if old.description != new.description:
        yield _changed("Changed the workspace’s description")
    if old.category != new.category:
        yield _changed("Changed the workspace’s category")


def _table(was: PlanObject | None, now: PlanObject | None) -> Iterator[Change]:
    if was and now:
        if was.name != now.name:
            yield _changed(f"Renamed the table {was.name} to {now.name}")
        if was.description != now.description:
            yield _changed(f"Changed the description of {now.name}")
        if was.is_contact != now.is_contact:
            yield _changed(f"Marked {now.name} as {'' if now.is_contact else 'not '}people")
    elif now:
        yield Change("added", f"Added the table {now.name}")
    elif was:
        yield Change("removed", f"Removed the table {was.name}")


def _field(table: PlanObject, was: PlanField | None, now: PlanField | None) -> Iterator[Change]:
    if was and now:
        if label_of(was) != label_of(now):
            yield _changed(f"Renamed the field {label_of(was)} in {table.name} to {label_of(now)}")
        yield from _settings(table, was, now)
    elif now:
        yield Change("added", f"Added the field {label_of(now)} to {table.name}")
    elif was:
        yield Change("removed", f"Removed the field {label_of(was)} from {table.name}")


def _settings(table: PlanObject, was: PlanField, now: PlanField) -> Iterator[Change]:
    field = f"{label_of(now)} in {table.name}"
    if was.required != now.required:
        yield _changed(f"Made {field} {'required' if now.required else 'optional'}")
    if was.type != now.type:
        before, after = words.type_label(was.type).lower(), words.type_label(now.type).lower()
        yield _changed(f"Changed {field} from {before} to {after}")
    elif (was.formula or "") != words.formula_with_names(table, now.formula or ""):
        formula = words.formula_with_labels(table, now.formula or "")
        yield _changed(f"Changed the formula of {field} to {formula}")
    elif not same(was.source_object, now.source_object):
        yield _changed(f"Made {field} pick from {now.source_object}")
    if was.options and now.options:
        yield from _options(field, was.options, now.options)


def _options(field: str, old: list[str], new: list[str]) -> Iterator[Change]:
    def phrase(options: list[str]) -> str:
        return f"the option{'s' if len(options) > 1 else ''} {listed(options)}"

    if added := [option for option in new if option not in old]:
        yield Change("added", f"Added {phrase(added)} to {field}")
    if removed := [option for option in old if option not in new]:
        yield Change("removed", f"Removed {phrase(removed)} from {field}")
    if not added and not removed and old != new:
        yield _changed(f"Reordered the options of {field}")


def _field_order(
    was: PlanObject, fields: list[tuple[PlanField | None, PlanField | None]]
) -> Iterator[Change]:
    places = [was.fields.index(before) for before, after in fields if before and after]
    if places != sorted(places):
        yield _changed(f"Reordered the fields of {was.name}")


def _rows(was: PlanObject, now: PlanObject, gone: set[str]) -> Iterator[Change]:
    """`gone` names the removed columns, whose values went with them."""

    def cells(row: dict[str, Any]) -> dict[str, str]:
        filled = {fold(name): str(value) for name, value in row.items() if not is_blank(value)}
        return {name: value for name, value in filled.items() if name not in gone}

    old, new = [cells(row) for row in was.sample_rows], [cells(row) for row in now.sample_rows]
    for row in list(old):
        if row in new:
            old.remove(row)
            new.remove(row)
    if edited := min(len(old), len(new)):
        yield _changed(f"Changed {counted(edited, 'sample row')} of {now.name}")
    if added := len(new) - edited:
        yield Change("added", f"Added {counted(added, 'sample row')} to {now.name}")
    if removed := len(old) - edited:
        yield Change("removed", f"Removed {counted(removed, 'sample row')} from {now.name}")


def _views(was: PlanObject, now: PlanObject) -> Iterator[Change]:
    old, new = ([(v.type, v.name, fold(v.group_by or "")) for v in t.views] for t in (was, now))
    if old != new:
        yield _changed(f"Changed the views of {now.name}")


def _named_after_target(link: PlanRelation) -> bool:
    return same(label_of(link), link.target_object)


def _link(
    was: PlanRelation | None, now: PlanRelation | None, followers: set[str | None]
) -> Iterator[Change]:
    """`followers` holds the keys of the links that were named after their targets."""
    if was and now:
        ends = f"from {now.source_object} to {now.target_object}"
        if not same(was.source_object, now.source_object) or not same(
            was.target_object, now.target_object
        ):
            yield _changed(f"Changed {link_phrase(was)} to go {ends}")
        followed = was.key in followers and _named_after_target(now)
        if label_of(was) != label_of(now) and not followed:
            yield _changed(f"Renamed the link {label_of(was)} {ends}: it is now {label_of(now)}")
        if was.relation_type != now.relation_type:
            number = "many records" if now.relation_type == "hasMany" else "one record"
            yield _changed(f"Changed {link_phrase(now)} to hold {number}")
    elif now:
        yield Change("added", f"Added {link_phrase(now)}")
    elif was:
        yield Change("removed", f"Removed {link_phrase(was)}")


def _rule(plan: Plan, was: PlanAutomation | None, now: PlanAutomation | None) -> Iterator[Change]:
    if was and now:
        if was.name != now.name:
            yield _changed(f"Renamed the rule “{was.name}” to “{now.name}”")
        if _meaning(was) != _meaning(now):
            when, then = describe(now, plan)
            yield _changed(f"Changed the rule “{now.name}”: {when}, {then}")
    elif now:
        yield Change("added", f"Added the rule “{now.name}”")
    elif was:
        yield Change("removed", f"Removed the rule “{was.name}”")


def _meaning(rule: PlanAutomation) -> list[str | None]:
    trigger, action = rule.trigger, rule.action
    names = (rule.object, trigger.field, action.field, action.target_object or rule.object)
    values = (trigger.type, trigger.to_value, action.type, action.value)
    return [*(fold(name or "") for name in names), *values]
