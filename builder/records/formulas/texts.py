"""Functions of text. Whatever is not text is first written out."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from babel.dates import format_date, format_time
from babel.numbers import format_currency

from builder.records.fields.numbers import plain
from builder.records.formulas.expressions import Expression, Operation, Regional, stored
from builder.records.formulas.types import expect
from builder.records.limits import MAX_LONG_TEXT
from builder.records.names import fold
from builder.records.region import Region
from studio.errors import Invalid

MAX_PADDING = 100


def as_text(operand: Expression) -> Expression:
    if operand.type == "text":
        return operand
    return Regional("text", partial(_written, operand.type), operand)


def concatenate(*operands: Expression) -> Expression:
    return _of_texts("text", lambda *texts: "".join(texts), operands)


def join(*operands: Expression) -> Expression:
    return _of_texts("text", lambda between, *texts: between.join(filter(None, texts)), operands)


def changed(change: Callable[[str], str], operand: Expression) -> Expression:
    return _of_texts("text", change, (operand,))


def length(operand: Expression) -> Expression:
    return _of_texts("number", lambda text: Decimal(len(text)), (operand,))


def tested(test: Callable[[str, str], bool], text: Expression, part: Expression) -> Expression:
    def function(whole: str, piece: str) -> bool:
        return bool(piece) and test(fold(whole), fold(piece))

    return _of_texts("checkbox", function, (text, part))


def replace(*operands: Expression) -> Expression:
    def function(text: str, old: str, new: str) -> str:
        _check_length(text.count(old) * len(new) if old else 0)
        return text.replace(old, new) if old else text

    return _of_texts("text", function, operands)


def left(text: Expression, count: Expression) -> Expression:
    return _cut(lambda whole, n: whole[: max(n, 0)], [text], count)


def right(text: Expression, count: Expression) -> Expression:
    return _cut(lambda whole, n: whole[-n:] if n > 0 else "", [text], count)


def middle(text: Expression, start: Expression, count: Expression) -> Expression:
    return _cut(lambda whole, at, n: whole[max(at - 1, 0) :][: max(n, 0)], [text], start, count)


def pad(text: Expression, width: Expression) -> Expression:
    return _cut(lambda whole, n: whole.rjust(min(n, MAX_PADDING), "0"), [text], width)


def part(text: Expression, separator: Expression, place: Expression) -> Expression:
    def function(whole: str, between: str, n: int) -> str:
        parts = whole.split(between.strip(" ") or None)
        return parts[n - 1 if n > 0 else n].strip() if 0 < abs(n) <= len(parts) else ""

    return _cut(function, [text, separator], place)


def _cut(function: Callable[..., str], texts: list[Expression], *numbers: Expression) -> Expression:
    def cut(*values: Any) -> str | None:
        whole = (int(v.min(MAX_LONG_TEXT).max(-MAX_LONG_TEXT)) for v in values[len(texts) :])
        return function(*values[: len(texts)], *whole) or None

    operands = (*map(as_text, texts), *(expect(number, "number") for number in numbers))
    return Operation("text", cut, operands)


def _of_texts(type: str, function: Callable[..., Any], given: tuple[Expression, ...]) -> Expression:
    def apply(*texts: str | None) -> Any:
        result = function(*(text or "" for text in texts))
        if isinstance(result, str):
            _check_length(len(result))
            return result or None
        return result

    return Operation(type, apply, tuple(map(as_text, given)), "keep")


def _check_length(characters: int) -> None:
    if characters > 10 * MAX_LONG_TEXT:
        raise Invalid(f"The text grows past {10 * MAX_LONG_TEXT:,} characters.")


def _written(type: str, value: Any, region: Region) -> str:
    value = stored(value, type)
    match type:
        case "checkbox":
            return "Yes" if value else "No"
        case "currency":
            return format_currency(value, region.currency, locale=region.locale)
        case "date":
            return format_date(value, "medium", region.locale)
        case "datetime":
            local = value.astimezone(region.zone)
            day = format_date(local.date(), "medium", region.locale)
            return f"{day} {format_time(local, 'short', region.zone, region.locale)}"
    # Without separators, so that a year or an invoice's number reads as one.
    return plain(value) + ("%" if type == "percent" else "")
