"""What belongs to the whole organisation: its agents, tool library and identity check."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.agents import library
from builder.agents.access import access_saved_tool, agents_of, library_of
from builder.agents.agents import delete_agent
from builder.agents.editor.forms import capabilities, tools
from builder.agents.editor.forms.nesting import stack
from builder.agents.editor.views.bench import bench
from builder.agents.editor.views.editing import Editing
from builder.agents.editor.views.frame import agent_view
from builder.agents.identity import identity_setting, set_identity
from builder.agents.models import Agent
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.shapes.tools import Tool
from studio.pages import MemberRequest, go_to, member_required


@require_safe
@member_required
def agents(request: MemberRequest) -> HttpResponse:
    listed = agents_of(request.member).order_by("-updated_at")
    return render(request, "agents/organisation/agents.html", {"agents": listed})


@require_POST
@agent_view
def delete(request: MemberRequest, agent: Agent) -> HttpResponse:
    delete_agent(agent, actor=request.member)
    messages.success(request, f"Deleted “{agent.name}”.")
    return go_to(request, "agents")


@require_safe
@member_required
def saved_tools(request: MemberRequest) -> HttpResponse:
    context = {"library": library_of(request.member)}
    return render(request, "agents/organisation/library.html", context)


@member_required
def edit_saved_tool(request: MemberRequest, tool_id: int | None = None) -> HttpResponse:
    actor = request.member
    saved = None if tool_id is None else access_saved_tool(actor, tool_id)
    if request.method == "POST":
        actor.require_editor()

    def save(tool: Tool, seen: int) -> None:
        if saved:
            library.change_saved_tool(saved, tool, expected_revision=seen, actor=actor)
        else:
            library.add_saved_tool(tool, actor=actor)

    editing = Editing(
        layout=tools.tool(actor, is_new=saved is None, in_library=True),
        shape=Tool,
        values=saved.tool.model_dump(mode="json") if saved else tools.NEW_TOOL,
        revision=saved.revision if saved else 0,
        save=save,
        then=reverse("agent-library"),
    )
    context = {"saved": saved, "editing": actor.can_edit}
    return editing.respond(request, "agents/organisation/saved_tool.html", context)


@member_required
def run_saved_tool(request: MemberRequest, tool_id: int) -> HttpResponse:
    saved = access_saved_tool(request.member, tool_id)
    request.member.require_editor()
    return bench(request, saved.tool)


@require_POST
@member_required
def delete_saved_tool(request: MemberRequest, tool_id: int) -> HttpResponse:
    library.delete_saved_tool(access_saved_tool(request.member, tool_id), actor=request.member)
    return go_to(request, "agent-library")


@member_required
def identity(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        request.member.require_owner()
    editing = Editing(
        layout=stack(capabilities.OWN_IDENTITY),
        shape=Capabilities,
        values=Capabilities(identity=identity_setting()).model_dump(mode="json"),
        revision=0,
        save=lambda chosen, _: set_identity(chosen.identity, actor=request.member),
        then=request.path,
    )
    context = {"editing": request.member.is_owner}
    return editing.respond(request, "agents/organisation/identity.html", context)
