"""The editor's Conversations tab."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from builder.agents.editor.views.frame import editor_view, show
from builder.agents.models import Agent
from builder.agents.publishing import transcripts
from builder.agents.publishing.webhooks import deliveries_of
from builder.agents.runtime.testing.capture import save_as_test
from studio.pages import MemberRequest, go_to

PAGE_SIZE = 30


@require_safe
@editor_view
def tab(request: MemberRequest, agent: Agent) -> HttpResponse:
    escalated, search = request.GET.get("show") == "handed-over", request.GET.get("search", "")
    found = transcripts.transcripts_of(
        request.member, agent, escalated=escalated or None, search=search
    )
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    template = "agents/publishing/transcripts.html"
    return show(request, agent, template, page=page, escalated=escalated, search=search)


@require_safe
@editor_view
def transcript(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = transcripts.access_transcript(request.member, agent, talk_id)
    lines = list(talk.lines.all())
    return show(
        request,
        agent,
        "agents/publishing/transcript.html",
        talk=talk,
        lines=lines,
        consulted=any(call["name"] == "consult" for line in lines for call in line.tool_calls),
        latest=deliveries_of(agent, talk).first(),
    )


@require_POST
@editor_view
def keep(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = transcripts.access_transcript(request.member, agent, talk_id)
    test = save_as_test(talk, actor=request.member)
    messages.success(request, f"Saved as the test “{test}”. It holds the customer's own words.")
    return go_to(request, "agent-transcript", agent.pk, talk.pk)


@require_POST
@editor_view
def answer(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = transcripts.access_transcript(request.member, agent, talk_id)
    transcripts.answer_consultation(talk, request.POST.get("message", ""), actor=request.member)
    messages.success(request, "The agent is passing it on.")
    return go_to(request, "agent-transcript", agent.pk, talk.pk)


@require_POST
@editor_view
def delete(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = transcripts.access_transcript(request.member, agent, talk_id)
    transcripts.delete_transcript(talk, actor=request.member)
    messages.success(request, "The conversation is deleted.")
    return go_to(request, "agent-transcripts", agent.pk)
