"""An email's text and recipients, with fields in braces: {title}, {client}, {client.email}."""

import re
from collections.abc import Callable
from contextlib import suppress

from builder.records.formulas import routes, syntax
from builder.records.formulas.routes import Naming, Place
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.outbound.outbox import check_recipients
from studio.text import quoted

# Either an escaped brace, or a name.
BRACES = re.compile(r"\\\{|\{(?:\\.|[^{}\\\n])+\}")
RECIPIENT = re.compile(rf"(?:{BRACES.pattern}|[^\s,;])+")


def places(text: str, table: Table) -> list[Place]:
    names = [syntax.name_in(found) for found in BRACES.findall(text) if found != r"\{"]
    found = [routes.locate(table, name) for name in names]
    for place in found:
        if place.route and (place.route.incoming or (place.route.to_many and place.field)):
            name = syntax.braced(place.name())
            raise Invalid(f"{name} may be many records. Make a roll-up field, and use that.")
    return found


def check_to(text: str, table: Table) -> None:
    recipients = RECIPIENT.findall(text)
    check_recipients(["a@b.example" if BRACES.fullmatch(each) else each for each in recipients])
    for place in places(text, table):
        if place.field is None or not holds_addresses(place.field):
            raise Invalid(f"{quoted(place.name())} does not hold an email address.")


def holds_addresses(field: Field) -> bool:
    return field.kind.key in ("email", "text")


def with_ids(text: str, table: Table) -> str:
    return _rewrite(text, lambda name: routes.locate(table, name).stored())


def with_names(stored: str, fields: dict[int, Field]) -> str:
    return _rewrite(stored, lambda ids: routes.place_of(ids, fields).name())


def renamed(text: str, table: Table, name_of: Naming) -> str:
    def rename(name: str) -> str:
        with suppress(Invalid):
            return routes.locate(table, name).name(name_of)
        return name

    return _rewrite(text, rename)


def _rewrite(text: str, rename: Callable[[str], str]) -> str:
    def replace(found: re.Match[str]) -> str:
        if found[0] == r"\{":
            return found[0]
        return "{" + re.sub(r"([{}\\])", r"\\\1", rename(syntax.name_in(found[0]))) + "}"

    return BRACES.sub(replace, text)
