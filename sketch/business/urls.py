from django.urls import path

from sketch.business import views

urlpatterns = [
    path("designs/<uuid:design_id>/business/preview", views.preview, name="business-preview"),
]
