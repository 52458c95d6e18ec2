from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email

from builder.records import limits, sql
from builder.records.fields.base import FieldType, Sql, as_text, not_a
from builder.records.region import Region
from studio.text import clean_text

if TYPE_CHECKING:
    from builder.records.schema import Field


class Text(FieldType):
    key = "text"
    label = "Text"
    sample = "Spring order"
    searchable = True
    limit = limits.MAX_TEXT

    def parse(self, value: Any, field: Field, region: Region) -> str:
        return self.check(clean_text(as_text(value, "text"), what="The text", limit=self.limit))

    def check(self, text: str) -> str:
        return text

    def order_sql(self, field: Field) -> Sql:
        if field is field.table.title:
            return sql.head("title_key"), []
        return sql.caseless(sql.head(field.column)), []

    def lookup_sql(self, field: Field) -> str:
        return field.column if sql.is_sqlite() else sql.head(field.column)

    def filter_sql(self, field: Field, value: str) -> Sql:
        if sql.is_sqlite():
            return f"{field.column} = %s", [value]
        return f"{sql.head(field.column)} = %s AND {field.column} = %s", [value[: sql.HEAD], value]


class LongText(Text):
    key = "long_text"
    label = "Long text"
    sample = "Prefers mornings.\nCall before visiting."
    limit = limits.MAX_LONG_TEXT


class Email(Text):
    key = "email"
    label = "Email"
    sample = "ada@example.com"

    def check(self, text: str) -> str:
        # Django refuses letters beyond ASCII before the @, which mail now allows.
        person, at, host = text.rpartition("@")
        try:
            validate_email(re.sub(r"[^\s\x00-\x9f]", "a", person) + at + host)
        except ValidationError:
            raise not_a(text, "an email address") from None
        return text


class Phone(Text):
    key = "phone"
    label = "Phone"
    sample = "+1 202 555 0143"
    shape = re.compile(r"[\d +().\-/\u2010-\u2015]+((x|ext\.?|#) ?\d+)?", re.IGNORECASE)
    # Numbers copied from an address book often come wrapped in direction marks.
    invisible = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")

    def check(self, text: str) -> str:
        text = " ".join(self.invisible.sub("", text).split())
        if not (self.shape.fullmatch(text) and 3 <= sum(map(str.isdecimal, text)) <= 25):
            raise not_a(text, "a phone number")
        return text

    def search_text(self, value: str) -> str:
        return f"{value} {''.join(filter(str.isdecimal, value))}"


class Url(Text):
    key = "url"
    label = "Web address"
    sample = "https://example.com/menu"
    validate = URLValidator(schemes=["http", "https"])

    def check(self, text: str) -> str:
        has_scheme = re.match(r"[a-z][a-z+-]*:", text, re.IGNORECASE)
        address = text if has_scheme else f"https://{text}"
        try:
            self.validate(clean_text(address, what="The address", limit=self.limit))
        except ValidationError:
            raise not_a(text, "a web address, such as https://example.com") from None
        return address
