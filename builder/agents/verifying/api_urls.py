from django.urls import path

from builder.agents.verifying import api

urlpatterns = [
    path("customer-passkeys", api.Passkeys.as_view()),
    path("customer-passkeys/<int:passkey_id>", api.OnePasskey.as_view()),
    path("agent-identity/secret", api.NewSigningSecret.as_view()),
]
