"""Previewing and making a change."""

from dataclasses import dataclass

from django.db import transaction

from builder.records.changes import replaced, trash
from builder.records.changes.applying import apply
from builder.records.changes.difference import Line, difference
from builder.records.changes.keys import version_of
from builder.records.changes.models import StructureChange
from builder.records.changes.preparing import Edit, prepare
from builder.records.loading import schema_of, schemas_of
from builder.records.models import Workspace
from builder.records.plan import Plan, PlanAutomation
from builder.records.schema import Rule
from builder.records.snapshot import structure_of
from builder.records.workspaces import access_workspace, lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound


@dataclass
class Preview:
    version: str  # Of the structure that it is a difference from.
    lines: list[Line]


def current_plan(workspace: Workspace) -> Plan:
    """For a workspace that was just fetched."""
    return structure_of(workspace, schemas_of([workspace])[0])


def preview(
    workspace: Workspace, edit: Edit, *, actor: Member, version: str | None = None
) -> Preview:
    workspace = access_workspace(actor, workspace.pk, edit=True)
    _require_version(workspace, version)
    prepared = prepare(workspace, edit)
    return Preview(version_of(prepared.before), difference(prepared))


@transaction.atomic
def make_change(
    workspace: Workspace,
    edit: Edit,
    *,
    actor: Member,
    version: str | None = None,
    approved: list[str] | None = None,
) -> StructureChange:
    """Refused if the structure is no longer at `version`, or would not do what was `approved`."""
    workspace = lock_workspace(actor, workspace.pk)
    _require_version(workspace, version)
    prepared = prepare(workspace, edit)
    sentences = [line.text for line in difference(prepared)]
    if approved not in (None, sentences):
        raise _stale()
    if not sentences:
        raise Invalid("That would change nothing.", code="no_change")
    removed = prepared.removed()
    schema = apply(prepared)
    change = StructureChange.objects.create(
        workspace=workspace,
        actor=actor,
        sentences=sentences,
        before=prepared.before.model_dump(mode="json"),
        after=structure_of(workspace, schema).model_dump(mode="json"),
        renamed_options=prepared.options,
    )
    replaced.remember(change, prepared)
    trash.note(change, prepared, removed, actor=actor)
    return change


def change_workspace(workspace: Workspace, plan: Plan, *, actor: Member) -> StructureChange:
    return make_change(workspace, Edit(plan=plan), actor=actor)


@transaction.atomic
def save_rule(workspace: Workspace, automation: PlanAutomation, *, actor: Member) -> Rule:
    """One with a key replaces that rule. One without is added."""
    plan = current_plan(workspace := lock_workspace(actor, workspace.pk))
    place = _place_of_rule(plan, automation.key) if automation.key else len(plan.automations)
    if plan.automations[place : place + 1] != [automation]:
        keyed = automation.model_copy(update={"key": automation.key or "new rule"})
        plan.automations[place : place + 1] = [keyed]
        change_workspace(workspace, plan, actor=actor)
    return schema_of(workspace).rules[place]


@transaction.atomic
def delete_rule(workspace: Workspace, key: str, *, actor: Member) -> None:
    plan = current_plan(workspace := lock_workspace(actor, workspace.pk))
    del plan.automations[_place_of_rule(plan, key)]
    change_workspace(workspace, plan, actor=actor)


def _require_version(workspace: Workspace, version: str | None) -> None:
    if version is not None and version != version_of(current_plan(workspace)):
        raise _stale()


def _stale() -> Conflict:
    message = "The workspace has changed since this was worked out. Look at it again."
    return Conflict(message, code="stale_change")


def _place_of_rule(plan: Plan, key: str) -> int:
    for place, rule in enumerate(plan.automations):
        if rule.key == key:
            return place
    raise NotFound("There is no such rule.")
