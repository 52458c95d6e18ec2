"""What the catalog's routes answer."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from catalog.access import is_insider
from catalog.kinds import all_kinds
from catalog.models import Source, Status, Template
from catalog.ranking.search import NEAR


def one_of(name: str, choices: list[Any]) -> PolymorphicProxySerializer:
    """For the schema: whichever of these belongs to the template's kind."""
    return PolymorphicProxySerializer(name, choices, resource_type_field_name=None)


@extend_schema_field(one_of("TemplatePlan", [kind.plan_serializer for kind in all_kinds()]))
class PlanField(serializers.JSONField):
    pass


class ProvenanceSerializer(serializers.Serializer):
    source = serializers.ChoiceField(Source.choices)  # type: ignore[assignment]
    sharer = serializers.EmailField(source="sharer.email", allow_null=True)
    organisation = serializers.CharField(source="organisation.name", allow_null=True)
    made_from = serializers.CharField(source="origin_name")
    shared_at = serializers.DateTimeField(source="created_at")
    reason = serializers.CharField(help_text="Why it was rejected or unpublished.")


class TemplateSerializer(serializers.Serializer):
    slug = serializers.SlugField()
    name = serializers.CharField()
    kind = serializers.CharField()
    status = serializers.ChoiceField(Status.choices)
    version = serializers.IntegerField()
    category = serializers.CharField()
    description = serializers.CharField()
    is_starter = serializers.BooleanField()
    install_count = serializers.IntegerField()
    provenance = serializers.SerializerMethodField(
        help_text="Null, except for the sharer's organisation and super-admins."
    )
    plan = PlanField()

    @extend_schema_field(ProvenanceSerializer(allow_null=True))
    def get_provenance(self, template: Template) -> dict[str, Any] | None:
        if is_insider(self.context["actor"], template):
            return ProvenanceSerializer(template).data
        return None


class SuggestionSerializer(TemplateSerializer):
    score = serializers.SerializerMethodField(
        help_text=f"From 0 to 1. At {NEAR} or more, it is about the same trade or problem."
    )

    def get_score(self, template: Template) -> float:
        return round(self.context["scores"][template.pk], 3)
