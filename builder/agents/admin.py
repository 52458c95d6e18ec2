"""Agents in the admin: for support to read, never to change."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from builder.agents.design.state import State
from builder.agents.models import Agent, Draft, SavedTest, SavedTool, Version
from studio.admin.base import ReadOnlyAdmin


class Listing(admin.TabularInline):
    extra = 0
    can_delete = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Drafts(Listing):
    model = Draft
    fields = readonly_fields = ("revision", "origin", "note", "author", "created_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("author").defer("content")


class Versions(Drafts):
    model = Version  # type: ignore[assignment]
    fields = readonly_fields = ("number", "draft_revision", "note", "author", "created_at")


class Tests(Listing):
    model = SavedTest
    fields = readonly_fields = ("key", "revision", "by_hand", "updated_at")


@admin.register(Agent)
class AgentAdmin(ReadOnlyAdmin):
    list_display = ("name", "type", "organisation", "creator", "revision", "active", "updated_at")
    list_filter = ("type", "active")
    list_select_related = ("organisation", "creator")
    search_fields = ("name", "organisation__name", "creator__email")
    ordering = ("-updated_at",)
    fields = readonly_fields = (
        *("name", "type", "description", "organisation", "creator", "design", "last_build"),
        *("handed_off_at", "published", "active", "newest_draft"),
    )
    inlines = (Drafts, Versions, Tests)

    def last_build(self, agent: Agent) -> str:
        receipt = agent.design and State.of(agent.design).receipt(agent)
        return (" ".join(receipt.missing) or "Ready") if receipt else "None"

    def newest_draft(self, agent: Agent) -> str:
        """Without its references, which are the author's own files."""
        content = agent.draft.config.model_dump(mode="json", exclude={"knowledge"})
        text = json.dumps(content, indent=2, ensure_ascii=False)
        return format_html("<details><summary>Show</summary><pre>{}</pre></details>", text)


@admin.register(SavedTool)
class SavedToolAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "organisation", "revision", "updated_at")
    list_select_related = ("organisation",)
    search_fields = ("name", "organisation__name")
