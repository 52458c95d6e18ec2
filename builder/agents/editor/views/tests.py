"""An agent's tests: listing and editing them."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.agents import saved_tests
from builder.agents.access import access_test
from builder.agents.editor.forms import cases
from builder.agents.editor.results import board_of
from builder.agents.editor.views.editing import Editing
from builder.agents.editor.views.frame import editor_view, frame, show
from builder.agents.models import Agent
from builder.agents.runtime.testing import reports
from builder.agents.shapes.cases import Case
from studio.pages import MemberRequest, go_to


@require_safe
@editor_view
def tests(request: MemberRequest, agent: Agent) -> HttpResponse:
    unreached = reports.unreached(agent)
    return show(request, agent, "agents/tests/tests.html", unreached=unreached, **board_of(agent))


@editor_view
def edit(request: MemberRequest, agent: Agent, test_id: int | None = None) -> HttpResponse:
    test = None if test_id is None else access_test(agent, test_id)

    def save(case: Case, seen: int) -> None:
        if test:
            saved_tests.change_test(test, case, expected_revision=seen, actor=request.member)
        else:
            saved_tests.add_test(agent, case, actor=request.member)

    context = frame(request, agent) | {"test": test, "title": str(test or "New test")}
    blank = {"key": "test", "procedure": request.GET.get("procedure"), "lines": [""]}
    editing = Editing(
        layout=cases.case(agent.draft.config),
        shape=Case,
        values=test.case.model_dump(mode="json") if test else blank,
        revision=test.revision if test else 0,
        save=save,
        then=reverse("agent-tests", args=[agent.pk]),
    )
    return editing.respond(request, "agents/tests/test.html", context)


@require_POST
@editor_view
def delete(request: MemberRequest, agent: Agent, test_id: int) -> HttpResponse:
    test = access_test(agent, test_id)
    saved_tests.delete_test(test, actor=request.member)
    messages.success(request, f"Deleted the test “{test}”.")
    return go_to(request, "agent-tests", agent.pk)
