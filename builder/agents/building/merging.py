"""Building again: a three-way merge, by key, of the editor's changes and the design's."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from builder.agents.parsing import parse
from builder.agents.parts import KEYED, Group, Parts, assembled, parts_of
from builder.agents.shapes.config import Config
from builder.agents.shapes.http import Http
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Tool
from builder.agents.tools.http import http_problems
from builder.agents.wording import detail_name, in_words, label_of
from studio.text import quoted

Content = TypeVar("Content", Config, Overview)

REMOVED = "Removed"


class Clash(BaseModel):
    """A part that the editor and the design both changed, in different ways."""

    name: str
    sentence: str
    yours: str
    proposed: str
    can_overwrite: bool = False  # Whether the author may have the design's version instead.


@dataclass
class Merged(Generic[Content]):
    content: Content
    base: Content  # For the next merge. A clash keeps its old base, so it shows until settled.
    conflicts: list[Clash]


def merge(
    base: Content, yours: Content, proposed: Content, *, overwrite: bool = False
) -> Merged[Content]:
    """Where both changed the same detail, yours stays, unless it is to be overwritten."""
    old = parts_of(base)
    mine, theirs = parts_of(yours, like=old), parts_of(proposed, like=old)
    merger = _Merger(overwrite)
    merged: Parts = {}
    bases: Parts = {}
    for name in old:
        merged[name], bases[name] = merger.group(name, old[name], mine[name], theirs[name])
    merger.keep_what_is_used(merged, mine, theirs)
    shape = type(base)
    return Merged(parse(shape, assembled(merged)), parse(shape, assembled(bases)), merger.conflicts)


@dataclass
class _Merger:
    overwrite: bool
    conflicts: list[Clash] = field(default_factory=list)

    def group(self, name: str, old: Group, mine: Group, theirs: Group) -> tuple[Group, Group]:
        values, bases = {}, {}
        for key in _order(old, mine, theirs):
            sides = old.get(key), mine.get(key), theirs.get(key)
            label = label_of(name, key, sides[1] or sides[2])
            if name in KEYED and None not in sides:
                values[key], bases[key] = self._by_detail(label, *sides)
            else:
                values[key], bases[key] = self._value(label, *sides)
        return _present(values), _present({key: bases[key] for key in theirs | bases})

    def keep_what_is_used(self, merged: Parts, mine: Parts, theirs: Parts) -> None:
        """One side may have removed what the other has begun to use."""
        for name in ("procedures", "specialists", "tools", "capabilities"):
            for key in sorted(_used(merged)[name] - merged[name].keys()):
                yours, proposed = mine[name].get(key), theirs[name].get(key)
                if value := yours or proposed:
                    merged[name][key] = value
                    label = label_of(name, key, value)
                    self._note(
                        label, "was removed, but is still used, so it stays", yours, proposed
                    )

    def _by_detail(self, label: str, old: Any, mine: Any, theirs: Any) -> tuple[Any, Any]:
        values, bases = {}, {}
        for name, was in old:
            sides = was, getattr(mine, name), getattr(theirs, name)
            if isinstance(sides[1], Http):  # Only the author connects a tool, or disconnects it.
                values[name], bases[name] = sides[1:]
            else:
                values[name], bases[name] = self._value(f"{label} ({detail_name(name)})", *sides)
        merged = old.model_copy(update=values)
        if isinstance(merged, Tool) and any(http_problems(merged)):
            self._note(
                label, "stays as it is: the change does not fit its connection", mine, theirs
            )
            return mine, old
        return merged, old.model_copy(update=bases)

    def _value(self, label: str, old: Any, mine: Any, theirs: Any) -> tuple[Any, Any]:
        if theirs == old:
            return mine, theirs
        if mine in (old, theirs) or self.overwrite:
            return theirs, theirs
        if label in ("the rule", "the fact", "the instruction"):
            label += f" {quoted(old)}"
        what = "was changed both in the editor and here. Yours stays"
        self._note(label, what, mine, theirs).can_overwrite = True
        return mine, old

    def _note(self, label: str, what: str, yours: Any, proposed: Any) -> Clash:
        name = label[0].upper() + label[1:]
        yours, proposed = (in_words(each).strip() or REMOVED for each in (yours, proposed))
        clash = Clash(name=name, sentence=f"{name} {what}.", yours=yours, proposed=proposed)
        self.conflicts = [each for each in self.conflicts if each.name != name] + [clash]
        return clash


def _order(old: Group, mine: Group, theirs: Group) -> list[str]:
    """The side that moved things leads. What only the other has follows its own neighbour."""
    moved = [key for key in mine if key in old] != [key for key in old if key in mine]
    leading, other = (mine, theirs) if moved else (theirs, mine)
    order, place = list(leading), 0
    for key in other:
        if key not in leading:
            order.insert(place, key)
        place = order.index(key) + 1
    return order


def _present(group: Group) -> Group:
    return {key: value for key, value in group.items() if value is not None}


def _used(parts: Parts) -> dict[str, set[Any]]:
    procedures, nodes = parts["procedures"].values(), parts["nodes"].values()
    steps = [step for procedure in procedures for step in procedure.steps]
    guarded = any(tool.requires_verification for tool in parts["tools"].values())
    return {
        "procedures": {node.procedure for node in nodes} - {None},
        "specialists": {procedure.specialist for procedure in procedures} - {None},
        "tools": {each.tool for each in (*steps, *nodes)} - {None},
        "capabilities": {"identity"} if guarded else set(),
    }
