"""Sample values that need no model: people, dates, choices, and what the author pasted."""

import re
from datetime import date, timedelta
from decimal import Decimal, InvalidOperation

from dateutil import parser
from django.utils.text import slugify
from faker import Faker

from builder.records.plan import PlanField, SampleValue
from builder.workspaces.planning.language.vocabulary import Words

# Rows run from a status's first option to its last, so their dates run from ahead to behind.
DAYS_FROM_TODAY = (6, 2, -3, -9, -16)
HOURS = ("09:30", "11:00", "14:00", "16:15", "10:15")
PERCENTS, RATINGS = (10, 5, 20, 15, 0), (5, 4, 3, 5, 4)
UNUSED_PHONES = "+44770090"  # Set aside for fiction, so that no sample rings anyone.
FAKED = {
    "first_name": "first_name",
    "last_name": "last_name",
    "person": "name",
    "company": "company",
    "address": "street_address",
    "city": "city",
    "country": "current_country",
    "postcode": "postcode",
    "plate": "license_plate",
}


class Inventor:
    """Invents the same values for the same table each time."""

    def __init__(self, table: str, words: Words, today: date) -> None:
        self.table, self.words, self.today = table, words, today
        self.faker = Faker(words.setting("locale"))
        self.faker.seed_instance(table)

    def people(self, count: int) -> list[str]:
        return [f"{self.faker.first_name()} {self.faker.last_name()}" for _ in range(count)]

    def text(self, field: PlanField, count: int, *, about: str | None = None) -> list[str] | None:
        """None if it takes knowledge of the trade."""
        about = about or self.words.classify(field.label, "samples")
        if about == "person":
            return self.people(count)
        if about == "code":
            letters = slugify(self.table).replace("-", "")[:3].upper() or "N"
            return [f"{letters}-{1001 + n}" for n in range(count)]
        if about not in FAKED:
            return None
        return [getattr(self.faker, FAKED[about])().replace("\n", ", ") for _ in range(count)]

    def value(self, field: PlanField, row: int, title: str, place: int) -> SampleValue:
        """`place` counts the earlier fields of this type, so that an end follows a start."""
        handle = slugify(title)[:30].strip("-") or f"contact-{row + 1}"
        match field.type:
            case "email":
                return f"{handle.replace('-', '.')}@example.com"
            case "url":
                return f"https://example.com/{handle}"
            case "phone":
                return f"{UNUSED_PHONES}{self.faker.random_int(0, 999):04}"
            case "date":
                return self._day(field, row, place).isoformat()
            case "datetime":
                hour, minute = HOURS[row % len(HOURS)].split(":")
                return f"{self._day(field, row, 0)}T{min(int(hour) + place, 23):02}:{minute}:00"
            case "checkbox":
                return (row + place) % 3 != 0
            case "percent":
                return PERCENTS[row % len(PERCENTS)]
            case "rating":
                return RATINGS[row % len(RATINGS)]
            case "select":
                return field.options[row % len(field.options)]
            case "multi_select":
                return field.options[row % len(field.options) :][:2]
        return None

    def _day(self, field: PlanField, row: int, place: int) -> date:
        if self.words.find(field.label, "birth"):
            grown_up = self.words.classify(self.table, "roles") in ("customer", "worker")
            young = self.words.classify(self.table, "young") or not grown_up
            return self.today - timedelta(
                days=self.faker.random_int(*((700, 3_600) if young else (8_000, 22_000)))
            )
        if self.words.find(field.label, "past"):
            return self.today - timedelta(days=20 + 23 * row)
        return self.today + timedelta(days=DAYS_FROM_TODAY[row % len(DAYS_FROM_TODAY)] + 4 * place)


def pasted(field: PlanField, text: str, words: Words, *, day_first: bool) -> SampleValue:
    """A cell of the author's own, in the form that a plan holds it."""
    try:
        match field.type:
            case "number" | "currency" | "percent" | "rating":
                return str(_number(text))
            case "date" | "datetime":
                moment = parser.parse(text, dayfirst=day_first and not text[:4].isdigit())
                return (moment.date() if field.type == "date" else moment).isoformat()
    except (ValueError, OverflowError, InvalidOperation):
        return None
    if field.type == "checkbox":
        return words.is_a(text, "yes") or text == "1"
    if "select" in field.type:
        chosen = [option for option in field.options if option.casefold() == text.casefold()]
        return chosen if field.type == "multi_select" else next(iter(chosen), None)
    return text


def _number(text: str) -> Decimal:
    digits = re.sub(r"[^\d,.-]", "", text)
    if re.search(r",\d\d?$", digits):
        digits = digits.replace(".", "").replace(",", ".")
    return Decimal(digits.replace(",", ""))
