from collections.abc import Iterable
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records.api import answers
from builder.records.imports import actions
from builder.records.imports.access import access_import, list_imports
from builder.records.imports.downloads import MEDIA_TYPES, download, rejected_rows
from builder.records.imports.exporting.actions import export_view, export_workspace
from builder.records.imports.files.surveying import Choices
from builder.records.imports.serializers import (
    ImportConfirmationSerializer,
    ImportSerializer,
    NewImportSerializer,
    RereadingSerializer,
)
from builder.records.imports.undoing import undo_import
from builder.records.validation import parse_plan
from builder.records.views.asking import query_from
from builder.records.workspaces import access_table, access_workspace
from studio.api.errors import ErrorSerializer
from studio.api.views import MemberAPIView

FILE = {(200, *MEDIA_TYPES.values()): OpenApiTypes.BINARY, "4XX": ErrorSerializer}
FORMAT = OpenApiParameter("format", description="`csv` (the default) or `xlsx`.")
ACCEPTED = answers({202: ImportSerializer})


class Imports(MemberAPIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="imports_list", responses=answers({200: ImportSerializer(many=True)})
    )
    def get(self, request: Request) -> Response:
        """List the organisation's imports, newest first."""
        return self.listing(list_imports(self.actor), ImportSerializer)

    @extend_schema(request=NewImportSerializer, responses=ACCEPTED)
    def post(self, request: Request) -> Response:
        """Read CSV, TSV or XLSX files, and propose a plan for them."""
        self.actor.require_editor()
        sent = self.read(NewImportSerializer)
        id, slug = sent.get("workspace_id"), sent.get("object", "")
        workspace = access_workspace(self.actor, id) if id else None
        job = actions.start_import(
            sent["files"], actor=self.actor, workspace=workspace, table_slug=slug
        )
        return Response(ImportSerializer(job).data, 202)


class OneImport(MemberAPIView):
    @extend_schema(responses=answers({200: ImportSerializer}))
    def get(self, request: Request, import_id: UUID) -> Response:
        """Get an import's plan, questions, progress and outcome."""
        return Response(ImportSerializer(access_import(self.actor, import_id)).data)


class Confirmation(MemberAPIView):
    @extend_schema(request=ImportConfirmationSerializer, responses=ACCEPTED)
    def post(self, request: Request, import_id: UUID) -> Response:
        """Run the import. A question that is not answered takes its recommended option."""
        job, sent = access_import(self.actor, import_id), self.read(ImportConfirmationSerializer)
        plan = None if sent.get("plan") is None else parse_plan(sent["plan"])
        given = {each["question_id"]: each["values"][0] for each in sent.get("answers") or []}
        job = actions.confirm(job, actor=self.actor, plan=plan, answers=given)
        return Response(ImportSerializer(job).data, 202)


class Rereading(MemberAPIView):
    @extend_schema(request=RereadingSerializer, responses=ACCEPTED)
    def post(self, request: Request, import_id: UUID) -> Response:
        """Read the files again, with another encoding or row of headings, or with their footers."""
        job, choices = (
            access_import(self.actor, import_id),
            Choices(**self.read(RereadingSerializer)),
        )
        return Response(
            ImportSerializer(actions.read_again(job, choices, actor=self.actor)).data, 202
        )


class Cancellation(MemberAPIView):
    @extend_schema(request=None, responses=ACCEPTED)
    def post(self, request: Request, import_id: UUID) -> Response:
        """Stop an import that has not finished. Nothing of it stays."""
        job = actions.stop(access_import(self.actor, import_id), actor=self.actor)
        return Response(ImportSerializer(job).data, 202)


class Undoing(MemberAPIView):
    @extend_schema(request=None, responses=answers({200: ImportSerializer}))
    def post(self, request: Request, import_id: UUID) -> Response:
        """Remove what it added and restore what it changed, except where edited since."""
        job = undo_import(access_import(self.actor, import_id), actor=self.actor)
        return Response(ImportSerializer(job).data)


class AnyFormat(DefaultContentNegotiation):
    """Here `?format=` and `Accept` are about the file. Refusals are still JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class FileView(MemberAPIView):
    content_negotiation_class = AnyFormat


class RejectedRows(FileView):
    @extend_schema(parameters=[OpenApiParameter("object", description="A slug.")], responses=FILE)
    def get(self, request: Request, import_id: UUID) -> StreamingHttpResponse:
        """Download the rows that were left out, with reasons: a CSV, or a zip of several."""
        job, slug = access_import(self.actor, import_id), request.query_params.get("object", "")
        return download(request._request, rejected_rows(job, slug))


class WorkspaceExport(FileView):
    @extend_schema(parameters=[FORMAT], responses=FILE)
    def get(self, request: Request, workspace_id: UUID) -> StreamingHttpResponse:
        """Download every table: a zip of CSV files, or a workbook."""
        workspace = access_workspace(self.actor, workspace_id)
        format = request.query_params.get("format", "csv")
        return download(request._request, export_workspace(workspace, format, actor=self.actor))


class ViewExport(FileView):
    @extend_schema(
        parameters=[FORMAT, *map(OpenApiParameter, ("view", "where", "sort", "search"))],
        responses=FILE,
    )
    def get(self, request: Request, workspace_id: UUID, slug: str) -> StreamingHttpResponse:
        """Download a view of a table, the first by default, with its filters, order and columns."""
        view, query = query_from(request.query_params, access_table(self.actor, workspace_id, slug))
        format = request.query_params.get("format", "csv")
        return download(request._request, export_view(view, query, format, actor=self.actor))
