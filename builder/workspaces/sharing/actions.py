"""Sharing a workspace as a template."""

import hashlib
from dataclasses import dataclass

from builder.records.changes.keys import columns_of
from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.region import Region
from builder.records.rules import for_sharing
from builder.records.snapshot import plan_of
from builder.records.workspaces import access_workspace
from builder.workspaces.sharing.dates import day_of_samples, with_clock_times
from builder.workspaces.sharing.models import PrivateSamples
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


def keep_samples_private(workspace: Workspace) -> None:
    """All of them: other tables' samples take their titles from the rows that they link to."""
    PrivateSamples.objects.get_or_create(organisation=workspace.organisation, workspace=workspace)


def has_private_samples(workspace: Workspace) -> bool:
    return PrivateSamples.objects.filter(workspace=workspace).exists()


def shared_plan(workspace: Workspace, listing: Listing = AS_IT_IS) -> Plan:
    """What sharing would hand over now: the structure, and the samples that nobody has edited."""
    plan = with_clock_times(for_sharing(plan_of(workspace)), Region.of(workspace.organisation))
    for table in plan.objects:  # The names of its owner's files are their own business.
        table.source_file = None
        for column in columns_of(plan, table):
            column.source_column = None
    if listing.name is not None:
        plan.template_name = listing.name
    if listing.category is not None:
        plan.category = listing.category
    if listing.description is not None:
        plan.description = listing.description
    if not listing.samples or has_private_samples(workspace):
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
    has_samples = any(table.sample_rows for table in plan.objects)
    day = day_of_samples(workspace) if has_samples else None
    content = Content(
        kind=KIND,
        name=plan.template_name,
        category=plan.category,
        description=plan.description,
        plan=plan.model_dump(mode="json"),
        guide={"samples_dated": day.isoformat()} if day else {},
    )
    return submit(content, Origin(Source(source), str(workspace.pk), workspace.name), actor=actor)


def last_shared(workspace: Workspace, *, actor: Member) -> Template | None:
    return shared_by(actor).filter(kind=KIND, origin_key=str(workspace.pk)).first()
