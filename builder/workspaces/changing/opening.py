from django.db import transaction

from builder.records.models import Workspace
from builder.workspaces.memory import Memory
from studio.accounts.models import Member
from studio.conversations.designs import create_design
from studio.conversations.models import Design


@transaction.atomic
def conversation_about(workspace: Workspace, *, actor: Member) -> Design:
    """The member's own conversation about the workspace, begun if they have none."""
    mine = Design.objects.filter(creator=actor.user, type="workspace")
    if design := mine.filter(memory__workspace_id=str(workspace.pk)).order_by("created_at").first():
        return design
    key = f"workspace-{workspace.pk}"
    design, created = create_design(type="workspace", prompt="", creation_key=key, actor=actor)
    if created:
        design.memory = Memory(workspace_id=workspace.pk).as_json()
        design.suggest_title(workspace.name)
        design.save()
    return design
