from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from studio.api.errors import no_such_route
from studio.health import healthz

api = [
    path("", include("studio.accounts.api_urls")),
    path("", include("studio.references.api_urls")),
    path("", include("studio.conversations.api_urls")),
    path("", include("catalog.api_urls")),
    path("", include("builder.workspaces.sharing.api_urls")),
    path("", include("builder.records.api_urls")),
    path("", include("builder.records.answers.api_urls")),
    path("", include("builder.records.changes.api_urls")),
    path("", include("builder.records.imports.api_urls")),
    path("", include("builder.records.inbox.api_urls")),
    path("", include("builder.agents.api_urls")),
    path("", include("builder.agents.connecting.api_urls")),
    path("", include("builder.agents.exporting.api_urls")),
    path("", include("builder.agents.runtime.api_urls")),
    path("", include("builder.agents.demos.api_urls")),
    path("", include("builder.agents.publishing.api_urls")),
    path("", include("builder.agents.verifying.api_urls")),
    path("", include("sketch.api_urls")),
    path("", include("sketch.publishing.api_urls")),
    path("", include("sketch.sharing.api_urls")),
]

handler500 = "studio.faults.server_error"

urlpatterns = [
    path("api/v1/", include(api)),
    path("", include("studio.accounts.urls")),
    path("", include("studio.references.urls")),
    path("", include("studio.conversations.urls")),
    path("", include("catalog.urls")),
    path("", include("builder.workspaces.sharing.urls")),
    path("", include("builder.records.urls")),
    path("", include("builder.records.answers.urls")),
    path("", include("builder.records.changes.urls")),
    path("", include("builder.records.imports.urls")),
    path("", include("builder.records.inbox.urls")),
    path("", include("builder.workspaces.urls")),
    path("", include("builder.agents.urls")),
    path("", include("builder.agents.connecting.urls")),
    path("", include("builder.agents.editor.urls")),
    path("", include("builder.agents.exporting.urls")),
    path("", include("builder.agents.runtime.urls")),
    path("", include("builder.agents.demos.urls")),
    path("", include("builder.agents.publishing.urls")),
    path("", include("builder.agents.verifying.urls")),
    path("", include("sketch.urls")),
    path("", include("sketch.business.urls")),
    path("", include("sketch.publishing.urls")),
    path("", include("sketch.sharing.urls")),
    path("", include("studio.voice.urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("api/schema", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/docs", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    re_path("^api/", no_such_route),
]
