"""What the catalog's routes take. A kind may import this while it registers itself."""

from rest_framework import serializers

from catalog.models import MAX_CREATION_KEY, MAX_REASON


class FilterSerializer(serializers.Serializer):
    kind = serializers.CharField(required=False, allow_blank=True)


class GalleryQuerySerializer(FilterSerializer):
    q = serializers.CharField(required=False, allow_blank=True, help_text="Words to search for.")
    category = serializers.CharField(required=False, allow_blank=True)


class SuggestionQuerySerializer(FilterSerializer):
    q = serializers.CharField(required=False, allow_blank=True, help_text="What is needed.")


class RejectionSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=MAX_REASON, help_text="The sharer is shown it.")


class UnpublishingSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=MAX_REASON, allow_blank=True, default="")


class InstallSerializer(serializers.Serializer):
    """Each kind adds its own options."""

    creation_key = serializers.CharField(
        max_length=MAX_CREATION_KEY, help_text="Repeating a request with its key installs nothing."
    )


class TemplateUploadSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
