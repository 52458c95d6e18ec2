from django.urls import path

from studio.references import views

urlpatterns = [path("uploads/<uuid:upload_id>", views.download, name="upload")]
