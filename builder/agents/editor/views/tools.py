"""An agent's tools: listing them, trying them, and moving them to and from the library."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from builder.agents.access import access_saved_tool, library_of
from builder.agents.editor.saving import save_content
from builder.agents.editor.views.bench import bench
from builder.agents.editor.views.frame import editor_view, show, whole_number
from builder.agents.editor.words import spelled_out
from builder.agents.library import add_saved_tool, as_used
from builder.agents.models import Agent
from builder.agents.shapes.tools import Tool
from builder.agents.tools.samples import check_examples
from studio.accounts.models import Member
from studio.errors import NotFound
from studio.pages import MemberRequest, go_to


@require_safe
@editor_view
def tools(request: MemberRequest, agent: Agent) -> HttpResponse:
    own = agent.draft.config.tools
    return show(
        request,
        agent,
        "agents/editor/tools.html",
        library=library_of(request.member).exclude(name__in=[tool.name for tool in own]),
        problems=[problem for tool in own for problem in check_examples(tool)],
    )


@editor_view
def run_tool(request: MemberRequest, agent: Agent, key: str) -> HttpResponse:
    return bench(request, _tool(agent, key))


@require_POST
@editor_view
def take_from_library(request: MemberRequest, agent: Agent) -> HttpResponse:
    tool = as_used(access_saved_tool(request.member, whole_number(request.POST.get("tool"))))
    note = f"Added the tool “{spelled_out(tool.name)}” from the library"
    _save(agent, [*agent.draft.config.tools, tool], note, request.member)
    return go_to(request, "agent-tools", agent.pk)


@require_POST
@editor_view
@transaction.atomic
def put_in_library(request: MemberRequest, agent: Agent, key: str) -> HttpResponse:
    shared = as_used(add_saved_tool(_tool(agent, key), actor=request.member))
    own = [shared if tool.name == key else tool for tool in agent.draft.config.tools]
    _save(agent, own, f"Moved the tool “{spelled_out(key)}” to the library", request.member)
    messages.success(request, "It is in the library, where your other agents can use it.")
    return go_to(request, "agent-tools", agent.pk)


def _tool(agent: Agent, name: str) -> Tool:
    for tool in agent.draft.config.tools:
        if tool.name == name:
            return tool
    raise NotFound("This agent has no such tool. It may have been deleted.")


def _save(agent: Agent, own: list[Tool], note: str, actor: Member) -> None:
    content = agent.draft.config.model_copy(update={"tools": own}).model_dump(mode="json")
    save_content(agent, content, note=note, actor=actor)
