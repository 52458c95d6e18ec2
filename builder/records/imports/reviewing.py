"""An import under review: its plan, and the questions, remarks and problems that follow from it."""

from typing import Any

from django.core.files.storage import default_storage

from builder.records.changes.actions import current_plan
from builder.records.changes.preparing import Edit, prepare
from builder.records.imports.files.surveying import Choices, Surveyor
from builder.records.imports.leases import Lease
from builder.records.imports.models import Import, Status
from builder.records.imports.planning import proposing, questions, remarks
from builder.records.imports.planning.bindings import bind
from builder.records.imports.planning.merging import merged, standalone
from builder.records.loading import schemas_of
from builder.records.plan import Plan
from builder.records.region import Region
from builder.records.schema import Schema
from builder.records.validation import check_plan
from studio.errors import Conflict, Invalid
from studio.text import quoted


def read_files(lease: Lease) -> None:
    job = lease.job
    choices = Choices.model_validate(job.choices)
    surveyor = Surveyor(job.folder, choices, lambda rows: lease.save(rows_done=rows))
    for name, path in job.files:
        with default_storage.open(path) as stream:
            assert stream.file
            surveyor.read(name, stream.file, alone=len(job.files) == 1)
    sheets, manifest, schema = surveyor.sheets, surveyor.manifest, schema_for(job)
    into = next((table for table in schema.tables if table.slug == job.table_slug), None)
    plan = proposing.restore(sheets, manifest) if manifest and job.makes_workspace else None
    plan = plan or proposing.propose(sheets, schema, into)
    job.sheets = sheets
    review = review_of(job, plan)
    surveys = [sheet.model_dump() for sheet in sheets]
    lease.release(status=Status.REVIEW, surveys=surveys, **review)


def schema_for(job: Import) -> Schema:
    if job.makes_workspace:
        return Schema()
    if job.workspace is None:
        raise Conflict("The workspace has been deleted.")
    return schemas_of([job.workspace])[0]


def review_of(job: Import, plan: Plan) -> dict[str, Any]:
    """What is stored on an import with this plan."""
    bindings, region = bind(plan, job.sheets, schema_for(job)), Region.of(job.organisation)
    used, notes = {binding.sheet.index for binding in bindings}, []
    for binding in bindings:
        place = quoted(binding.sheet.name)
        notes += [f"{place}: {remark}" for remark in remarks.about_sheet(binding)]
        notes += [
            f"{quoted(bound.column.heading)} in {place}: {remark}"
            for bound in binding.columns
            for remark in remarks.about_column(bound, region)
        ]
    for sheet in (sheet for sheet in job.sheets if sheet.index not in used):
        notes.append(f"{quoted(sheet.name)} is {'hidden, and ' * sheet.hidden}left out.")
    return {
        "plan": plan.model_dump(mode="json"),
        "questions": [question.model_dump() for question in questions.ask(bindings, region)],
        "notes": notes,
        "rows_total": sum(binding.sheet.rows for binding in bindings),
    }


def check(job: Import, plan: Plan) -> None:
    """Refuse a plan that cannot be built, or that imports nothing."""
    bindings = bind(plan, job.sheets, schema_for(job))
    if not any(binding.columns for binding in bindings):
        raise Invalid("Nothing would be imported. Keep a column of at least one sheet.")
    for binding in bindings:
        names = [bound.part.name for bound in binding.columns if bound.field]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Invalid(f"Two columns go into {quoted(twice)}. Choose one.")
    if job.workspace and not job.makes_workspace:
        prepare(job.workspace, Edit(plan=merged(current_plan(job.workspace), plan)))
    else:
        check_plan(standalone(plan))
