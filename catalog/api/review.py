"""The review queue, for super-admins."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.access import access_for_review, review_queue
from catalog.actions import review
from catalog.api.base import CatalogView, refusals
from catalog.api.requests import RejectionSerializer, UnpublishingSerializer
from catalog.api.serializers import TemplateSerializer

DECIDED = {200: TemplateSerializer, **refusals(400, 403, 404, 409)}


class Pending(CatalogView):
    @extend_schema(
        operation_id="list_pending_templates",
        responses={200: TemplateSerializer(many=True), **refusals(403)},
    )
    def get(self, request: Request) -> Response:
        """The templates that wait for review, oldest first. For super-admins."""
        return self.many(review_queue(self.actor.user))


class Publish(CatalogView):
    @extend_schema(operation_id="publish_template", request=None, responses=DECIDED)
    def patch(self, request: Request, slug: str) -> Response:
        """Publish a template, if a trial install works. For super-admins."""
        template = access_for_review(self.actor.user, slug)
        return self.one(review.publish(template, reviewer=self.actor.user))


class Reject(CatalogView):
    @extend_schema(operation_id="reject_template", request=RejectionSerializer, responses=DECIDED)
    def patch(self, request: Request, slug: str) -> Response:
        """Turn a pending template down. For super-admins."""
        template = access_for_review(self.actor.user, slug)
        reason = self.read(RejectionSerializer)["reason"]
        return self.one(review.reject(template, reason, reviewer=self.actor.user))


class Unpublish(CatalogView):
    @extend_schema(
        operation_id="unpublish_template", request=UnpublishingSerializer, responses=DECIDED
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Take a template out of the gallery. For super-admins."""
        template = access_for_review(self.actor.user, slug)
        reason = self.read(UnpublishingSerializer)["reason"]
        return self.one(review.unpublish(template, reason, reviewer=self.actor.user))
