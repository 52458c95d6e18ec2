"""Where a rep uses the published copilot on a real call."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.agents.editor.views.frame import editor_view, show
from builder.agents.models import Agent
from builder.agents.publishing import transcripts
from builder.agents.runtime import conversations
from builder.agents.runtime.models import Conversation
from studio.errors import NotFound
from studio.pages import MemberRequest, go_to

ACTS: dict[str, Callable[[Conversation, QueryDict], object]] = {
    "say": lambda talk, sent: conversations.send(
        talk, sent.get("message", ""), speaker=sent.get("speaker", "customer")
    ),
    "vouch": lambda talk, sent: transcripts.vouch_for(talk, sent.get("verified_as", "")),
    "retry": lambda talk, sent: conversations.retry(talk),
    "wrap-up": lambda talk, sent: conversations.wrap_up(talk),
}


@require_POST
@editor_view
def start(request: MemberRequest, agent: Agent) -> HttpResponse:
    talk = transcripts.start_for_customer(agent, actor=request.member)
    return go_to(request, "agent-call", agent.pk, talk.pk)


@require_safe
@never_cache
@editor_view
def call(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = transcripts.access_own(request.member, agent, talk_id)
    if not request.htmx:
        return show(request, agent, "agents/publishing/call.html", talk=talk)
    return HttpResponse(status=204) if talk.working else _draw(request, talk)


@require_POST
@editor_view
def act(request: MemberRequest, agent: Agent, talk_id: UUID, how: str) -> HttpResponse:
    if how not in ACTS:
        raise NotFound("There is no such action.")
    talk = transcripts.access_own(request.member, agent, talk_id)
    ACTS[how](talk, request.POST)
    return _draw(request, talk)


def _draw(request: MemberRequest, talk: Conversation) -> HttpResponse:
    return render(request, "agents/publishing/_call.html", {"agent": talk.agent, "talk": talk})
