"""Telling which record, if any, a row updates."""

from builder.records.imports.loading.feeds import Problems
from builder.records.imports.loading.keys import SEVERAL, Key
from studio.text import quoted


class Matcher:
    def __init__(self, key: Key, heading: str, place: int) -> None:
        self.key, self.heading, self.place = key, heading, place
        self.ids = key.index()
        self.taken: set[str] = set()

    def match(self, cells: list[str], problems: Problems) -> dict[int, int]:
        """Record ids by place. A row whose key does not single out a record is a problem."""
        found = {}
        for place, cell in enumerate(cells):
            key = self.key.normal(cell)
            if not key or place in problems:
                continue
            if key in self.taken:
                problems[place].append(f"{self.heading}: an earlier row has {quoted(cell)} too.")
            elif self.ids.get(key) == SEVERAL:
                problems[place].append(f"{self.heading}: more than one record has {quoted(cell)}.")
            elif key in self.ids:
                found[place] = self.ids[key]
            self.taken.add(key)
        return found
