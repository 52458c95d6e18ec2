"""A draft's revisions: what each changed, and going back to one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from builder.agents.access import access_draft
from builder.agents.difference import differences
from builder.agents.drafts import restore_draft
from builder.agents.editor.views.frame import editor_view, show, whole_number
from builder.agents.models import Agent
from studio.pages import MemberRequest, go_to

PAGE_SIZE = 30


@require_safe
@editor_view
def history(request: MemberRequest, agent: Agent) -> HttpResponse:
    drafts = agent.drafts.select_related("author").defer("content")
    page = Paginator(drafts, PAGE_SIZE).get_page(request.GET.get("page"))
    return show(request, agent, "agents/editor/history.html", page=page)


@require_safe
@editor_view
def revision(request: MemberRequest, agent: Agent, number: int) -> HttpResponse:
    draft = access_draft(agent, number)
    before = agent.drafts.filter(revision__lt=number).first()
    return show(
        request,
        agent,
        "agents/editor/revision.html",
        draft=draft,
        made=differences(before.config, draft.config) if before else [],
        undone=differences(agent.draft.config, draft.config),
    )


@require_POST
@editor_view
def restore(request: MemberRequest, agent: Agent, number: int) -> HttpResponse:
    seen = whole_number(request.POST.get("revision"))
    draft = restore_draft(agent, number, expected_revision=seen, actor=request.member)
    messages.success(request, f"Restored revision {number}, as revision {draft.revision}.")
    return go_to(request, "agent-history", agent.pk)
