from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from studio.api.views import MemberAPIView
from studio.references import uploads


class UploadSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    size = serializers.IntegerField()


class NewUploadSerializer(serializers.Serializer):
    file = serializers.FileField()


class Uploads(MemberAPIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=NewUploadSerializer, responses={201: UploadSerializer})
    def post(self, request: Request) -> Response:
        """Store a file for the organisation. Its `id` is the value of a `file` field."""
        upload = uploads.save_upload(self.read(NewUploadSerializer)["file"], actor=self.actor)
        return Response(UploadSerializer(upload).data, status=201)


class UploadContent(MemberAPIView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, upload_id: UUID) -> FileResponse:
        """Download a file."""
        return uploads.download(uploads.access_upload(self.actor, upload_id))
