from rest_framework import serializers

from builder.agents.runtime.conversations import MAX_MESSAGE
from builder.agents.runtime.models import VERDICTS, JobStatus

PRETENDED = "An email or an id, whose records to reach. Left out, the customer is nobody real."


class ToolCallSerializer(serializers.Serializer):
    name = serializers.CharField()
    arguments = serializers.DictField(child=serializers.CharField())
    status = serializers.CharField(help_text="ok, blocked or failed.")
    reason = serializers.CharField(help_text="Why it was blocked, or failed.")
    result = serializers.JSONField()


class AgentLineSerializer(serializers.Serializer):
    speaker = serializers.CharField(help_text="customer, rep, consultant or agent.")
    kind = serializers.CharField(help_text="message, suggestion, translation or wrap_up.")
    text = serializers.CharField()
    specialist = serializers.CharField()
    tool_calls = ToolCallSerializer(many=True)
    components = serializers.ListField(child=serializers.JSONField())


class NewAgentConversationSerializer(serializers.Serializer):
    live = serializers.BooleanField(default=False, help_text="Let connected tools change things.")
    verified = serializers.BooleanField(default=False, help_text="Act as a verified customer.")
    verified_as = serializers.CharField(default="", allow_blank=True, help_text=PRETENDED)
    summary = serializers.CharField(default="", allow_blank=True, help_text="Handed over with it.")


class AgentConversationSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    revision = serializers.IntegerField(source="revision_number")
    version = serializers.IntegerField(source="version.number", allow_null=True)
    live = serializers.BooleanField()
    verified = serializers.BooleanField()
    needs_verification = serializers.BooleanField()
    working = serializers.BooleanField()
    error = serializers.CharField()
    ended = serializers.BooleanField()
    escalated = serializers.BooleanField()
    summary = serializers.CharField()
    created_at = serializers.DateTimeField()


class AgentTranscriptSerializer(AgentConversationSerializer):
    lines = AgentLineSerializer(many=True)


class AgentMessageSerializer(serializers.Serializer):
    message = serializers.CharField(help_text=f"At most {MAX_MESSAGE:,} characters.")
    speaker = serializers.CharField(default="customer", help_text="Or rep, or consultant.")


class ActAsVerifiedSerializer(serializers.Serializer):
    verified = serializers.BooleanField(default=True)
    verified_as = serializers.CharField(default="", allow_blank=True, help_text=PRETENDED)


class AgentReplySerializer(serializers.Serializer):
    reply = serializers.CharField(help_text="Empty if there is nothing to say.")
    specialist = serializers.CharField()
    tool_calls = ToolCallSerializer(many=True)
    components = serializers.ListField(child=serializers.JSONField())
    needs_verification = serializers.BooleanField()
    ended = serializers.BooleanField()
    escalated = serializers.BooleanField()
    summary = serializers.CharField()


class CapturedTestSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    case = serializers.JSONField(source="content")


class JobSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    status = serializers.CharField(help_text=", ".join(JobStatus.values))
    error = serializers.CharField()
    revision = serializers.IntegerField(source="revision.revision")
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)


class NewTestRunSerializer(serializers.Serializer):
    test_ids = serializers.ListField(child=serializers.IntegerField(), default=None, max_length=500)
    repeat = serializers.IntegerField(default=1)
    revision = serializers.IntegerField(default=None, help_text="Default: the newest.")


class TestCheckSerializer(serializers.Serializer):
    text = serializers.CharField()
    passed = serializers.BooleanField()
    judged = serializers.BooleanField(help_text="By a model, not by code.")


class PlayedLineSerializer(AgentLineSerializer):
    improvised = serializers.BooleanField(help_text="It was not in the test's script.")


class TestResultSerializer(serializers.Serializer):
    test_id = serializers.IntegerField()
    title = serializers.CharField()
    attempt = serializers.IntegerField()
    verdict = serializers.ChoiceField(VERDICTS)
    checks = TestCheckSerializer(many=True)
    transcript = PlayedLineSerializer(many=True)


class TestRunSummarySerializer(JobSerializer):
    repeat = serializers.IntegerField()
    total = serializers.IntegerField()
    counts = serializers.DictField(child=serializers.IntegerField())


class TestRunSerializer(TestRunSummarySerializer):
    results = TestResultSerializer(many=True)


class RevisionPairSerializer(serializers.Serializer):
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class VerdictChangeSerializer(serializers.Serializer):
    test_id = serializers.IntegerField()
    title = serializers.CharField()
    before = serializers.CharField(allow_null=True)
    after = serializers.CharField(allow_null=True)


class TestComparisonSerializer(serializers.Serializer):
    tests = VerdictChangeSerializer(many=True)


class TestCoverageSerializer(serializers.Serializer):
    unreached = serializers.ListField(child=serializers.CharField(), help_text="Procedures' keys.")


class NewBackgroundRunSerializer(serializers.Serializer):
    input = serializers.CharField()
    live = serializers.BooleanField(default=False)


class NodeEntrySerializer(serializers.Serializer):
    node = serializers.CharField()
    text = serializers.CharField()
    status = serializers.CharField(help_text="started, done, skipped or failed.")
    values = serializers.DictField(child=serializers.CharField())
    call = ToolCallSerializer(allow_null=True)
    error = serializers.CharField()


class BackgroundRunSerializer(JobSerializer):
    trigger = serializers.CharField(help_text="test, webhook or schedule.")
    input = serializers.CharField()
    log = NodeEntrySerializer(many=True)
    values = serializers.DictField(child=serializers.CharField())


class ActivationSerializer(serializers.Serializer):
    revision = serializers.IntegerField(source="revision.revision")
    webhook_path = serializers.CharField(help_text="A secret. Empty unless a webhook starts it.")
    next_run_at = serializers.DateTimeField(allow_null=True)


class AcceptedDeliverySerializer(serializers.Serializer):
    id = serializers.UUIDField()
    repeated = serializers.BooleanField()
