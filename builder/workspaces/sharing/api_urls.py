from django.urls import path

from builder.workspaces.sharing import api

urlpatterns = [
    path("workspaces/<uuid:workspace_id>/share", api.Share.as_view()),
    path("object-template/<str:slug>/clashes", api.Clashes.as_view()),
]
