from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from builder.records.imports.models import Import, Status
from builder.records.serializers import PlanInput
from studio.questions import Question


@extend_schema_field(Question)  # type: ignore[arg-type]
class QuestionField(serializers.JSONField):
    pass


class ImportedTableSerializer(serializers.Serializer):
    file = serializers.CharField()
    table = serializers.CharField()
    slug = serializers.CharField()
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField(
        help_text="Rows that matched a record and changed nothing."
    )
    rejected = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())


class ImportSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="uid")
    status = serializers.CharField(help_text=f"One of {', '.join(Status.values)}.")
    plan = PlanInput(allow_null=True)
    questions = serializers.ListField(child=QuestionField())
    notes = serializers.ListField(child=serializers.CharField())
    workspace_id = serializers.SerializerMethodField()
    rows_done = serializers.IntegerField()
    rows_total = serializers.IntegerField()
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    rejected = serializers.IntegerField()
    kept = serializers.IntegerField(help_text="Records that undoing left alone.")
    tables = ImportedTableSerializer(source="outcomes", many=True)
    rules_run = serializers.BooleanField(default=False, help_text="An import sets off no rules.")
    can_undo = serializers.BooleanField()
    error = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    @extend_schema_field(serializers.UUIDField(allow_null=True))
    def get_workspace_id(self, job: Import) -> str | None:
        return str(workspace.pk) if (workspace := job.shown_workspace) else None

    def get_error(self, job: Import) -> str | None:
        return job.error or None


class NewImportSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True))
    workspace_id = serializers.CharField(required=False, allow_blank=True)
    object = serializers.CharField(
        required=False, allow_blank=True, help_text="The slug of a table of that workspace."
    )


class ImportAnswerSerializer(serializers.Serializer):
    question_id = serializers.CharField()
    values = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=1)


class ImportConfirmationSerializer(serializers.Serializer):
    plan = PlanInput(required=False, allow_null=True)
    answers = ImportAnswerSerializer(many=True, required=False, allow_null=True)


class RereadingSerializer(serializers.Serializer):
    encodings = serializers.DictField(child=serializers.CharField(), default=dict)
    header_rows = serializers.DictField(
        child=serializers.IntegerField(min_value=0),
        default=dict,
        help_text="By the number in a table's key, such as 0 for sheet_0. Row 0 is no headings.",
    )
    kept_footers = serializers.ListField(child=serializers.IntegerField(), default=list)

    def validate_header_rows(self, rows: dict[str, int]) -> dict[str, Any]:
        if wrong := [
            key for key in rows if not (key.isascii() and key.isdecimal() and len(key) < 6)
        ]:
            raise serializers.ValidationError(f"“{wrong[0][:40]}” is not the number of a sheet.")
        return rows
