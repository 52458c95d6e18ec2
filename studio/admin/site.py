from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from studio.errors import Forbidden


class Site(admin.AdminSite):
    site_header = site_title = "Sayso admin"
    index_title = "Overview"
    empty_value_display = "—"
    # With APPEND_SLASH off, its only effect would be to hide the studio's page for a wrong address.
    final_catch_all_view = False

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one way to sign in, and it is the studio's."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise Forbidden("The admin is for super-admins.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """A model's admin may list pages of its own first: `extra_pages` gives names and URLs."""
        sections = super().get_app_list(request, app_label)
        for section in sections:
            admins = [self.get_model_admin(entry["model"]) for entry in section["models"]]
            section["models"][:0] = [
                {"name": name, "object_name": f"page-{number}", "admin_url": url, "view_only": True}
                for each in admins
                for number, (name, url) in enumerate(getattr(each, "extra_pages", list)())
            ]
        return sections
