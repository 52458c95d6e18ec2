"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, Any

from builder.records.imports import limits
from builder.records.imports.files import encodings
from builder.records.imports.files.grids import Grid, Row
from studio.errors import Invalid
from studio.text import quoted

SAMPLE = 256 * 1024
SEPARATORS = "\t;,|"  # In a tie the rarer one is meant: "1,5;2,5" has two cells.
DECLARED = re.compile(r'"?sep=(.)"?[ ,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
NOT_A_TABLE = re.compile(r'\s*(<[?!a-zA-Z]|\[\s*\{|\{\s*"|%PDF-|\{\\rtf)')
BINARY = re.compile("[\x01-\x08\x0e-\x19]")
END_MARK = "\x1a"  # DOS ends a file with it.

csv.field_size_limit(limits.MAX_CELL)


class _Borrowed(io.TextIOWrapper):
    closed = False  # Otherwise every line would ask the stream, through several wrappers.

    def close(self) -> None:
        """The stream is its opener's, who may read it again."""


def read_delimited(
    name: str, stream: IO[bytes], encoding: str, separators: str = SEPARATORS
) -> Grid:
    guessed = bool(encoding)
    if not encoding:
        encoding, guessed = encodings.detect(stream)
    stream.seek(0)
    text = _Borrowed(stream, encoding, errors="replace", newline="")
    start = text.read(SAMPLE)
    sample = start.lstrip("\ufeff")
    if NOT_A_TABLE.match(sample) or len(BINARY.findall(sample)) > max(2, len(sample) / 100):
        raise Invalid(f"{quoted(name)} is not a spreadsheet. Save it as CSV or XLSX.")
    if declared := DECLARED.match(sample):
        separators, sample = declared[1], sample[declared.end() :]
        if separators in '"\\\r ':
            raise Invalid(f"{quoted(name)} cannot have {quoted(separators)} between its cells.")
    text.seek(0)
    text.read(len(start) - len(sample))
    dialect = _dialect(sample, separators, whole=len(start) < SAMPLE)
    rows = _rows(name, text, dialect)
    stem = PurePosixPath(name).stem
    return Grid(name, stem, rows, dialect["delimiter"], encoding if guessed else "")


def _dialect(sample: str, separators: str, *, whole: bool) -> dict[str, Any]:
    plain: list[dict[str, Any]] = [
        {"delimiter": each, "skipinitialspace": True} for each in separators
    ]
    dialect = max(plain, key=partial(_evenness, sample))
    quotings: list[dict[str, Any]] = [{}]
    if '\\"' in sample:
        quotings.append({"escapechar": "\\"})
    if dialect["delimiter"] in "\t|":  # Copied cells keep their quotes as they were typed.
        quotings.append({"quoting": csv.QUOTE_NONE})
    return next((dialect | q for q in quotings if _parses(sample, dialect | q, whole)), dialect)


def _evenness(sample: str, dialect: dict[str, Any]) -> tuple[float, bool]:
    """The share of rows that split into the same number of cells, and whether the first does."""
    widths = []
    with suppress(csv.Error):
        for row in islice(csv.reader(io.StringIO(sample, newline=""), **dialect), 200):
            if any(row):
                widths.append(len(row))
    split = Counter(width for width in widths if width > 1)
    if not split:
        return 0, dialect["delimiter"] == ","
    # Rows that leave out their empty last cells still count for something.
    usual = split.most_common(1)[0][1]
    return round((usual + split.total()) / len(widths), 1), widths[0] > 1


def _parses(sample: str, dialect: dict[str, Any], whole: bool) -> bool:
    try:
        for _ in csv.reader(io.StringIO(sample, newline=""), strict=True, **dialect):
            pass
    except csv.Error as error:
        return not whole and "end of data" in str(error)
    return True


def _lines(name: str, text: IO[str], taken: list[str]) -> Iterator[str]:
    for line in iter(partial(text.readline, limits.MAX_LINE), ""):
        if len(line) == limits.MAX_LINE:
            raise Invalid(f"A line of {quoted(name)} is over {limits.MAX_LINE:,} characters long.")
        # Old systems pad cells with NUL.
        taken.append(line.rstrip(END_MARK).replace("\x00", ""))
        yield taken[-1]


def _rows(name: str, text: IO[str], dialect: dict[str, Any]) -> Iterator[Row]:
    """Strict, because a quote left open would swallow the rows after it without a word."""
    taken: list[str] = []  # The lines of the row that is being read.
    reader, number = csv.reader(_lines(name, text, taken), strict=True, **dialect), 0
    while True:
        try:
            for cells in reader:
                number += 1
                taken.clear()
                yield number, cells
            return
        except csv.Error as error:
            number += 1
            repaired = _repaired(taken, dialect)
            if repaired is None:
                raise Invalid(f"Row {number:,} of {quoted(name)} {_fault(error)}") from None
            taken.clear()
            yield number, repaired


def _repaired(lines: list[str], dialect: dict[str, Any]) -> list[str] | None:
    """One line whose only fault is spaces after a closing quote."""
    separator = re.escape(dialect["delimiter"])
    with suppress(csv.Error, ValueError):
        [line] = lines
        trimmed = re.sub(rf'" +(?={separator}|[\r\n]*$)', '"', line)
        return next(csv.reader([trimmed], strict=True, **dialect))
    return None


def _fault(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"has a cell of over {limits.MAX_CELL:,} characters, or a quote that is not closed."
    return (
        'has a quote (") that is not closed, or that is followed by more text. '
        'Inside a quoted cell, write a quote twice ("").'
    )
