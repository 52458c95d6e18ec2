"""Finding the table in a grid: its headings, and what lies above and below it."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from builder.records.imports import limits
from builder.records.imports.cells.words import NOTHING
from builder.records.imports.escaping import unescape
from builder.records.imports.files.grids import Grid, Row
from builder.records.limits import MAX_NAME
from builder.records.names import CONTROL, fold
from studio.errors import TooLarge
from studio.text import UNSTORABLE, quoted

LOOKED_AT = 60
FOOTER_ROWS = 8
VALUE = re.compile(r"[^\w]{0,3}\d[\d\W]*(T[\d:.+Z-]+)?|\S+@\S+\.\S+|https?://\S+")
PERIOD = re.compile(r"(19|20)\d\d([-/]\d\d?)?")
BRACKETED = re.compile(r"\(\D{1,20}\)|\[\D{1,20}\]")
UNIT = re.compile(
    r"(in )?([^\w\s?*#–—-]{1,2}[CF]?|[A-Z]{2}\$|EUR|USD|GBP|CHF|CAD|AUD|INR|JPY|SEK|NOK|DKK|PLN"
    r"|[kcmµ]?(m[23²³]?|g|[lL]|s|Wh?|V|Hz|Pa)|t|ha|h|hrs?|hours|mins?|days|years|pcs|units|each"
    r"|lbs?|oz|ft|in|mi|gal|bar|psi|ppm|rpm|mph|kcal|Stk|Stück)\.?( ?/ ?\w{1,6})?"
)
TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|suma|gesamt(summe)?|итого|合计|合計|المجموع)"
    r"( général| general)?:?( ?\(.*\))?:?",
    re.IGNORECASE,
)


class Frame:
    """`header_row` is the author's choice: None leaves it to us, and 0 says that there is none."""

    def __init__(self, grid: Grid, header_row: int | None, *, keep_footer: bool) -> None:
        self.grid, self.keep_footer, self.has_footer = grid, keep_footer, False
        rest = (row for row in grid.rows if "".join(row[1]).strip())
        self.top = list(islice(rest, LOOKED_AT))
        self.header_row = _header_row(self.top) if header_row is None else header_row
        self.header = next((cells for n, cells in self.top if n == self.header_row), [])
        below = [row for row in self.top if row[0] > self.header_row]
        self.headings: list[str] = []
        self.widen(_width(self.header, below))
        if self.header and not keep_footer and _is_units(below):
            grid.notes.append(f"{_describe(below[:1])} taken for units, and left out.")
            self.has_footer, below = True, below[1:]
        self._rows = chain(below, rest)
        if above := [row for row in self.top if row[0] < self.header_row]:
            grid.notes.append(f"{_describe(above)} above the headings, and left out.")
        if self.top and not self.header_row:
            grid.notes.append("No row is taken as headings, so the columns are numbered.")

    def widen(self, width: int) -> None:
        if width > limits.MAX_COLUMNS:
            raise TooLarge(
                f"{quoted(self.grid.name)} has {width:,} columns; "
                f"the limit is {limits.MAX_COLUMNS}."
            )
        for place in range(len(self.headings), width):
            cell = self.header[place] if place < len(self.header) else ""
            self.headings.append(distinct(tidy(cell) or f"Column {place + 1}", self.headings))

    def rows(self) -> Iterator[Row]:
        """The last few are held back until it is known that they are the last."""
        held: deque[Row] = deque()
        repeats, header = 0, self.header if len(self.header) > 1 else None
        for row in self._rows:
            if row[1] == header and not self.keep_footer:
                repeats += 1
                continue
            held.append(row)
            if len(held) > FOOTER_ROWS + 1:
                yield held.popleft()
        last = list(held)
        start = len(last) if self.keep_footer else _footer_start(last, len(self.headings))
        self.has_footer |= bool(repeats or last[start:])
        if repeats:
            self.grid.notes.append("Rows that repeat the headings are left out.")
        if last[start:]:
            self.grid.notes.append(f"{_describe(last[start:])} totals or a footer, and left out.")
        yield from last[:start]


def tidy(cell: str) -> str:
    """A cell as a name: one short line."""
    text = CONTROL.sub(" ", UNSTORABLE.sub("", unescape(cell.strip()).replace("\ufeff", "")))
    return " ".join(text.split())[:MAX_NAME].strip()


def distinct(name: str, taken: list[str]) -> str:
    folded, candidate, number = set(map(fold, taken)), name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = f"{name[: MAX_NAME - 4]} {number}"
    return candidate


def reach(cells: list[str]) -> int:
    """How many cells there are, up to the last that holds anything."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell]


def _header_row(top: list[Row]) -> int:
    if not top:
        return 0
    counts = sorted(len(_filled(cells)) for _, cells in top)
    usual = counts[len(counts) * 3 // 4]
    place = next(n for n, (_, cells) in enumerate(top) if len(_filled(cells)) * 2 > usual)
    while place + 2 < len(top) and _is_preamble(top[place], top[place + 1 : place + 6]):
        place += 1
    number, cells = top[place]
    if not _is_data(cells, top[place + 1 :]):
        return number
    # Headings that are mostly blank are still headings.
    above = top[place - 1] if place else None
    return above[0] if above and above[0] == number - 1 and len(above[1]) > 1 else 0


def _is_preamble(row: Row, following: list[Row]) -> bool:
    """A line such as "Exported:, 3 May", or headings of groups, over a fuller row of headings."""
    filled = _filled(row[1])
    for steps, (number, cells) in enumerate(following, 1):
        later = _filled(cells)
        if len(later) > len(filled):
            set_apart = number > row[0] + steps or any(map(VALUE.fullmatch, filled))
            return set_apart and not any(map(VALUE.fullmatch, later))
    return False


def _is_data(cells: list[str], below: list[Row]) -> bool:
    """Whether it has a number, date or address wherever the rows below have them."""
    valued = []
    for place, cell in enumerate(map(str.strip, cells)):
        column = _column(below, place)
        if cell and _holds_values(column):
            names_a_period = PERIOD.fullmatch(cell) and not all(map(PERIOD.fullmatch, column))
            valued.append(bool(VALUE.fullmatch(cell)) and not names_a_period)
    return bool(valued) and all(valued)


def _is_units(below: list[Row]) -> bool:
    """Whether the first row has only the likes of "kg" and "(per month)", above figures."""
    cells = [
        (n, cell.strip()) for _, row in below[:1] for n, cell in enumerate(row) if cell.strip()
    ]
    over_values = False
    for place, cell in cells:
        column = _column(below[1:], place)
        is_unit = UNIT.fullmatch(cell) and _holds_values(column)
        if cell in column or cell in NOTHING or not (is_unit or BRACKETED.fullmatch(cell)):
            return False
        over_values |= _holds_values(column)
    return over_values


def _column(rows: list[Row], place: int) -> list[str]:
    return _filled([cells[place] for _, cells in rows if place < len(cells)])


def _holds_values(column: list[str]) -> bool:
    return sum(map(bool, map(VALUE.fullmatch, column))) * 2 > len(column)


def _width(header: list[str], below: list[Row]) -> int:
    """A few rows that are longer than the header are faults. Many mean a blank heading."""
    reaches = sorted(reach(cells) for _, cells in below) or [0]
    if not header:
        return reaches[-1]
    return max(reach(header), min(len(header), reaches[-1]), reaches[(len(reaches) - 1) // 2])


def _footer_start(last: list[Row], width: int) -> int:
    start = len(last)
    # Remarks: after an empty row, in the first column alone, under rows that are fuller.
    for place in range(len(last) - 1, 0, -1):
        if width < 3 or reach(last[place][1]) > 1:
            break
        if last[place][0] > last[place - 1][0] + 1 and reach(last[place - 1][1]) > 1:
            start = place
    while start > 1 and _is_total(_filled(last[start - 1][1])):
        start -= 1
    return start


def _is_total(filled: list[str]) -> bool:
    figures = all(VALUE.fullmatch(cell) and "@" not in cell for cell in filled[1:])
    return bool(TOTAL.fullmatch(filled[0])) and figures and (len(filled) > 1 or "(" in filled[0])


def _describe(rows: list[Row]) -> str:
    text = quoted(", ".join(_filled(rows[0][1])), 40)
    if len(rows) == 1:
        return f"Row {rows[0][0]:,} ({text}) is"
    return f"Rows {rows[0][0]:,} to {rows[-1][0]:,} ({text}) are"
