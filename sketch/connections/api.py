"""The API's routes for a page's forms, lists and agent. Tables and fields are named by slug."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records.schema import Field, Table
from builder.records.workspaces import access_table
from sketch.access import access_page
from sketch.connections import actions
from studio.conversations.api import DesignView
from studio.conversations.serializers import DesignSerializer


class PageColumnSerializer(serializers.Serializer):
    field = serializers.CharField(help_text="Its slug.")
    name = serializers.CharField(required=False, help_text="What the page calls it.")


class PageFormFieldSerializer(PageColumnSerializer):
    field = serializers.CharField(help_text="Its slug, or `LINK.SLUG` for one of the contact's.")

    def get_fields(self) -> dict[str, serializers.Field]:
        """A serializer has a `required` of its own, so it cannot be declared by that name."""
        return super().get_fields() | {"required": serializers.BooleanField(required=False)}


class PageSourceSerializer(serializers.Serializer):
    workspace_id = serializers.UUIDField()
    object = serializers.CharField(help_text="The table's slug.")
    title = serializers.CharField(required=False, allow_blank=True)


class PageFormSerializer(PageSourceSerializer):
    asks = PageFormFieldSerializer(many=True, required=False, help_text="By default, the usual.")
    button = serializers.CharField(required=False)
    thanks = serializers.CharField(required=False)


class PageListSerializer(PageSourceSerializer):
    view_id = serializers.IntegerField(required=False, help_text="By default, the table's first.")
    columns = PageColumnSerializer(many=True, required=False, help_text="By default, the usual.")


class PageAgentSerializer(serializers.Serializer):
    agent_id = serializers.UUIDField(help_text="A published chat, voice or translation agent.")
    button = serializers.CharField(required=False)


removes = extend_schema(responses={200: DesignSerializer})


class ConnectionView(DesignView):
    def set_form(self, design_id: UUID, section_id: str = "") -> Response:
        page = access_page(self.actor, design_id)
        sent = self.source(PageFormSerializer, "asks")
        actions.set_form(page, section_id=section_id, actor=self.actor, **sent)
        return self.show(design_id)

    def set_list(self, design_id: UUID, section_id: str = "") -> Response:
        page = access_page(self.actor, design_id)
        sent = self.source(PageListSerializer, "columns")
        actions.set_list(page, section_id=section_id, actor=self.actor, **sent)
        return self.show(design_id)

    def source(self, serializer: type[serializers.Serializer], fields: str) -> dict[str, Any]:
        """What was sent, with ids in place of slugs."""
        self.actor.require_editor()
        sent = dict(self.read(serializer))
        table = access_table(self.actor, sent["workspace_id"], sent.pop("object"))
        if fields in sent:
            sent["choices"] = [
                actions.Choice(
                    _field(table, each["field"]).id, each.get("name"), each.get("required")
                )
                for each in sent.pop(fields)
            ]
        return sent | {"table_id": table.id}


class Forms(ConnectionView):
    @extend_schema(
        operation_id="add_page_form", request=PageFormSerializer, responses=DesignSerializer
    )
    def post(self, request: Request, design_id: UUID) -> Response:
        """Add a form. Once the page is published, what a visitor sends becomes a record."""
        return self.set_form(design_id)


class OneForm(ConnectionView):
    @extend_schema(request=PageFormSerializer, responses=DesignSerializer)
    def put(self, request: Request, design_id: UUID, section_id: str) -> Response:
        """Change a form. What is left out stays as it is."""
        return self.set_form(design_id, section_id)

    @removes
    def delete(self, request: Request, design_id: UUID, section_id: str) -> Response:
        """Take a form off the draft."""
        page = access_page(self.actor, design_id)
        actions.remove_section(page, section_id, "form", actor=self.actor)
        return self.show(design_id)


class Lists(ConnectionView):
    @extend_schema(
        operation_id="add_page_list", request=PageListSerializer, responses=DesignSerializer
    )
    def post(self, request: Request, design_id: UUID) -> Response:
        """Add a list. Once the page is published, anyone can see these columns of the view."""
        return self.set_list(design_id)


class OneList(ConnectionView):
    @extend_schema(request=PageListSerializer, responses=DesignSerializer)
    def put(self, request: Request, design_id: UUID, section_id: str) -> Response:
        """Change a list. What is left out stays as it is."""
        return self.set_list(design_id, section_id)

    @removes
    def delete(self, request: Request, design_id: UUID, section_id: str) -> Response:
        """Take a list off the draft."""
        page = access_page(self.actor, design_id)
        actions.remove_section(page, section_id, "list", actor=self.actor)
        return self.show(design_id)


class PageAgent(DesignView):
    @extend_schema(request=PageAgentSerializer, responses=DesignSerializer)
    def put(self, request: Request, design_id: UUID) -> Response:
        """Give the page a chat button that opens this agent."""
        page = access_page(self.actor, design_id)
        self.actor.require_editor()
        actions.set_agent(page, **self.read(PageAgentSerializer), actor=self.actor)
        return self.show(design_id)

    @removes
    def delete(self, request: Request, design_id: UUID) -> Response:
        """Take the chat button off the draft."""
        actions.remove_agent(access_page(self.actor, design_id), actor=self.actor)
        return self.show(design_id)


def _field(table: Table, path: str) -> Field:
    first, _, second = path.partition(".")
    field = table.field(first)
    return field.target.field(second) if field.target and second else table.field(path)
