"""The page on which editors set up the inbox, and see what arrives."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from builder.records import live, reading
from builder.records.inbox import actions, endpoint, fields, filing, limits, log
from builder.records.inbox.models import Inbox
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.schema import Schema, Table
from builder.records.views.places import frame
from builder.records.workspaces import access_workspace
from studio.errors import Invalid
from studio.pages import MemberRequest, go_to, member_required
from studio.text import counted, listed

SHOWN = 10


@require_safe
@never_cache
@member_required
def inbox_page(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = _workspace(request, workspace_id)
    inbox, [schema] = actions.inbox_of(workspace, actor=request.member), schemas_of([workspace])
    context: dict[str, Any] = {"inbox": inbox, "arrivals": log.recent(inbox)[: 2 * SHOWN]}
    context |= frame(request, workspace)
    if request.htmx.target == "deliveries":
        return render(request, "inbox/_deliveries.html", context)
    table = next((t for t in schema.tables if inbox.enabled and t.id == inbox.table_id), None)
    context |= _working(request, inbox, table) if table else _choices(inbox, schema)
    context["version"] = live.state_of(workspace)["version"]
    context["waiting"] = filing.waiting(inbox) if inbox.pk else None
    return render(request, "inbox/inbox.html", context)


@require_POST
@member_required
def switch(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = _workspace(request, workspace_id)
    if "off" in request.POST:
        actions.switch_off(workspace, actor=request.member)
    else:
        slug, add = request.POST.get("object", ""), "add_fields" in request.POST
        actions.switch_on(workspace, slug, add_fields=add, actor=request.member)
    return go_to(request, "inbox", workspace_id)


@sensitive_post_parameters()
@require_POST
@member_required
def save_meta_secrets(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace, names = _workspace(request, workspace_id), ("app_secret", "instagram_secret")
    if request.POST.get("remove") in names:
        given, done = {request.POST.get("remove", ""): ""}, "The secret is removed."
    else:
        given = {name: typed for name in names if (typed := request.POST.get(name, "").strip())}
        done = "Saved. Deliveries from Meta are checked against it from now on."
    if not given:
        raise Invalid("Paste a secret first.")
    actions.set_meta_secrets(workspace, **given, actor=request.member)
    messages.success(request, done)
    return go_to(request, "inbox", workspace_id)


@require_POST
@never_cache
@member_required
def replace_signing_secret(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = _workspace(request, workspace_id)
    secret = actions.replace_signing_secret(workspace, actor=request.member)
    return render(request, "inbox/_signing.html", {"workspace": workspace, "secret": secret})


@require_POST
@member_required
def replace_addresses(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    actions.replace_addresses(_workspace(request, workspace_id), actor=request.member)
    messages.success(request, "Both addresses and the verify token are new.")
    return go_to(request, "inbox", workspace_id)


@require_POST
@member_required
def settle_waiting(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = _workspace(request, workspace_id)
    if "discard" in request.POST:
        count = actions.discard_waiting(workspace, actor=request.member)
        messages.success(request, f"{counted(count, 'message')} discarded.")
    elif count := actions.retry_waiting(workspace, actor=request.member):
        messages.success(request, f"{counted(count, 'message')} saved.")
    else:
        messages.warning(request, "No message could be saved. Each one shows why.")
    return go_to(request, "inbox", workspace_id)


def _workspace(request: MemberRequest, workspace_id: UUID) -> Workspace:
    return access_workspace(request.member, workspace_id, edit=True)


def _choices(inbox: Inbox, schema: Schema) -> dict[str, Any]:
    choices = [
        (table, listed(spec.label or "" for spec in fields.missing_from(table, inbox.field_ids)))
        for table in actions.contact_tables(inbox, schema)
    ]
    return {
        "choices": choices,
        "lacks_fields": any(missing for _, missing in choices),
        "new_table": fields.new_table_name(schema),
    }


def _working(request: MemberRequest, inbox: Inbox, table: Table) -> dict[str, Any]:
    latest = list(inbox.messages.filter(table=table.id).order_by("-pk")[:SHOWN])
    titles = reading.titles(table, [message.record_id or 0 for message in latest])
    return endpoint.addresses(request, inbox) | {
        "table": table,
        "filled": listed(f.label for f in table.fields if f.id in inbox.field_ids.values()),
        "latest": [(each, titles[each.record_id]) for each in latest if each.record_id in titles],
        "limits": limits,
    }
