"""Running a tool on its table. Who may reach which records is settled here, on every call."""

import hashlib
import json
from typing import Any

from django.db import transaction

from builder.agents.shapes.tables import TableConnection
from builder.agents.shapes.tools import Tool
from builder.agents.tables import answering, events, finding, fitting, owners, rehearsing, writing
from builder.agents.tables.models import Receipt
from builder.agents.tables.visit import Visit
from builder.agents.tools.connections import Context, ToolFailed
from builder.agents.tools.samples import Result
from builder.records import storage
from builder.records.storage import Record
from studio.errors import Refusal
from studio.text import quoted

DRY_RUN = "This is a try-out, so nothing was really saved."


def run_table(tool: Tool, arguments: dict[str, str], context: Context) -> Result:
    try:
        with transaction.atomic(), events.caused_by(context.memory):
            if context.live:
                return _for_real(_visit(tool, arguments, context), context)
            result = _as_a_try_out(tool, arguments, context)
            transaction.set_rollback(True)
            return result
    except Refusal as refusal:
        raise ToolFailed(refusal.message) from None


def _visit(tool: Tool, arguments: dict[str, str], context: Context) -> Visit:
    assert isinstance(tool.connection, TableConnection)
    # Under the lock, a record cannot become someone else's between being found and changed.
    table = fitting.table_at(tool.connection, lock=tool.connection.action != "find")
    connection = fitting.fit(tool, table).connection
    assert isinstance(connection, TableConnection)
    visit = Visit(
        tool.name, connection, table, arguments, context.subject, context.today, context.live
    )
    if connection.whose == "all" and not context.unattended:
        raise ToolFailed("It reaches everyone's records, which only a background agent may.")
    for_their_own = connection.whose == "own" and (
        connection.action != "create" or tool.requires_verification
    )
    if for_their_own and not context.subject.strip():
        raise ToolFailed("It is for a customer's own records, and nobody has proved who they are.")
    if for_their_own and connection.owner and not writing.proved_identity(visit):
        label = quoted(owners.identity_field(table, connection).label)
        raise ToolFailed(
            f"The customer was verified by an id that {label} cannot hold. "
            "Choose the field that holds that id."
        )
    return visit


def _for_real(visit: Visit, context: Context) -> Result:
    marks = {"mock": False, "external_changes": False}
    if visit.connection.action != "create" or context.conversation is None:
        result, written = _act(visit)
        return result | marks | {"external_changes": written is not None}
    # The receipt commits with the record, so a reply that is made again finds it.
    same: dict[str, Any] = {"conversation_id": context.conversation, "digest": _digest(visit)}
    earlier = Receipt.objects.filter(**same).values_list("record_id", flat=True)
    if records := storage.by_id(visit.table, list(earlier)):
        return _again(visit, records[0]) | marks
    result, written = _act(visit)
    assert written is not None
    Receipt.objects.update_or_create(**same, defaults={"record_id": written.id})
    return result | marks | {"external_changes": True}


def _as_a_try_out(tool: Tool, arguments: dict[str, str], context: Context) -> Result:
    """All of it is really done, after the conversation's earlier writes, and then rolled back."""
    visit = _visit(tool, arguments, context)
    made = rehearsing.replay(visit, context.memory, _act)
    digest = _digest(visit)
    if records := storage.by_id(visit.table, [made[digest]] if digest in made else []):
        result = _again(visit, records[0])
    else:
        result, written = _act(visit)
        if written is None:
            return result | {"mock": False, "external_changes": False}
        rehearsing.keep(visit, context.memory, written, digest)
    return result | {
        "message": f"{result['message']} {DRY_RUN}",
        "mock": True,
        "dry_run": True,
        "external_changes": False,
    }


def _act(visit: Visit) -> tuple[Result, Record | None]:
    """The answer, and the record if one was written."""
    if visit.connection.action == "create":
        record = writing.create(visit)
        return answering.one(visit, record, answering.SAVED + _under(visit)), record
    found = finding.find(visit)
    if not found:
        return answering.none(visit), None
    if visit.connection.action == "find" and len(found) > 1:
        return answering.several(visit, found, more=len(found) == finding.MAX_READ), None
    if visit.connection.action == "find":
        return answering.one(visit, found[0]), None
    if len(found) > 1:
        return answering.ambiguous(visit), None
    record = writing.update(visit, found[0])
    return answering.one(visit, record, answering.UPDATED), record


def _under(visit: Visit) -> str:
    """The customer confirmed one address, so they are told if another was saved."""
    owner, proved = visit.connection.owner, writing.proved_identity(visit)
    names = [c.name for c in visit.connection.inputs if owner and c.field == owner.field]
    given = visit.arguments.get(str(names[0]), proved) if names else proved
    return f" It is under {proved}, as verified." if proved and given != proved.lower() else ""


def _again(visit: Visit, record: Record) -> Result:
    return answering.one(visit, record, answering.ALREADY_SAVED)


def _digest(visit: Visit) -> str:
    call = [visit.name, visit.table.id, visit.subject, visit.arguments]
    return hashlib.sha256(json.dumps(call, sort_keys=True).encode()).hexdigest()
