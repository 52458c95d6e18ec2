from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from catalog.models import Event
from studio.admin.base import ReadOnlyAdmin, link_to


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "subject", "status", "user", "reason"]
    list_display_links = None
    list_filter = ["status", "template__source", "created_at"]
    list_select_related = ["template", "user"]
    search_fields = ["template__name", "template__slug", "user__email", "reason"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).defer("template__body")

    @admin.display(description="Template", ordering="template__name")
    def subject(self, event: Event) -> str:
        return link_to(event.template)
