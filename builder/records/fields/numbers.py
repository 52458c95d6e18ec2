"""Numbers are stored as scaled integers, which both databases compare and add exactly."""

from __future__ import annotations

import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import TYPE_CHECKING, Any

from babel.numbers import format_currency, format_decimal, format_percent

from builder.records.fields.base import FieldType, as_text, not_a
from builder.records.region import Region
from studio.errors import Invalid
from studio.text import quoted

if TYPE_CHECKING:
    from builder.records.schema import Field

ARITHMETIC = Context(prec=60, rounding=ROUND_HALF_UP)
STORED_DIGITS = 18
NUMBER = re.compile(r"[+-]?(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][+-]?\d{1,3})?")


def read_number(value: Any) -> Decimal:
    expected = "a number, such as 1250.5"
    text = as_text(value, expected)
    if not NUMBER.fullmatch(text):
        raise not_a(value, expected)
    return Decimal(text)


def plain(number: Decimal) -> str:
    """No exponent, and no zeros at the end of the fraction."""
    return f"{number.normalize(ARITHMETIC):f}" if number else "0"


class Number(FieldType):
    key = "number"
    label = "Number"
    sample = "12.5"
    column_type = "bigint"
    numeric = True
    places = 6

    def parse(self, value: Any, field: Field, region: Region) -> Decimal:
        number = read_number(value)
        fitted = self.fit(number)
        if fitted != number:
            raise Invalid(f"{quoted(value)} has more than {self.places} decimal places.")
        return fitted

    def fit(self, number: Decimal) -> Decimal:
        """Round to the places that are stored, and refuse what is too large to store."""
        digits = STORED_DIGITS - self.places
        if number.copy_abs() < 10**digits:
            number = number.quantize(Decimal(1).scaleb(-self.places), context=ARITHMETIC)
        if number.copy_abs() >= 10**digits:
            raise Invalid(
                f"{quoted(plain(number))} is too large: "
                f"the limit is {digits} digits before the decimal point."
            )
        return number

    def to_json(self, value: Decimal) -> str:
        return plain(value)

    def display(self, value: Decimal, field: Field, region: Region) -> str:
        return format_decimal(value, locale=region.locale, decimal_quantization=False)

    def to_db(self, value: Decimal) -> int:
        return int(value.scaleb(self.places))

    def from_db(self, stored: int) -> Decimal:
        return Decimal(stored).scaleb(-self.places)


class Currency(Number):
    key = "currency"
    label = "Money"
    sample = "1250.50"
    places = 4

    def to_json(self, value: Decimal) -> str:
        whole, _, fraction = plain(value).partition(".")
        return f"{whole}.{fraction:0<2}"

    def display(self, value: Decimal, field: Field, region: Region) -> str:
        """An amount that was typed shows every digit; a calculated one, the currency's own."""
        with localcontext(ARITHMETIC):
            return format_currency(
                value, region.currency, locale=region.locale, decimal_quantization=field.read_only
            )


class Percent(Number):
    key = "percent"
    label = "Percentage"
    sample = "52"

    def parse(self, value: Any, field: Field, region: Region) -> Decimal:
        bare = value.strip().removesuffix("%") if isinstance(value, str) else value
        return super().parse(bare or value, field, region)

    def display(self, value: Decimal, field: Field, region: Region) -> str:
        return format_percent(value / 100, locale=region.locale, decimal_quantization=False)


class WholeNumber(FieldType):
    column_type = "bigint"
    lowest = 0
    highest = 10**STORED_DIGITS

    def parse(self, value: Any, field: Field, region: Region) -> int:
        number = read_number(value)
        if not self.lowest <= number <= self.highest or number != int(number):
            raise not_a(value, f"a whole number from {self.lowest} to {self.highest:,}")
        return int(number)

    def to_json(self, value: int) -> str:
        return str(value)


class Rating(WholeNumber):
    key = "rating"
    label = "Rating"
    sample = "4"
    highest = 5

    def display(self, value: int, field: Field, region: Region) -> str:
        return "★" * value + "☆" * (self.highest - value)


class SerialNumber(WholeNumber):
    key = "serial_number"
    label = "Serial number"
    sample = "1"
    read_only = True
    searchable = True
    numeric = True


class Calculation(Number):
    """Its values are stored and shown by the type of its formula's result: see `Field.kind`."""

    key = "calculation"
    label = "Calculation"
    sample = "25"
    read_only = True
