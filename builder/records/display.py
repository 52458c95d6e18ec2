"""Records as people read them: in their locale, with titles in place of ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from builder.records import reading
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.storage import Record
from studio.accounts.models import Member
from studio.references.uploads import readable_uploads


class Link(NamedTuple):
    id: int | UUID
    title: str


@dataclass
class Cell:
    field: Field
    value: Any
    text: str
    links: list[Link]  # The linked records, or the file.


@dataclass
class Row:
    record: Record
    cells: list[Cell]

    def cell(self, slug: str) -> Cell:
        return self.cells[self.record.table.fields.index(self.record.table.field(slug))]


def rows(records: Sequence[Record], *, actor: Member) -> list[Row]:
    """The records are of one table."""
    if not records:
        return []
    cells = Cells(records[0].table, [record.values for record in records], actor)
    return [
        Row(record, [cells.of(field, record.values[field.slug]) for field in record.table.fields])
        for record in records
    ]


def owner_of(record: Record) -> str:
    members = Member.objects.filter(organisation_id=record.table.schema.organisation_id)
    owner = members.filter(pk=record.owner_id or 0).select_related("user").first()
    return str(owner.user) if owner else ""


class Cells:
    """Looks up the titles that these values need, with one query for each link or file field."""

    def __init__(self, table: Table, values: Sequence[Values], actor: Member) -> None:
        self.region = Region.of(actor.organisation)
        self.titles: dict[Field, dict[Any, str]] = {}
        for field in table.fields:
            if field.target or field.type == "file":
                ids = {id for each in values for id in field.linked_ids(each.get(field.slug))}
                self.titles[field] = _titles(field, ids, actor)

    def of(self, field: Field, value: Any) -> Cell:
        if field not in self.titles:
            return Cell(field, value, field.display(value, self.region), [])
        titles, ids = self.titles[field], field.linked_ids(value)
        text = ", ".join(titles.get(id, "(deleted)") for id in ids)
        return Cell(field, value, text, [Link(id, titles[id]) for id in ids if id in titles])


def _titles(field: Field, ids: set[Any], actor: Member) -> dict[Any, str]:
    if field.target:
        return reading.titles(field.target, ids)
    return dict(readable_uploads(actor).filter(pk__in=ids).values_list("pk", "name"))
