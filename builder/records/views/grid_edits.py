"""What the grid writes: cells, pasted blocks, and edits and deletions of many rows."""

from typing import Any

from django.db import transaction
from pydantic import BaseModel

from builder.records import bulk, reading, storage, typed, writing
from builder.records.region import Region
from builder.records.schema import Table
from builder.records.views import grid
from builder.records.views.asking import query_from, sent, table_action
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest
from studio.references.uploads import save_upload


class SentRow(BaseModel):
    id: int | None = None
    values: dict[str, Any] = {}
    typed: dict[str, str] = {}
    expected: dict[str, Any] = {}


class SentRows(BaseModel):
    rows: list[SentRow]
    # A paste can run past the rows on screen. Rows with no id then go on from this cursor.
    after: str = ""


class SentSelection(SentRow):
    ids: list[int] | None = None  # None is all that match.
    count: int = 0  # How many the person was told that is.


@table_action
@transaction.atomic
def save(request: MemberRequest, table: Table) -> dict[str, Any]:
    asked, actor = sent(request, SentRows), request.member
    bulk.check_size(len(asked.rows))
    table = writing.locked(table, actor)
    if asked.after:
        beyond = [row for row in asked.rows if row.id is None]
        ids = reading.matching_ids(
            query_from(request.GET, table)[1], len(beyond), after=asked.after
        )
        for row, id in zip(beyond, ids, strict=False):
            row.id = id
    saved = bulk.save_rows(table, _edits(request, table, asked.rows), actor=actor)
    records = storage.by_id(table, saved.ids[: grid.MOST_ROWS])
    return {
        "rows": grid.drawn(records, actor=actor),
        "added": sum(row.id is None for row in asked.rows),
        "notices": saved.notices,
    }


@table_action
@transaction.atomic
def edit_many(request: MemberRequest, table: Table) -> dict[str, Any]:
    asked = sent(request, SentSelection)
    table = writing.locked(table, request.member)
    try:
        [edit] = _edits(request, table, [asked])
        ids = _chosen(request, table, asked)
        saved = bulk.update_many(table, ids, edit.values, actor=request.member)
    except bulk.InvalidRows as refusal:
        raise Invalid(f"Nothing was changed. {refusal.details[0]['message']}") from None
    return {"count": len(saved.ids), "notices": saved.notices}


@table_action
@transaction.atomic
def delete_many(request: MemberRequest, table: Table) -> dict[str, Any]:
    table = writing.locked(table, request.member)
    ids = _chosen(request, table, sent(request, SentSelection))
    deletion = bulk.delete_many(table, ids, actor=request.member)
    return {"count": deletion.count, "deletion": deletion.id}


@table_action
def upload(request: MemberRequest, table: Table) -> dict[str, Any]:
    if not (files := request.FILES.getlist("file")):
        raise Invalid("Choose a file.")
    stored = save_upload(files[0], actor=request.member)
    return {"id": stored.pk, "name": stored.name}


def _chosen(request: MemberRequest, table: Table, asked: SentSelection) -> list[int]:
    if asked.ids is not None:
        return asked.ids
    ids = bulk.selected(table, query_from(request.GET, table)[1])
    if len(ids) != asked.count:
        raise Conflict(f"{len(ids):,} records match now, not {asked.count:,}. Nothing was changed.")
    return ids


def _edits(request: MemberRequest, table: Table, rows: list[SentRow]) -> list[bulk.Edit]:
    reader, problems = typed.Reader(Region.of(request.member.organisation)), []
    for link in table.links:
        if texts := [row.typed[link.slug] for row in rows if link.slug in row.typed]:
            reader.prepare(link, texts)
    for at, row in enumerate(rows):
        for slug, text in row.typed.items():
            try:
                field = table.field(slug)
                row.values[slug] = reader.read(field, text)
                field.parse(row.values[slug], reader.region)  # So that one answer has them all.
            except Invalid as refusal:
                problems.append(
                    {"row": at, "id": row.id, "field": slug, "message": refusal.message}
                )
    if problems:
        raise bulk.InvalidRows(table, problems[: bulk.MAX_PROBLEMS])
    return [bulk.Edit(row.id, row.values, row.expected) for row in rows]
