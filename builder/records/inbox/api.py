from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import reading, workspaces
from builder.records.api import answers
from builder.records.inbox import actions, endpoint, filing, log
from builder.records.inbox.models import Inbox, Message
from builder.records.inbox.serializers import (
    InboxCountSerializer,
    InboxDeliverySerializer,
    InboxMessageSerializer,
    InboxMetaSecretsSerializer,
    InboxSerializer,
    InboxSigningSecretSerializer,
    InboxSwitchSerializer,
)
from builder.records.inbox.threads import messages_of
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from studio.api.views import MemberAPIView

THE_INBOX = answers({200: InboxSerializer})


class InboxView(MemberAPIView):
    def workspace(self) -> Workspace:
        return workspaces.access_workspace(self.actor, self.kwargs["workspace_id"], edit=True)

    def inbox(self) -> Inbox:
        return actions.inbox_of(self.workspace(), actor=self.actor)

    def state(self) -> Response:
        inbox, [schema] = self.inbox(), schemas_of([self.workspace()])
        slugs = {field.id: field.slug for field in schema.fields}
        reach = endpoint.addresses(self.request, inbox) | {"verify_token": inbox.verify_token}
        return Response(
            {
                "enabled": inbox.enabled,
                "object": next((t.slug for t in schema.tables if t.id == inbox.table_id), None),
                "filled": {name: slugs[id] for name, id in inbox.field_ids.items() if id in slugs},
                **(reach if inbox.pk else dict.fromkeys(reach)),
                "has_app_secret": bool(inbox.sealed_app_secret),
                "has_instagram_secret": bool(inbox.sealed_instagram_secret),
                "has_signing_secret": bool(inbox.sealed_signing_secret),
            }
        )


class OneInbox(InboxView):
    @extend_schema(responses=THE_INBOX)
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Get the settings by which messages become contacts."""
        return self.state()

    @extend_schema(request=InboxSwitchSerializer, responses=THE_INBOX)
    def put(self, request: Request, workspace_id: UUID) -> Response:
        """Switch the inbox on, adding the table or the fields that it lacks."""
        workspace, sent = self.workspace(), self.read(InboxSwitchSerializer)
        actions.switch_on(
            workspace, sent["object"], add_fields=sent["add_fields"], actor=self.actor
        )
        return self.state()

    @extend_schema(responses=THE_INBOX)
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Switch the inbox off. Its addresses, secrets and messages are kept."""
        actions.switch_off(self.workspace(), actor=self.actor)
        return self.state()


class MetaSecrets(InboxView):
    @extend_schema(request=InboxMetaSecretsSerializer, responses=THE_INBOX)
    def patch(self, request: Request, workspace_id: UUID) -> Response:
        """Save the secrets with which Meta signs. An empty one is removed."""
        workspace = self.workspace()
        actions.set_meta_secrets(
            workspace, **self.read(InboxMetaSecretsSerializer), actor=self.actor
        )
        return self.state()


class SigningSecret(InboxView):
    @extend_schema(request=None, responses=answers({200: InboxSigningSecretSerializer}))
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Make a new secret for the plain form. It is shown only here."""
        return Response(
            {"secret": actions.replace_signing_secret(self.workspace(), actor=self.actor)}
        )


class Addresses(InboxView):
    @extend_schema(request=None, responses=THE_INBOX)
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Replace both addresses and the verify token."""
        actions.replace_addresses(self.workspace(), actor=self.actor)
        return self.state()


class Deliveries(InboxView):
    @extend_schema(responses=answers({200: InboxDeliverySerializer(many=True)}))
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """List recent deliveries, newest first, with the reason for each refusal."""
        return self.listing(log.recent(self.inbox()), InboxDeliverySerializer)


class Waiting(InboxView):
    @extend_schema(responses=answers({200: InboxMessageSerializer(many=True)}))
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """List the messages whose contact could not be saved."""
        inbox = self.inbox()
        waiting = filing.waiting(inbox) if inbox.pk else Message.objects.none()
        return self.listing(waiting, InboxMessageSerializer)

    @extend_schema(request=None, responses=answers({200: InboxCountSerializer}))
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Try the waiting messages again. The answer counts those that have a contact now."""
        return Response({"count": actions.retry_waiting(self.workspace(), actor=self.actor)})

    @extend_schema(responses=answers({200: InboxCountSerializer}))
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Discard the waiting messages."""
        return Response({"count": actions.discard_waiting(self.workspace(), actor=self.actor)})


class Messages(MemberAPIView):
    @extend_schema(responses=answers({200: InboxMessageSerializer(many=True)}))
    def get(self, request: Request, workspace_id: UUID, slug: str, record_id: str) -> Response:
        """List what a contact has written, newest first."""
        record = reading.get_record(
            workspaces.access_table(self.actor, workspace_id, slug), record_id
        )
        return self.listing(messages_of(record), InboxMessageSerializer)
