from django.urls import include, path

from sketch import api

of_a_design = [
    path("page.html", api.PageFile.as_view()),
    path("versions", api.Versions.as_view()),
    path("versions/<int:number>", api.OneVersion.as_view()),
    path("versions/<int:number>/restore", api.Restore.as_view()),
    path("undo", api.Undo.as_view()),
    path("redo", api.Redo.as_view()),
    path("edits", api.Edits.as_view()),
    path("pictures", api.Pictures.as_view()),
    path("pictures/<slug:item_id>", api.OnePicture.as_view()),
]

urlpatterns = [
    path("designs/<uuid:design_id>/", include(of_a_design)),
    path("", include("sketch.connections.api_urls")),
]
