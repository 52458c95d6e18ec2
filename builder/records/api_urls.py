from django.urls import path

from builder.records import api

WORKSPACE = "workspaces/<uuid:workspace_id>"
RECORDS = f"{WORKSPACE}/objects/<str:slug>/records"

urlpatterns = [
    path("workspaces", api.Workspaces.as_view()),
    path(WORKSPACE, api.OneWorkspace.as_view()),
    path(f"{WORKSPACE}/samples", api.Samples.as_view()),
    path(RECORDS, api.Records.as_view()),
    path(f"{RECORDS}/<str:record_id>", api.OneRecord.as_view()),
]
