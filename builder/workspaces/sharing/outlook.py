"""What installing into a workspace would run into, worked out before anything is written."""

from dataclasses import dataclass

from builder.records.models import Workspace
from builder.records.names import find, label_for
from builder.workspaces.sharing.clashes import resolve, suggested_names
from builder.workspaces.sharing.fitting import fit, missing_fields
from builder.workspaces.sharing.installing import structure
from builder.workspaces.sharing.reading import plan_in
from catalog.models import Template


@dataclass(frozen=True)
class Clash:
    position: int  # Of the table in the template.
    table: str
    suggested_name: str
    missing_fields: list[str]
    reuse_problems: list[str]


@dataclass(frozen=True)
class Outlook:
    clashes: list[Clash]
    new_tables: list[str]  # Those whose names are free.
    problems: list[str]  # With every clash left to its suggested name.


def outlook(template: Template, workspace: Workspace) -> Outlook:
    plan, existing = plan_in(template), structure(workspace)
    names = suggested_names(plan, existing)

    def problems(*reused: str) -> list[str]:
        return fit(plan, existing, resolve(plan, existing, {}, reused)).problems(existing)

    all_fit = not (names and problems(*names))  # The usual case, which spares trying each alone.
    clashes = []
    for position, table in enumerate(plan.objects):
        if own := find(existing.objects, table.name):
            gains = [f.label or label_for(f.name) for f in missing_fields(table, own, existing)]
            misfits = [] if all_fit else problems(table.name)
            clashes.append(Clash(position, table.name, names[table.name], gains, misfits))
    return Outlook(
        clashes=clashes,
        new_tables=[table.name for table in plan.objects if table.name not in names],
        problems=problems(),
    )
