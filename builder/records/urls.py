from django.urls import URLPattern, URLResolver, include, path

from builder.records.views import (
    calendar,
    editing,
    grid,
    grid_edits,
    kanban,
    overview,
    picker,
    record,
    search,
    tables,
    trash,
    view_edits,
)

in_table: list[URLPattern] = [
    path("new", editing.create, name="new-record"),
    path("suggestions", picker.suggestions, name="record-suggestions"),
    path("structure.json", tables.structure),
    path("rows", grid.rows),
    path("totals", grid.column_totals),
    path("rows/save", grid_edits.save),
    path("rows/change", grid_edits.edit_many),
    path("rows/trash", grid_edits.delete_many),
    path("files", grid_edits.upload),
    path("views", view_edits.create),
    path("views/<int:view_id>", view_edits.update),
    path("views/<int:view_id>/remove", view_edits.delete),
    path("calendar/<int:view_id>/move", calendar.move),
    path("kanban/<int:view_id>/move", kanban.move, name="kanban-move"),
    path("kanban/<int:view_id>/<int:position>", kanban.column, name="kanban-column"),
    path("<int:record_id>", record.record_page, name="record"),
    path("<int:record_id>/edit", editing.edit, name="edit-record"),
    path("<int:record_id>/delete", editing.delete, name="delete-record"),
    path("<int:record_id>/erase", trash.erase, name="erase-record"),
    path("<int:record_id>/restore-value", record.restore_value, name="restore-value"),
]

in_workspace: list[URLPattern | URLResolver] = [
    path("search", search.search_page, name="search-workspace"),
    path("state", search.state, name="workspace-state"),
    path("trash/records", trash.listing, name="trashed-records"),
    path("trash/records/restore", trash.restore, name="restore-records"),
    path("trash/records/purge", trash.purge, name="purge-records"),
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
