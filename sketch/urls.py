from django.urls import include, path

from sketch.views import changes, phrases, previews

of_a_design = [
    path("preview", previews.preview, name="page-preview"),
    path("download", previews.download, name="page-download"),
    path("text", changes.edit_text, name="page-text"),
    path("pictures", changes.add_pictures, name="page-pictures"),
    path("pictures/remove", changes.remove_picture, name="page-picture-remove"),
    path("pictures/<slug:digest>", previews.picture, name="page-picture"),
    path("undo", changes.undo, name="page-undo"),
    path("redo", changes.redo, name="page-redo"),
    path("versions", changes.versions, name="page-versions"),
    path("versions/<int:number>", previews.version, name="page-version"),
    path("versions/<int:number>/restore", changes.restore, name="page-restore"),
]

urlpatterns = [
    path("", include("sketch.connections.urls")),
    path("designs/<uuid:design_id>/page/", include(of_a_design)),
    path("designs/<uuid:design_id>/phrases", phrases.send_phrase, name="voice-phrase"),
]
