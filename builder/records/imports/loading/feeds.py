"""Converting a batch, column by column. Each different cell is converted once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from builder.records.fields.texts import Text
from builder.records.imports.cells.words import are_plain
from builder.records.imports.files.batches import Batch
from builder.records.imports.loading.converters import Converter
from builder.records.schema import Field
from studio.errors import Invalid
from studio.text import UNSTORABLE

Columns = dict[Field, list[Any]]  # Values as they are stored.
Problems = dict[int, list[str]]  # By place in the batch.


@dataclass
class Feed:
    """One column on its way into one field."""

    field: Field
    heading: str
    place: int
    convert: Converter
    lenient: bool = False  # The cell is kept in another field too, so a miss loses nothing.

    def values(self, cells: list[str], problems: Problems) -> list[Any]:
        if self._is_plain_text(cells) or are_plain(self.field.type, cells):
            return [cell or None for cell in cells]
        known, errors = {"": None}, {}
        for cell in set(cells) - {""}:
            try:
                known[cell] = self.convert(cell)
            except Invalid as refusal:
                known[cell], errors[cell] = None, refusal.message
        if errors and not self.lenient:
            for place, cell in enumerate(cells):
                if cell in errors:
                    problems[place].append(f"{self.heading}: {errors[cell]}")
        return list(map(known.__getitem__, cells))

    def _is_plain_text(self, cells: list[str]) -> bool:
        kind = self.field.kind
        if not (self.field.type in ("text", "long_text") and isinstance(kind, Text)):
            return False
        return max(map(len, cells), default=0) <= kind.limit and not UNSTORABLE.search(
            "".join(cells)
        )


def convert(feeds: Iterable[Feed], batch: Batch) -> tuple[Columns, Problems]:
    problems: Problems = defaultdict(list)
    columns = {feed.field: feed.values(batch.columns[feed.place], problems) for feed in feeds}
    return columns, problems
