from django.urls import path

from builder.agents.connecting import api

urlpatterns = [
    path("agent-secrets", api.Secrets.as_view()),
    path("agent-secrets/<str:name>", api.OneSecret.as_view()),
]
