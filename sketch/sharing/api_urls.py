from django.urls import path

from sketch.sharing import api

urlpatterns = [path("designs/<uuid:design_id>/share", api.Share.as_view())]
