from django.urls import path

from sketch.publishing import api

urlpatterns = [path("designs/<uuid:design_id>/publication", api.Publication.as_view())]
