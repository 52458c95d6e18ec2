"""The settings under the Publish tab. A refusal is a toast, so what was typed stays."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from builder.agents.editor.views.frame import editor_view, whole_number
from builder.agents.models import Agent
from builder.agents.publishing import reach, webhooks
from builder.agents.publishing.views.publish import webhook_context
from studio.pages import MemberRequest, go_to
from studio.text import counted


@require_POST
@editor_view
def save_reach(request: MemberRequest, agent: Agent) -> HttpResponse:
    reach.set_reach(
        agent,
        actor=request.member,
        sites=request.POST.get("sites", "").replace(",", " ").split(),
        conversations_an_hour=whole_number(request.POST.get("conversations_an_hour")),
        messages_an_hour=whole_number(request.POST.get("messages_an_hour")),
    )
    messages.success(request, "Saved.")
    return go_to(request, "agent-publish", agent.pk)


@require_POST
@never_cache
@editor_view
def save_webhook(request: MemberRequest, agent: Agent) -> HttpResponse:
    url, renew = request.POST.get("url", ""), "renew" in request.POST
    site = reach.site_of(request)
    secret = webhooks.set_webhook(agent, url, site=site, actor=request.member, renew=renew)
    if "test" not in request.POST:
        return _webhook(request, agent, secret=secret, outcome="Saved.")
    problem = webhooks.send_test(agent, actor=request.member)
    return _webhook(request, agent, secret=secret, problem=problem, outcome="The test arrived.")


@require_POST
@editor_view
def resend(request: MemberRequest, agent: Agent) -> HttpResponse:
    count = webhooks.send_failed_again(agent, actor=request.member)
    return _webhook(request, agent, outcome=f"Sending {counted(count, 'message')} again.")


def _webhook(request: MemberRequest, agent: Agent, **news: str) -> HttpResponse:
    context = {"agent": agent, **webhook_context(agent), **news}
    return render(request, "agents/publishing/_webhook.html", context)
