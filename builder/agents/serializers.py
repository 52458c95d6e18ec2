"""The API's shapes for agents, their drafts and tests, and the tool library."""

from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from builder.agents.models import Draft
from builder.agents.parsing import parse
from builder.agents.shapes.base import AGENT_TYPES, Shape
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Tool


class ShapeField(serializers.Field):
    shape: ClassVar[type[Shape]]

    def to_internal_value(self, data: Any) -> Shape:
        return parse(self.shape, data)

    def to_representation(self, value: Shape) -> dict[str, Any]:
        return value.model_dump(mode="json")


def field_for(shape: type[Shape], **options: Any) -> ShapeField:
    described = type(f"{shape.__name__}Field", (ShapeField,), {"shape": shape})
    return extend_schema_field(shape)(described)(**options)  # type: ignore[arg-type]


class AgentSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    type = serializers.CharField(help_text=f"One of: {', '.join(AGENT_TYPES)}.")
    name = serializers.CharField()
    description = serializers.CharField()
    revision = serializers.IntegerField(help_text="Of its newest draft.")
    design_id = serializers.UUIDField(allow_null=True)
    handed_off_at = serializers.DateTimeField(allow_null=True)
    active = serializers.BooleanField(help_text="Whether a background agent runs by itself.")
    created_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()


class AgentNameSerializer(serializers.Serializer):
    name = serializers.CharField()


class DraftRevisionSerializer(serializers.Serializer):
    revision = serializers.IntegerField()
    origin = serializers.ChoiceField(Draft.Origin.choices)
    note = serializers.CharField()
    author = serializers.EmailField(source="author.email", allow_null=True)
    created_at = serializers.DateTimeField()


class DraftSerializer(DraftRevisionSerializer):
    config = field_for(Config)


class ExpectedRevisionSerializer(serializers.Serializer):
    expected_revision = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, help_text="The revision that this replaces; else 409."
    )


class DraftSaveSerializer(ExpectedRevisionSerializer):
    config = field_for(Config)
    note = serializers.CharField(allow_blank=True, default="")


class SavedTestSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    revision = serializers.IntegerField()
    by_hand = serializers.BooleanField(help_text="A person wrote or changed it; no build will.")
    case = field_for(Case)


class NewTestSerializer(serializers.Serializer):
    case = field_for(Case)


class TestChangeSerializer(NewTestSerializer, ExpectedRevisionSerializer):
    pass


class SavedToolSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    revision = serializers.IntegerField()
    tool = field_for(Tool)


class NewToolSerializer(serializers.Serializer):
    tool = field_for(Tool)


class ToolChangeSerializer(NewToolSerializer, ExpectedRevisionSerializer):
    pass


class IdentitySettingSerializer(serializers.Serializer):
    identity = field_for(Identity, allow_null=True, help_text="Null: a passkey, on demand.")


class FixSerializer(serializers.Serializer):
    failure = serializers.CharField(help_text="What went wrong, with the transcript if any.")


class FixStartedSerializer(serializers.Serializer):
    design_id = serializers.UUIDField()
