from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from builder.agents.connecting.secrets import delete_secret, secrets_of, set_secret
from studio.errors import Invalid
from studio.pages import MemberRequest, go_to, member_required


@sensitive_post_parameters("value")
@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def secrets(request: MemberRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        name, server, value = (request.POST.get(each, "") for each in ("name", "server", "value"))
        try:
            name = "_".join(name.lower().replace("-", " ").split())
            set_secret(name, server=server, value=value, actor=request.member)
        except Invalid as refusal:
            error = refusal.message
        else:
            messages.success(request, "Saved. Choose it in the tool that needs it.")
            return go_to(request, "agent-secrets")
    context = {"secrets": secrets_of(request.member), "error": error}
    return render(request, "agents/connecting/secrets.html", context, status=400 if error else 200)


@require_POST
@member_required
def delete(request: MemberRequest, name: str) -> HttpResponse:
    delete_secret(name, actor=request.member)
    return go_to(request, "agent-secrets")
