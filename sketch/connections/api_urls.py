from django.urls import include, path

from sketch.connections import api

of_a_page = [
    path("forms", api.Forms.as_view()),
    path("forms/<slug:section_id>", api.OneForm.as_view()),
    path("lists", api.Lists.as_view()),
    path("lists/<slug:section_id>", api.OneList.as_view()),
    path("agent", api.PageAgent.as_view()),
]

urlpatterns = [path("designs/<uuid:design_id>/page/", include(of_a_page))]
