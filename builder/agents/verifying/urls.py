from django.urls import path

from builder.agents.verifying import views

urlpatterns = [
    path("agents/customers", views.customers, name="agent-customers"),
    path("agents/customers/secret", views.rotate, name="agent-signing-secret"),
    path("agents/customers/<int:passkey_id>/remove", views.remove, name="agent-passkey-remove"),
]
