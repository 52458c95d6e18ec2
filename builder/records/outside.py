"""Records written for someone who is not a member: a visitor, an agent's customer, a sender.

An editor chooses the table and the fields, and the choice is kept by id, so renaming breaks
nothing. From then on it is the organisation's, and outlasts that editor: writes borrow the rights
of the workspace's `acting_member`, and the history names their origin instead of a person.

Everything here works for the current organisation alone.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction

from builder.records import reading, signals
from builder.records.defaults import status_field
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.names import fold
from builder.records.schema import Field, Table
from builder.records.workspaces import acting_member
from builder.records.writing import Writer, Written
from studio.accounts.models import Member
from studio.accounts.tenancy import current_organisation
from studio.errors import Conflict, Forbidden
from studio.text import quoted

# A board that starts with one of these tells how far along a record is, whatever its field's name.
FIRST_STEPS = {"new", "open", "to do", "todo", "pending", "received", "requested", "lead"}

ById = Mapping[int, Any]  # Values as the API takes them, by field id.


class Gone(Conflict):
    """The workspace, the table or a field has been deleted since it was chosen."""

    code = "gone"


@dataclass(frozen=True)
class Opening:
    """The fields of one table that may be written from outside."""

    workspace_id: UUID | str
    table_id: int
    field_ids: tuple[int, ...]
    origin: str  # For the history, such as "the form on the page “Bookings”".


_held: ContextVar[tuple[Workspace, Member | None] | None] = ContextVar("held", default=None)


@contextmanager
def together(workspace_id: UUID | str) -> Iterator[None]:
    """For many writes: one transaction, one taking of the lock, and one announcement."""
    with transaction.atomic(), signals.announcing_once():
        workspace = _workspace(workspace_id, lock=True)
        before = _held.set((workspace, acting_member(workspace)))
        try:
            yield
        finally:
            _held.reset(before)


def find_table(workspace_id: UUID | str, table_id: int, *, lock: bool = False) -> Table:
    """To `lock` is to be the workspace's only writer until the caller's transaction ends."""
    return _table_of(_workspace(workspace_id, lock), table_id)


def find_fields(table: Table, ids: Iterable[int]) -> list[Field]:
    """In the order of `ids`."""
    fields = {field.id: field for field in table.fields}
    try:
        return [fields[id] for id in ids]
    except KeyError:
        raise Gone(f"A field that was chosen in {quoted(table.name)} has been deleted.") from None


@transaction.atomic
def create(opening: Opening, values: ById) -> Written:
    """A required field must be given if it was chosen; otherwise the team fills it in later.

    The record starts in the first column of its board. `InvalidValues.details` is by field slug.
    """
    writer, table = _begin(opening)
    asked = {f.slug: None for f in find_fields(table, opening.field_ids) if f.required}
    sent = asked | _by_slug(opening, table, values)
    for field, first in starting_values(table).items():
        sent[field.slug] = sent.get(field.slug) or first
    return writer.finish(writer.create(table, sent, partial=True))


@transaction.atomic
def update(opening: Opening, record_id: int | str, values: ById) -> Written:
    """Change the fields that are sent. The caller decides whose record this may be."""
    writer, table = _begin(opening)
    record = reading.get_record(table, record_id)
    return writer.finish(writer.update(record, _by_slug(opening, table, values)))


def starting_values(table: Table) -> dict[Field, str]:
    """The first option of each field that tells how far along a record is."""
    boards = [view.group_by for view in table.views if view.type == "kanban" and view.group_by]
    steps = [f for f in boards if f.options and fold(f.options[0]) in FIRST_STEPS]
    return {field: field.options[0] for field in [status_field(table), *steps] if field}


def _begin(opening: Opening) -> tuple[Writer, Table]:
    workspace = _workspace(opening.workspace_id, lock=True)
    table, held = _table_of(workspace, opening.table_id), _held.get()
    actor = held[1] if held and held[0] is workspace else acting_member(workspace)
    if actor is None:
        raise Forbidden("This organisation has no owner, so nothing can be saved for it.")
    actor.organisation = current_organisation()
    return Writer(actor, opening.origin), table


def _by_slug(opening: Opening, table: Table, values: ById) -> dict[str, Any]:
    fields = find_fields(table, values)
    for field in fields:
        if field.id not in opening.field_ids:
            raise Forbidden(f"{quoted(field.label)} cannot be set by {opening.origin}.")
    return {field.slug: values[field.id] for field in fields}


def _workspace(id: UUID | str, lock: bool) -> Workspace:
    if (held := _held.get()) and str(held[0].pk) == str(id):
        return held[0]
    own = Workspace.objects.filter(organisation=current_organisation(), hidden=False)
    try:
        return (own.select_for_update(no_key=True) if lock else own).get(pk=UUID(str(id)))
    except (ValueError, Workspace.DoesNotExist):
        raise Gone("The workspace that was chosen has been deleted.") from None


def _table_of(workspace: Workspace, table_id: int) -> Table:
    for table in schemas_of([workspace])[0].tables:
        if table.id == table_id:
            return table
    raise Gone(f"The table that was chosen in {quoted(workspace.name)} has been deleted.")
