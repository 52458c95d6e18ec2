"""Which fields a visitor may be asked for or shown, and which of those are likely to be wanted.

A default errs towards leaving a field out: the author can add it, but cannot take back what was
shown.
"""

import re
from collections.abc import Iterable

from builder.records import outside, saved_views
from builder.records.schema import Field, Table, View
from sketch.rendering.controls import AUTOCOMPLETE, INPUTS, autocomplete_of

USUAL_FIELDS = 8
USUAL_COLUMNS = 4


def _words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})s?\b", re.IGNORECASE)


INTERNAL = _words("""internal private staff admin status stage phase progress pipeline priority
    owner assign\\w* source channel score outcome result reference ref id code paid payment deposit
    invoice\\w* margin profit commission supplier follow\\w* created updated received closed
    completed resolved resolution response reply replied handled confirmed approved last next""")
CHOICES = _words("""service type kind topic interest\\w* subject category reason size session course
    class package plan product preferred preference time slot occasion treatment level""")
HEADCOUNTS = _words("guest party people person attendee seat place ticket quantity budget")
WISHED_DAYS = _words("preferred requested wanted event arrival departure check.in check.out")
MESSAGES = _words("message enquiry inquiry question request detail description comment problem")
BOOKINGS = _words("booking appointment reservation visit session lesson order rental stay")
OPINIONS = _words("feedback review survey testimonial")
DESCRIBING = _words("description summary detail duration length minute category size day time date")
COSTS = _words("cost wholesale purchase buy\\w*")


def can_ask(field: Field) -> bool:
    """Not what is calculated, nor a file, nor a link, which would list other people's records."""
    return field.type in INPUTS


def can_show(field: Field) -> bool:
    return field.type != "file"


def is_internal(field: Field) -> bool:
    if autocomplete_of(field) in AUTOCOMPLETE:  # Such as "Last name" and "Post code".
        return False
    steps = outside.starting_values(field.table)
    return field.messaging or field in steps or bool(INTERNAL.search(field.label))


def contact_link(table: Table) -> Field | None:
    """For a table, such as Booking, that keeps the way to reach someone in another table."""
    if table.is_contact or _ways_to_reach(table):
        return None
    links = [f for f in table.links if not f.many and f.linked is not table]
    reachable = [f for f in links if f.linked.is_contact and not INTERNAL.search(f.label)]
    return next((link for link in reachable if _ways_to_reach(link.linked)), None)


def askable(table: Table, link: Field | None) -> list[Field]:
    return [f for f in [*(link.linked.fields if link else []), *table.fields] if can_ask(f)]


def usual_fields(table: Table) -> list[Field]:
    """Who they are, how to reach them, what they want, and last of all their own words."""
    link = contact_link(table)
    person = link.linked if link else table
    names = [f for f in _public(person) if autocomplete_of(f).endswith("name")]
    who = [*(names or [person.title]), *_ways_to_reach(person)]
    rest = [field for field in _public(table) if field not in who]
    passages = [field for field in rest if field.type == "long_text"]
    message = sorted(passages, key=lambda field: not MESSAGES.search(field.label))[:1]
    details = [field for field in rest if field not in message and _is_wanted(field)]
    return [*who, *details][: USUAL_FIELDS - len(message)] + message


def usual_columns(view: View) -> list[Field]:
    """The title, what describes it, and its price. Never a way to reach someone."""
    title = view.table.title
    shown = [f for f in saved_views.shown_fields(view) if f is not title and not is_internal(f)]
    money = [field for field in shown if field.kind.key == "currency"]
    prices = [field for field in money if not COSTS.search(field.label)][:1]
    plain = [f for f in shown if f.type in ("text", "long_text", "select", "number", "date")]
    describing = [field for field in plain if DESCRIBING.search(field.label)]
    return [title, *describing][: USUAL_COLUMNS - len(prices)] + prices


def _public(table: Table) -> list[Field]:
    return [field for field in table.fields if can_ask(field) and not is_internal(field)]


def _ways_to_reach(table: Table) -> list[Field]:
    fields = _public(table)
    return [first for type in ("email", "phone") for first in _of_type(fields, type)[:1]]


def _of_type(fields: Iterable[Field], type: str) -> list[Field]:
    return [field for field in fields if field.type == type]


def _is_wanted(field: Field) -> bool:
    label, table = field.label, field.table
    if field is table.title:  # A subject, but not a title that the team gives.
        return bool(CHOICES.search(label) or MESSAGES.search(label))
    match field.type:
        case "select" | "multi_select":
            return field.required or bool(CHOICES.search(label))
        case "number" | "currency":
            return bool(HEADCOUNTS.search(label))
        case "date" | "datetime":
            return bool(WISHED_DAYS.search(label) or BOOKINGS.search(table.name))
        case "rating":
            return bool(OPINIONS.search(table.name))
        case "text":
            named = autocomplete_of(field) == "organization" or MESSAGES.search(label)
            return field.required or bool(named or CHOICES.search(label))
    return False
