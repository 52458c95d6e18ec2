"""Loading one sheet into one table.

New rows go in first, hidden, a batch to a transaction. Links to rows that were not there yet come
next. Updates cannot be hidden, so they wait for the transaction that shows everything.
"""

from array import array
from collections.abc import Callable, Iterator
from typing import Any

from builder.records.imports import limits
from builder.records.imports.files.batches import Batch, spooled
from builder.records.imports.loading import bulk, filling, keys, overwriting
from builder.records.imports.loading.converters import Converter, converter, stored_moment
from builder.records.imports.loading.feeds import Columns, Feed, Problems, convert
from builder.records.imports.loading.links import Linker
from builder.records.imports.loading.matching import Matcher
from builder.records.imports.loading.rejects import Rejects
from builder.records.imports.loading.site import Site
from builder.records.imports.planning.bindings import Binding, Bound
from builder.records.imports.planning.questions import ADD
from builder.records.names import find
from builder.records.schema import Field, Table
from studio.errors import TooLarge
from studio.text import counted

TOO_LONG = "It has more cells than there are headings. Put quotes around a cell with a separator."


class Loader:
    def __init__(self, site: Site, binding: Binding, table: Table) -> None:
        self.site, self.binding, self.sheet, self.table = site, binding, binding.sheet, table
        self.rejects = Rejects(self.sheet)
        # For each row: the id of its new record, minus that of the one it updates, or 0.
        self.fates = array("q")
        self.updated: list[int] = []
        self.notes: list[str] = []
        self.late: set[Field] = set()
        self.fields = [
            (bound, field)
            for bound in binding.columns
            if (field := find(table.fields, bound.part.name)) and _can_fill(bound, field)
        ]

    @property
    def targets(self) -> set[Table]:
        return {field.target for _, field in self.fields if field.target}

    @property
    def created(self) -> list[int]:
        return [id for id in self.fates if id > 0]

    def add_rows(self, waiting: set[Table]) -> None:
        """`waiting` holds the tables that do not have all their rows yet."""
        self.late = {field for _, field in self.fields if field.target in waiting}
        feeds, matcher = self._feeds(lambda field: field not in self.late), self._matcher()
        for batch in spooled(self.sheet.spool, len(self.sheet.columns)):
            columns, problems = convert(feeds, batch)
            problems |= {place: [TOO_LONG] for place, _ in batch.overhangs}
            matched = matcher.match(batch.columns[matcher.place], problems) if matcher else {}
            self._count_updates(len(matched))
            self._require_values(columns, len(batch.numbers), matched, problems)
            self.rejects.add(batch, problems)
            places = [
                n for n in range(len(batch.numbers)) if n not in problems and n not in matched
            ]
            if len(places) < len(batch.numbers):
                columns = {field: [values[n] for n in places] for field, values in columns.items()}
            self.site.rows_done += len(batch.numbers)
            fates = dict(zip(places, self._insert(columns, len(places)), strict=True))
            fates |= {place: -id for place, id in matched.items()}
            self.fates.extend(fates.get(place, 0) for place in range(len(batch.numbers)))
            self._note_ids(batch, fates)

    def add_late_links(self) -> None:
        feeds = self._feeds(self.late.__contains__)
        for batch, ids in self._rows(updates=False) if feeds else ():
            columns = self._convert_again(feeds, batch)
            with self.site.writing():
                own = {field.column: values for field, values in columns.items() if not field.many}
                bulk.update(self.table, ids, own)
                for field in (field for field in columns if field.many):
                    bulk.add_links(field, ids, columns[field])

    def update_rows(self) -> None:
        """In the last transaction, with the new rows shown."""
        feeds = self._feeds(lambda field: not field.read_only)
        for batch, ids in self._rows(updates=True) if min(self.fates, default=0) < 0 else ():
            columns = self._convert_again(feeds, batch)
            self.updated += overwriting.overwrite(self.site, self.table, ids, columns)

    def outcome(self) -> dict[str, Any]:
        matched = sum(id < 0 for id in self.fates)
        return {
            "file": self.sheet.file,
            "table": self.table.name,
            "slug": self.table.slug,
            "created": sum(id > 0 for id in self.fates),
            "updated": len(self.updated),
            "unchanged": matched - len(self.updated),
            "rejected": self.rejects.count,
            "rejected_file": self.rejects.save(self.site.lease.job.folder),
            "examples": self.rejects.examples,
            "notes": self.notes[:20],
        }

    def _feeds(self, wanted: Callable[[Field], bool]) -> list[Feed]:
        site, feeds = self.site, []
        kept = {bound.place for bound, field in self.fields if not field.target}
        for bound, field in self.fields:
            if not wanted(field):
                continue
            if field.target:
                read: Converter = Linker(
                    bound, field, site.tag, site.renumbered.get(field.target.id, {})
                )
            else:
                read = converter(bound, field, site.lease.job.answers, site.region)
            lenient = bool(field.target) and bound.place in kept
            feeds.append(Feed(field, bound.column.heading, bound.place, read, lenient))
        return feeds

    def _matcher(self) -> Matcher | None:
        answer = self.site.lease.job.answers.get(self.binding.key_question, ADD)
        if answer == ADD:
            return None
        heading = self.sheet.headings[int(answer)]
        return Matcher(keys.update_keys(self.binding, self.table)[heading], heading, int(answer))

    def _count_updates(self, number: int) -> None:
        self.site.updates += number
        if self.site.updates > limits.MAX_UPDATES:
            raise TooLarge(f"One import can update {limits.MAX_UPDATES:,} records. Split the file.")

    def _require_values(
        self, columns: Columns, count: int, matched: dict[int, int], problems: Problems
    ) -> None:
        for field in self.table.fields:
            if field.required and field.type != "checkbox" and field not in self.late:
                for place, value in enumerate(columns.get(field, [None] * count)):
                    if value is None and place not in matched and place not in problems:
                        problems[place].append(f"{field.label}: This field is required.")

    def _insert(self, columns: Columns, count: int) -> range:
        site, table = self.site, self.table
        for field in (field for field in columns if field.type == "checkbox"):
            columns[field] = list(map(bool, columns[field]))
        if any(field.type == "serial_number" for field in table.fields):
            with site.writing():
                filling.add_serial_numbers(table, columns, count)
        filling.add_calculations(table, columns, count, site.region)
        cells, now = bulk.cells_of(table, columns, count), stored_moment(site.now)
        same = {"organisation_id": site.actor.organisation_id, "owner_id": site.actor.pk}
        stamps = {"sample": False, "created_at": now, "updated_at": now, "import_id": site.tag}
        with site.writing():
            ids = bulk.insert_records(table, cells, same | stamps) if count else range(0)
            for field in (field for field in columns if field.many):
                bulk.add_links(field, ids, columns[field])
        return ids

    def _note_ids(self, batch: Batch, fates: dict[int, int]) -> None:
        if self.sheet.id_heading and self.table.schema.links_to(self.table):
            cells = batch.columns[self.sheet.headings.index(self.sheet.id_heading)]
            ids = self.site.renumbered.setdefault(self.table.id, {})
            ids |= {cells[place]: abs(id) for place, id in fates.items()}

    def _rows(self, *, updates: bool) -> Iterator[tuple[Batch, list[int]]]:
        start = 0
        for batch in spooled(self.sheet.spool, len(self.sheet.columns)):
            fates = self.fates[start : (start := start + len(batch.numbers))]
            if places := [n for n, id in enumerate(fates) if id and (id < 0) == updates]:
                yield batch.only(places), [abs(fates[place]) for place in places]

    def _convert_again(self, feeds: list[Feed], batch: Batch) -> Columns:
        """It is too late to leave a row out, since others may link to it."""
        columns, problems = convert(feeds, batch)
        if problems:
            first = min(problems)
            self.notes.append(
                f"A link was not made in {counted(len(problems), 'row')}. "
                f"In row {batch.numbers[first]:,}, {problems[first][0]}"
            )
        return columns


def _can_fill(bound: Bound, field: Field) -> bool:
    """Serial numbers are taken from a file only into a field that has given out none."""
    is_new_serial = field.type == "serial_number" and bound.field is None
    return is_new_serial or not (field.read_only or field.type == "file")
