from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from studio.accounts.tenancy import acting_for
from studio.engines import registry


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    with acting_for(None):  # The server's engine, whoever is signed in.
        status = registry.status()
    engine = {"name": status.name, "model": status.model, "ready": status.ready}
    return JsonResponse({"status": "ok", "engine": engine})
