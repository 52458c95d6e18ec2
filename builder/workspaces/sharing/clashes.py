"""Tables that a template and a workspace both have, and what is to be done about each."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from builder.records.limits import MAX_NAME
from builder.records.names import clean_name, find, fold
from builder.records.plan import Plan
from studio.errors import Invalid
from studio.text import quoted


@dataclass(frozen=True)
class Resolution:
    names: dict[str, str]  # What each of the template's tables is called in the workspace.
    reused: frozenset[str]  # The template's tables that the workspace has already.


def free_name(name: str, taken: Container[str], separator: str = " ") -> str:
    """The name itself, or else the first of "Name 2", "Name 3"... `taken` holds folded names."""
    endings = ("" if number == 1 else f"{separator}{number}" for number in count(1))
    candidates = (name[: MAX_NAME - len(ending)] + ending for ending in endings)
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def suggested_names(plan: Plan, existing: Plan, avoid: Iterable[str] = ()) -> dict[str, str]:
    """A free name for each of the template's tables whose own is taken."""
    taken = {fold(table.name) for table in [*existing.objects, *plan.objects]}
    taken.update(map(fold, avoid))
    names = {}
    for table in plan.objects:
        if find(existing.objects, table.name):
            names[table.name] = free_name(table.name, taken)
            taken.add(fold(names[table.name]))
    return names


def resolve(
    plan: Plan, existing: Plan, rename: Mapping[str, str], reuse: Iterable[str]
) -> Resolution:
    """Apply the person's choices. A clash that they leave open gets its suggested name."""
    names = {table.name: table.name for table in plan.objects}
    names |= suggested_names(plan, existing, avoid=rename.values())
    renamed = {_own_name(plan, name): new_name for name, new_name in rename.items()}
    for name, new_name in renamed.items():
        names[name] = clean_name(new_name, what=f"The new name for {quoted(name)}")
    reused = frozenset(_own_name(plan, name) for name in reuse)
    for name in reused:
        if name in renamed:
            raise Invalid(f"{quoted(name)} cannot be both renamed and reused. Choose one.")
        if (table := find(existing.objects, name)) is None:
            raise Invalid(f"The workspace has no table {quoted(name)} to reuse.")
        names[name] = table.name
    _check_distinct([new for name, new in names.items() if name not in reused], existing)
    return Resolution(names, reused)


def _own_name(plan: Plan, name: str) -> str:
    if table := find(plan.objects, name):
        return table.name
    raise Invalid(f"The template has no table {quoted(name)}.")


def _check_distinct(new_names: list[str], existing: Plan) -> None:
    taken = {fold(table.name) for table in existing.objects}
    for name in new_names:
        if fold(name) in taken:
            raise Invalid(f"There would be two tables called {quoted(name)}. Choose another name.")
        taken.add(fold(name))
