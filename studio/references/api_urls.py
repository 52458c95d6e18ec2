from django.urls import path

from studio.references import api

urlpatterns = [
    path("uploads", api.Uploads.as_view()),
    path("uploads/<uuid:upload_id>", api.UploadContent.as_view()),
]
