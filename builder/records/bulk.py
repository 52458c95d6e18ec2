"""Writing many records at once, all or nothing. Each takes the one write path, rules included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from builder.records import conflicts, reading, storage, trash
from builder.records.querying import Query
from builder.records.schema import Table
from builder.records.signals import announcing_once
from builder.records.writing import Writer, locked
from studio.accounts.models import Member
from studio.errors import Invalid, TooLarge
from studio.text import quoted

MAX_RECORDS = 10_000
MAX_PROBLEMS = 50
PROBLEMS_IN_MESSAGE = 3

Selection = Sequence[int] | Query  # These records, or all that match.


@dataclass
class Edit:
    id: int | None  # None for a new record.
    values: dict[str, Any]
    expected: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class Saved:
    ids: list[int]  # In the order of the edits.
    notices: list[str]


class InvalidRows(Invalid):
    """`details` lists each problem's `row` (from 0), `id`, `field` and `message`."""

    code = "invalid_rows"

    def __init__(self, table: Table, problems: list[dict[str, Any]]) -> None:
        labels = {each.slug: f", {each.label}" for each in table.fields}
        sentences = [
            f"Row {problem['row'] + 1}{labels.get(problem['field'], '')}: {problem['message']}"
            for problem in problems[:PROBLEMS_IN_MESSAGE]
        ]
        super().__init__(" ".join(["Nothing was saved.", *sentences]), details=problems)


@transaction.atomic
def save_rows(table: Table, edits: Sequence[Edit], *, actor: Member) -> Saved:
    check_size(len(edits))
    table = locked(table, actor)
    found = storage.by_id(table, [edit.id for edit in edits if edit.id is not None])
    records = {record.id: record for record in found}
    _check_conflicts(records, edits, actor)
    saved, problems = Saved([], []), list[dict[str, Any]]()
    # A rule or a roll-up that one row sets off may change a later one.
    stale = bool(table.schema.rules or table.links or table.schema.links_to(table))
    with announcing_once():
        for row, edit in enumerate(edits):
            writer = Writer(actor)
            try:
                if edit.id is None:
                    record = writer.create(table, edit.values)
                elif edit.id not in records:
                    raise Invalid(f"{quoted(table.name)} has no record {edit.id} any more.")
                else:
                    old = reading.get_record(table, edit.id) if stale else records[edit.id]
                    record = records[edit.id] = writer.update(old, edit.values)
            except Invalid as refusal:
                problems += problems_of(row, edit.id, refusal)
                if len(problems) >= MAX_PROBLEMS:
                    break
            else:
                saved.ids.append(record.id)
                saved.notices += writer.rules.finish()
        if problems:
            raise InvalidRows(table, problems)
    return Saved(saved.ids, list(dict.fromkeys(saved.notices)))


@transaction.atomic
def update_many(
    table: Table, selection: Selection, values: Mapping[str, Any], *, actor: Member
) -> Saved:
    ids = selected(locked(table, actor), selection)
    return save_rows(table, [Edit(id, dict(values)) for id in ids], actor=actor)


@transaction.atomic
def delete_many(table: Table, selection: Selection, *, actor: Member) -> trash.Deletion:
    """Move them to the trash. Those that have gone already are passed over."""
    table = locked(table, actor)
    return trash.throw_away(table, storage.by_id(table, selected(table, selection)), actor=actor)


def selected(table: Table, selection: Selection) -> list[int]:
    """Under the lock, so that "all that match" is what matches as it is written."""
    if not isinstance(selection, Query):
        check_size(len(selection))
        return list(dict.fromkeys(selection))
    query = Query(table, selection.where, selection.filters, "", selection.search, selection.also)
    check_size(reading.count(query))
    return reading.matching_ids(query, MAX_RECORDS)


def check_size(number: int) -> None:
    if number > MAX_RECORDS:
        raise TooLarge(
            f"That is {number:,} records, and at most {MAX_RECORDS:,} can be changed at once. "
            "Nothing was changed. Narrow them down with a filter."
        )


def problems_of(row: int, id: int | None, refusal: Invalid) -> list[dict[str, Any]]:
    messages = refusal.details if refusal.code == "invalid_values" else {None: refusal.message}
    return [
        {"row": row, "id": id, "field": slug, "message": message}
        for slug, message in messages.items()
    ]


def _check_conflicts(
    records: dict[int, storage.Record], edits: Sequence[Edit], actor: Member
) -> None:
    """Before any write, or one row's rule would look like a colleague's change to the next."""
    clashes: list[dict[str, Any]] = []
    for row, edit in enumerate(edits):
        if edit.id in records and edit.expected and len(clashes) < MAX_PROBLEMS:
            record = records[edit.id]
            try:
                conflicts.check(record, edit.values, edit.expected, actor=actor)
            except conflicts.EditConflict as conflict:
                place = {"row": row, "id": edit.id, "title": record.title}
                clashes += [place | {"field": f} | both for f, both in conflict.details.items()]
    if clashes:
        message = "Nothing was saved, as someone else has changed the same cells meanwhile."
        raise conflicts.EditConflict(message, details=clashes)
