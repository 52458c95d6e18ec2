"""The time zones, locales and currencies that an organisation may choose."""

import zoneinfo
from functools import cache

from babel import localedata, numbers
from django.core.exceptions import ValidationError

from studio.text import quoted


@cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones())


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(f"{quoted(name)} is not a time zone, such as Europe/Lisbon.")


def check_locale(name: str) -> None:
    if name not in localedata.locale_identifiers():
        raise ValidationError(f"{quoted(name)} is not a locale, such as pt_PT.")


def check_currency(code: str) -> None:
    if not numbers.is_currency(code):
        raise ValidationError(f"{quoted(code)} is not a currency code, such as EUR.")
