from rest_framework import serializers

from builder.records.changes.models import TrashedPart
from builder.records.serializers import PlanInput


class StructureSerializer(serializers.Serializer):
    version = serializers.CharField(help_text="Differs whenever the plan does.")
    plan = PlanInput()


class EditSerializer(serializers.Serializer):
    plan = PlanInput(help_text="The whole plan, edited. A part keeps its key; a new one has none.")
    version = serializers.CharField(help_text="Of the plan that was edited.")
    renamed_options = serializers.DictField(
        child=serializers.DictField(child=serializers.CharField()),
        default=dict,
        help_text="By a field's key: new options by the old ones. Records follow.",
    )


class LineSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="One of: add, change, remove.")
    text = serializers.CharField()
    effects = serializers.ListField(child=serializers.CharField())
    warning = serializers.BooleanField(help_text="Values leave the field or the workspace.")


class DifferenceSerializer(serializers.Serializer):
    version = serializers.CharField()
    lines = LineSerializer(many=True)


class StructureChangeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    by = serializers.CharField(source="actor.user", allow_null=True)
    sentences = serializers.ListField(child=serializers.CharField())
    undone_at = serializers.DateTimeField(allow_null=True)
    can_undo = serializers.BooleanField()


class TrashedPartSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    kind = serializers.SerializerMethodField(help_text="One of: table, field.")
    key = serializers.CharField()
    name = serializers.CharField()
    object = serializers.CharField(source="table.name")
    at = serializers.DateTimeField()

    def get_kind(self, item: TrashedPart) -> str:
        return "field" if item.field_id else "table"
