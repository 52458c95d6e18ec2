"""Public agents, so that a super-admin can take one down."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from builder.agents.publishing.models import PUBLIC_TYPES, Publication
from builder.agents.publishing.versions import set_live
from studio.admin.base import ReadOnlyAdmin


@admin.register(Publication)
class PublicationAdmin(ReadOnlyAdmin):
    list_display = ["agent", "address", "version", "organisation"]
    fields = ["agent", "address", "version", "organisation"]
    list_select_related = ["agent__published", "organisation"]
    search_fields = ["token", "agent__name", "organisation__name"]
    search_help_text = "By name or organisation, or by the last part of the address."
    ordering = ["-agent__published__created_at"]
    actions = ["withdraw"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Publication]:
        public = super().get_queryset(request).filter(agent__type__in=PUBLIC_TYPES)
        return public.exclude(agent__published=None)

    @admin.action(description="Withdraw the selected agents")
    def withdraw(self, request: HttpRequest, selected: QuerySet[Publication]) -> None:
        for publication in selected:
            set_live(publication.agent, None)
            self.log_change(request, publication, "Withdrawn.")
        self.message_user(request, f"Agents withdrawn: {len(selected)}.")

    def address(self, publication: Publication) -> str:
        return format_html('<a href="{0}">{0}</a>', publication.get_absolute_url())

    def version(self, publication: Publication) -> str:
        return str(publication.agent.published)
