"""A cell as text, the way people type, copy and paste it: in their locale, and links by title."""

import re
from collections import defaultdict
from collections.abc import Container
from typing import Any

from babel import dates, numbers

from builder.records import filters, sql
from builder.records.display import Cell
from builder.records.fields.base import is_blank, not_a
from builder.records.imports.cells.dates import read_moment
from builder.records.imports.cells.numbers import read_number
from builder.records.names import search_key
from builder.records.region import Region
from builder.records.schema import Field
from studio.errors import Invalid
from studio.text import UNSTORABLE, quoted


def text_of(cell: Cell, region: Region) -> str:
    """What `Reader.read` takes back."""
    field = cell.field
    if cell.value is None:
        return ""
    if filters.family(field) == "number":
        percent = "%" * (field.kind.key == "percent")
        return str(field.to_json(cell.value)).replace(".", _decimal_mark(region)) + percent
    if filters.family(field) == "date":
        return str(field.to_input(cell.value, region)).replace("T", " ")
    return cell.text


class Reader:
    """Turns text into what the write path takes. `prepare` finds all the links at once."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.named: dict[Field, dict[str, list[tuple[int, str]]]] = {}

    def prepare(self, field: Field, texts: list[str]) -> None:
        if field.target is None:
            return
        pieces = {piece for text in texts for piece in _pieces(field, text)}
        keys = [key for key in map(search_key, pieces) if not UNSTORABLE.search(key)]
        table, self.named[field] = field.target, defaultdict(list)
        test, params = sql.among_texts("title_key", keys)
        found = f"FROM {table.sql_name} WHERE {test} AND {table.visible()}"
        for id, key, title in sql.fetch(
            f"SELECT id, title_key, {table.title.column} {found}", params
        ):
            self.named[field][key].append((id, title))

    def read(self, field: Field, text: str) -> Any:
        text, family = text.strip(), filters.family(field)
        if is_blank(text):
            return None
        if family == "number":
            return self._number(text)
        if family == "date":
            return self._moment(field, text)
        if family == "link":
            ids = [self._link(field, title) for title in _split(field, text, self.named[field])]
            return ids if field.many else ids[0]
        if family == "multi_select":
            return _split(field, text, set(map(search_key, field.options)))
        if family == "file":
            raise Invalid("A file cannot be typed or pasted. Open the cell to choose one.")
        return text

    def _number(self, text: str) -> str:
        mark = _decimal_mark(self.region)
        number = read_number(text, mark)
        if number is None and "," not in text:  # 12.5 can mean nothing else.
            number = read_number(text, ".")
        if number is None:
            raise not_a(text, f"a number, such as 1250{mark}5")
        return f"{number:f}"

    def _moment(self, field: Field, text: str) -> str:
        pattern = dates.get_date_format("short", self.region.locale).pattern.lower()
        order = "".join(dict.fromkeys(re.findall("[dmy]", pattern)))
        if moment := read_moment(text, order):
            return (moment.date() if field.kind.key == "date" else moment).isoformat()
        return text

    def _link(self, field: Field, title: str) -> int:
        found = self.named[field].get(search_key(title), [])
        found = [each for each in found if each[1] == title] or found
        if len(found) == 1:
            return found[0][0]
        how_many = f"{len(found)} records" if found else "no record"
        advice = " Open the cell to choose one." if found else ""
        raise Invalid(f"{quoted(field.linked.name)} has {how_many} named {quoted(title)}.{advice}")


def _decimal_mark(region: Region) -> str:
    return "," if numbers.get_decimal_symbol(region.locale) == "," else "."


def _pieces(field: Field, text: str) -> list[str]:
    """Every name that a list could hold, given that a name may have commas of its own."""
    parts = text.split(",") if field.many else []
    runs = (parts[at : at + more] for at in range(len(parts)) for more in (1, 2, 3))
    return [text.strip(), *(",".join(run).strip() for run in runs)]


def _split(field: Field, text: str, known: Container[str]) -> list[str]:
    """At each comma that is not part of a known name."""
    if field.target and not field.many:
        return [text]
    parts, names = text.split(","), []
    while parts:
        runs = range(min(len(parts), 5), 1, -1)
        size = next((n for n in runs if search_key(",".join(parts[:n]).strip()) in known), 1)
        names.append(",".join(parts[:size]).strip())
        del parts[:size]
    return [name for name in names if name]
