from django.urls import path

from studio.conversations import api

urlpatterns = [
    path("designs", api.Designs.as_view()),
    path("designs/<uuid:design_id>", api.OneDesign.as_view()),
    path("designs/<uuid:design_id>/messages", api.Messages.as_view()),
    path("designs/<uuid:design_id>/confirm", api.Confirm.as_view()),
    path("designs/<uuid:design_id>/reject", api.Reject.as_view()),
    path("designs/<uuid:design_id>/cancel", api.Cancel.as_view()),
    path("designs/<uuid:design_id>/handoff", api.Handoff.as_view()),
    path("designs/<uuid:design_id>/reopen", api.Reopen.as_view()),
    path("designs/<uuid:design_id>/type", api.ChangeType.as_view()),
    path("designs/<uuid:design_id>/sources", api.Sources.as_view()),
    path("designs/<uuid:design_id>/sources/<uuid:source_id>", api.OneSource.as_view()),
]
