from typing import Any

from django.urls import path

from studio.conversations import consumers

_events: Any = consumers.EventSocket.as_asgi()
_page: Any = consumers.PageSocket.as_asgi()

urlpatterns = [
    path("api/v1/designs/<uuid:design_id>/socket", _events),
    path("designs/<uuid:design_id>/socket", _page),
]
