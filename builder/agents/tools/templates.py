"""`{order_number}` echoes a value and `{today+3}` is a date. A template can do nothing else."""

import re
from collections.abc import Mapping
from datetime import date, timedelta

BLANK = re.compile(r"\{\s*([a-z][a-z0-9_]*)\s*(?:([+-])\s*(\d{1,4})\s*)?\}")


def fill(template: str, values: Mapping[str, str], today: date) -> str:
    """One pass, so that braces in a customer's own words are never read as a template."""

    def value_of(blank: re.Match[str]) -> str:
        name, sign, days = blank.groups()
        value = today.isoformat() if name == "today" else values.get(name, "")
        return _moved(value, int(sign + days)) if sign else value

    return BLANK.sub(value_of, template)


def names_in(template: str) -> set[str]:
    return {blank[1] for blank in BLANK.finditer(template)} - {"today"}


def _moved(day: str, days: int) -> str:
    try:
        return (date.fromisoformat(day) + timedelta(days=days)).isoformat()
    except (ValueError, OverflowError):
        return day
