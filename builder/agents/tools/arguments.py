"""Checking a tool's arguments, by type and by limit."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from builder.agents.shapes.tools import Parameter, ToolContract
from builder.agents.tools.matching import fold, spoken
from builder.agents.tools.moments import dates_in, times_in

LONGEST = 2_000
NUMBER = re.compile(r"[$£€]?\s?(-?(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d{1,6})?)\s?[$£€%]?")
EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
PHONE = re.compile(r"\+?\(?\d(?:[ ().-]{0,2}\d){6,14}")
EXPECTED = {
    "number": "a number",
    "date": "a date",
    "time": "a time of day",
    "email": "an email address",
    "phone": "a phone number",
}


class BadArgument(ValueError):
    """The message is fit to say to a customer."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class OverLimit(BadArgument):
    """A well-formed number that the author does not allow."""


def check_arguments(tool: ToolContract, given: Mapping[str, object], today: date) -> dict[str, str]:
    """The arguments in their plain form (ISO dates, bare numbers), or `BadArgument`."""
    if unknown := sorted(given.keys() - {parameter.name for parameter in tool.parameters}):
        raise BadArgument(unknown[0], f"{tool.name} takes no “{unknown[0][:64]}”.")
    checked = {}
    for parameter in tool.parameters:
        value = given.get(parameter.name)
        if value is not None and str(value).strip():
            checked[parameter.name] = check_value(parameter, value, today)
    for parameter in tool.parameters:
        if parameter.required and parameter.name not in checked:
            raise BadArgument(parameter.name, f"The {spoken(parameter.name)} is missing.")
    return checked


def check_value(parameter: Parameter, value: object, today: date) -> str:
    label = spoken(parameter.name)
    text = " ".join(str(value).split())
    if not isinstance(value, str | int | float | Decimal) or not text.isprintable():
        raise BadArgument(parameter.name, f"The {label} must be plain text.")
    if len(text) > LONGEST:
        raise BadArgument(parameter.name, f"The {label} can have {LONGEST:,} characters at most.")
    plain = plain_value(parameter, text, today)
    if plain is None:
        wanted = EXPECTED.get(parameter.type) or f"one of {', '.join(parameter.options)}"
        raise BadArgument(parameter.name, f"The {label} must be {wanted}, not “{text[:80]}”.")
    if parameter.type == "number":
        _check_limits(parameter, Decimal(plain))
    return plain


def plain_value(parameter: Parameter, text: str, today: date) -> str | None:
    """None if the text is not of the parameter's type."""
    match parameter.type:
        case "number":
            number = NUMBER.fullmatch(text)
            return number[1].replace(",", "") if number else None
        case "date":
            return _only({found.value for found in dates_in(text, today)})
        case "time":
            return _only({found.value for found in times_in(f"at {text}")})
        case "email":
            return text.lower() if EMAIL.fullmatch(text) else None
        case "phone":
            return text if PHONE.fullmatch(text) else None
        case "choice" if parameter.options:
            return next((one for one in parameter.options if fold(one) == fold(text)), None)
        case "reference":
            return text.removeprefix("#")
    return text


def same_value(parameter: Parameter | None, one: str, other: str, today: date) -> bool:
    """Whatever their case, spaces and hyphens; numbers, dates and times by what they mean."""
    if parameter is None:
        return fold(one) == fold(other)
    first, second = (plain_value(parameter, text.strip(), today) for text in (one, other))
    if first is None or second is None:
        return fold(one) == fold(other)
    if parameter.type == "number":
        return Decimal(first) == Decimal(second)
    if parameter.type == "phone":
        return re.sub(r"\D", "", first) == re.sub(r"\D", "", second)
    return fold(first) == fold(second)


def _only(values: set[str]) -> str | None:
    return values.pop() if len(values) == 1 else None


def _check_limits(parameter: Parameter, number: Decimal) -> None:
    label, least, most = spoken(parameter.name), parameter.minimum, parameter.maximum
    if most is not None and number > most:
        raise OverLimit(parameter.name, f"The {label} can be {most.normalize():f} at most.")
    if least is not None and number < least:
        raise OverLimit(parameter.name, f"The {label} must be at least {least.normalize():f}.")
    # Otherwise a limit on refunds would let any charge through.
    if least is None and most is not None and most >= 0 > number:
        raise OverLimit(parameter.name, f"The {label} cannot be negative.")
