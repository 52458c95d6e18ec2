"""XLSX workbooks. Cells become the text that a CSV of them would hold, with no digit lost."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from builder.records.imports import limits
from builder.records.imports.files.grids import Grid, Row
from studio.errors import Invalid, Refusal, TooLarge
from studio.text import quoted

MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
UNCALCULATED = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")
EMPTY_TEXT = re.compile(rb't="str"[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)</c>')
CURRENCY = re.compile(r"\[\$([^\]-]+)|([$€£¥₹₩₽₺₪])")
LAST_ROW = 1_048_576
CHUNK = 1024 * 1024


def read_workbook(name: str, stream: IO[bytes]) -> Iterator[Grid]:
    with _refusing_damage(name):
        book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            notes: list[str] = []
            hidden = sheet.sheet_state != "visible"
            yield Grid(name, sheet.title, _rows(name, sheet, notes), hidden=hidden, notes=notes)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes.
        raise Invalid(f"{quoted(name)} is damaged. Open it and save it again.") from error


def _rows(name: str, sheet: Any, notes: list[str]) -> Iterator[Row]:
    with _refusing_damage(name):
        merges = _scan(sheet, notes)
        sheet.reset_dimensions()  # Some programs state the wrong size.
        carried: dict[int, tuple[int, str]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > LAST_ROW:
                raise TooLarge(f"{quoted(name)} has more than {limits.MAX_ROWS:,} rows.")
            cells = ["" if cell.value is None else _text(cell) for cell in row]
            for place, (last, text) in list(carried.items()):
                cells += [""] * (place + 1 - len(cells))
                cells[place] = text
                if last <= number:
                    del carried[place]
            for place, last in merges.get(number, []):
                if place < len(cells):
                    carried[place] = last, cells[place]
            yield number, cells


def _scan(sheet: Any, notes: list[str]) -> dict[int, list[tuple[int, int]]]:
    """Cells merged downwards, by first row. Streaming, openpyxl does not report them."""
    ranges, uncalculated, tail = set(), False, b""
    with sheet._get_source() as xml:
        while chunk := xml.read(CHUNK):
            both, tail = tail + chunk, chunk[-200:]
            if b"mergeCell " in both:
                ranges.update(MERGE.findall(both))
            if b"<f" in chunk and not uncalculated:
                whole = chunk[chunk.find(b"<c ") :]
                uncalculated = len(UNCALCULATED.findall(whole)) > len(EMPTY_TEXT.findall(whole))
    if uncalculated:
        notes.append(
            "Some formulas were saved without their results, so those cells are empty. "
            "Open the file in a spreadsheet program and save it again to get them."
        )
    merges = defaultdict(list)
    for cells in ranges:
        left, top, _, bottom = range_boundaries(cells.decode())
        if left and top and bottom and bottom > top:
            merges[top].append((left - 1, bottom))
    if merges:
        notes.append("A cell that is merged over several rows is repeated in each of them.")
    return merges


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime):
        return value.isoformat(" ") if value.time() != time() else value.date().isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        return f"{'-' * (value < timedelta())}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return _number(value, *_style(cell.number_format or ""))


def _number(value: float, percent: bool, symbol: str, digits: int) -> str:
    # Spreadsheets keep 15 digits. Any beyond those are the noise of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if percent:
        return f"{number.scaleb(2):f}%"
    if symbol:
        return f"{number:f} {symbol}"
    return f"{number:f}".zfill(digits if isinstance(value, int) else 0)


@lru_cache(1000)
def _style(pattern: str) -> tuple[bool, str, int]:
    """Whether it shows a percentage, its currency, and the digits that it pads with zeros."""
    first = pattern.split(";")[0]
    money = CURRENCY.search(first.replace("[$-", "["))
    padded = len(first) if re.fullmatch("00+", first) else 0
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", first)
    return percent, (money[1] or money[2]) if money else "", padded
