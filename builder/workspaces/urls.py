from django.urls import URLPattern, include, path

from builder.workspaces.card import views
from builder.workspaces.structure import views as structure

in_structure: list[URLPattern] = [
    path("talk", structure.talk, name="structure-talk"),
    path("add-table", structure.table_form, name="structure-add-table"),
    path("tables/<str:slug>", structure.table_form, name="structure-table"),
    path("tables/<str:slug>/add-field", structure.field_form, name="structure-add-field"),
    path("tables/<str:slug>/add-link", structure.link_form, name="structure-add-link"),
    path("tables/<str:slug>/fields/<str:field>", structure.field_form, name="structure-field"),
]

urlpatterns = [
    path("designs/<uuid:design_id>/plan", views.card, name="plan-card"),
    path("designs/<uuid:design_id>/plan/undo", views.undo, name="plan-undo"),
    path("designs/<uuid:design_id>/plan/<slug:part>", views.edit, name="plan-edit"),
    path("workspaces/<uuid:workspace_id>/structure", structure.structure, name="structure"),
    path("workspaces/<uuid:workspace_id>/structure/", include(in_structure)),
]
