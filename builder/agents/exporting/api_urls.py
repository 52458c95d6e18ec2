from django.urls import path

from builder.agents.exporting import api

urlpatterns = [
    path("agents/import", api.Import.as_view()),
    path("agents/<uuid:agent_id>/export", api.Export.as_view()),
    path("agents/<uuid:agent_id>/export/pipecat", api.PipecatExport.as_view()),
]
