from django.urls import path

from builder.records.changes import views

STRUCTURE = "workspaces/<uuid:workspace_id>/structure"

urlpatterns = [
    path(f"{STRUCTURE}/changes", views.change_list, name="structure-changes"),
    path(f"{STRUCTURE}/changes/<int:change_id>/undo", views.undo, name="structure-undo"),
    path(f"{STRUCTURE}/trash", views.trash_page, name="structure-trash"),
    path(f"{STRUCTURE}/trash/<int:item_id>/restore", views.restore, name="structure-restore"),
    path(f"{STRUCTURE}/trash/<int:item_id>/delete", views.purge, name="structure-purge"),
]
