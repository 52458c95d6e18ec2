from django.urls import include, path

from builder.records.answers import api
from builder.records.rules import api as rules

in_workspace = [
    path("home", api.Home.as_view()),
    path("home/tiles", api.Tiles.as_view()),
    path("home/tiles/<str:id>", api.OneTile.as_view()),
    path("objects/<str:slug>/formula-preview", api.FormulaPreview.as_view()),
    path("rules", rules.Rules.as_view()),
    path("rules/<str:key>", rules.OneRule.as_view()),
    path("rules/<str:key>/secret", rules.Secret.as_view()),
    path("rule-runs", rules.Runs.as_view()),
    path("rule-runs/<int:run_id>/send-again", rules.SendAgain.as_view()),
]

urlpatterns = [path("workspaces/<uuid:workspace_id>/", include(in_workspace))]
