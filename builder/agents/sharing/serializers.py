"""What the API takes and gives for agent templates."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from builder.agents.sharing.plans import AgentPlan
from catalog.api.requests import InstallSerializer


@extend_schema_field(AgentPlan)  # type: ignore[arg-type]
class AgentPlanField(serializers.JSONField):
    pass


class AgentInstallSerializer(InstallSerializer):
    name = serializers.CharField(required=False, max_length=200, help_text="For the new agent.")


class ShareAgentSerializer(serializers.Serializer):
    revision = serializers.IntegerField(
        required=False, min_value=1, help_text="By default, the newest."
    )
    with_tests = serializers.BooleanField(default=True)
    name = serializers.CharField(required=False)
    category = serializers.CharField(required=False, allow_blank=True)
    description = serializers.CharField(required=False, allow_blank=True)


class SharedAgentPreviewSerializer(serializers.Serializer):
    revision = serializers.IntegerField()
    plan = AgentPlanField()
