from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from builder.agents.editor.views.frame import agent_view
from builder.agents.exporting import downloads
from builder.agents.exporting.files import import_agent
from builder.agents.models import Agent
from builder.agents.wording import spoken
from studio.errors import Invalid, TooLarge
from studio.pages import MemberRequest, go_to, member_required
from studio.text import listed


@require_safe
@agent_view
def export(request: MemberRequest, agent: Agent) -> FileResponse:
    return downloads.as_json(agent, request.GET.get("revision", ""))


@require_safe
@agent_view
def export_pipecat(request: MemberRequest, agent: Agent) -> FileResponse:
    return downloads.as_pipecat(agent, request.GET.get("revision", ""))


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def import_file(request: MemberRequest) -> HttpResponse:
    request.member.require_editor()
    error = ""
    if request.method == "POST":
        try:
            agent = _imported(request)
        except (Invalid, TooLarge) as refusal:
            error = refusal.message
        else:
            messages.success(request, "Imported. Look over its tools before you try it.")
            tools = agent.draft.config.tools
            if names := [
                spoken(tool.name) for tool in tools if tool.connection.kind == "placeholder"
            ]:
                messages.warning(request, f"Not connected to anything yet: {listed(names)}.")
            return go_to(request, "agent", agent.pk)
    status = 400 if error else 200
    return render(request, "agents/exporting/import.html", {"error": error}, status=status)


def _imported(request: MemberRequest) -> Agent:
    if file := request.FILES.get("file"):
        return import_agent(file, actor=request.member)
    raise Invalid("Choose a file first.")
