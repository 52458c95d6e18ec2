from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, ClassVar

from builder.records.region import Region
from studio.errors import Invalid
from studio.text import quoted

if TYPE_CHECKING:
    from builder.records.schema import Field

Sql = tuple[str, list[Any]]


class FieldType:
    """How one type of value is read, stored and shown. No method is given an empty value."""

    key: ClassVar[str]
    label: ClassVar[str]
    sample: ClassVar[Any]  # As the API writes it.
    column_type: ClassVar[str] = "text"
    empty: ClassVar[Any] = None

    read_only: ClassVar[bool] = False
    has_options: ClassVar[bool] = False
    numeric: ClassVar[bool] = False
    sortable: ClassVar[bool] = True
    searchable: ClassVar[bool] = False

    def parse(self, value: Any, field: Field, region: Region) -> Any:
        """Read a JSON value or a form's text, or raise `Invalid`."""
        raise NotImplementedError

    def to_json(self, value: Any) -> Any:
        return value

    def to_input(self, value: Any, region: Region) -> Any:
        return self.to_json(value)

    def display(self, value: Any, field: Field, region: Region) -> str:
        return str(value)

    def to_db(self, value: Any) -> Any:
        return value

    def from_db(self, stored: Any) -> Any:
        return stored

    def search_text(self, value: Any) -> str:
        return str(value)

    def order_sql(self, field: Field) -> Sql:
        return field.column, []

    def lookup_sql(self, field: Field) -> str:
        """What an index needs to answer `filter_sql`."""
        return field.column

    def filter_sql(self, field: Field, value: Any) -> Sql:
        return f"{field.column} = %s", [self.to_db(value)]

    def empty_sql(self, field: Field) -> str:
        return f"{field.column} IS NULL"


def is_blank(value: Any) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def as_text(value: Any, expected: str) -> str:
    """The text of a string or a number; anything else is not what was expected."""
    if isinstance(value, bool | list | dict):
        raise not_a(value, expected)
    return str(value).strip()


def not_a(value: Any, expected: str) -> Invalid:
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)  # As its sender wrote it.
    return Invalid(f"{quoted(value)} is not {expected}.")
