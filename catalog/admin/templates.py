from typing import Any, cast

from django.contrib import admin
from django.db.models import Case, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from catalog import files
from catalog.actions.submit import import_as_reviewer
from catalog.admin.decisions import DecisionForm, decide
from catalog.forms import ImportForm
from catalog.kinds import kind_named
from catalog.models import Event, Status, Template
from catalog.templatetags.catalog import status_tag
from studio.accounts.models import User
from studio.admin.base import ReadOnlyAdmin, address_of, short_time

WAITING_FIRST = Case(When(status=Status.PENDING, then=0), default=1)


@admin.register(Template)
class TemplateAdmin(ReadOnlyAdmin):
    list_display = ["title", "state", "origin", "shared", "install_count"]
    list_filter = ["status", "source", "kind", "category", "created_at"]
    list_select_related = ["organisation"]
    search_fields = ["name", "slug", "description", "sharer__email", "organisation__name"]
    ordering = [WAITING_FIRST.asc(), "-pk"]
    actions = ["publish", "reject", "unpublish"]

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("import/", guarded(self.import_file), name="import-template"),
            path("<int:template_id>/export/", guarded(self.export), name="export-template"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Template]:
        return super().get_queryset(request).defer("body")

    def extra_pages(self) -> list[tuple[str, str]]:
        waiting = Template.objects.filter(status=Status.PENDING).count()
        return [(f"Review queue ({waiting})", _queue_url())]

    @admin.display(description="Template", ordering="name")
    def title(self, template: Template) -> str:
        return str(template)

    @admin.display(description="From", ordering="organisation__name")
    def origin(self, template: Template) -> str:
        return str(template.organisation or template.get_source_display())

    @admin.display(ordering="created_at")
    def shared(self, template: Template) -> str:
        return short_time(template.created_at)

    @admin.display(description="Status", ordering="status")
    def state(self, template: Template) -> str:
        return status_tag(template)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """A version cannot be edited, so its page is where it is read and decided on."""
        template = self._fetch(request, object_id)
        form = DecisionForm(request.POST or None)
        if form.is_valid():
            decide(self, request, [template], **form.cleaned_data)
            return redirect(address_of(template))
        kind, previous = kind_named(template.kind), template.previous()
        waiting = Template.objects.filter(status=Status.PENDING).exclude(pk=template.pk)
        events = Event.objects.filter(template__series=template.series)
        return self.page(
            request,
            "admin/catalog/review.html",
            str(template),
            template=template,
            kind=kind,
            form=form,
            previous=previous,
            changes=previous and kind.difference(previous, template),
            events=events.select_related("template", "user").defer("template__body"),
            next_waiting=waiting.order_by("pk").first(),
        )

    def export(self, request: HttpRequest, template_id: int) -> HttpResponse:
        return files.download(self._fetch(request, str(template_id)))

    def import_file(self, request: HttpRequest) -> HttpResponse:
        reviewer = cast(User, request.user)
        form = ImportForm.of(request)
        if template := form.run(
            lambda file: import_as_reviewer(file, file.name, reviewer=reviewer)
        ):
            self.log_addition(request, template, "Imported.")
            self.message_user(request, "Imported. It is not in the gallery until you publish it.")
            return redirect(address_of(template))
        return self.page(request, "admin/catalog/import.html", "Import a template", form=form)

    @admin.action(description="Publish the selected templates")
    def publish(self, request: HttpRequest, templates: QuerySet[Template]) -> None:
        decide(self, request, templates.order_by("pk"), "publish")

    @admin.action(description="Reject the selected templates")
    def reject(self, request: HttpRequest, templates: QuerySet[Template]) -> HttpResponse | None:
        return self._with_reason(request, templates, "reject")

    @admin.action(description="Unpublish the selected templates")
    def unpublish(self, request: HttpRequest, templates: QuerySet[Template]) -> HttpResponse | None:
        return self._with_reason(request, templates, "unpublish")

    def _with_reason(
        self, request: HttpRequest, templates: QuerySet[Template], decision: str
    ) -> HttpResponse | None:
        form = DecisionForm(request.POST if request.POST.get("decision") == decision else None)
        if form.is_valid():
            decide(self, request, templates, **form.cleaned_data)
            return None
        title = f"{decision.capitalize()} templates"
        context = {"form": form, "templates": templates, "decision": decision}
        return self.page(request, "admin/catalog/reason.html", title, **context)

    def _fetch(self, request: HttpRequest, object_id: str) -> Template:
        if template := self.get_object(request, object_id):
            return template
        raise Http404


def _queue_url() -> str:
    return f"{reverse('admin:catalog_template_changelist')}?status__exact={Status.PENDING}"
