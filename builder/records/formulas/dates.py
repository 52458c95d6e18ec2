"""Functions of dates. A time counts as its day in the organisation's zone."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from babel.dates import format_date
from dateutil.relativedelta import relativedelta

from builder.records.fields.times import IN_YEARS
from builder.records.formulas.expressions import Expression, Operation, Regional, moment
from builder.records.formulas.types import day_of, expect
from builder.records.region import Region
from studio.errors import Invalid


def number_of(read: Callable[[date], int], operand: Expression) -> Expression:
    return Operation("number", lambda days: Decimal(read(_day(days))), (day_of(operand),))


def name_of(pattern: str, operand: Expression) -> Expression:
    def name(days: Decimal, region: Region) -> str:
        return format_date(_day(days), pattern, region.locale)

    return Regional("text", name, day_of(operand))


def hour(operand: Expression) -> Expression:
    def read(days: Decimal, region: Region) -> Decimal:
        return Decimal(moment(days).astimezone(region.zone).hour)

    return Regional("number", read, expect(operand, "datetime"))


def from_parts(*operands: Expression) -> Expression:
    def build(*parts: Decimal) -> Decimal | None:
        try:
            return Decimal(date(*map(int, parts)).toordinal())
        except (ValueError, OverflowError):
            return None

    return Operation("date", build, tuple(expect(each, "number") for each in operands))


def add_months(months_each: int, start: Expression, count: Expression) -> Expression:
    def later(days: Decimal, number: Decimal) -> Decimal:
        try:
            day = _day(days) + relativedelta(months=int(number * months_each))
        except (ValueError, OverflowError):
            raise Invalid(f"The result is not {IN_YEARS}.") from None
        return Decimal(day.toordinal())

    return Operation("date", later, (day_of(start), expect(count, "number")))


def in_month(number: int, operand: Expression) -> Expression:
    """That day of the same month, or the last one that it has."""

    def moved(days: Decimal) -> Decimal:
        return Decimal((_day(days) + relativedelta(day=number)).toordinal())

    return Operation("date", moved, (day_of(operand),))


def days_between(start: Expression, end: Expression) -> Expression:
    return _between(lambda first, last: (last - first).days, start, end)


def months_between(months_each: int, start: Expression, end: Expression) -> Expression:
    def whole(first: date, last: date) -> int:
        passed = relativedelta(last, first)
        return int((passed.years * 12 + passed.months) / months_each)

    return _between(whole, start, end)


def hours_between(start: Expression, end: Expression) -> Expression:
    operands = expect(start, "datetime"), expect(end, "datetime")
    return Operation("number", lambda first, last: (last - first) * 24, operands)


def _between(count: Callable[[date, date], int], start: Expression, end: Expression) -> Expression:
    operands = day_of(start), day_of(end)
    return Operation("number", lambda a, b: Decimal(count(_day(a), _day(b))), operands)


def _day(days: Decimal) -> date:
    return moment(days).date()
