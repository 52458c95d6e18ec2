"""Installing a workspace template, through the same builder as any plan."""

import uuid
from dataclasses import dataclass, field
from uuid import UUID

from builder.records import build
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.names import fold
from builder.records.plan import Plan
from builder.records.snapshot import structure_of
from builder.records.workspaces import list_workspaces, lock_workspace
from builder.workspaces.sharing.clashes import free_name, resolve
from builder.workspaces.sharing.fitting import fit
from builder.workspaces.sharing.reading import plan_in
from catalog.models import Template
from studio.accounts.models import Member
from studio.errors import Invalid


@dataclass(frozen=True)
class Options:
    workspace_id: UUID | None = None
    name: str | None = None
    samples: bool = True
    rename: dict[str, str] = field(default_factory=dict)
    reuse: list[str] = field(default_factory=list)


def install(template: Template, options: Options, *, actor: Member) -> Workspace:
    """Call it through `catalog.actions.install`, which checks access and holds the transaction."""
    plan = plan_in(template)
    if not options.samples:
        for table in plan.objects:
            table.sample_rows = []
    if options.workspace_id:
        return _add_to(lock_workspace(actor, options.workspace_id), plan, options, actor)
    if options.rename or options.reuse:
        raise Invalid("rename and reuse are for an install into a workspace: send workspace_id.")
    plan.template_name = options.name or free_workspace_name(template, actor=actor)
    return build.build_workspace(plan, actor=actor, creation_key=str(uuid.uuid4())).workspace


def free_workspace_name(template: Template, *, actor: Member) -> str:
    taken = {fold(name) for name in list_workspaces(actor).values_list("name", flat=True)}
    return free_name(template.name, taken)


def structure(workspace: Workspace) -> Plan:
    return structure_of(workspace, schema_of(workspace))


def _add_to(workspace: Workspace, plan: Plan, options: Options, actor: Member) -> Workspace:
    if options.name:
        raise Invalid("name is for a new workspace. Send it or workspace_id, not both.")
    existing = structure(workspace)
    additions = fit(plan, existing, resolve(plan, existing, options.rename, options.reuse))
    build.add_to_workspace(workspace, additions.tables, actor=actor)
    for spec in additions.fields:
        build.add_fields(workspace, spec, actor=actor)
    return build.add_to_workspace(workspace, additions.rules, actor=actor).workspace
