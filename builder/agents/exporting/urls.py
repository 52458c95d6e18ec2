from django.urls import path

from builder.agents.exporting import views

urlpatterns = [
    path("agents/import", views.import_file, name="agent-import"),
    path("agents/<uuid:agent_id>/export", views.export, name="agent-export"),
    path("agents/<uuid:agent_id>/export/pipecat", views.export_pipecat, name="agent-pipecat"),
]
