from django.urls import URLPattern, URLResolver, include, path

from builder.records.views import editing, kanban, overview, picker, record, tables

in_table: list[URLPattern] = [
    path("new", editing.create, name="new-record"),
    path("suggestions", picker.suggestions, name="record-suggestions"),
    path("kanban/<int:view_id>/move", kanban.move, name="kanban-move"),
    path("kanban/<int:view_id>/<int:position>", kanban.column, name="kanban-column"),
    path("<int:record_id>", record.record_page, name="record"),
    path("<int:record_id>/edit", editing.edit, name="edit-record"),
    path("<int:record_id>/delete", editing.delete, name="delete-record"),
]

in_workspace: list[URLPattern | URLResolver] = [
    path("rules", overview.rule_list, name="rules"),
    path("rename", overview.rename, name="rename-workspace"),
    path("delete", overview.delete, name="delete-workspace"),
    path("remove-samples", overview.remove_samples, name="remove-samples"),
    path("tables/<str:slug>", tables.table_page, name="table"),
    path("tables/<str:slug>/", include(in_table)),
]

urlpatterns = [
    path("workspaces", overview.workspace_list, name="workspaces"),
    path("workspaces/<uuid:workspace_id>", overview.workspace_page, name="workspace"),
    path("workspaces/<uuid:workspace_id>/", include(in_workspace)),
]
