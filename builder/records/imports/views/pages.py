from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from builder.records.imports import actions, limits, reviewing
from builder.records.imports.access import access_import, list_imports
from builder.records.imports.downloads import download, rejected_rows
from builder.records.imports.exporting.actions import export_view, export_workspace
from builder.records.imports.files.surveying import Choices
from builder.records.imports.models import Import, Status
from builder.records.imports.planning.questions import settle
from builder.records.imports.undoing import undo_import
from builder.records.imports.views.edits import Editor
from builder.records.imports.views.review import review_context
from builder.records.plan import Plan
from builder.records.views.asking import query_from
from builder.records.views.places import whole_number
from builder.records.workspaces import access_table, access_workspace
from studio.errors import Refusal
from studio.pages import MemberRequest, go_to, member_required
from studio.questions import Question

LISTED = 50


@member_required
def start(request: MemberRequest, workspace_id: UUID | None = None, slug: str = "") -> HttpResponse:
    """Choose files, for a new workspace, a workspace or a table. It lists earlier imports too."""
    actor = request.member
    workspace = access_workspace(actor, workspace_id) if workspace_id else None
    table = access_table(actor, workspace_id, slug) if workspace_id and slug else None
    if request.method == "POST":
        files: list[UploadedFile] = request.FILES.getlist("files")
        job = actions.start_import(files, actor=actor, workspace=workspace, table_slug=slug)
        return go_to(request, job)
    earlier = list_imports(actor).defer("plan")
    earlier = earlier.filter(workspace=workspace) if workspace else earlier.filter(author=actor)
    context = {"workspace": workspace, "table": table, "earlier": earlier[:LISTED]}
    return render(request, "imports/start.html", context)


@require_safe
@member_required
def import_page(request: MemberRequest, import_id: UUID) -> HttpResponse:
    job = access_import(request.member, import_id)
    # A poll gets only the progress, until there is something else to show.
    if request.htmx and request.GET.get("while") == job.status:
        return render(request, "imports/_progress.html", {"job": job})
    return go_to(request, job) if request.htmx else _page(request, job)


@require_POST
@member_required
def review(request: MemberRequest, import_id: UUID) -> HttpResponse:
    """Keep the form's edits. Then redraw it, or start the import."""
    actor, form = request.member, {name: str(request.POST[name]) for name in request.POST}
    job = access_import(actor, import_id)
    actor.require_editor()
    if job.status != Status.REVIEW:
        return go_to(request, job)
    plan = Editor(Plan.model_validate(job.plan), job.sheets, reviewing.schema_for(job)).apply(form)
    answers = {name[7:]: value for name, value in form.items() if name.startswith("answer_")}
    job = actions.revise(job, plan, answers, actor=actor)
    # An edit may have raised a question that the author has not seen yet.
    if "confirm" in form and all(question["id"] in answers for question in job.questions):
        return go_to(request, actions.confirm(job, actor=actor))
    return _page(request, job, "imports/_review.html") if request.htmx else go_to(request, job)


@require_POST
@member_required
def reread(request: MemberRequest, import_id: UUID, index: int) -> HttpResponse:
    job, form = access_import(request.member, import_id), request.POST
    choices = Choices.model_validate(job.choices)
    for sheet in (sheet for sheet in job.sheets if sheet.index == index):
        choices.header_rows[index] = whole_number(form.get("header_row"), sheet.header_row)
        others = [each for each in choices.kept_footers if each != index]
        choices.kept_footers = others + [index] * ("keep_footer" in form)
        if encoding := form.get("encoding"):
            choices.encodings[sheet.file] = encoding
    return go_to(request, actions.read_again(job, choices, actor=request.member))


@require_POST
@member_required
def cancel(request: MemberRequest, import_id: UUID) -> HttpResponse:
    return go_to(
        request, actions.stop(access_import(request.member, import_id), actor=request.member)
    )


@require_POST
@member_required
def undo(request: MemberRequest, import_id: UUID) -> HttpResponse:
    return go_to(
        request, undo_import(access_import(request.member, import_id), actor=request.member)
    )


@require_safe
@member_required
def rejected(request: MemberRequest, import_id: UUID) -> StreamingHttpResponse:
    job = access_import(request.member, import_id)
    return download(request, rejected_rows(job, request.GET.get("table", "")))


@require_safe
@member_required
def workspace_export(request: MemberRequest, workspace_id: UUID) -> StreamingHttpResponse:
    workspace, format = (
        access_workspace(request.member, workspace_id),
        request.GET.get("format", "csv"),
    )
    return download(request, export_workspace(workspace, format, actor=request.member))


@require_safe
@member_required
def view_export(request: MemberRequest, workspace_id: UUID, slug: str) -> StreamingHttpResponse:
    view, query = query_from(request.GET, access_table(request.member, workspace_id, slug))
    format = request.GET.get("format", "csv")
    return download(request, export_view(view, query, format, actor=request.member))


def _page(
    request: MemberRequest, job: Import, template: str = "imports/import.html"
) -> HttpResponse:
    context: dict[str, Any] = {
        "job": job,
        "workspace": job.shown_workspace,
        "undo_days": limits.UNDO_DAYS,
    }
    if job.status == Status.REVIEW and request.member.can_edit:
        job.answers = settle([Question.model_validate(q) for q in job.questions], job.answers)
        try:
            context |= review_context(job)
        except Refusal as refusal:
            context["problem"] = refusal.message
    return render(request, template, context)
