from django.urls import path

from sketch.sharing import views

urlpatterns = [
    path("designs/<uuid:design_id>/page/share", views.share, name="page-share"),
    path(
        "designs/<uuid:design_id>/page/share/<int:number>",
        views.share_preview,
        name="page-share-preview",
    ),
    path("templates/<slug:slug>/page", views.template_preview, name="page-template-preview"),
    path("templates/<slug:slug>/start", views.install, name="page-install"),
]
