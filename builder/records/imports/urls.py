from django.urls import path

from builder.records.imports.views import pages

IMPORT = "imports/<uuid:import_id>"
WORKSPACE = "workspaces/<uuid:workspace_id>"

urlpatterns = [
    path("imports", pages.start, name="new-import"),
    path(IMPORT, pages.import_page, name="import"),
    path(f"{IMPORT}/review", pages.review, name="review-import"),
    path(f"{IMPORT}/sheets/<int:index>", pages.reread, name="reread-import"),
    path(f"{IMPORT}/cancel", pages.cancel, name="cancel-import"),
    path(f"{IMPORT}/undo", pages.undo, name="undo-import"),
    path(f"{IMPORT}/rejected", pages.rejected, name="rejected-rows"),
    path(f"{WORKSPACE}/imports", pages.start, name="import-into-workspace"),
    path(f"{WORKSPACE}/export", pages.workspace_export, name="export-workspace"),
    path(f"{WORKSPACE}/tables/<str:slug>/import", pages.start, name="import-into-table"),
    path(f"{WORKSPACE}/tables/<str:slug>/export", pages.view_export, name="export-view"),
]
