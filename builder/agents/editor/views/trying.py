"""Try it: a conversation with the draft. All of it is saved first, so a reload loses nothing."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from builder.agents.editor.views.bench import reach_of
from builder.agents.editor.views.frame import agent_view, editor_view, show
from builder.agents.models import Agent, SavedTest
from builder.agents.runtime import conversations
from builder.agents.runtime.dialogue.state import TEST_SUBJECT
from builder.agents.runtime.models import Conversation
from builder.agents.runtime.testing.capture import save_as_test
from studio.errors import NotFound
from studio.pages import MemberRequest

OPENERS = 3
Act = Callable[[MemberRequest, Conversation], object]
ACTS: dict[str, Act] = {
    "say": lambda request, talk: conversations.send(
        talk,
        request.POST.get("message", ""),
        speaker=request.POST.get("speaker", "customer"),
    ),
    "verify": lambda request, talk: conversations.act_as_verified(
        talk,
        "verified" in request.POST,
        actor=request.member,
        verified_as=request.POST.get("verified_as", ""),
    ),
    "retry": lambda request, talk: conversations.retry(talk),
    "wrap-up": lambda request, talk: conversations.wrap_up(talk),
}


@require_safe
@editor_view
def page(request: MemberRequest, agent: Agent) -> HttpResponse:
    """For a window too narrow to have it beside the editor."""
    request.member.require_editor()
    return show(request, agent, "agents/editor/try.html")


@require_POST
@agent_view
def start(request: MemberRequest, agent: Agent) -> HttpResponse:
    """Carry on the member's latest try-out, unless they ask for a new one."""
    talk = conversations.conversations_of(request.member, agent).filter(version=None).first()
    if talk is None or "again" in request.POST or _is_unused_and_old(agent, talk):
        # Only the switch makes one live, so starting again is always harmless.
        live, whom = "live" in request.POST, talk.state.subject if talk else ""
        talk = conversations.start_try_out(agent, actor=request.member, live=live, verified_as=whom)
    return _draw(request, agent, talk)


@require_safe
@never_cache
@agent_view
def follow(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = _try_out(request, agent, talk_id)
    return HttpResponse(status=204) if talk.working else _draw(request, agent, talk)


@require_POST
@agent_view
def act(request: MemberRequest, agent: Agent, talk_id: UUID, how: str) -> HttpResponse:
    ACTS[how](request, _try_out(request, agent, talk_id))
    return _draw(request, agent, _try_out(request, agent, talk_id))


@require_POST
@agent_view
def keep(request: MemberRequest, agent: Agent, talk_id: UUID) -> HttpResponse:
    talk = _try_out(request, agent, talk_id)
    return announce_saved(save_as_test(talk, actor=request.member))


def announce_saved(test: SavedTest) -> HttpResponse:
    saved = {"message": f"Saved as the test “{test}”.", "level": "success"}
    response = trigger_client_event(HttpResponse(status=204), "toast", saved)
    return trigger_client_event(response, "tests-changed")


def _try_out(request: MemberRequest, agent: Agent, talk_id: UUID) -> Conversation:
    """Members may read their customers' conversations, but must never speak in one."""
    talk = conversations.access_conversation(request.member, agent, talk_id)
    if talk.version_id:
        raise NotFound("There is no such try-out.")
    return talk


def _is_unused_and_old(agent: Agent, talk: Conversation) -> bool:
    return talk.revision_number != agent.revision and not talk.lines.exclude(speaker="agent")


def _draw(request: MemberRequest, agent: Agent, talk: Conversation) -> HttpResponse:
    lines = list(talk.lines.all())
    begun = any(line.speaker != "agent" for line in lines)
    context: dict[str, Any] = {
        "agent": agent,
        "parts": agent.draft.config,
        "talk": talk,
        "lines": lines,
        "begun": begun,
        "reach": reach_of(request.member, talk.config),
        "pretended": talk.state.subject if talk.state.subject != TEST_SUBJECT else "",
        "openers": [] if begun else _openers(agent),
    }
    return render(request, "agents/try/_talk.html", context)


def _openers(agent: Agent) -> list[str]:
    """How its tests begin, one for each procedure, since those use the sample data."""
    firsts: dict[str, str] = {}
    for case in (test.case for test in agent.tests.all()[:60]):
        if case.lines and not case.outgoing and not case.lines[0].startswith("Rep: "):
            firsts.setdefault(case.procedure or case.key, case.lines[0])
    return list(dict.fromkeys(firsts.values()))[:OPENERS]
