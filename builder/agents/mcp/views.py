"""The page on which an author connects their own assistant."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from builder.agents.mcp import tokens
from builder.agents.models import AssistantToken
from studio.errors import Conflict
from studio.pages import MemberRequest, go_to, member_required


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def assistant(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design, secret, error = tokens.access_agent_design(request.member, design_id), "", ""
    request.member.require_editor()
    if request.method == "POST":
        try:
            secret = tokens.connect(design, actor=request.member)
        except Conflict as conflict:
            error = conflict.message
    url = request.build_absolute_uri(tokens.PATH)
    header = f"Authorization: Bearer {secret}"
    context = {
        "design": design,
        "assistant": AssistantToken.objects.filter(design=design).first(),
        "url": url,
        "secret": secret,
        "command": f'claude mcp add --transport http sayso {url} --header "{header}"',
        "error": error,
    }
    return render(request, "agents/mcp/assistant.html", context, status=409 if error else 200)


@require_POST
@member_required
def disconnect(request: MemberRequest, design_id: UUID) -> HttpResponse:
    tokens.disconnect(tokens.access_agent_design(request.member, design_id), actor=request.member)
    messages.success(request, "Disconnected. Sayso designs this agent again.")
    return go_to(request, "design", design_id)
