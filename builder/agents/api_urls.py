from django.urls import path

from builder.agents.api import agents, organisation, saved_tests
from builder.agents.mcp.api import Assistant
from builder.agents.sharing.api import Share
from builder.agents.tables.api import Tables

AGENT = "agents/<uuid:agent_id>"

urlpatterns = [
    path("agents", agents.Agents.as_view()),
    path(AGENT, agents.OneAgent.as_view()),
    path(f"{AGENT}/draft", agents.CurrentDraft.as_view()),
    path(f"{AGENT}/revisions", agents.Revisions.as_view()),
    path(f"{AGENT}/revisions/<int:revision>", agents.OneRevision.as_view()),
    path(f"{AGENT}/revisions/<int:revision>/restore", agents.Restore.as_view()),
    path(f"{AGENT}/tests", saved_tests.Tests.as_view()),
    path(f"{AGENT}/tests/<int:test_id>", saved_tests.OneTest.as_view()),
    path(f"{AGENT}/tests/<int:test_id>/fix", saved_tests.Fix.as_view()),
    path(f"{AGENT}/share", Share.as_view()),
    path("agent-tools", organisation.Tools.as_view()),
    path("agent-tools/<int:tool_id>", organisation.OneTool.as_view()),
    path("agent-tables", Tables.as_view()),
    path("agent-identity", organisation.OwnIdentity.as_view()),
    path("designs/<uuid:design_id>/assistant", Assistant.as_view()),
]
