from django.urls import path

from builder.agents.design import views as design
from builder.agents.mcp import views as mcp
from builder.agents.sharing import views as sharing

urlpatterns = [
    path("agents/<uuid:agent_id>/design", design.change_by_talking, name="agent-design"),
    path("agents/<uuid:agent_id>/share", sharing.share, name="agent-share"),
    path("templates/<slug:slug>/agent", sharing.install, name="agent-install"),
    path("designs/<uuid:design_id>/assistant", mcp.assistant, name="design-assistant"),
    path(
        "designs/<uuid:design_id>/assistant/disconnect",
        mcp.disconnect,
        name="design-assistant-disconnect",
    ),
]
