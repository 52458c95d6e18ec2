from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from builder.records.names import find
from builder.records.schema import Field, Schema, Table, Values
from studio.errors import Invalid
from studio.text import UNSTORABLE, quoted

Path = tuple[str | int, ...]

PROBLEMS_IN_MESSAGE = 10


@dataclass(frozen=True)
class Problem:
    path: Path
    message: str


@dataclass
class Draft:
    """A schema that is being added to, with its sample rows and all that is wrong with it."""

    schema: Schema = field(default_factory=Schema)
    problems: list[Problem] = field(default_factory=list)
    # As they were sent, by field slug. They are read again in the organisation's time zone.
    samples: dict[Table, list[Values]] = field(default_factory=dict)
    sample_titles: dict[Table, list[str]] = field(default_factory=dict)
    paths: dict[Field, Path] = field(default_factory=dict)
    # Fields that have been reported. They keep their names, so that one mistake is one problem.
    broken: set[Field] = field(default_factory=set)
    # By their keys in the plan: the stored parts that are being drafted again, whose ids and slugs
    # stay, and the parts that have been drafted.
    known: dict[str, Table | Field] = field(default_factory=dict)
    parts: dict[str, Table | Field] = field(default_factory=dict)
    ids: Iterator[int] = field(default_factory=lambda: count(-1, -1))

    def report(self, path: Path, message: str) -> None:
        self.problems.append(Problem(path, message))

    @contextmanager
    def at(self, *path: str | int, about: str = "") -> Iterator[None]:
        """Turn a refusal into a problem at this place, and carry on after the block."""
        try:
            yield
        except Invalid as refusal:
            self.report(path, f"{about}: {refusal.message}" if about else refusal.message)

    def count(self, path: Path, holder: str, number: int, things: str, limit: int) -> None:
        if number > limit:
            self.report(path, f"{holder} would have {number:,} {things}; the limit is {limit:,}.")

    def table(self, name: str | None) -> Table:
        table = find(self.schema.tables, name)
        if table is None:
            raise Invalid(f"There is no table {quoted(name)}." if name else "Choose a table.")
        return table

    def check(self) -> None:
        if self.problems:
            raise refuse(self.problems)


def field_named(table: Table, name: str | None) -> Field:
    found = find(table.fields, name) if name else None
    if found is None:
        missing = f"{quoted(table.name)} has no field {quoted(name)}."
        raise Invalid(missing if name else "Choose a field.")
    return found


def refuse(problems: list[Problem]) -> Invalid:
    problems = list(dict.fromkeys(problems))
    messages = [problem.message for problem in problems[:PROBLEMS_IN_MESSAGE]]
    if more := len(problems) - len(messages):
        messages.append(f"There are {more:,} more.")
    details = [{"path": _printable(each.path), "message": each.message} for each in problems]
    return Invalid(" ".join(messages), code="invalid_plan", details=details)


def _printable(path: Path) -> list[str | int]:
    return [UNSTORABLE.sub("\ufffd", step) if isinstance(step, str) else step for step in path]
