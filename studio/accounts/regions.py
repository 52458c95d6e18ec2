"""The time zones, locales and currencies that an organisation may choose."""

import zoneinfo
from functools import cache

from babel import Locale, localedata, numbers
from django.core.exceptions import ValidationError

from studio.text import quoted


@cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(f"{quoted(name)} is not a time zone, such as Europe/Lisbon.")


def check_locale(name: str) -> None:
    if name not in localedata.locale_identifiers():
        raise ValidationError(f"{quoted(name)} is not a locale, such as pt_PT.")


def check_currency(code: str) -> None:
    if not numbers.is_currency(code):
        raise ValidationError(f"{quoted(code)} is not a currency code, such as EUR.")


def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zones()]


@cache
def locale_choices() -> list[tuple[str, str]]:
    """Each language as written in a country. Names come from one locale, as loading all is slow."""
    english = Locale("en")
    choices = []
    for code in localedata.locale_identifiers():
        language, *rest = code.split("_")
        if rest and rest[-1] in english.territories and language in english.languages:
            places = [english.territories.get(part) or english.scripts.get(part) for part in rest]
            where = ", ".join(filter(None, places))
            choices.append((code, f"{english.languages[language]} ({where})"))
    return sorted(choices, key=lambda choice: choice[1])


@cache
def currency_by_country() -> dict[str, str]:
    countries = map(str, Locale("en").territories)
    in_use = {country: numbers.get_territory_currencies(country) for country in countries}
    return {country: currencies[0] for country, currencies in in_use.items() if currencies}


@cache
def currency_choices() -> list[tuple[str, str]]:
    codes = sorted(set(currency_by_country().values()))
    return [(code, f"{code} · {numbers.get_currency_name(code, locale='en')}") for code in codes]
