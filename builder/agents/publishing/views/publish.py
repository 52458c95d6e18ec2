"""The editor's Publish tab."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.agents.difference import differences
from builder.agents.editor.views.frame import editor_view, show, whole_number
from builder.agents.models import Agent
from builder.agents.publishing import limits, reach, versions, webhooks
from builder.agents.publishing.freezing import NotPublishable
from builder.agents.publishing.models import PUBLIC_TYPES
from studio.outbound.models import Status
from studio.pages import MemberRequest, go_to

PAGE_SIZE = 10


@require_safe
@never_cache
@editor_view
def tab(request: MemberRequest, agent: Agent) -> HttpResponse:
    publication, site = versions.publication_of(agent), reach.site_to_share(request)
    history = agent.versions.select_related("author").defer("content")
    context: dict[str, Any] = {
        "is_public": agent.type in PUBLIC_TYPES,
        "site": site,
        "addresses": reach.addresses_of(publication, site),
        "limits": limits.FIXED,
        "page": Paginator(history, PAGE_SIZE).get_page(request.GET.get("page")),
        **webhook_context(agent),
    }
    try:
        context["candidate"] = versions.candidate(agent, agent.revision, site)
    except NotPublishable as refusal:
        context["obstacle"] = refusal.message
    return show(request, agent, "agents/publishing/publish.html", **context)


def webhook_context(agent: Agent) -> dict[str, Any]:
    deliveries = webhooks.deliveries_of(agent).defer("body")
    return {
        "publication": versions.publication_of(agent),
        "latest": deliveries.first(),
        "undelivered": deliveries.filter(status=Status.FAILED).count(),
    }


@require_POST
@editor_view
def publish(request: MemberRequest, agent: Agent) -> HttpResponse:
    version = versions.publish(
        agent,
        whole_number(request.POST.get("revision")),
        site=reach.site_to_share(request),
        actor=request.member,
        note=request.POST.get("note", ""),
        fingerprint=request.POST.get("fingerprint", ""),
        despite_warnings="despite_warnings" in request.POST,
    )
    messages.success(request, f"{version} is live.")
    return go_to(request, "agent-publish", agent.pk)


@require_POST
@editor_view
def withdraw(request: MemberRequest, agent: Agent) -> HttpResponse:
    versions.withdraw(agent, actor=request.member)
    messages.success(request, "Withdrawn. Customers can no longer reach it.")
    return go_to(request, "agent-publish", agent.pk)


@require_safe
@editor_view
def version(request: MemberRequest, agent: Agent, number: int) -> HttpResponse:
    shown, live = versions.access_version(agent, number), agent.published
    before = agent.versions.filter(number__lt=number).first()
    return show(
        request,
        agent,
        "agents/publishing/version.html",
        version=shown,
        made=differences(before.config, shown.config) if before else [],
        undone=differences(live.config, shown.config) if live else [],
    )


@require_POST
@editor_view
def roll_back(request: MemberRequest, agent: Agent, number: int) -> HttpResponse:
    live = versions.roll_back(agent, number, actor=request.member)
    messages.success(request, f"{live} is live.")
    return go_to(request, "agent-publish", agent.pk)
