from django.urls import path

from builder.agents.connecting import views

urlpatterns = [
    path("agents/secrets", views.secrets, name="agent-secrets"),
    path("agents/secrets/<str:name>/delete", views.delete, name="agent-secret-delete"),
]
