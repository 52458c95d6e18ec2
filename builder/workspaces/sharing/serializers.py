"""What the API takes and gives for workspace templates."""

from rest_framework import serializers

from builder.records.limits import MAX_OBJECTS
from builder.records.serializers import PlanInput
from catalog.api.requests import InstallSerializer


class WorkspaceInstallSerializer(InstallSerializer):
    workspace_id = serializers.UUIDField(
        required=False, allow_null=True, help_text="Add to this workspace instead of making one."
    )
    name = serializers.CharField(required=False, help_text="For the new workspace.")
    samples = serializers.BooleanField(default=True, help_text="Whether to add the sample rows.")
    rename = serializers.DictField(
        child=serializers.CharField(),
        required=False,
        help_text="New names for the template's tables. One that still clashes gets a number.",
    )
    reuse = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=MAX_OBJECTS,
        help_text="Tables that both have, where the workspace's own is to gain the missing fields.",
    )


class ClashQuerySerializer(serializers.Serializer):
    workspace_id = serializers.UUIDField()


class ClashSerializer(serializers.Serializer):
    table = serializers.CharField(help_text="Its name in the template.")
    suggested_name = serializers.CharField(help_text="What it is called unless you choose.")
    missing_fields = serializers.ListField(
        child=serializers.CharField(), help_text="What the workspace's table gains if it is reused."
    )
    reuse_problems = serializers.ListField(
        child=serializers.CharField(), help_text="What would refuse an install that reuses only it."
    )


class ClashesSerializer(serializers.Serializer):
    clashes = ClashSerializer(many=True)
    problems = serializers.ListField(
        child=serializers.CharField(), help_text="What would refuse an install with no choices."
    )


class ShareSerializer(serializers.Serializer):
    """What is left out is taken from the workspace."""

    name = serializers.CharField(required=False)
    category = serializers.CharField(required=False, allow_blank=True)
    description = serializers.CharField(required=False, allow_blank=True)
    samples = serializers.BooleanField(default=True, help_text="Whether the sample rows travel.")
    fingerprint = serializers.CharField(
        required=False, help_text="From the preview. If the workspace has changed since: 409."
    )


class SharePreviewQuerySerializer(serializers.Serializer):
    samples = serializers.BooleanField(default=True)


class SharePreviewSerializer(serializers.Serializer):
    plan = PlanInput()
    fingerprint = serializers.CharField()
