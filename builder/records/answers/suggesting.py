"""The tiles that a workspace starts with, chosen from its structure alone."""

import re
from itertools import chain, zip_longest

from builder.records.answers.tiles import Tile, amounts, groupings
from builder.records.defaults import kanban_field, status_field
from builder.records.names import fold
from builder.records.schema import Field, Schema, Table

FIGURES, CHARTS = 4, 6
# A wrong guess costs only a tile that someone removes.
DEADLINE = re.compile(r"\b(due|deadline|expir|renew|follow up|next|remind|venc|échéance|fällig)")
BIRTH = re.compile(r"\b(birth|born|dob|nacim|naissance|geburt)")
FINISHED = re.compile(
    r"(done|paid|complete[d]?|closed|cancell?ed|won|lost|finished|resolved|returned|delivered"
    r"|void|refunded|archived|rejected|declined)\b"
)


def suggested(schema: Schema) -> list[Tile]:
    tables = sorted(schema.tables, key=_activity, reverse=True)
    balances = [(t, f) for t in tables for f in _money(t) if _is_rolled_up(f)][::-1]
    takings = [(t, amount) for t in tables if (amount := _takings(t))]
    figures = [Tile("number", t.slug, f.slug) for t, f in [*takings[:2], *balances[:1]]]
    figures += [Tile("number", table.slug) for table in tables]

    splits = [Tile("split", t.slug, by=f.slug) for t in tables if (f := kanban_field(t))]
    months = [
        Tile("months", t.slug, amount.slug if (amount := _takings(t)) else "", dates[0].slug)
        for t in tables
        if not t.is_contact and (dates := sorted(_dates(t), key=is_deadline))
    ]
    tops = [Tile("top", t.slug, f.slug) for t, f in balances]
    tops += [
        Tile("split", t.slug, amount.slug, link.slug)
        for t, amount in takings
        for link in t.links
        if link.linked.is_contact and not link.many and link.linked not in dict(balances)
    ]
    dues = [Tile("due", t.slug, by=f.slug) for t in tables for f in _dates(t) if is_deadline(f)]
    dues += [
        Tile("due", t.slug, by=dates[0].slug)
        for t in tables
        if status_field(t)
        and (dates := [f for f in _dates(t) if f.type == "datetime" and not is_deadline(f)])
    ]
    # One of each kind before a second of any.
    charts = [tile for tile in chain(*zip_longest(splits, months, tops, dues)) if tile]
    return figures[:FIGURES] + charts[:CHARTS]


def is_deadline(field: Field) -> bool:
    """Whether a date that has passed means that something is late."""
    return bool(DEADLINE.search(fold(field.label)))


def unfinished(table: Table) -> list[dict[str, object]]:
    """Conditions that leave out the records that need no more attention."""
    conditions: list[dict[str, object]] = [
        {"field": field.slug, "operator": "is", "value": "false"}
        for field in table.fields
        if field.type == "checkbox" and FINISHED.fullmatch(fold(field.label).strip("?"))
    ]
    status = status_field(table)
    if status and (ends := [option for option in status.options if FINISHED.match(fold(option))]):
        conditions.append({"field": status.slug, "operator": "none_of", "value": ends})
    return conditions


def _activity(table: Table) -> int:
    """Tables of things that happen come before lists of things that there are."""
    signs = status_field(table), _dates(table), _money(table), table.links, not table.is_contact
    return sum(map(bool, signs))


def _takings(table: Table) -> Field | None:
    """The money worth adding up. A price list has none: it has no date and no status."""
    if table.is_contact or not (_dates(table) or status_field(table)):
        return None
    money = [field for field in _money(table) if not _is_rolled_up(field)] or _money(table)
    return min(money, key=lambda field: not field.formula, default=None)


def _money(table: Table) -> list[Field]:
    return [field for field in amounts(table, "number") if field.kind.key == "currency"]


def _is_rolled_up(field: Field) -> bool:
    formula = field.compiled
    if formula is None:
        return False
    adds_up = any(gather.how == "sum" for gather in formula.gathers)
    return adds_up or any(map(_is_rolled_up, formula.fields))


def _dates(table: Table) -> list[Field]:
    return [field for field in groupings(table, "months") if not BIRTH.search(fold(field.label))]
