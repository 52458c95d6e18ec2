"""The API's shapes for a page, its scope and its versions."""

from typing import Any

from rest_framework import serializers

from sketch.models import Page, Version


def page_json(page: Page) -> dict[str, Any]:
    version, scope = page.current, page.live_scope
    return {
        "page": {
            "version": version.number,
            "content": version.content,
            "style": version.style,
            "can_undo": page.can_undo,
            "can_redo": page.can_redo,
        },
        "scope": {
            "goal": scope.goal or None,
            "audience": scope.audience or None,
            "includes": scope.includes,
            "parked": [idea.subject for idea in scope.parked],
            "question": scope.question.text if scope.question else None,
            "held": page.held,
        },
    }


class VersionSerializer(serializers.Serializer[Version]):
    number = serializers.IntegerField()
    summary = serializers.CharField()
    said = serializers.CharField()
    created_at = serializers.DateTimeField()


class WholeVersionSerializer(VersionSerializer):
    content = serializers.DictField()

    def get_fields(self) -> dict[str, serializers.Field]:
        """A serializer has a `style` of its own, so the field cannot be declared by that name."""
        return super().get_fields() | {"style": serializers.DictField()}


class TextEditSerializer(serializers.Serializer):
    address = serializers.CharField(help_text="`hero.headline`, or an id and a field: `ID.title`.")
    text = serializers.CharField(allow_blank=True)


class NewPictureSerializer(serializers.Serializer):
    file = serializers.FileField()
    caption = serializers.CharField(allow_blank=True, default="")
