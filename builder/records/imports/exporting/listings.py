"""A table as headings and rows, with titles in place of links and names in place of files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from builder.records import reading, sql
from builder.records.display import Cells
from builder.records.imports.escaping import join_list
from builder.records.imports.files.framing import distinct, tidy
from builder.records.imports.loading.keys import SEVERAL, Key, normal
from builder.records.imports.loading.links import NUMBERED
from builder.records.imports.manifests import RECORD_ID
from builder.records.querying import Query
from builder.records.schema import Field, Table
from builder.records.storage import Record
from studio.accounts.models import Member


@dataclass
class Listing:
    """A cell is None, text, or a value of the type that `types` gives for its column."""

    name: str
    query: Query
    fields: list[Field]
    actor: Member
    with_ids: bool = False
    _shared_titles: dict[Table, set[str]] = field(default_factory=dict)

    @property
    def headings(self) -> list[str]:
        headings: list[str] = []
        for label in [each.label for each in self.fields] + [RECORD_ID] * self.with_ids:
            headings.append(distinct(tidy(label) or "Column", headings))
        return headings

    @property
    def types(self) -> list[str]:
        return [each.kind.key for each in self.fields] + ["serial_number"] * self.with_ids

    def batches(self) -> Iterator[list[tuple[Any, ...]]]:
        for records in reading.batches(self.query):
            columns = [self._column(each, records) for each in self.fields]
            columns += [[record.id for record in records]] * self.with_ids
            yield list(zip(*columns, strict=True))

    def _column(self, field: Field, records: list[Record]) -> list[Any]:
        values = [record.values[field.slug] for record in records]
        if field.target:
            names = self._names(field.target, {id for v in values for id in field.linked_ids(v)})
            linked = ([names[id] for id in field.linked_ids(v) if id in names] for v in values)
            return [
                (join_list(each) if field.many else each[0]) if each else None for each in linked
            ]
        if field.type == "file":
            cells = Cells(field.table, [{field.slug: value} for value in values], self.actor)
            return [value and cells.of(field, value).text for value in values]
        if field.kind.key == "multi_select":
            return [value and join_list(value) for value in values]
        return values

    def _names(self, table: Table, ids: set[int]) -> dict[int, str]:
        """A title that does not single its record out is followed by the record's id."""
        if table not in self._shared_titles:
            index = Key(table, table.title).index()
            self._shared_titles[table] = {key for key, id in index.items() if id == SEVERAL}
        test, params = sql.among("id", list(ids))
        rows = sql.fetch(
            f"SELECT id, {table.title.column} FROM {table.sql_name} WHERE {test}", params
        )
        shared = self._shared_titles[table]
        return {
            id: title
            if title and normal(title) not in shared and not NUMBERED.fullmatch(title)
            else f"{title or ''} #{id}".lstrip()
            for id, title in rows
        }
