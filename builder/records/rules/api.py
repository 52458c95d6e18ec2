from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import ValidationError
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import workspaces
from builder.records.api import answers
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.plan import PlanAutomation
from builder.records.rules import actions, log, sending, wording
from builder.records.rules.sentences import automation_of
from builder.records.schema import Rule
from studio.api.views import MemberAPIView
from studio.errors import Invalid
from studio.text import quoted


class SentRuleSerializer(serializers.Serializer):
    """A rule, as in a plan's `automations`."""

    name = serializers.CharField()
    object = serializers.CharField()
    trigger = serializers.DictField()
    action = serializers.DictField()
    only_if = serializers.CharField(required=False, allow_null=True, allow_blank=True)
    enabled = serializers.BooleanField(required=False)


class RuleSerializer(SentRuleSerializer):
    key = serializers.CharField()
    sentence = serializers.CharField()


class RuleSecretSerializer(serializers.Serializer):
    secret = serializers.CharField()


class RuleRunSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="run.pk")
    rule = serializers.SerializerMethodField()
    rule_name = serializers.CharField(source="run.rule.name")
    object = serializers.CharField(source="run.rule.table.slug")
    record_id = serializers.IntegerField(source="run.record_id")
    at = serializers.DateTimeField(source="run.at")
    state = serializers.CharField(help_text=", ".join(log.STATES))
    message = serializers.CharField(allow_blank=True)
    attempts = serializers.IntegerField()
    next_attempt_at = serializers.DateTimeField(allow_null=True)

    def get_rule(self, entry: log.Entry) -> str:
        return f"rule_{entry.run.rule_id}"


class RuleView(MemberAPIView):
    def workspace(self, *, edit: bool = False) -> Workspace:
        return workspaces.access_workspace(self.actor, self.kwargs["workspace_id"], edit=edit)

    def shown(self, rule: Rule) -> dict[str, Any]:
        spec = automation_of(rule)
        if not self.actor.can_edit:
            spec.action.url = None  # It is often a secret.
        return spec.model_dump() | {"sentence": ", ".join(wording(rule))}

    def save(self, workspace: Workspace, data: dict[str, Any]) -> dict[str, Any]:
        try:
            spec = PlanAutomation.model_validate(data)
        except ValidationError as error:
            first = error.errors()[0]
            raise Invalid(f"{quoted('.'.join(map(str, first['loc'])))}: {first['msg']}.") from None
        return self.shown(actions.save_rule(workspace, spec, actor=self.actor))


class Rules(RuleView):
    @extend_schema(operation_id="rules_list", responses=answers({200: RuleSerializer(many=True)}))
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """List a workspace's rules, in the order in which they run."""
        rules: Any = [self.shown(rule) for rule in schema_of(self.workspace()).rules]
        return self.get_paginated_response(self.paginate_queryset(rules))

    @extend_schema(request=SentRuleSerializer, responses=answers({201: RuleSerializer}))
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Add a rule."""
        return Response(self.save(self.workspace(edit=True), self.read(SentRuleSerializer)), 201)


class OneRule(RuleView):
    @extend_schema(responses=answers({200: RuleSerializer}))
    def get(self, request: Request, workspace_id: UUID, key: str) -> Response:
        """Get a rule. A viewer is not given a webhook's address."""
        return Response(self.shown(actions.find_rule(self.workspace(), key)))

    @extend_schema(request=SentRuleSerializer, responses=answers({200: RuleSerializer}))
    def patch(self, request: Request, workspace_id: UUID, key: str) -> Response:
        """Change the parts that are sent. A trigger or an action is replaced whole."""
        workspace = self.workspace(edit=True)
        old = automation_of(actions.find_rule(workspace, key)).model_dump()
        sent = SentRuleSerializer(data=request.data, partial=True)
        sent.is_valid(raise_exception=True)
        return Response(self.save(workspace, old | sent.validated_data))

    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, workspace_id: UUID, key: str) -> Response:
        """Delete a rule."""
        actions.delete_rule(self.workspace(edit=True), key, actor=self.actor)
        return Response(status=204)


class Secret(RuleView):
    @extend_schema(responses=answers({200: RuleSecretSerializer}))
    def get(self, request: Request, workspace_id: UUID, key: str) -> Response:
        """Get the secret that signs a rule's webhooks. For editors."""
        rule = actions.find_rule(self.workspace(edit=True), key)
        return Response({"secret": sending.secret_of(rule, actor=self.actor)})

    @extend_schema(request=None, responses=answers({200: RuleSecretSerializer}))
    def post(self, request: Request, workspace_id: UUID, key: str) -> Response:
        """Replace the secret."""
        rule = actions.find_rule(self.workspace(edit=True), key)
        return Response({"secret": sending.replace_secret(rule, actor=self.actor)})


class Runs(RuleView):
    @extend_schema(
        parameters=[
            OpenApiParameter("rule", description="A rule’s key."),
            OpenApiParameter("state", enum=list(log.STATES)),
        ],
        responses=answers({200: RuleRunSerializer(many=True)}),
    )
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """List what the rules did, newest first."""
        workspace = self.workspace()
        asked = {name: request.query_params.get(name, "") for name in ("rule", "state")}
        page = list(self.paginate_queryset(log.runs_of(workspace, **asked)) or [])
        entries = log.entries(page, schema_of(workspace))
        return self.get_paginated_response(RuleRunSerializer(entries, many=True).data)


class SendAgain(RuleView):
    @extend_schema(request=None, responses=answers({202: RuleRunSerializer}))
    def post(self, request: Request, workspace_id: UUID, run_id: int) -> Response:
        """Send an email or a webhook that has failed again."""
        workspace = self.workspace(edit=True)
        run = sending.send_again(workspace, run_id, actor=self.actor)
        return Response(RuleRunSerializer(log.entries([run], schema_of(workspace))[0]).data, 202)
