from django.urls import path

from builder.workspaces.sharing.pages.install import install
from builder.workspaces.sharing.pages.share import share

urlpatterns = [
    path("workspaces/<uuid:workspace_id>/share", share, name="workspace-share"),
    path("templates/<slug:slug>/install", install, name="workspace-install"),
]
