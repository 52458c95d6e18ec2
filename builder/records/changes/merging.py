"""Carrying an edit of one plan over to another, part by part and setting by setting."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from builder.records.changes.renaming import Options, names_in, renamed
from builder.records.plan import Plan, PlanView
from studio.errors import Conflict
from studio.text import quoted

LISTS_OF_PARTS = {"objects", "fields", "views", "relations", "automations"}


def with_renames_followed(base: Plan, edited: Plan, options: Options) -> Plan:
    """The edited plan, in which whatever used a renamed part or option goes on using it."""
    return _merged(base, edited, renamed(base, names_in(edited), options), insist=True)


def rebased(base: Plan, edited: Plan, current: Plan, options: Options) -> Plan:
    """`current` with what `edited` changed in `base`. Refused if it changed the same thing."""
    if base == current:
        return edited
    old, ours, theirs = names_in(base), names_in(edited), names_in(current)
    names = old | ours | theirs
    for key, name in ours.items():
        if old.get(key, name) != name:
            if theirs.get(key, name) not in (old[key], name):
                raise _stale(theirs[key], "renamed")
            names[key] = name
    base, current = renamed(base, names, options), renamed(current, names, options)
    return _merged(base, renamed(edited, names), current, insist=False)


def _merged(base: Any, ours: Any, theirs: Any, insist: bool) -> Any:
    """Where both sides changed a setting, `insist` takes ours."""
    settings = {}
    for name in type(ours).model_fields:
        was, mine, other = (getattr(spec, name) for spec in (base, ours, theirs))
        if name in LISTS_OF_PARTS:
            settings[name] = _merged_list(was, mine, other, insist)
        elif was in (mine, other) or mine == other:
            settings[name] = other if mine == was else mine
        elif isinstance(was, BaseModel) and type(mine) is type(was) is type(other):
            settings[name] = _merged(was, mine, other, insist)
        elif insist or (isinstance(ours, PlanView) and name in ("columns", "sorts")):
            settings[name] = mine if insist else other
        else:
            raise _stale(getattr(theirs, "label", "") or getattr(theirs, "name", ""), "changed")
    return ours.model_copy(update=settings)


def _merged_list(
    base: Sequence[Any], ours: Sequence[Any], theirs: Sequence[Any], insist: bool
) -> list[Any]:
    old, mine, other = ({spec.key: spec for spec in specs} for specs in (base, ours, theirs))
    specs = {key: spec for key, spec in other.items() if key in mine or key not in old}
    for key, spec in mine.items():
        if key in old and key in other:
            specs[key] = _merged(old[key], spec, other[key], insist)
        elif key not in old:
            specs.setdefault(key, spec)
        elif spec != old[key] and not isinstance(spec, PlanView):
            raise _stale(getattr(spec, "label", "") or spec.name, "removed")
    return [specs[key] for key in _order(list(old), list(mine), list(other)) if key in specs]


def _order(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    shared = [key for key in ours if key in base and key in theirs]
    order = list(theirs)
    if shared != [key for key in base if key in shared]:
        moved = iter(shared)
        order = [next(moved) if key in shared else key for key in order]
    for place, key in enumerate(ours):
        if key not in order and key not in base:
            before = [each for each in ours[:place] if each in order]
            order.insert(order.index(before[-1]) + 1 if before else 0, key)
    return order


def _stale(name: str, happened: str) -> Conflict:
    subject = quoted(name) if name else "The same thing"
    return Conflict(f"{subject} has been {happened} since.", code="stale_change")
