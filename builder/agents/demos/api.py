from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.demos import serializers as shapes
from builder.agents.demos import validating
from builder.agents.demos.access import access_demo, access_preview, demos_of
from builder.agents.demos.models import Demo, Preview
from builder.agents.demos.preview import previews
from builder.agents.demos.removing import delete_demo
from builder.agents.runtime.api.conversations import NoReply
from builder.agents.runtime.api.serializers import ActAsVerifiedSerializer
from studio.api.views import MemberAPIView


class DemoView(MemberAPIView):
    def demo(self, demo_id: UUID) -> Demo:
        return access_demo(self.actor, demo_id, edit=self.request.method == "POST")

    def preview(self, demo_id: UUID, preview_id: UUID) -> Preview:
        return access_preview(self.actor, self.demo(demo_id), preview_id)

    def answered(self, preview: Preview) -> Response:
        if preview.error or preview.is_live:
            raise NoReply(f"{preview.error or 'The reply is delayed.'} The message is saved.")
        return Response(shapes.DemoPreviewSerializer(preview).data)


class Demos(DemoView):
    @extend_schema(operation_id="demos_list", responses=shapes.DemoSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Those that have been built, newest first."""
        return self.listing(demos_of(self.actor).exclude(revision=0), shapes.DemoSerializer)


class OneDemo(DemoView):
    @extend_schema(responses=shapes.BuiltDemoSerializer)
    def get(self, request: Request, demo_id: UUID) -> Response:
        return Response(shapes.BuiltDemoSerializer(self.demo(demo_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, demo_id: UUID) -> Response:
        """Its design, previews and observations go with it. Its agents stay."""
        delete_demo(self.demo(demo_id), actor=self.actor)
        return Response(status=204)


class Previews(DemoView):
    @extend_schema(
        request=shapes.NewDemoPreviewSerializer, responses={201: shapes.DemoPreviewSerializer}
    )
    def post(self, request: Request, demo_id: UUID) -> Response:
        """Start a preview on the drafts as they are now."""
        demo, options = self.demo(demo_id), self.read(shapes.NewDemoPreviewSerializer)
        preview = previews.start_preview(demo, actor=self.actor, **options)
        return Response(shapes.DemoPreviewSerializer(preview).data, status=201)


class OnePreview(DemoView):
    @extend_schema(responses=shapes.DemoPreviewSerializer)
    def get(self, request: Request, demo_id: UUID, preview_id: UUID) -> Response:
        return Response(shapes.DemoPreviewSerializer(self.preview(demo_id, preview_id)).data)


class Messages(DemoView):
    @extend_schema(request=shapes.DemoMessageSerializer, responses=shapes.DemoPreviewSerializer)
    def post(self, request: Request, demo_id: UUID, preview_id: UUID) -> Response:
        """Say something, and wait for whoever answers."""
        preview, sent = self.preview(demo_id, preview_id), self.read(shapes.DemoMessageSerializer)
        previews.send(preview, sent["message"], speaker=sent["speaker"], wait=True)
        return self.answered(preview)


class Verification(DemoView):
    @extend_schema(request=ActAsVerifiedSerializer, responses=shapes.DemoPreviewSerializer)
    def post(self, request: Request, demo_id: UUID, preview_id: UUID) -> Response:
        """Act as a verified customer. A request that was waiting for it is taken up again."""
        preview = self.preview(demo_id, preview_id)
        previews.act_as_verified(preview, self.read(ActAsVerifiedSerializer)["verified"], wait=True)
        return self.answered(preview)


class WrapUp(DemoView):
    @extend_schema(request=None, responses=shapes.DemoPreviewSerializer)
    def post(self, request: Request, demo_id: UUID, preview_id: UUID) -> Response:
        """End it. The last line is the Copilot's wrap-up."""
        preview = self.preview(demo_id, preview_id)
        previews.wrap_up(preview, wait=True)
        return self.answered(preview)


class Observations(DemoView):
    @extend_schema(responses=shapes.DemoObservationSerializer(many=True))
    def get(self, request: Request, demo_id: UUID) -> Response:
        """Newest first."""
        demo = self.demo(demo_id)
        page = self.paginate_queryset(demo.observations.select_related("author"))
        now = {"revisions": demo.revisions()}
        return self.get_paginated_response(
            shapes.DemoObservationSerializer(page, many=True, context=now).data
        )

    @extend_schema(
        request=shapes.NewDemoObservationSerializer,
        responses={201: shapes.DemoObservationSerializer},
    )
    def post(self, request: Request, demo_id: UUID) -> Response:
        """Record what you saw at one step of a preview that you played."""
        demo, sent = self.demo(demo_id), self.read(shapes.NewDemoObservationSerializer)
        observation = validating.observe(demo, actor=self.actor, **sent)
        now = {"revisions": demo.revisions()}
        return Response(shapes.DemoObservationSerializer(observation, context=now).data, status=201)


class Runs(DemoView):
    pagination_class = None

    @extend_schema(
        request=shapes.NewDemoTestRunsSerializer,
        responses={202: shapes.DemoTestRunSerializer(many=True)},
    )
    def post(self, request: Request, demo_id: UUID) -> Response:
        """Run the components' tests. Follow each run under its agent."""
        demo, sent = self.demo(demo_id), self.read(shapes.NewDemoTestRunsSerializer)
        runs = validating.run_tests(demo, key=sent["component"], actor=self.actor)
        return Response(shapes.DemoTestRunSerializer(runs, many=True).data, status=202)
