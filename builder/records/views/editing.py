"""Creating, editing and deleting a record."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from builder.records import reading, workspaces, writing
from builder.records.conflicts import EditConflict
from builder.records.forms import RecordForm
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.schema import Table, Values
from builder.records.values import InvalidValues
from builder.records.views.places import frame, record_url, return_url, show_notices, table_url
from studio.accounts.models import Member
from studio.errors import NotFound, Refusal
from studio.pages import MemberRequest, go_to, member_required
from studio.text import quoted


@member_required
def create(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    actor = request.member
    workspace = access_for_form(request, workspace_id)
    table = schema_of(workspace).table(slug)
    form = RecordForm(table, table.empty_values(), actor=actor)

    @transaction.atomic
    def write(values: Values) -> writing.Written:
        written = writing.create_record(table, values, actor=actor)
        if source := request.GET.get("link_from"):
            written.notices.extend(link_from(source, table, written.record.id, actor=actor))
        return written

    context = {"table": table, "back": return_url(request) or table_url(table)}
    return edit_with(request, form, write, frame(request, workspace) | context)


@member_required
def edit(request: MemberRequest, workspace_id: UUID, slug: str, record_id: int) -> HttpResponse:
    workspace = access_for_form(request, workspace_id)
    table = schema_of(workspace).table(slug)
    try:
        record = reading.get_record(table, record_id)
    except NotFound:
        if request.method != "POST":
            raise
        return offer_as_new(request, workspace, table)
    form = RecordForm(table, record.values, actor=request.member)

    def write(values: Values) -> writing.Written:
        actor, expected = request.member, form.expected(record)
        return writing.update_record(table, record_id, values, actor=actor, expected=expected)

    back = return_url(request) or record_url(table, record_id)
    context = {"table": table, "record": record, "back": back}
    return edit_with(request, form, write, frame(request, workspace) | context)


def access_for_form(request: MemberRequest, workspace_id: UUID) -> Workspace:
    """Saving is left for the write path to refuse, so that what was typed comes back with it."""
    return workspaces.access_workspace(request.member, workspace_id, edit=request.method != "POST")


def offer_as_new(request: MemberRequest, workspace: Workspace, table: Table) -> HttpResponse:
    """The record was deleted while its form was open."""
    request.member.require_editor()
    form = RecordForm(table, table.empty_values(), actor=request.member)
    form.fill(request.POST)
    form.store_files(request.FILES)
    form.start_afresh()
    context = {"table": table, "form": form, "deleted": True, "back": table_url(table)}
    return render(request, "records/form.html", frame(request, workspace) | context, status=404)


def edit_with(
    request: MemberRequest,
    form: RecordForm,
    write: Callable[[Values], writing.Written],
    context: dict[str, object],
) -> HttpResponse:
    """Show the form, or save it. After a refusal it is shown again, just as it was sent."""
    context = context | {"form": form}
    if request.method != "POST":
        if "record" not in context:
            form.fill(request.GET)
        return render(request, "records/form.html", context)

    form.fill(request.POST)
    status = 422
    try:
        form.store_files(request.FILES)
        if not form.wrong:
            return saved(request, write(form.changes()))
    except InvalidValues as refusal:
        form.add_errors(refusal.details)
        context["problem"] = refusal.message
    except EditConflict as conflict:
        form.show_conflicts(conflict.details)
        status = conflict.status
    except Refusal as refusal:
        context["problem"], status = refusal.message, refusal.status
    return render(request, "records/form.html", context, status=status)


def saved(request: MemberRequest, written: writing.Written) -> HttpResponse:
    record = written.record
    messages.success(request, f"{quoted(record.title)} is saved.")
    show_notices(request, written.notices)
    return go_to(request, return_url(request) or record_url(record.table, record.id))


def link_from(source: str, table: Table, new_id: int, *, actor: Member) -> list[str]:
    """Add a new record to another's links, named as FIELD.RECORD. Returns the rules' notices."""
    field_id, _, record_id = source.partition(".")
    for field in table.schema.links_to(table):
        if field.many and str(field.id) == field_id:
            record = reading.get_record(field.table, record_id)
            values = {field.slug: [*field.linked_ids(record.values[field.slug]), new_id]}
            return writing.update_record(field.table, record.id, values, actor=actor).notices
    raise NotFound("There is no such link.")


@require_POST
@member_required
def delete(request: MemberRequest, workspace_id: UUID, slug: str, record_id: int) -> HttpResponse:
    table = workspaces.access_table(request.member, workspace_id, slug, edit=True)
    record = reading.get_record(table, record_id)
    writing.delete_record(table, record_id, actor=request.member)
    messages.success(request, f"{quoted(record.title)} is in the trash.")
    return go_to(request, table_url(table))
