"""Cleaned cells, a few thousand rows at a time and column by column.

A file is parsed once. Its batches are kept as lines of JSON, which every later pass reads.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from django.core.files.storage import default_storage
from pydantic_core import PydanticSerializationError, to_json

from builder.records.imports.escaping import unescape
from builder.records.imports.files.framing import Frame, reach
from builder.records.imports.files.grids import Row

BATCH_ROWS = 5_000
BATCH_CELLS = 200_000
BATCH_CHARACTERS = 4_000_000
SIGNS_OF_ESCAPES = ("\n'", "\nNULL\n", "\n\\N\n", '\n="')


@dataclass
class Batch:
    numbers: list[int]
    columns: list[list[str]]
    # The cells of rows that are longer than the headings, by place in the batch.
    overhangs: list[tuple[int, list[str]]]

    def write(self, spool: IO[bytes]) -> None:
        parts = [self.numbers, self.columns, self.overhangs]
        try:
            line = to_json(parts)  # Four times as fast.
        except PydanticSerializationError:  # Half a surrogate pair, which loading will refuse.
            line = json.dumps(parts).encode()
        spool.write(line + b"\n")

    def only(self, places: Sequence[int]) -> "Batch":
        """These rows, none of which is too long."""
        columns = [[column[place] for place in places] for column in self.columns]
        return Batch([self.numbers[place] for place in places], columns, [])


def batches_of(frame: Frame) -> Iterator[Batch]:
    rows: list[Row] = []
    characters, most = 0, min(BATCH_ROWS, BATCH_CELLS // max(1, len(frame.headings)))
    for row in frame.rows():
        rows.append(row)
        characters += len("".join(row[1])) + len(row[1])
        if len(rows) == most or characters > BATCH_CHARACTERS:
            yield _batch(rows, frame)
            rows, characters = [], 0
    if rows:
        yield _batch(rows, frame)


def spooled(path: str, width: int) -> Iterator[Batch]:
    with default_storage.open(path) as spool:
        for line in iter(spool.readline, b""):
            batch = Batch(*json.loads(line))
            # A workbook may have gained columns further down.
            batch.columns += [[""] * len(batch.numbers)] * (width - len(batch.columns))
            yield batch


def _batch(rows: list[Row], frame: Frame) -> Batch:
    table = [cells for _, cells in rows]
    if not frame.grid.separator:  # In a workbook, no stray separator can have shifted a row.
        frame.widen(max(map(reach, table)))
    width, overhangs = len(frame.headings), []
    for place, cells in enumerate(table):
        if len(cells) != width:
            if (end := reach(cells)) > width:
                overhangs.append((place, cells[width:end]))
            table[place] = (cells + [""] * width)[:width]
    columns = [_cleaned(column) for column in zip(*table, strict=True)]
    return Batch([number for number, _ in rows], columns, overhangs)


def _cleaned(column: Sequence[str]) -> list[str]:
    cells = list(map(str.strip, column))
    joined = "\n" + "\n".join(cells) + "\n"
    if "\r" in joined:
        cells = [cell.replace("\r\n", "\n") for cell in cells]
    if any(sign in joined for sign in SIGNS_OF_ESCAPES):
        cells = list(map(unescape, cells))
    return cells
