from __future__ import annotations

from typing import TYPE_CHECKING, Any

from builder.records import sql
from builder.records.fields.base import FieldType, Sql, as_text, is_blank, not_a
from builder.records.names import fold
from builder.records.region import Region

if TYPE_CHECKING:
    from builder.records.schema import Field

OPTIONS_QUOTED = 12


class Checkbox(FieldType):
    key = "checkbox"
    label = "Checkbox"
    sample = True
    column_type = "boolean NOT NULL DEFAULT FALSE"
    empty = False
    words = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
        ("false", "no", "off", "0"), False
    )

    def parse(self, value: Any, field: Field, region: Region) -> bool:
        ticked = self.words.get(str(value).strip().lower())
        if ticked is None:
            raise not_a(value, "true or false")
        return ticked

    def display(self, value: bool, field: Field, region: Region) -> str:
        return "Yes" if value else "No"

    def from_db(self, stored: Any) -> bool:
        return bool(stored)

    def empty_sql(self, field: Field) -> str:
        return f"NOT {field.column}"


class Select(FieldType):
    key = "select"
    label = "Single choice"
    sample = "New"
    has_options = True
    searchable = True

    def parse(self, value: Any, field: Field, region: Region) -> str:
        return pick(value, field)

    def order_sql(self, field: Field) -> Sql:
        places = " ".join(f"WHEN %s THEN {place}" for place in range(len(field.options)))
        return f"CASE {field.column} {places} END", list(field.options)


class MultiSelect(FieldType):
    """Stored with a line break around each option, which no option can hold."""

    key = "multi_select"
    label = "Multiple choice"
    sample = ["New", "Won"]
    has_options = True
    searchable = True
    sortable = False

    def parse(self, value: Any, field: Field, region: Region) -> list[str] | None:
        if not isinstance(value, list):
            text = as_text(value, "a list of options")
            value = [text] if fold(text) in map(fold, field.options) else text.split(",")
        picked = {pick(item, field) for item in value if not is_blank(item)}
        return [option for option in field.options if option in picked] or None

    def display(self, value: list[str], field: Field, region: Region) -> str:
        return ", ".join(value)

    def to_db(self, value: list[str]) -> str:
        return "\n" + "\n".join(value) + "\n"

    def from_db(self, stored: str) -> list[str]:
        return stored.strip("\n").split("\n")

    def search_text(self, value: list[str]) -> str:
        return " ".join(value)

    def filter_sql(self, field: Field, value: list[str]) -> Sql:
        tests = [sql.contains(field.column)] * len(value)
        return " AND ".join(tests), [self.to_db([option]) for option in value]


def pick(value: Any, field: Field) -> str:
    text = as_text(value, "one of the options")
    if text in field.options:
        return text
    wanted = fold(text)
    for option in field.options:
        if fold(option) == wanted:
            return option
    more = ", …" if len(field.options) > OPTIONS_QUOTED else ""
    raise not_a(value, f"one of the options ({', '.join(field.options[:OPTIONS_QUOTED])}{more})")
