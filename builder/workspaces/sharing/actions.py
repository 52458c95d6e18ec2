"""Sharing a workspace as a template."""

import hashlib
from dataclasses import dataclass

from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.snapshot import plan_of
from builder.records.workspaces import access_workspace
from builder.workspaces.sharing.reading import KIND
from catalog.access import shared_by
from catalog.actions.submit import Origin, submit
from catalog.content import Content
from catalog.models import Source, Template
from studio.accounts.models import Member
from studio.errors import Conflict


@dataclass(frozen=True)
class Listing:
    """How the template is presented. What is left as None is taken from the workspace."""

    name: str | None = None
    category: str | None = None
    description: str | None = None
    samples: bool = True


AS_IT_IS = Listing()


class WorkspaceChanged(Conflict):
    code = "workspace_changed"


def shared_plan(workspace: Workspace, listing: Listing = AS_IT_IS) -> Plan:
    """What sharing would hand over now: the structure, and the samples that nobody has edited."""
    plan = plan_of(workspace)
    if listing.name is not None:
        plan.template_name = listing.name
    if listing.category is not None:
        plan.category = listing.category
    if listing.description is not None:
        plan.description = listing.description
    if not listing.samples:
        for table in plan.objects:
            table.sample_rows = []
    return plan


def fingerprint(plan: Plan) -> str:
    """Stands for a plan's tables, links, rules and samples, whatever it is called."""
    parts = plan.model_dump_json(include={"objects", "relations", "automations"})
    return hashlib.sha256(parts.encode()).hexdigest()


def share_workspace(
    workspace: Workspace,
    *,
    actor: Member,
    source: str,
    listing: Listing = AS_IT_IS,
    shown: str | None = None,
) -> Template:
    """Make a pending template. `shown` is the fingerprint of the plan that the author saw."""
    workspace = access_workspace(actor, workspace.pk, edit=True)
    plan = shared_plan(workspace, listing)
    if shown is not None and shown != fingerprint(plan):
        raise WorkspaceChanged(
            "The workspace changed while you were looking, so nothing was shared. "
            "Check it as it is now, then share it again."
        )
    content = Content(
        KIND, plan.template_name, plan.category, plan.description, plan.model_dump(mode="json")
    )
    return submit(content, Origin(Source(source), str(workspace.pk), workspace.name), actor=actor)


def last_shared(workspace: Workspace, *, actor: Member) -> Template | None:
    return shared_by(actor).filter(kind=KIND, origin_key=str(workspace.pk)).first()
