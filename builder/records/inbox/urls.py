from django.urls import include, path

from builder.records.inbox import endpoint, views

in_workspace = [
    path("inbox", views.inbox_page, name="inbox"),
    path("inbox/switch", views.switch, name="inbox-switch"),
    path("inbox/meta-secrets", views.save_meta_secrets, name="inbox-meta-secrets"),
    path("inbox/signing-secret", views.replace_signing_secret, name="inbox-signing-secret"),
    path("inbox/addresses", views.replace_addresses, name="inbox-addresses"),
    path("inbox/waiting", views.settle_waiting, name="inbox-waiting"),
]

urlpatterns = [
    path("workspaces/<uuid:workspace_id>/", include(in_workspace)),
    path("inbox/<slug:token>/meta", endpoint.from_meta, name="inbox-meta"),
    path("inbox/<slug:token>/plain", endpoint.from_anywhere, name="inbox-plain"),
]
