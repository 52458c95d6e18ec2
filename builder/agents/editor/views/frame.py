"""What every page of the editor shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from builder.agents.access import access_agent, still_in_design
from builder.agents.agents import can_delete
from builder.agents.editor.tabs import tabs_of
from builder.agents.models import Agent
from studio.errors import Invalid
from studio.pages import MemberRequest, go_to, member_required

View = Callable[..., HttpResponseBase]


def agent_view(view: View) -> View:
    """Hands the view the agent. Only a member who may edit can post."""

    @member_required
    @wraps(view)
    def guarded(request: MemberRequest, agent_id: UUID, **more: Any) -> HttpResponseBase:
        agent = access_agent(request.member, agent_id, edit=request.method == "POST")
        return view(request, agent, **more)

    return guarded


def editor_view(view: View) -> View:
    """Like `agent_view`, but until the draft has been opened it leads back to the design."""

    @agent_view
    @wraps(view)
    def guarded(request: MemberRequest, agent: Agent, **more: Any) -> HttpResponseBase:
        if still_in_design(agent):
            return go_to(request, "design", agent.design_id)
        return view(request, agent, **more)

    return guarded


def frame(request: MemberRequest, agent: Agent) -> dict[str, Any]:
    actor, design = request.member, agent.design
    return {
        "agent": agent,
        "parts": agent.draft.config,
        "tabs": tabs_of(agent),
        "editing": actor.can_edit,
        "can_delete": can_delete(agent, actor),
        "can_discuss": actor.can_edit and (design is None or design.creator_id == actor.user_id),
    }


def show(request: MemberRequest, agent: Agent, template: str, **more: Any) -> HttpResponse:
    return render(request, template, frame(request, agent) | more)


def whole_number(sent: str | None) -> int:
    if not (sent and sent.isdecimal() and len(sent) < 10):
        raise Invalid("The page sent something unexpected. Reload it and try again.")
    return int(sent)
