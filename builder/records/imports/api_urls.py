from django.urls import path

from builder.records.imports import api

IMPORT = "imports/<uuid:import_id>"
WORKSPACE = "workspaces/<uuid:workspace_id>"

urlpatterns = [
    path("imports", api.Imports.as_view()),
    path(IMPORT, api.OneImport.as_view()),
    path(f"{IMPORT}/confirm", api.Confirmation.as_view()),
    path(f"{IMPORT}/reread", api.Rereading.as_view()),
    path(f"{IMPORT}/cancel", api.Cancellation.as_view()),
    path(f"{IMPORT}/undo", api.Undoing.as_view()),
    path(f"{IMPORT}/rejected", api.RejectedRows.as_view()),
    path(f"{WORKSPACE}/export", api.WorkspaceExport.as_view()),
    path(f"{WORKSPACE}/objects/<str:slug>/export", api.ViewExport.as_view()),
]
