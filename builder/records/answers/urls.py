from django.urls import include, path

from builder.records.answers import formula_help, views
from builder.records.rules import views as rules

in_workspace = [
    path("home/new", views.add_tile, name="new-tile"),
    path("home/reset", views.reset, name="reset-home"),
    path("home/tiles/<str:id>", views.change_tile, name="change-tile"),
    path("rules", rules.rule_list, name="rules"),
    path("rules/new", rules.edit, name="new-rule"),
    path("rules/runs/<int:run_id>/again", rules.send_again, name="send-again"),
    path("rules/<str:key>", rules.edit, name="edit-rule"),
    path("rules/<str:key>/switch", rules.switch, name="switch-rule"),
    path("rules/<str:key>/secret", rules.replace_secret, name="rule-secret"),
    path("rules/<str:key>/delete", rules.delete, name="delete-rule"),
    path("tables/<str:slug>/formula/preview", formula_help.show_preview, name="formula-preview"),
    path("tables/<str:slug>/formula/roll-up", formula_help.roll_up, name="formula-roll-up"),
]

urlpatterns = [path("workspaces/<uuid:workspace_id>/", include(in_workspace))]
