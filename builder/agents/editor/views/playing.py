"""Running tests, following a run, comparing revisions, and taking a failure to the designer."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.agents.access import access_test
from builder.agents.design.fixing import propose_fix
from builder.agents.editor.panel import proposed_tests
from builder.agents.editor.results import board_of, progress, rows_of
from builder.agents.editor.views.frame import agent_view, editor_view, show, whole_number
from builder.agents.models import Agent
from builder.agents.runtime.testing import reports, runs
from studio.errors import NotFound
from studio.pages import MemberRequest, go_to

PAGE_SIZE = 20


@require_safe
@never_cache
@agent_view
def board(request: MemberRequest, agent: Agent) -> HttpResponse:
    if request.GET.get("mark") == progress(agent.test_runs.first())["mark"]:
        return HttpResponse(status=204)
    return _board(request, agent)


@require_POST
@agent_view
def start(request: MemberRequest, agent: Agent) -> HttpResponse:
    chosen = [whole_number(each) for each in request.POST.getlist("test")]
    repeat = whole_number(request.POST.get("repeat", "1"))
    runs.start_run(agent, actor=request.member, test_ids=chosen or None, repeat=repeat)
    return _board(request, agent)


@require_POST
@agent_view
def stop(request: MemberRequest, agent: Agent, run_id: UUID) -> HttpResponse:
    runs.stop_run(runs.access_run(request.member, agent, run_id), actor=request.member)
    return _board(request, agent)


@require_POST
@agent_view
def fix(request: MemberRequest, agent: Agent, run_id: UUID, result_id: int) -> HttpResponse:
    result = runs.access_run(request.member, agent, run_id).results.filter(pk=result_id).first()
    if result is None:
        raise NotFound("This run has no such result.")
    test = access_test(agent, result.test_id)
    design = propose_fix(test, reports.fix_request(result), actor=request.member)
    return go_to(request, "design", design.pk)


@require_safe
@editor_view
def run_page(request: MemberRequest, agent: Agent, run_id: UUID) -> HttpResponse:
    run = runs.access_run(request.member, agent, run_id)
    shown = progress(run)
    if request.GET.get("mark") == shown["mark"]:
        return HttpResponse(status=204)
    return show(request, agent, "agents/tests/run.html", rows=rows_of(run), **shown)


@editor_view
def earlier(request: MemberRequest, agent: Agent) -> HttpResponse:
    """Every run, and two revisions side by side. A post tests the revision that it names."""
    if request.method == "POST":
        revision = whole_number(request.POST.get("revision"))
        run = runs.start_run(agent, actor=request.member, revision=revision)
        return go_to(request, "agent-test-run", agent.pk, run.pk)
    every = runs.runs_of(agent)
    tested = sorted(set(every.values_list("revision__revision", flat=True)), reverse=True)
    pair = {}
    if len(tested) > 1:
        before = whole_number(request.GET.get("before", str(tested[1])))
        after = whole_number(request.GET.get("after", str(tested[0])))
        pair = {"before": before, "after": after, "rows": reports.compare(agent, before, after)}
    page = Paginator(every, PAGE_SIZE).get_page(request.GET.get("page"))
    return show(request, agent, "agents/tests/earlier.html", page=page, tested=tested, pair=pair)


def _board(request: MemberRequest, agent: Agent) -> HttpResponse:
    in_design = "design" in request.GET
    if in_design:
        shown = board_of(agent, proposed_tests(agent, request.member))
    else:
        shown = board_of(agent) | {"unreached": reports.unreached(agent)}
    context = {"agent": agent, "in_design": in_design, **shown}
    return render(request, "agents/tests/_board.html", context)
