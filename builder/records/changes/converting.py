"""Turning a field's values into those of its new type, options or target."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from builder.records import sql
from builder.records.changes.columns import Cells, read
from builder.records.changes.spellings import reader_for
from builder.records.limits import MAX_NAME, MAX_OPTIONS
from builder.records.names import fold
from builder.records.region import Region
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.references.models import Upload

UNFIT: Any = object()
WRITTEN = ("text", "long_text", "select", "multi_select")


def alters_values(old: Field, new: Field, options: Mapping[str, str]) -> bool:
    if old.formula and new.formula:
        return False
    if old.type != new.type or (old.target and old.target.id != new.linked.id):
        return True
    kept = [option for option in new.options if option in old.options]
    # Several choices are stored in the order of the options.
    reordered = kept != old.options and old.type == "multi_select"
    return bool(options) or len(kept) < len(old.options) or reordered


@dataclass
class Outcome:
    before: Cells
    after: Cells = field(default_factory=dict)
    unfit: dict[int, str] = field(default_factory=dict)  # The text of what did not convert.


class Conversion:
    """Most values go by way of their text, as if someone had typed them in again."""

    def __init__(self, old: Field, new: Field, options: Mapping[str, str], region: Region) -> None:
        self.old, self.new, self.options, self.region = old, new, options, region
        self.same_target = bool(old.target and new.target and old.target.id == new.target.id)

    def run(self, cells: Cells) -> Outcome:
        """Each distinct value is converted once."""
        outcome, distinct = Outcome(cells), set(map(_hashable, cells.values()))
        spell = self._reader(distinct)
        results = {value: self._convert(value, spell) for value in distinct}
        for id, value in cells.items():
            result = results[_hashable(value)]
            if result is UNFIT:
                outcome.unfit[id] = self.text_of(_hashable(value))
                continue
            if lost := self._lost_options(_hashable(value)):
                outcome.unfit[id] = ", ".join(lost)
            if result is not None and result is not False:
                outcome.after[id] = result
        return outcome

    def text_of(self, value: Any) -> str:
        return ", ".join(self._texts(value))

    def _reader(self, values: Iterable[Any]) -> Callable[[str], str]:
        if self.old.kind.key not in WRITTEN:
            return str
        return reader_for(self.new.type, [self.text_of(value) for value in values], self.region)

    def _convert(self, value: Any, spell: Callable[[str], str]) -> Any:
        if self.new.read_only or "file" in (self.old.type, self.new.type):
            return UNFIT
        try:
            return self.new.parse(self._sent(value, spell), self.region)
        except Invalid:
            return UNFIT

    def _sent(self, value: Any, spell: Callable[[str], str]) -> Any:
        old, new = self.old.kind, self.new.kind
        if self.new.target:
            ids = list(_items(value)) if self.same_target else self._records_called(value)
            return ids if self.new.many or len(ids) > 1 else ids[0]
        if new.has_options:
            picked = list(dict.fromkeys(self.options.get(t, t) for t in self._texts(value)))
            if old.key == new.key == "multi_select":
                return [option for option in picked if option not in self._lost_options(value)]
            return picked if isinstance(value, tuple) and new.key != "select" else ", ".join(picked)
        if old.key == "datetime" and new.key == "date":
            return value.astimezone(self.region.zone).date().isoformat()
        if (new.numeric or new.key == "rating") and (old.numeric or old.key == "checkbox"):
            return int(value) if old.key == "checkbox" else old.to_json(value)
        return spell(self.text_of(value))

    def _lost_options(self, value: Any) -> list[str]:
        """A record with several choices keeps those that are still options."""
        if not self.old.type == self.new.type == "multi_select":
            return []
        return [option for option in value if option in self._removed_options]

    @cached_property
    def _removed_options(self) -> set[str]:
        now = set(map(fold, self.new.options))
        return {old for old in self.old.options if fold(self.options.get(old, old)) not in now}

    def _texts(self, value: Any) -> list[str]:
        kind = self.old.kind
        if self.old.target:
            return [self._old_titles.get(id, "") for id in _items(value)]
        if kind.key == "file":
            return [self._file_names.get(value, str(value))]
        if kind.key == "checkbox":
            return ["Yes"]
        if kind.has_options:
            return list(_items(value))
        if kind.key == "datetime":
            return [kind.to_input(value, self.region).replace("T", " ")]
        return [f"{kind.to_json(value)}{'%' if kind.key == 'percent' else ''}"]

    def _records_called(self, value: Any) -> list[int]:
        titles = self._texts(value)
        if len(titles) == 1 and fold(titles[0]) not in self._new_ids:
            titles = titles[0].split(",")
        found = [self._new_ids.get(fold(title), []) for title in titles]
        if any(len(ids) != 1 for ids in found):
            raise Invalid("No one record has that title.")
        return [id for [id] in found]

    @cached_property
    def _old_titles(self) -> dict[int, str]:
        table = self.old.linked
        return {id: table.title_of(id, title) for id, title in _titles(table)}

    @cached_property
    def _new_ids(self) -> dict[str, list[int]]:
        ids = defaultdict(list)
        for id, title in _titles(self.new.linked):
            if title:
                ids[fold(title)].append(id)
        return ids

    @cached_property
    def _file_names(self) -> dict[Any, str]:
        held = f"SELECT DISTINCT {self.old.column} FROM {self.old.table.sql_name}"
        ids = [id for (id,) in sql.fetch(held) if id]
        return {id: upload.name for id, upload in Upload.objects.in_bulk(ids).items()}


def options_from(field: Field, region: Region) -> list[str]:
    """What the records hold already, commonest first, for a field that becomes a choice."""
    text_of = Conversion(field, field, {}, region).text_of
    values = Counter(map(_hashable, read(field).values()))
    options: dict[str, str] = {}
    for value, _ in values.most_common(MAX_OPTIONS):
        if len(text := text_of(value)) <= MAX_NAME and text.isprintable():
            options.setdefault(fold(text), text)
    return list(options.values())


def _titles(table: Table) -> list[tuple[Any, ...]]:
    if table.title.id < 0:
        return []
    title = f"CAST({table.title.column} AS text)"  # The same change may be making it text.
    return sql.fetch(f"SELECT id, {title} FROM {table.sql_name} WHERE {table.visible()}")


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _items(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)
