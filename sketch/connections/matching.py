"""Which table, view, field or agent some words mean."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from builder.agents.models import Agent
from builder.agents.publishing.models import PUBLIC_TYPES
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.schema import Field, Table, View
from sketch.connections import choosing
from sketch.connections.purposes import ENQUIRY, purpose_of
from sketch.understanding.words import key_words, pattern

T = TypeVar("T")

FILLING = key_words("""form table view workspace crm database record list live online simple short
    small new people visitor field box column linked connected save go goes leave detail page""")
TYPE_NAMES = {
    "phone": pattern(r"\b(?:(?:tele)?phone|mobile|cell|contact number|(?:their|a|the) number$)"),
    "email": pattern(r"\be-?mail"),
    "long_text": pattern(r"\b(?:message|comments?|notes?|details)\b"),
    "date": pattern(r"\b(?:date|day|when)\b"),
    "datetime": pattern(r"\b(?:date|day|time|when)\b"),
    "currency": pattern(r"\b(?:prices?|how much)\b"),
}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
NAMED, SAME_PURPOSE, WOULD_DO = 8, 6, 3


def all_tables() -> dict[Table, Workspace]:
    """Every member may read every workspace of their organisation."""
    workspaces = list(Workspace.objects.filter(hidden=False).order_by("created_at", "pk"))
    pairs = zip(workspaces, schemas_of(workspaces), strict=True)
    return {table: workspace for workspace, schema in pairs for table in schema.tables}


def published_agents() -> list[Agent]:
    agents = Agent.objects.filter(type__in=PUBLIC_TYPES).exclude(published=None)
    return list(agents.order_by("created_at", "pk"))


def best(things: Iterable[T], score: Callable[[T], float]) -> list[T]:
    """Those that share the highest score, if it is above nothing."""
    scored = [(thing, score(thing)) for thing in things]
    top = max((points for _, points in scored), default=0)
    return [thing for thing, points in scored if points == top > 0]


def share(name: str, words: str) -> float:
    """How much of a name is in the words."""
    own = key_words(name)
    return len(own & key_words(words)) / len(own) if own else float(name.casefold() in words)


def fit_for_a_form(table: Table, words: str) -> float:
    wanted = key_words(words) - FILLING
    purpose = purpose_of(words) or (None if wanted else ENQUIRY)
    # A "contact form" is for enquiries, even where there is a table of contacts.
    named = share(table.name, pattern(r"\bcontact (?=form|us|me)").sub("", words))
    if named == 1:
        return NAMED + len(key_words(table.name))
    if purpose and purpose.is_in(table.name) and not (purpose is ENQUIRY and table.is_contact):
        return SAME_PURPOSE + named
    is_about_them = purpose is ENQUIRY or (purpose and purpose.title == "Sign up")
    return WOULD_DO if (is_about_them and table.is_contact) else WOULD_DO * named


def fit_for_a_list(view: View, what: str, where: str) -> float:
    table = view.table
    own = view.type == "table" and view is not table.views[0]
    by_view = share(view.name, f"{what} {where}") if own and key_words(view.name) - FILLING else 0
    by_table = 2 * share(table.name, where) + share(table.name, what)
    if by_view == 1:
        return 2 * NAMED + by_table
    if view is not table.views[0]:
        return 0
    has_prices = any(field.kind.key == "currency" for field in choosing.usual_columns(view))
    is_price_list = has_prices and pattern(r"\b(?:prices?|menu|rates|fees)\b").search(what)
    sells = pattern(r"service|product|item|menu|price|treatment|package|class|course|room")
    return WOULD_DO * (by_table or bool(is_price_list and sells.search(table.name)))


def field_meant(
    words: str, fields: Sequence[Field], label: Callable[[Field], str] = lambda field: field.label
) -> Field | None:
    """By its label or, failing that, its type. What is internal must be named in full."""

    def score(field: Field) -> float:
        named = max(share(label(field), words), share(field.label, words))
        if named == 1:
            return NAMED + len(key_words(field.label))
        if choosing.is_internal(field):
            return 0
        if field.type in TYPE_NAMES and TYPE_NAMES[field.type].search(words):
            return WOULD_DO + named
        return named if key_words(words) - FILLING <= key_words(label(field)) else 0

    return next(iter(best(fields, score)), None)


def choice_meant(words: str, choices: Sequence[str]) -> str | None:
    """The answer to "which one?": a name, a part of one that no other has, or its place."""
    said = words.casefold().strip(' .!“”"')
    for place, choice in enumerate(choices):
        counted = pattern(rf"(?:the |number )?(?:{ORDINALS[place]}|{place + 1})(?: one)?")
        if said == choice.casefold() or counted.fullmatch(said):
            return choice
    wanted = key_words(words) - FILLING - key_words("use pick choose take agent thanks")
    found = [choice for choice in choices if wanted and wanted <= key_words(choice)]
    return found[0] if len(found) == 1 else None
