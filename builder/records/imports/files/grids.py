from collections.abc import Iterator
from dataclasses import dataclass, field

Row = tuple[int, list[str]]  # Its number, as a spreadsheet would show it, and its cells.


@dataclass
class Grid:
    """A text file or a sheet, as rows of text. They can be read once."""

    file: str
    name: str
    rows: Iterator[Row]
    separator: str = ""  # Empty in a workbook.
    encoding: str = ""  # Set only where it was guessed or chosen.
    hidden: bool = False
    notes: list[str] = field(default_factory=list)
