"""A background agent: trying an input, switching it on, and the log of its runs."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.agents.editor.views.bench import reach_of
from builder.agents.editor.views.frame import agent_view, editor_view, show
from builder.agents.editor.views.trying import announce_saved
from builder.agents.models import Agent
from builder.agents.runtime.background import activation, runs
from builder.agents.runtime.testing.capture import save_run_as_test
from builder.agents.tables.models import WaitingRecord
from studio.pages import MemberRequest, go_to

PAGE_SIZE = 25


@never_cache
@agent_view
def try_input(request: MemberRequest, agent: Agent) -> HttpResponse:
    if request.method == "POST":
        run = runs.try_input(
            agent, request.POST.get("input", ""), actor=request.member, live="live" in request.POST
        )
        return render(request, "agents/try/_run.html", {"agent": agent, "run": run})
    cases = [test.case for test in agent.tests.all()[:4]]
    latest = runs.runs_of(agent).filter(trigger="test").first()
    context = {
        "agent": agent,
        "run": latest,
        "cases": cases,
        "reach": reach_of(request.member, agent.draft.config),
    }
    return render(request, "agents/try/_input.html", context)


@require_safe
@never_cache
@agent_view
def follow(request: MemberRequest, agent: Agent, run_id: UUID) -> HttpResponse:
    run = runs.access_run(request.member, agent, run_id)
    return render(request, "agents/try/_run.html", {"agent": agent, "run": run})


@require_POST
@agent_view
def keep(request: MemberRequest, agent: Agent, run_id: UUID) -> HttpResponse:
    run = runs.access_run(request.member, agent, run_id)
    return announce_saved(save_run_as_test(run, actor=request.member))


@require_safe
@editor_view
def log(request: MemberRequest, agent: Agent) -> HttpResponse:
    active = activation.activation_of(agent)
    return show(
        request,
        agent,
        "agents/editor/runs.html",
        activation=active,
        waiting=WaitingRecord.objects.filter(listener__activation__agent=agent).count(),
        webhook=request.build_absolute_uri(active.webhook_path)
        if active and active.webhook_path
        else "",
        page=Paginator(runs.runs_of(agent), PAGE_SIZE).get_page(request.GET.get("page")),
    )


@require_POST
@editor_view
def switch(request: MemberRequest, agent: Agent) -> HttpResponse:
    if "on" in request.POST:
        activation.activate(agent, actor=request.member)
        messages.success(request, f"Revision {agent.revision} is active.")
    else:
        activation.deactivate(agent, actor=request.member)
        messages.success(request, "It no longer runs by itself.")
    return go_to(request, "agent-runs", agent.pk)
