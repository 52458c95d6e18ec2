"""A try-out's writes. They are kept with the conversation, and made again before each call."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from django.db import transaction
from pydantic import BaseModel

from builder.agents.shapes.tables import TableConnection
from builder.agents.tables import fitting
from builder.agents.tables.visit import Visit
from builder.agents.tools.arguments import BadArgument
from builder.agents.tools.connections import ToolFailed
from builder.agents.tools.samples import Memory, Result
from builder.records.storage import Record
from studio.errors import Refusal

KEY = "table writes"  # With a space, which the sample tools' keys never have.
MAX_WRITES = 20


class Write(BaseModel):
    name: str
    connection: TableConnection
    arguments: dict[str, str]
    subject: str
    today: date
    record_id: int  # As the customer was told it.
    digest: str


def kept(memory: Memory) -> list[Write]:
    return [Write.model_validate_json(text) for _, text in sorted(memory.get(KEY, {}).items())]


def keep(visit: Visit, memory: Memory, written: Record, digest: str) -> None:
    writes = memory.setdefault(KEY, {})
    if len(writes) >= MAX_WRITES:
        raise ToolFailed(f"A try-out remembers {MAX_WRITES} changes at most. Start a new one.")
    write = Write(
        name=visit.name,
        connection=visit.connection,
        arguments=visit.arguments,
        subject=visit.subject,
        today=visit.today,
        record_id=written.id,
        digest=digest,
    )
    writes[f"{len(writes):03}"] = write.model_dump_json()


def replay(
    visit: Visit, memory: Memory, act: Callable[[Visit], tuple[Result, Record | None]]
) -> dict[str, int]:
    """For a transaction that is to be rolled back. Returns the records made, by their digest."""
    made: dict[str, int] = {}
    told: dict[int, dict[int, int]] = {visit.table.id: visit.told}
    for write in kept(memory):
        if write.connection.workspace != visit.connection.workspace:
            continue
        # One that the table no longer takes is left out, as if it had been undone.
        with suppress(Refusal, BadArgument, ToolFailed), transaction.atomic():
            table = fitting.table_at(write.connection, lock=True)
            earlier = replace(
                visit,
                table=table,
                told=told.setdefault(table.id, {}),
                **{name: value for name, value in write if name not in ("record_id", "digest")},
            )
            _, record = act(earlier)
            if record and write.connection.action == "create":
                made[write.digest], earlier.told[record.id] = record.id, write.record_id
    return made
