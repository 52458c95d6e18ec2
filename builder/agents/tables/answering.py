"""What a call gives back: the chosen fields of a few records, and a sentence for the customer."""

from collections.abc import Sequence

from builder.agents.tables import columns
from builder.agents.tables.visit import Visit
from builder.agents.tools.matching import spoken
from builder.agents.tools.samples import Result
from builder.agents.tools.templates import fill
from builder.records import reading
from builder.records.region import Region
from builder.records.schema import Field
from builder.records.storage import Record
from studio.accounts.tenancy import current_organisation
from studio.text import shortened

MAX_SHOWN = 5
LONGEST_VALUE = 500
SAVED = "Thank you, I've saved that."
UPDATED = "I've made that change."
ALREADY_SAVED = "I have that already, so I haven't saved it again."


def one(visit: Visit, record: Record, opening: str = "") -> Result:
    values = _shown(visit, record)
    own = fill(visit.connection.message, visit.arguments | values, visit.today)
    usual = " ".join(filter(None, [opening, _line(values)])) or "I found it, with no details yet."
    return values | {"message": own or usual, "ok": True}


def several(visit: Visit, records: Sequence[Record], *, more: bool) -> Result:
    """`more`: there may be others that were not read."""
    lines = [one(visit, record)["message"] for record in records[:MAX_SHOWN]]
    count = f"{len(records)} or more" if more else str(len(records))
    which = "first" if visit.connection.whose == "public" else "newest"
    part = f" Here are the {which} {MAX_SHOWN}." if len(records) > MAX_SHOWN else ""
    message = "\n".join([f"I found {count}.{part}", *lines])
    return {"count": count, "message": message, "ok": True}


def none(visit: Visit) -> Result:
    """The same whether the record is missing or someone else's."""
    where = " among your records" if visit.connection.whose == "own" else ""
    return {"message": f"I couldn't find that{where}.", "ok": False}


def ambiguous(visit: Visit) -> Result:
    unused = [c.name for c in visit.connection.match if c.name and c.name not in visit.arguments]
    hint = f" Please give the {spoken(unused[0])} too." if unused else ""
    return {"message": f"More than one record matches, so I changed nothing.{hint}", "ok": False}


def _shown(visit: Visit, record: Record) -> dict[str, str]:
    values = {}
    for column in visit.connection.show:
        field = columns.field_of(visit.table, column.field)
        text = value_in_words(record, field) if field else str(visit.told.get(record.id, record.id))
        if text:
            values[str(column.name)] = shortened(text, LONGEST_VALUE)
    return values


def value_in_words(record: Record, field: Field) -> str:
    value = record.values[field.slug]
    if field.target:
        return ", ".join(reading.titles(field.target, field.linked_ids(value)).values())
    if field.kind.key in ("date", "rating"):  # As other tools take them, and as they can be spoken.
        return field.to_json(value) or ""
    return field.display(value, Region.of(current_organisation()))


def _line(values: dict[str, str]) -> str:
    said = [f"{spoken(name).capitalize()}: {value.rstrip('.')}." for name, value in values.items()]
    return " ".join(said)
