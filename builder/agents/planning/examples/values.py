"""Made-up inputs, the same for every tool of an agent, and how a customer would say them."""

import re
from decimal import Decimal

from builder.agents.planning.designing.parameters import detail_kind
from builder.agents.planning.language.meaning import spoken
from builder.agents.planning.language.numbers import TIME, currency_sign
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Parameter, ToolContract

USUAL, REFUSED, UNKNOWN = 1001, 1002, 9999  # The numbers in sample references.
TOMORROW = "{today+1}"
BY_TYPE = {"date": TOMORROW, "email": "alex@example.com", "phone": "202-555-0142"}
TEXTS = {
    "post ?code|zip": "AB1 2CD",
    "address": "12 Example Street",
    "^(customer |caller |full |contact )?name$": "Alex Morgan",
    "last name|surname": "Morgan",
    "name": "Robin",
    "origin|departure (city|airport)": "Dublin",
    "destination": "Lisbon",
    "company|business|supplier|vendor|employer": "Example Ltd",
    "reason": "I changed my mind",
    "^details$": "Nothing special",
    "message": "Please call me back",
    "problem|issue|description": "It has stopped working",
}


def example_for(tool: ToolContract, overview: Overview, number: int = USUAL) -> dict[str, str]:
    required = [parameter for parameter in tool.parameters if parameter.required]
    return {one.name: value_for(one, overview, number) for one in required}


def value_for(parameter: Parameter, overview: Overview, number: int = USUAL) -> str:
    match parameter.type:
        case "reference":
            return f"{parameter.name[:3].upper().strip('_')}-{number}"
        case "number":
            return plain(_within_limits(parameter))
        case "choice":
            return parameter.options[0] if parameter.options else "other"
        case "time":
            return _while_open(overview)
        case "date" if re.search("birth|dob", parameter.name):
            return "1985-04-12"
        case "date" if re.search(r"(^|_)(out|end|return)(_|$)", parameter.name):
            return "{today+3}"
    if parameter.options:
        return parameter.options[0]
    texts = (text for names, text in TEXTS.items() if re.search(names, spoken(parameter.name)))
    return BY_TYPE.get(parameter.type) or next(texts, "standard")


def as_said(parameter: Parameter, value: str, overview: Overview) -> str:
    label = spoken(parameter.name)
    value = {TOMORROW: "tomorrow", "{today+3}": "in 3 days"}.get(value, value)
    if parameter.name == "amount":
        return f"The amount is {money_sign(overview)}{value}."
    if parameter.name == "party_size":
        return f"It is for {value} people."
    if detail_kind(parameter.name) == "free_text":
        return f"The {label}: {value}."
    mine = parameter.type in ("reference", "email", "phone") or label in ("name", "address")
    return f"{'My' if mine else 'The'} {label} is {value}."


def money_sign(overview: Overview) -> str:
    return currency_sign(" ".join([*overview.rules, *overview.facts]))


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _within_limits(parameter: Parameter) -> Decimal:
    usual = Decimal(20 if detail_kind(parameter.name) == "amount" else 2)
    if parameter.maximum is not None and usual >= parameter.maximum:
        usual = parameter.maximum // 2 or parameter.maximum
    return usual if parameter.minimum is None else max(usual, parameter.minimum)


def _while_open(overview: Overview) -> str:
    """An hour after the first time that the author names, which is most often opening time."""
    first = TIME.search(" ".join(overview.facts))
    opening = int(re.split(r"\D", first[0])[0]) if first else 9
    if first and "p" in first[0].lower():
        opening = opening % 12 + 12
    hour = min(opening + 1, 23)
    return f"{(hour - 1) % 12 + 1}{'am' if hour < 12 else 'pm'}"
