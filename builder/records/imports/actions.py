"""Starting, editing, confirming and stopping an import."""

from collections.abc import Mapping, Sequence

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from builder.records.imports import limits, reviewing
from builder.records.imports.access import lock_import
from builder.records.imports.files.encodings import ENCODINGS
from builder.records.imports.files.opening import check_container
from builder.records.imports.files.surveying import Choices
from builder.records.imports.models import Import, Status
from builder.records.imports.planning.bindings import bind
from builder.records.imports.planning.merging import without_declined_options
from builder.records.imports.planning.questions import settle
from builder.records.imports.tasks import start
from builder.records.imports.tidying import delete_files
from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.workspaces import access_table, access_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, TooLarge
from studio.questions import Question
from studio.references.storage import StorageFailed
from studio.references.uploads import UNSAFE_IN_NAMES, check_size
from studio.text import listed, quoted


def start_import(
    files: Sequence[UploadedFile],
    *,
    actor: Member,
    workspace: Workspace | None = None,
    table_slug: str = "",
) -> Import:
    """Into a new workspace, into one that exists, or into one of its tables."""
    actor.require_editor()
    if workspace:
        access_workspace(actor, workspace.pk, edit=True)
        table_slug = table_slug and access_table(actor, workspace.pk, table_slug).slug
    elif table_slug:
        raise Invalid(f"Say which workspace {quoted(table_slug)} is in.")
    _check_files(files)
    job = Import(organisation=actor.organisation, author=actor, workspace=workspace)
    job.makes_workspace, job.table_slug = workspace is None, table_slug
    try:
        job.files = [[_name(one), default_storage.save(f"{job.folder}/file", one)] for one in files]
    except StorageFailed:
        delete_files(job.folder, but=[])  # What got through would keep a full disk full.
        raise
    start(job)
    return job


@transaction.atomic
def read_again(job: Import, choices: Choices, *, actor: Member) -> Import:
    """With another encoding or row of headings. The plan starts afresh."""
    job = _under_review(job, actor)
    for encoding in choices.encodings.values():
        if encoding not in ENCODINGS:
            raise Invalid(f"{quoted(encoding)} is not one of {listed(ENCODINGS)}.")
    for sheet in job.sheets:
        if choices.header_rows.get(sheet.index, 0) not in [0, *(number for number, _ in sheet.top)]:
            raise Invalid(f"The headings of {quoted(sheet.name)} must be in one of its first rows.")
    job.status, job.choices, job.answers, job.rows_done = (
        Status.READING,
        choices.model_dump(),
        {},
        0,
    )
    start(job)
    return job


@transaction.atomic
def revise(job: Import, plan: Plan, answers: Mapping[str, str], *, actor: Member) -> Import:
    """Keep an edited plan, with those of the answers that its questions still take."""
    job = _with_plan(_under_review(job, actor), plan)
    offered = {(q["id"], option["value"]) for q in job.questions for option in q["options"]}
    job.answers = {id: value for id, value in answers.items() if (id, value) in offered}
    job.save()
    return job


@transaction.atomic
def confirm(
    job: Import,
    *,
    actor: Member,
    plan: Plan | None = None,
    answers: Mapping[str, str] | None = None,
) -> Import:
    """A question that is not answered takes its recommended option."""
    job = _under_review(job, actor)
    plan, asked = plan or Plan.model_validate(job.plan), {q["id"] for q in job.questions}
    questions = [Question.model_validate(each) for each in _with_plan(job, plan).questions]
    # An edit of the plan may have made a question needless.
    needless = asked - {question.id for question in questions}
    given = {**job.answers, **(answers or {})}
    job.answers = settle(questions, {id: given[id] for id in given.keys() - needless})
    without_declined_options(bind(plan, job.sheets, reviewing.schema_for(job)), job.answers)
    reviewing.check(job, plan)
    job.plan, job.status, job.author = plan.model_dump(mode="json"), Status.RUNNING, actor
    job.rows_done = 0
    start(job)
    return job


@transaction.atomic
def stop(job: Import, *, actor: Member) -> Import:
    job = lock_import(actor, job.uid)
    if job.status not in (Status.READING, Status.REVIEW, Status.RUNNING):
        raise Conflict("This import has ended already.")
    job.status, job.finished_at = Status.FAILED, timezone.now()
    job.error = "The import was cancelled, and nothing was imported."
    start(job)
    return job


def _under_review(job: Import, actor: Member) -> Import:
    job = lock_import(actor, job.uid)
    if job.status in (Status.RUNNING, Status.DONE):
        raise Conflict("This import was already confirmed. Nothing is imported twice.")
    if job.status != Status.REVIEW:
        raise Conflict(f"This import is not waiting for review. Its status is {job.status}.")
    return job


def _with_plan(job: Import, plan: Plan) -> Import:
    for name, value in reviewing.review_of(job, plan).items():
        setattr(job, name, value)
    return job


def _check_files(files: Sequence[UploadedFile]) -> None:
    if not files:
        raise Invalid("Choose a file to import.")
    if len(files) > limits.MAX_FILES:
        raise TooLarge(f"There are {len(files)} files; the limit is {limits.MAX_FILES}.")
    for file in files:
        check_size(file, limits.MAX_BYTES)
        check_container(_name(file), file)
    if (size := sum(file.size or 0 for file in files)) > limits.MAX_BYTES:
        sizes = f"{filesizeformat(size)}; the limit is {filesizeformat(limits.MAX_BYTES)}"
        raise TooLarge(f"Together the files are {sizes}.")


def _name(file: UploadedFile) -> str:
    return UNSAFE_IN_NAMES.sub("_", file.name or "")[-200:] or "file"
