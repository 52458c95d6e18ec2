"""What the API takes and gives."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from builder.records.fields import FIELD_TYPES, RELATION_TYPES
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.plan.views import Group
from builder.records.rules import ALL_ACTIONS, ALL_TRIGGERS
from builder.records.snapshot import structure_of
from builder.records.storage import Record

VALUES_HELP = (
    "By the slug of a field or relation. Numbers are decimal strings, dates are ISO 8601, a link "
    "is a record’s id, a file is an upload’s id, and an empty value is null."
)
EXPECTED_HELP = (
    "The values that you last read, by slug. If one that you are changing is different by now, "
    "the answer is 409 with both."
)


def notices_field() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(), help_text="About each rule that failed or was stopped."
    )


def _one_of(keys: Any) -> serializers.CharField:
    return serializers.CharField(help_text=f"One of: {', '.join(keys)}.")


@extend_schema_field(Plan)  # type: ignore[arg-type]
class PlanInput(serializers.JSONField):
    """Read by `validation.parse_plan`."""


@extend_schema_field(Group)  # type: ignore[arg-type]
class FilterField(serializers.DictField):
    """Read by `filters.read_group`."""


class ViewColumnSerializer(serializers.Serializer):
    field = serializers.CharField()
    width = serializers.IntegerField(required=False, allow_null=True)
    hidden = serializers.BooleanField(required=False)
    total = serializers.CharField(required=False, allow_null=True)


class ViewSortSerializer(serializers.Serializer):
    field = serializers.CharField()
    descending = serializers.BooleanField()


class BuiltPartSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()


class BuiltFieldSerializer(BuiltPartSerializer):
    slug = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    type = _one_of(FIELD_TYPES)
    required = serializers.BooleanField()  # type: ignore[assignment]
    options = serializers.ListField(child=serializers.CharField())
    formula = serializers.CharField(allow_null=True)
    source_object = serializers.CharField(allow_null=True)
    source_column = serializers.CharField(allow_null=True)


class BuiltViewSerializer(BuiltPartSerializer):
    type = _one_of(["table", "kanban", "calendar"])
    group_by = serializers.CharField(allow_null=True)
    where = FilterField(allow_null=True)
    sorts = ViewSortSerializer(many=True)
    columns = ViewColumnSerializer(many=True)


class BuiltObjectSerializer(BuiltPartSerializer):
    slug = serializers.CharField()
    description = serializers.CharField(allow_blank=True)
    is_contact = serializers.BooleanField()
    source_file = serializers.CharField(allow_null=True)
    fields = BuiltFieldSerializer(many=True)  # type: ignore[assignment]
    views = BuiltViewSerializer(many=True)


class BuiltRelationSerializer(BuiltPartSerializer):
    slug = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    relation_type = _one_of(RELATION_TYPES)
    source_object = serializers.CharField()
    target_object = serializers.CharField()
    source_column = serializers.CharField(allow_null=True)


class BuiltTriggerSerializer(serializers.Serializer):
    type = _one_of(ALL_TRIGGERS)
    field = serializers.CharField(allow_null=True)
    to_value = serializers.CharField(allow_null=True)
    offset_days = serializers.IntegerField(allow_null=True)
    hour = serializers.IntegerField(allow_null=True)


class BuiltActionSerializer(serializers.Serializer):
    type = _one_of(ALL_ACTIONS)
    field = serializers.CharField(allow_null=True)
    value = serializers.CharField(allow_null=True, allow_blank=True)
    target_object = serializers.CharField(allow_null=True)
    link = serializers.CharField(allow_null=True)
    to = serializers.CharField(allow_null=True)
    subject = serializers.CharField(allow_null=True)
    body = serializers.CharField(allow_null=True)


class BuiltAutomationSerializer(BuiltPartSerializer):
    object = serializers.CharField()
    trigger = BuiltTriggerSerializer()
    action = BuiltActionSerializer()
    only_if = serializers.CharField(allow_null=True)
    enabled = serializers.BooleanField()


class WorkspaceSerializer(serializers.Serializer):
    """The plan as it was built, with the slugs that the record routes take."""

    id = serializers.UUIDField()
    template_name = serializers.CharField()
    category = serializers.CharField(allow_blank=True)
    description = serializers.CharField(allow_blank=True)
    objects = BuiltObjectSerializer(many=True)
    relations = BuiltRelationSerializer(many=True)
    automations = BuiltAutomationSerializer(many=True)

    def to_representation(self, workspace: Workspace) -> dict[str, Any]:
        schema = self.context.get("schemas", {}).get(workspace.pk) or schema_of(workspace)
        shape = structure_of(workspace, schema).model_dump()
        for spec, table in zip(shape["objects"], schema.tables, strict=True):
            del spec["sample_rows"]
            _add_slugs(spec["fields"], [field for field in table.fields if not field.is_relation])
        for rule in shape["automations"]:
            rule["action"].pop("url", None)  # Often a secret, and viewers read this.
        _add_slugs(shape["objects"], schema.tables)
        _add_slugs(shape["relations"], schema.relations)
        return {"id": str(workspace.pk), **shape}


def _add_slugs(specs: list[dict[str, Any]], parts: list[Any]) -> None:
    for spec, part in zip(specs, parts, strict=True):
        spec["slug"] = part.slug


class NewWorkspaceSerializer(serializers.Serializer):
    plan = PlanInput()
    creation_key = serializers.CharField(help_text="Any text that makes a repeat recognisable.")


class WorkspaceNameSerializer(serializers.Serializer):
    template_name = serializers.CharField()


class SampleCountSerializer(serializers.Serializer):
    count = serializers.IntegerField()


class RecordValuesSerializer(serializers.Serializer):
    values = serializers.DictField(help_text=VALUES_HELP)


class RecordEditValuesSerializer(RecordValuesSerializer):
    expected = serializers.DictField(required=False, help_text=EXPECTED_HELP)


class RecordSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    values = serializers.DictField(help_text=VALUES_HELP)
    sample = serializers.BooleanField(help_text="A sample row that has never been edited.")
    created_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()

    def to_representation(self, record: Record) -> dict[str, Any]:
        moment = FIELD_TYPES["datetime"]
        return {
            "id": record.id,
            "values": {f.slug: f.to_json(record.values[f.slug]) for f in record.table.fields},
            "sample": record.sample,
            "created_at": moment.to_json(record.created_at),
            "updated_at": moment.to_json(record.updated_at),
        }


class WrittenRecordSerializer(RecordSerializer):
    notices = notices_field()
