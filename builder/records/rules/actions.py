"""Finding and saving one rule. Each save is a change to the workspace, which can be undone."""

from django.db import transaction

from builder.records.changes.actions import delete_rule, save_rule
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.rules.sentences import automation_of
from builder.records.schema import Rule
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import NotFound

__all__ = ["delete_rule", "find_rule", "save_rule", "switch"]


def find_rule(workspace: Workspace, key: str) -> Rule:
    for rule in schema_of(workspace).rules:
        if key == f"rule_{rule.id}":
            return rule
    raise NotFound("There is no such rule.")


@transaction.atomic
def switch(workspace: Workspace, key: str, *, on: bool, actor: Member) -> Rule:
    spec = automation_of(find_rule(lock_workspace(actor, workspace.pk), key))
    return save_rule(workspace, spec.model_copy(update={"enabled": on}), actor=actor)
