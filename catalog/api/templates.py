"""Finding, installing, exporting and importing templates."""

import io

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import files, gallery
from catalog.access import access_template, shared_by
from catalog.actions.install import install_template, template_to_install
from catalog.actions.submit import import_template, withdraw
from catalog.api.base import CatalogView, refusals
from catalog.api.requests import (
    GalleryQuerySerializer,
    InstallSerializer,
    SuggestionQuerySerializer,
    TemplateUploadSerializer,
)
from catalog.api.serializers import SuggestionSerializer, TemplateSerializer, one_of
from catalog.kinds import all_kinds, kind_named

INSTALLED = one_of("Installed", [kind.result_serializer for kind in all_kinds()])


class Published(CatalogView):
    @extend_schema(
        operation_id="list_templates",
        parameters=[GalleryQuerySerializer],
        responses={200: TemplateSerializer(many=True), **refusals(400)},
    )
    def get(self, request: Request) -> Response:
        """Published templates: the most installed first or, with `q`, the best match first."""
        asked = self.query(GalleryQuerySerializer)
        return self.many(gallery.browse(asked.pop("q", ""), **asked))


class Suggestions(CatalogView):
    @extend_schema(
        operation_id="suggest_templates",
        parameters=[SuggestionQuerySerializer],
        responses={200: SuggestionSerializer(many=True), **refusals(400)},
    )
    def get(self, request: Request) -> Response:
        """The published templates that are near to `q`, or popular starters without it."""
        asked = self.query(SuggestionQuerySerializer)
        matches = gallery.suggest(asked.pop("q", ""), **asked)
        scores = {match.template.pk: match.score for match in matches}
        return self.many([match.template for match in matches], SuggestionSerializer, scores=scores)


class Shared(CatalogView):
    @extend_schema(
        operation_id="list_shared_templates", responses={200: TemplateSerializer(many=True)}
    )
    def get(self, request: Request) -> Response:
        """Every version that your organisation has shared or imported, newest first."""
        return self.many(shared_by(self.actor))


class Detail(CatalogView):
    @extend_schema(
        operation_id="get_template", responses={200: TemplateSerializer, **refusals(404)}
    )
    def get(self, request: Request, slug: str) -> Response:
        """A published template, or one of your organisation's own."""
        return self.one(access_template(self.actor, slug))


class Install(CatalogView):
    @extend_schema(
        operation_id="install_template",
        request=one_of("Install", [kind.install_serializer for kind in all_kinds()]),
        responses={201: INSTALLED, 200: INSTALLED, **refusals(400, 403, 404, 409)},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Install a published template, all or nothing. A repeat answers 200."""
        key = self.read(InstallSerializer)["creation_key"]
        kind = kind_named(template_to_install(slug, key, actor=self.actor).kind)
        options = self.read(kind.install_serializer)
        del options["creation_key"]
        installed = install_template(slug, options, actor=self.actor, creation_key=key)
        result = kind.result(installed.key, actor=self.actor)
        return Response(result, status=201 if installed.created else 200)


class Withdraw(CatalogView):
    @extend_schema(
        operation_id="withdraw_template",
        request=None,
        responses={200: TemplateSerializer, **refusals(403, 404, 409)},
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Take one of your organisation's templates out of the queue or the gallery."""
        return self.one(withdraw(access_template(self.actor, slug), actor=self.actor))


class Export(CatalogView):
    @extend_schema(
        operation_id="export_template", responses={200: files.TemplateFile, **refusals(404)}
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The template as one file."""
        return files.download(access_template(self.actor, slug))


class Import(CatalogView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="import_template",
        request={
            "application/json": files.TemplateFile,
            "multipart/form-data": TemplateUploadSerializer,
        },
        responses={201: TemplateSerializer, **refusals(400, 403, 409, 413)},
    )
    def post(self, request: Request) -> Response:
        """Make a pending template from a file, sent as the body or as the multipart `file`."""
        if request.content_type.startswith("multipart/"):
            file = self.read(TemplateUploadSerializer)["file"]
            template = import_template(file, file.name, actor=self.actor)
        else:
            template = import_template(request.stream or io.BytesIO(), "", actor=self.actor)
        return self.one(template, 201)
