from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.records.changes import effects
from builder.records.changes.actions import current_plan
from builder.records.changes.keys import key_of
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.views.places import frame
from builder.records.workspaces import access_workspace
from builder.workspaces.card.forms.base import Address
from builder.workspaces.card.forms.outline import LinkForm
from builder.workspaces.changing.opening import conversation_about
from builder.workspaces.structure.editing import edit_page, sent_data
from builder.workspaces.structure.forms import BuiltFieldForm, BuiltTableForm
from studio.errors import NotFound
from studio.pages import MemberRequest, go_to, member_required
from studio.text import quoted

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@member_required
def structure(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id)
    tables = [
        (table, [(field, effects.settings_of(field).removesuffix(".")) for field in table.fields])
        for table in schemas_of([workspace])[0].tables
    ]
    return render(request, "changes/structure.html", frame(request, workspace) | {"tables": tables})


@require_POST
@member_required
def talk(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id, edit=True)
    return go_to(request, "design", conversation_about(workspace, actor=request.member).pk)


@form_page
@member_required
def table_form(request: MemberRequest, workspace_id: UUID, slug: str = "") -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id, edit=True)
    table = _table(workspace, slug) if slug else None
    address = Address(item=table.schema.tables.index(table) if table else None)
    form = BuiltTableForm(current_plan(workspace), address, _region(request), sent_data(request))
    return edit_page(request, workspace, form, table=table)


@form_page
@member_required
def link_form(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id, edit=True)
    table = _table(workspace, slug)
    form = LinkForm(current_plan(workspace), Address(), _region(request), sent_data(request))
    form.initial["source"] = table.name
    return edit_page(request, workspace, form, table=table)


@form_page
@member_required
def field_form(
    request: MemberRequest, workspace_id: UUID, slug: str, field: str = ""
) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id, edit=True)
    table, plan = _table(workspace, slug), current_plan(workspace)
    built, inputs = _field(table, field) if field else None, (_region(request), sent_data(request))
    if built and built.is_relation:
        link = LinkForm(plan, Address(item=table.schema.relations.index(built)), *inputs)
        return edit_page(request, workspace, link, table=table)
    place = table.schema.tables.index(table)
    keys = [spec.key for spec in plan.objects[place].fields]
    address = Address(place, keys.index(key_of(built)) if built else None)
    form = BuiltFieldForm(plan, address, *inputs, built=built)
    return edit_page(request, workspace, form, table=table)


def _table(workspace: Workspace, slug: str) -> Table:
    return schemas_of([workspace])[0].table(slug)


def _field(table: Table, slug: str) -> Field:
    for field in table.fields:
        if field.slug == slug:
            return field
    raise NotFound(f"{quoted(table.name)} has no such field. It may be in the trash.")


def _region(request: MemberRequest) -> Region:
    return Region.of(request.member.organisation)
