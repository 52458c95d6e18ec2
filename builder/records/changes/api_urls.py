from django.urls import path

from builder.records.changes import api

STRUCTURE = "workspaces/<uuid:workspace_id>/structure"

urlpatterns = [
    path(STRUCTURE, api.Structure.as_view()),
    path(f"{STRUCTURE}/preview", api.Preview.as_view()),
    path(f"{STRUCTURE}/changes", api.Changes.as_view()),
    path(f"{STRUCTURE}/changes/<int:change_id>/undo", api.Undo.as_view()),
    path(f"{STRUCTURE}/trash", api.Removed.as_view()),
    path(f"{STRUCTURE}/trash/<int:item_id>", api.OneRemoved.as_view()),
    path(f"{STRUCTURE}/trash/<int:item_id>/restore", api.Restore.as_view()),
]
