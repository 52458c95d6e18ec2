"""What reading found out about each sheet and column. Plans and questions go by this alone."""

from pydantic import BaseModel

MAX_VALUES = 300
# The columns that a file of rejected rows adds.
ROW, REASON = "Row in the file", "Why it was left out"


class Misses(BaseModel):
    """The cells that one way of reading a column cannot read."""

    count: int = 0
    example: str = ""


class Column(BaseModel):
    heading: str
    filled: int = 0
    nothings: int = 0  # Cells such as "n/a", which count as filled.
    longest: int = 0
    multiline: bool = False
    values: list[str] = []  # The first distinct ones.
    has_more: bool = False
    repeats: bool = False  # A repeat far down a long file may go unseen.
    items: list[str] | None = []  # Of cells read as lists; None if they cannot be options.
    # By reading: ".", ",", "dmy", "mdy", "ymd", "checkbox", "email", "phone", "url".
    # A reading that fails on most cells is not kept up.
    misses: dict[str, Misses] = {}
    torn: dict[str, str] = {}  # A cell that two readings disagree on, by "one other".
    coded: bool = False  # It has digits that a number would lose.
    units: list[str] = []  # Currency and percent signs, and "" for none.
    places: int = 0  # Counted only from five.
    computed: bool = False  # Its fractions run on, as a spreadsheet's results do.
    timed: bool = False
    refers_to: str | None = None  # The column of another sheet, or field, that its cells name.
    dangling: Misses = Misses()  # Cells that name no row there.

    @property
    def meaningful(self) -> int:
        return self.filled - self.nothings

    def best(self, *readings: str) -> list[str]:
        """Those of the readings that miss least."""
        counts = {name: self.misses[name].count for name in readings if name in self.misses}
        return [name for name, count in counts.items() if count == min(counts.values())]

    def fits(self, *readings: str) -> bool:
        best = self.best(*readings)
        return bool(best and self.meaningful and not self.misses[best[0]].count)


class Sheet(BaseModel):
    index: int
    file: str
    name: str
    spool: str = ""
    separator: str = ""
    encoding: str = ""
    hidden: bool = False
    # Set in one of our own exports, where nothing is left to guess.
    exported_from: str = ""
    time_zone: str = ""
    id_heading: str | None = None
    header_row: int = 0
    has_footer: bool = False
    top: list[tuple[int, str]] = []  # Rows that could be the headings.
    rows: int = 0
    overlong: int = 0
    columns: list[Column] = []
    notes: list[str] = []

    @property
    def key(self) -> str:
        """The key of its table in the plan."""
        return f"sheet_{self.index}"

    @property
    def exact(self) -> bool:
        return bool(self.exported_from)

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def column(self, heading: str | None) -> Column:
        return self.columns[self.headings.index(heading or "")]
