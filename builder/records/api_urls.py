from django.urls import path

from builder.records import api, api_bulk, api_past, api_views

WORKSPACE = "workspaces/<uuid:workspace_id>"
TABLE = f"{WORKSPACE}/objects/<str:slug>"
RECORD = f"{TABLE}/records/<str:record_id>"

urlpatterns = [
    path("workspaces", api.Workspaces.as_view()),
    path(WORKSPACE, api.OneWorkspace.as_view()),
    path(f"{TABLE}/records", api.Records.as_view()),
    path(RECORD, api.OneRecord.as_view()),
    path(f"{RECORD}/history", api_past.History.as_view()),
    path(f"{RECORD}/history/<int:change_id>/restore", api_past.RestoreValue.as_view()),
    path(f"{RECORD}/erase", api_past.Erase.as_view()),
    path(f"{TABLE}/batch", api_bulk.Batch.as_view()),
    path(f"{TABLE}/update-many", api_bulk.UpdateMany.as_view()),
    path(f"{TABLE}/delete-many", api_bulk.DeleteMany.as_view()),
    path(f"{TABLE}/totals", api_bulk.Totals.as_view()),
    path(f"{TABLE}/views", api_views.Views.as_view()),
    path(f"{TABLE}/views/<int:view_id>", api_views.OneView.as_view()),
    path(f"{WORKSPACE}/samples", api.Samples.as_view()),
    path(f"{WORKSPACE}/search", api_bulk.Search.as_view()),
    path(f"{WORKSPACE}/trash/records", api_past.Trash.as_view()),
    path(f"{WORKSPACE}/trash/records/restore", api_past.Restore.as_view()),
    path(f"{WORKSPACE}/trash/records/purge", api_past.Purge.as_view()),
]
