from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from studio.engines import registry


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    status = registry.status()
    engine = {"name": status.name, "model": status.model, "ready": status.ready}
    return JsonResponse({"status": "ok", "engine": engine})
