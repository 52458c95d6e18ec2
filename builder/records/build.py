"""Making a plan real: one transaction, all or nothing, with no model in it."""

import hashlib
import json
import uuid
from dataclasses import dataclass

from django.db import transaction

from builder.records import ddl, limits, samples, validation
from builder.records.formulas.calculations import uses_today
from builder.records.loading import load, schemas_of
from builder.records.models import Workspace
from builder.records.plan import Plan, PlanObject
from builder.records.recalculation import recalculate
from builder.records.region import Region
from builder.records.saving import save_new_parts
from builder.records.steps import Step, steps_of
from builder.records.validation import Draft
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict
from studio.text import clean_text, quoted


@dataclass
class Built:
    workspace: Workspace
    created: bool
    steps: list[Step]


def build_workspace(plan: Plan, *, actor: Member, creation_key: str, hidden: bool = False) -> Built:
    """Build the plan. Repeating it with the same key gives the same workspace."""
    actor.require_editor()
    key = clean_text(str(creation_key), what="The creation key", limit=limits.MAX_CREATION_KEY)
    draft = validation.draft_of(plan)
    draft.check()
    name, digest = plan.template_name.strip(), _digest(plan)
    steps = [*steps_of(draft), Step("create_folder", f"Put it all in the {name} folder")]
    with transaction.atomic():
        # A concurrent repeat waits here on the unique key, and then finds the first one's work.
        workspace, created = Workspace.objects.get_or_create(
            organisation=actor.organisation,
            creation_key=key,
            defaults={
                "name": name,
                "category": plan.category.strip(),
                "description": plan.description.strip(),
                "creator": actor,
                "plan_digest": digest,
                "hidden": hidden,
            },
        )
        if created:
            _apply(draft, workspace, actor)
        elif workspace.plan_digest != digest:
            raise Conflict(f"The creation key {quoted(key)} was already used for another plan.")
    return Built(workspace, created, steps)


@transaction.atomic
def add_to_workspace(workspace: Workspace, plan: Plan, *, actor: Member) -> Built:
    """Add a plan's tables, links and rules, which may also refer to the tables already there."""
    workspace = lock_workspace(actor, workspace.pk)
    draft = _draft_from(workspace)
    validation.add_plan(draft, plan)
    return _extend(draft, workspace, actor)


@transaction.atomic
def add_fields(workspace: Workspace, plan_object: PlanObject, *, actor: Member) -> Built:
    """Add fields, views and sample rows to the table of this name. What it has already stays."""
    workspace = lock_workspace(actor, workspace.pk)
    draft = _draft_from(workspace)
    validation.add_detail(draft, plan_object, draft.table(plan_object.name))
    return _extend(draft, workspace, actor)


def _draft_from(workspace: Workspace) -> Draft:
    schema = load([workspace])[workspace.pk]
    titles = {
        table: [record.values[table.title.slug] or "" for record in samples.samples_in(table)]
        for table in schema.tables
    }
    return Draft(schema, sample_titles=titles)


def _extend(draft: Draft, workspace: Workspace, actor: Member) -> Built:
    draft.check()
    steps = steps_of(draft)
    _apply(draft, workspace, actor)
    return Built(workspace, False, steps)


def _apply(draft: Draft, workspace: Workspace, actor: Member) -> None:
    region = Region.of(actor.organisation)
    tables = [table for table in draft.schema.tables if table.id < 0]
    fields = [field for field in draft.schema.fields if field.id < 0]
    save_new_parts(draft.schema, workspace)
    ddl.create(tables, fields)

    workspace.schema_version = uuid.uuid4()
    if workspace.calculated_on is None and any(map(uses_today, draft.schema.tables)):
        workspace.calculated_on = region.today()
    workspace.save(update_fields=["schema_version", "calculated_on"])

    # The draft's formulas refer to its temporary ids, so records go by the saved schema.
    [schema] = schemas_of([workspace])
    for table in {field.table for field in fields if field.read_only} - set(tables):
        recalculate(schema.table(table.slug), region)
    samples.seed({schema.table(t.slug): rows for t, rows in draft.samples.items()}, actor=actor)


def _digest(plan: Plan) -> str:
    canonical = json.dumps(plan.model_dump(exclude_defaults=True), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()
