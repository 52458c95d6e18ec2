"""Public pages, so that a super-admin can take one down."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from sketch.publishing.models import Publication
from studio.admin.base import ReadOnlyAdmin


@admin.register(Publication)
class PublicationAdmin(ReadOnlyAdmin):
    list_display = ["published_at", "address", "author", "organisation"]
    list_select_related = ["page__design__creator", "organisation"]
    fields = ["published_at", "address", "author", "organisation"]
    search_fields = ["token", "page__design__creator__email", "organisation__name"]
    search_help_text = "By email or organisation, or by the last part of the address."
    ordering = ["-published_at"]
    actions = ["withdraw"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Publication]:
        return super().get_queryset(request).exclude(version=None).defer("html")

    @admin.action(description="Withdraw the selected pages")
    def withdraw(self, request: HttpRequest, selected: QuerySet[Publication]) -> None:
        for publication in selected:
            publication.take_down()
            self.log_change(request, publication, "Withdrawn.")
        self.message_user(request, f"Withdrawn: {len(selected)}.")

    def address(self, publication: Publication) -> str:
        return format_html('<a href="{0}">{0}</a>', publication.get_absolute_url())

    def author(self, publication: Publication) -> str:
        return publication.page.design.creator.email
