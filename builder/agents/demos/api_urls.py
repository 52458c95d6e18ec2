from django.urls import path

from builder.agents.demos import api

DEMO = "demos/<uuid:demo_id>"
PREVIEW = f"{DEMO}/previews/<uuid:preview_id>"

urlpatterns = [
    path("demos", api.Demos.as_view()),
    path(DEMO, api.OneDemo.as_view()),
    path(f"{DEMO}/previews", api.Previews.as_view()),
    path(PREVIEW, api.OnePreview.as_view()),
    path(f"{PREVIEW}/messages", api.Messages.as_view()),
    path(f"{PREVIEW}/verification", api.Verification.as_view()),
    path(f"{PREVIEW}/wrap-up", api.WrapUp.as_view()),
    path(f"{DEMO}/observations", api.Observations.as_view()),
    path(f"{DEMO}/test-runs", api.Runs.as_view()),
]
