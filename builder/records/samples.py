"""Sample records. One that a person or a rule has edited is a sample no longer."""

from django.db import transaction

from builder.records import recalculation, sql, storage, writing
from builder.records.formulas.calculations import calculate
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.names import fold
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.storage import Record
from builder.records.validation.sample_rows import linked_titles
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member


def samples_in(table: Table) -> list[Record]:
    return storage.select(table, "WHERE sample ORDER BY id")


def count_samples(workspace: Workspace) -> int:
    tables = schema_of(workspace).tables
    counts = [f"(SELECT COUNT(*) FROM {table.sql_name} WHERE sample)" for table in tables]
    return sum(sql.fetch(f"SELECT {', '.join(counts)}")[0])


@transaction.atomic
def remove_samples(workspace: Workspace, *, actor: Member) -> int:
    """Return how many there were. Links to them from real records are cleared."""
    removed = 0
    for table in schema_of(lock_workspace(actor, workspace.pk)).tables:
        if ids := [record.id for record in samples_in(table)]:
            writing.remove(table, ids, actor=actor)
            removed += len(ids)
    return removed


def seed(rows: dict[Table, list[Values]], *, actor: Member) -> None:
    """Insert validated sample rows. They set off no rule, and leave no history."""
    seeded = [
        (record, row)
        for table, sent in rows.items()
        for record, row in zip(_insert(table, sent, actor), sent, strict=True)
    ]
    # Links come second, because tables may link to each other in a circle.
    targets = {f.linked for record, row in seeded for f in record.table.links if f.slug in row}
    ids = {table: _ids_by_title(table) for table in targets}
    for record, row in seeded:
        if links := [link for link in record.table.links if link.slug in row]:
            for link in links:
                record.values[link.slug] = _link(link, row[link.slug], ids[link.linked])
            storage.update(record, links)
    for table in rows:
        own = [record.id for record, _ in seeded if record.table is table]
        recalculation.recalculate_across(table, Region.of(actor.organisation), own)


def _insert(table: Table, sent: list[Values], actor: Member) -> list[Record]:
    region = Region.of(actor.organisation)
    plain = [field for field in table.fields if not field.target]
    rows = [
        table.empty_values() | {f.slug: f.parse(row.get(f.slug), region) for f in plain}
        for row in sent
    ]
    storage.number(table, rows)
    for values in rows:
        calculate(table, values, region)
    return [storage.insert(table, values, owner_id=actor.pk, sample=True) for values in rows]


def _ids_by_title(table: Table) -> dict[str, int]:
    titles = {record.id: record.values[table.title.slug] for record in samples_in(table)}
    return {fold(title): id for id, title in titles.items() if title}


def _link(link: Field, value: object, ids: dict[str, int]) -> int | list[int]:
    found = sorted({ids[fold(title)] for title in linked_titles(value)})
    return found if link.many else found[0]
