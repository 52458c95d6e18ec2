from django.urls import include, path

from builder.records.inbox import api

in_workspace = [
    path("inbox", api.OneInbox.as_view()),
    path("inbox/meta-secrets", api.MetaSecrets.as_view()),
    path("inbox/signing-secret", api.SigningSecret.as_view()),
    path("inbox/addresses", api.Addresses.as_view()),
    path("inbox/deliveries", api.Deliveries.as_view()),
    path("inbox/waiting", api.Waiting.as_view()),
    path("objects/<str:slug>/records/<str:record_id>/messages", api.Messages.as_view()),
]

urlpatterns = [path("workspaces/<uuid:workspace_id>/", include(in_workspace))]
