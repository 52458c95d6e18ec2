from django.urls import include, path

from sketch.connections import views

FORM, LIST = {"kind": "form"}, {"kind": "list"}

of_a_page = [
    path("connections", views.overview, name="page-connections"),
    path("form", views.pick, FORM, name="page-form"),
    path("form/remove", views.remove, FORM, name="page-form-remove"),
    path("list", views.pick, LIST, name="page-list"),
    path("list/remove", views.remove, LIST, name="page-list-remove"),
    path("agent", views.agent, name="page-agent"),
]

urlpatterns = [path("designs/<uuid:design_id>/page/", include(of_a_page))]
