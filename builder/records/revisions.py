"""Which parts of a table its latest writes touched. A block is a run of record ids."""

from collections.abc import Iterable

from builder.records import sql
from builder.records.models import Revision
from builder.records.schema import Table

BLOCK = 8_192
MAX_BLOCKS = 16  # A write to more of them counts as a write to all.
KEPT_CHARACTERS = 1_000
ALL = "*"
SQL_NAME = Revision._meta.db_table


def note(table: Table, record_ids: Iterable[int] = ()) -> None:
    """Count a write to these records or, with none named, to any."""
    blocks = {id // BLOCK for id in record_ids}
    entry = ",".join(map(str, blocks)) if 0 < len(blocks) <= MAX_BLOCKS else ALL
    sql.run(
        f"INSERT INTO {SQL_NAME} (table_id, organisation_id, number, recent) "
        f"VALUES (%s, %s, 1, %s) ON CONFLICT (table_id) DO UPDATE "
        f"SET number = {SQL_NAME}.number + 1, "
        f"recent = substr(excluded.recent || {SQL_NAME}.recent, 1, {KEPT_CHARACTERS})",
        [table.id, table.schema.organisation_id, f"{entry};"],
    )


def touched(recent: str, writes: int) -> set[int] | None:
    """The blocks of the last so many writes. None if that is not known."""
    entries = recent.split(";")[:-1][:writes]  # The oldest may be cut short.
    if len(entries) != writes or ALL in entries:
        return None
    return {int(block) for entry in entries for block in entry.split(",")}
