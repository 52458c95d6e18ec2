from rest_framework import serializers

from builder.agents.runtime.api.serializers import AgentConversationSerializer, AgentLineSerializer


class AgentVersionSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    revision = serializers.IntegerField(source="draft_revision")
    note = serializers.CharField()
    author = serializers.CharField(source="author.email", allow_null=True)
    created_at = serializers.DateTimeField()


class WholeAgentVersionSerializer(AgentVersionSerializer):
    config = serializers.JSONField(source="content")


class NewAgentVersionSerializer(serializers.Serializer):
    revision = serializers.IntegerField(min_value=1, max_value=10**9, help_text="Of the draft.")
    note = serializers.CharField(default="", allow_blank=True)
    fingerprint = serializers.CharField(default="", help_text="From the preview that you saw.")
    despite_warnings = serializers.BooleanField(default=False)


class PublishingWarningSerializer(serializers.Serializer):
    code = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()


class VersionChangeSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="added, removed or changed.")
    sentence = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class PublishingPreviewSerializer(serializers.Serializer):
    revision = serializers.IntegerField(source="draft.revision")
    fingerprint = serializers.CharField()
    is_live = serializers.BooleanField(help_text="Publishing it would change nothing.")
    changes = VersionChangeSerializer(many=True)
    warnings = PublishingWarningSerializer(many=True)


class AgentReachSerializer(serializers.Serializer):
    sites = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Which may embed it. Empty: any."
    )
    conversations_an_hour = serializers.IntegerField(required=False)
    messages_an_hour = serializers.IntegerField(required=False)


class AgentAddressesSerializer(serializers.Serializer):
    page = serializers.CharField()
    embed = serializers.CharField()
    api = serializers.CharField()


class AgentPublicationSerializer(AgentReachSerializer):
    version = serializers.IntegerField(allow_null=True, help_text="The live one.")
    addresses = AgentAddressesSerializer(allow_null=True, help_text="Null unless it is public.")


class HandoverWebhookSerializer(serializers.Serializer):
    url = serializers.CharField(allow_blank=True, help_text="Empty: none.")
    renew = serializers.BooleanField(default=False, write_only=True, help_text="A new secret.")
    secret = serializers.CharField(read_only=True, allow_null=True, help_text="Only when new.")


class WebhookOutcomeSerializer(serializers.Serializer):
    delivered = serializers.BooleanField()
    problem = serializers.CharField()


class ResentWebhooksSerializer(serializers.Serializer):
    count = serializers.IntegerField()


class CustomerConversationSerializer(AgentConversationSerializer):
    verified_as = serializers.CharField(source="state.subject")
    contact = serializers.CharField(source="visit.contact", allow_null=True)


class CustomerTranscriptSerializer(CustomerConversationSerializer):
    lines = AgentLineSerializer(many=True)


class TranscriptFilterSerializer(serializers.Serializer):
    escalated = serializers.BooleanField(required=False)
    search = serializers.CharField(required=False, allow_blank=True)


class NewCustomerConversationSerializer(serializers.Serializer):
    verified_as = serializers.CharField(default="", help_text="A customer whom you vouch for.")
    summary = serializers.CharField(default="", allow_blank=True, help_text="Handed over with it.")


class VouchingSerializer(serializers.Serializer):
    verified_as = serializers.CharField(help_text="The customer, as your tools know them.")


class ConsultantAnswerSerializer(serializers.Serializer):
    message = serializers.CharField()
