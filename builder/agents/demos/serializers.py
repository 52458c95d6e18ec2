from typing import Any

from rest_framework import serializers

from builder.agents.demos.models import Demo, Observation
from builder.agents.demos.readiness import standing_of
from builder.agents.demos.validating import MAX_NOTE
from builder.agents.runtime.api.serializers import AgentLineSerializer
from builder.agents.runtime.conversations import MAX_MESSAGE

REVISIONS = "By component: {agent_id, revision}."


class DemoSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    title = serializers.CharField(source="__str__")
    handed_off_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class BuiltDemoSerializer(DemoSerializer):
    project = serializers.JSONField(
        source="content", help_text="Its journey, components and connections, as last built."
    )
    build = serializers.SerializerMethodField()

    def get_build(self, demo: Demo) -> dict[str, Any] | None:
        return standing_of(demo).as_shown() if demo.revision else None


class DemoHandoverSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField(help_text="A component's key, or person.")
    summary = serializers.CharField()


class DemoLineSerializer(AgentLineSerializer):
    component = serializers.CharField(help_text="Who said it, or who was listening.")
    handovers = DemoHandoverSerializer(many=True, help_text="Those that follow this line.")


class DemoPreviewSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    revisions = serializers.JSONField(help_text=REVISIONS)
    active = serializers.CharField(source="stage.active", help_text="The component that listens.")
    with_person = serializers.BooleanField(source="stage.with_person")
    verified = serializers.BooleanField(source="stage.state.verified")
    needs_verification = serializers.BooleanField(source="stage.needs_verification")
    ended = serializers.BooleanField(source="stage.state.ended")
    working = serializers.BooleanField(source="is_live")
    error = serializers.CharField()
    steps_taken = serializers.ListField(source="stage.taken", child=serializers.CharField())
    lines = DemoLineSerializer(source="stage.lines", many=True)


class NewDemoPreviewSerializer(serializers.Serializer):
    verified = serializers.BooleanField(default=False, help_text="Act as a verified customer.")


class DemoMessageSerializer(serializers.Serializer):
    message = serializers.CharField(help_text=f"At most {MAX_MESSAGE:,} characters.")
    speaker = serializers.CharField(default="customer", help_text="Or rep, once with a person.")


class NewDemoObservationSerializer(serializers.Serializer):
    step = serializers.CharField(help_text="The key of a step of the journey.")
    works = serializers.BooleanField()
    note = serializers.CharField(
        default="", allow_blank=True, help_text=f"At most {MAX_NOTE:,} characters."
    )
    preview_id = serializers.UUIDField(required=False, help_text="By default, your latest.")


class DemoObservationSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    step = serializers.CharField()
    works = serializers.BooleanField()
    note = serializers.CharField()
    author = serializers.CharField(source="author.email", allow_null=True)
    created_at = serializers.DateTimeField()
    revisions = serializers.JSONField(help_text=REVISIONS)
    current = serializers.SerializerMethodField(help_text="No draft has changed since.")

    def get_current(self, observation: Observation) -> bool:
        return bool(observation.revisions == self.context["revisions"])


class NewDemoTestRunsSerializer(serializers.Serializer):
    component = serializers.CharField(default="", allow_blank=True, help_text="By default, all.")


class DemoTestRunSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    agent_id = serializers.UUIDField()
