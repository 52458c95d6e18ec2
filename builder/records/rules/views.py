"""The list of rules with their log, and the editor."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.records import live, workspaces
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.rules import actions, log, sending, wording
from builder.records.rules.editor import RuleForm
from builder.records.rules.picks import picks_of
from builder.records.schema import Rule
from builder.records.snapshot import structure_of
from builder.records.views.places import frame, return_url, whole_number
from studio.errors import Invalid
from studio.outbound.secrets import Unreadable
from studio.pages import MemberRequest, go_to, member_required

RUNS_SHOWN = 50
STATES = {"done": "Done", "waiting": "Waiting", "failed": "Failed", "cut": "Loop cut"}


@require_safe
@member_required
def rule_list(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    version = live.state_of(workspace)["version"]
    [schema] = schemas_of([workspace])
    asked = {name: request.GET.get(name, "") for name in ("rule", "state")}
    found = log.runs_of(workspace, **asked)
    if before := whole_number(request.GET.get("before"), 0):
        found = found.filter(pk__lt=before)
    runs = list(found[: RUNS_SHOWN + 1])
    context = {
        "rules": [(rule, wording(rule)) for rule in schema.rules],
        "entries": log.entries(runs[:RUNS_SHOWN], schema),
        "older": runs[RUNS_SHOWN - 1].pk if runs[RUNS_SHOWN:] else None,
        "asked": asked,
        "version": version,
        "states": STATES,
        "has_mail": settings.MAIL_IS_SET_UP,
    }
    return render(request, "records/rules.html", frame(request, workspace) | context)


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def edit(request: MemberRequest, workspace_id: UUID, key: str = "") -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    rule = actions.find_rule(workspace, key) if key else None
    at_first = picks_of(rule) if rule else {"enabled": "on"} | request.GET.dict()
    form = RuleForm(schemas_of([workspace])[0], request.POST.dict() or at_first)
    problems: list[str] = []
    if request.POST and "redraw" not in request.POST:
        try:
            return _save(request, workspace, form, rule)
        except Invalid as refusal:
            problems = _causes(refusal)
    context = {
        "form": form,
        "picks": form.controls,
        "rule": rule,
        "key": key,
        "problems": problems,
        "has_mail": settings.MAIL_IS_SET_UP,
        **_secret(request, rule),
    }
    context |= frame(request, workspace)
    return render(request, "answers/rule.html", context, status=422 if problems else 200)


@require_POST
@member_required
def switch(request: MemberRequest, workspace_id: UUID, key: str) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    try:
        actions.switch(workspace, key, on=bool(request.POST.get("on")), actor=request.member)
    except Invalid as refusal:
        messages.warning(request, " ".join(_causes(refusal)))
        return go_to(request, "edit-rule", workspace_id, key)
    return go_to(request, "rules", workspace_id)


@require_POST
@member_required
def delete(request: MemberRequest, workspace_id: UUID, key: str) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    actions.delete_rule(workspace, key, actor=request.member)
    messages.success(request, "The rule is deleted.")
    return go_to(request, "rules", workspace_id)


@require_POST
@member_required
def replace_secret(request: MemberRequest, workspace_id: UUID, key: str) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    sending.replace_secret(actions.find_rule(workspace, key), actor=request.member)
    messages.success(request, "The rule has a new secret. Give it to the receiver.")
    return go_to(request, "edit-rule", workspace_id, key)


@require_POST
@member_required
def send_again(request: MemberRequest, workspace_id: UUID, run_id: int) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    sending.send_again(workspace, run_id, actor=request.member)
    messages.success(request, "It is being sent again.")
    return go_to(request, return_url(request) or "rules", workspace_id)


def _save(
    request: MemberRequest, workspace: Workspace, form: RuleForm, old: Rule | None
) -> HttpResponse:
    if form.is_unseen:
        raise Invalid("The choices below have been brought up to date. Check them, and save again.")
    spec = form.automation(structure_of(workspace, form.table.schema), old)
    rule = actions.save_rule(workspace, spec, actor=request.member)
    if rule.url and not (old and old.url):
        messages.success(request, "The rule is saved. Its signing secret is below.")
        return go_to(request, "edit-rule", workspace.pk, f"rule_{rule.id}")
    messages.success(request, "The rule is saved.")
    return go_to(request, "rules", workspace.pk)


def _causes(refusal: Invalid) -> list[str]:
    """Without the opening words that name the rule, which is the one on screen."""
    if refusal.code != "invalid_plan":
        return [refusal.message]
    return [problem["message"].split("”: ", 1)[-1] for problem in refusal.details]


def _secret(request: MemberRequest, rule: Rule | None) -> dict[str, Any]:
    if rule is None or rule.action != "call_webhook":
        return {}
    try:
        return {"secret": sending.secret_of(rule, actor=request.member)}
    except Unreadable as refusal:
        return {"secret_problem": refusal.message}
