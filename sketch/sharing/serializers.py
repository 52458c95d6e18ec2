"""What the API takes and gives for page templates."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from catalog.api.requests import InstallSerializer
from sketch.sharing.plans import PagePlan


@extend_schema_field(PagePlan)  # type: ignore[arg-type]
class PagePlanField(serializers.JSONField):
    pass


class PageInstallSerializer(InstallSerializer):
    """A page template always starts a new design."""


class InstalledPageSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="Of the new design.")
    type = serializers.CharField()
    title = serializers.CharField()


class SharePageSerializer(serializers.Serializer):
    version = serializers.IntegerField(
        required=False, min_value=1, help_text="By default, the version that is showing."
    )
    name = serializers.CharField(required=False)
    category = serializers.CharField(required=False, allow_blank=True)
    description = serializers.CharField(required=False, allow_blank=True)


class SharedPagePreviewSerializer(serializers.Serializer):
    version = serializers.IntegerField()
    plan = PagePlanField()
