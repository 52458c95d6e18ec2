"""The design routes of the API."""

from typing import Any
from uuid import UUID

from django.db import connection
from django.http import FileResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.parsers import MultiPartParser
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from studio.api.views import MemberAPIView
from studio.conversations import designs, serializers, sources, streams
from studio.conversations.access import access_design, designs_of
from studio.conversations.admission import admit
from studio.conversations.kinds import kind_of
from studio.conversations.models import Design, Turn
from studio.conversations.serializers import DesignSerializer
from studio.conversations.transcripts import transcripts
from studio.references import uploads


class NDJSONRenderer(JSONRenderer):
    """Lets a client ask for a stream. Whatever is not a stream is one line of JSON."""

    media_type = "application/x-ndjson"
    format = "ndjson"

    def render(self, *args: Any, **kwargs: Any) -> bytes:
        return super().render(*args, **kwargs) + b"\n"


class DesignView(MemberAPIView):
    def show(self, design_id: UUID, status: int = 200) -> Response:
        """The design as of one moment: a turn may end between the queries that read it."""
        while True:
            design = access_design(self.actor, design_id)
            context = {"request": self.request}
            shown = DesignSerializer(transcripts([design])[0], context=context).data
            if Design.objects.filter(pk=design_id, revision=design.revision).exists():
                return Response(shown, status=status)


class TurnView(DesignView):
    renderer_classes = [JSONRenderer, NDJSONRenderer]

    def show_or_stream(self, design: Design, turn: Turn | None, status: int) -> HttpResponseBase:
        if turn is None or not isinstance(self.request.accepted_renderer, NDJSONRenderer):
            return self.show(design.pk, status)
        after = turn.events.earliest("number").number - 1
        if not connection.in_atomic_block:
            connection.close()  # Back to the pool: Django would keep it until the stream ends.
        return StreamingHttpResponse(
            streams.ndjson_lines(self.actor, design.pk, turn.pk, after),
            content_type=NDJSONRenderer.media_type,
            headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
        )


class Designs(TurnView):
    @extend_schema(operation_id="designs_list", responses=DesignSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your designs, the most recently changed first."""
        page = self.paginate_queryset(designs_of(self.actor).order_by("-updated_at", "pk"))
        return self.get_paginated_response(
            DesignSerializer(transcripts(page or []), many=True, context={"request": request}).data
        )

    @extend_schema(
        request=serializers.NewDesignSerializer,
        responses={201: DesignSerializer, 200: DesignSerializer},
    )
    def post(self, request: Request) -> HttpResponseBase:
        """Start a design. A prompt starts its first turn. The same key gives the same design."""
        sent = self.read(serializers.NewDesignSerializer)
        design, created = designs.create_design(**sent, actor=self.actor)
        return self.show_or_stream(design, design.latest_turn, 201 if created else 200)


class OneDesign(DesignView):
    @extend_schema(responses=DesignSerializer)
    def get(self, request: Request, design_id: UUID) -> Response:
        """A design, with its messages, its latest turn and its open gate."""
        return self.show(design_id)

    @extend_schema(request=serializers.TitleSerializer, responses=DesignSerializer)
    def patch(self, request: Request, design_id: UUID) -> Response:
        """Rename a design."""
        design = access_design(self.actor, design_id)
        title = self.read(serializers.TitleSerializer)["title"]
        designs.rename_design(design, title, actor=self.actor)
        return self.show(design_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, design_id: UUID) -> Response:
        """Delete a conversation and its references. What it built stays."""
        designs.delete_design(access_design(self.actor, design_id), actor=self.actor)
        return Response(status=204)


@extend_schema_view(post=extend_schema(responses={202: DesignSerializer}))
class MoveView(TurnView):
    serializer_class: type[Serializer]

    def post(self, request: Request, design_id: UUID) -> HttpResponseBase:
        design = access_design(self.actor, design_id)
        turn = admit(design, **self.read(self.serializer_class), actor=self.actor)
        return self.show_or_stream(design, turn, 202)


class Messages(MoveView):
    """Send a message, the answers to the open questions, or an intent."""

    serializer_class = serializers.NewMessageSerializer


class Confirm(MoveView):
    """Approve the open plan, edited or as it is, or accept the open offer."""

    serializer_class = serializers.ConfirmationSerializer


class Reject(MoveView):
    """Decline the open plan or offer."""

    serializer_class = serializers.RejectionSerializer


class Cancel(DesignView):
    @extend_schema(request=None, responses={202: DesignSerializer})
    def post(self, request: Request, design_id: UUID) -> Response:
        """Stop the live turn, if there is one."""
        designs.stop_design(access_design(self.actor, design_id), actor=self.actor)
        return self.show(design_id, 202)


class Reopen(DesignView):
    @extend_schema(request=None, responses=DesignSerializer)
    def post(self, request: Request, design_id: UUID) -> Response:
        """Go on with a conversation that ended for lack of use."""
        designs.reopen_design(access_design(self.actor, design_id), actor=self.actor)
        return self.show(design_id)


class ChangeType(DesignView):
    @extend_schema(request=serializers.TypeSerializer, responses={201: DesignSerializer})
    def post(self, request: Request, design_id: UUID) -> Response:
        """Start another type of design from this one's brief.

        If the brief is all that was said, the new design takes its files and replaces it.
        """
        design, sent = access_design(self.actor, design_id), self.read(serializers.TypeSerializer)
        return self.show(designs.change_type(design, **sent, actor=self.actor).pk, 201)


class Handoff(DesignView):
    @extend_schema(request=None, responses=serializers.HandoffAddressSerializer)
    def post(self, request: Request, design_id: UUID) -> Response:
        """The address of what the design built; 409 until there is one."""
        design = access_design(self.actor, design_id)
        path = kind_of(design.type).hand_off(design, self.actor)
        return Response({"url": request.build_absolute_uri(path)})


class Sources(MemberAPIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        request=serializers.NewSourceSerializer,
        responses={201: serializers.SourceSerializer, 200: serializers.SourceSerializer},
    )
    def post(self, request: Request, design_id: UUID) -> Response:
        """Attach a text file, a PDF or a picture for reference."""
        design = access_design(self.actor, design_id)
        sources.check_request_size(request.META.get("CONTENT_LENGTH"))
        sent = self.read(serializers.NewSourceSerializer)
        source, created = sources.add_source(design, **sent, actor=self.actor)
        return Response(serializers.SourceSerializer(source).data, status=201 if created else 200)


class OneSource(MemberAPIView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, design_id: UUID, source_id: UUID) -> FileResponse:
        """Download a reference."""
        design = access_design(self.actor, design_id)
        return uploads.download(sources.access_source(design, source_id).upload)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, design_id: UUID, source_id: UUID) -> Response:
        """Remove a reference."""
        sources.remove_source(access_design(self.actor, design_id), source_id, actor=self.actor)
        return Response(status=204)
