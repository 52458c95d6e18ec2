from django.urls import path

from builder.workspaces.card import views

urlpatterns = [
    path("designs/<uuid:design_id>/plan", views.card, name="plan-card"),
    path("designs/<uuid:design_id>/plan/undo", views.undo, name="plan-undo"),
    path("designs/<uuid:design_id>/plan/<slug:part>", views.edit, name="plan-edit"),
]
