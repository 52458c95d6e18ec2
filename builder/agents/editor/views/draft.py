"""The tabs that edit a draft."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.agents.editor.forms import tools, work
from builder.agents.editor.parts import Content, Instructions, Item, Part, Settings
from builder.agents.editor.saving import content_of, save_content, save_part
from builder.agents.editor.tabs import tabs_of
from builder.agents.editor.views.editing import Editing
from builder.agents.editor.views.frame import editor_view, frame, show, whole_number
from builder.agents.models import Agent, Draft
from builder.agents.shapes.base import Shape
from builder.agents.shapes.procedures import Node, Procedure, Specialist
from builder.agents.shapes.tools import Tool
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound
from studio.pages import MemberRequest, go_to

NEW = {"key": "new"}
ITEMS = {
    "procedures": Item("procedures", "procedure", Procedure, work.procedure, NEW | {"steps": [{}]}),
    "specialists": Item("specialists", "specialist", Specialist, work.specialist, NEW),
    "nodes": Item("nodes", "step", Node, work.node, NEW),
}


@require_safe
@editor_view
def first_tab(request: MemberRequest, agent: Agent) -> HttpResponse:
    return go_to(request, tabs_of(agent)[0].url_name, agent.pk)


@require_safe
@editor_view
def procedures(request: MemberRequest, agent: Agent) -> HttpResponse:
    return show(request, agent, "agents/editor/procedures.html")


@editor_view
def instructions(request: MemberRequest, agent: Agent) -> HttpResponse:
    sources = Counter(passage.source for passage in agent.draft.config.knowledge)
    page = {"title": "Instructions", "sources": sorted(sources.items())}
    return _edit(request, agent, Instructions(), "agents/editor/instructions.html", page)


@editor_view
def capabilities(request: MemberRequest, agent: Agent) -> HttpResponse:
    return _edit(request, agent, Settings(), "agents/editor/form.html", {"title": "Capabilities"})


@editor_view
def edit_item(request: MemberRequest, agent: Agent, kind: str, key: str = "") -> HttpResponse:
    item = _item(request.member, kind, key)
    values = _as_seen(request, agent, item) if key else item.start
    page = {"title": item.title(values) if key else f"New {item.noun}", "item": item}
    then = reverse(item.tab, args=[agent.pk])
    return _edit(request, agent, item, "agents/editor/item.html", page, values, then)


@require_POST
@editor_view
def change_item(
    request: MemberRequest, agent: Agent, kind: str, key: str, how: str
) -> HttpResponse:
    item, content = _item(request.member, kind, key), content_of(agent.draft)
    named = f"the {item.noun} “{item.title(_found(item, [agent.draft]))}”"
    try:
        if how == "up":
            save_content(agent, item.move_up(content), note=f"Moved {named}", actor=request.member)
        else:
            save_content(agent, item.remove(content), note=f"Deleted {named}", actor=request.member)
            messages.success(request, f"Deleted {named}. History can bring it back.")
    except Invalid as refusal:
        messages.error(request, f"It is still in use. Without it: {refusal.message}")
    except Conflict as refusal:
        messages.error(request, refusal.message)
    return go_to(request, item.tab, agent.pk)


@require_POST
@editor_view
def forget_source(request: MemberRequest, agent: Agent) -> HttpResponse:
    content, source = content_of(agent.draft), request.POST.get("source", "")
    kept = [passage for passage in content["knowledge"] if passage["source"] != source]
    note = f"Removed “{source[:100]}”"
    save_content(agent, content | {"knowledge": kept}, note=note, actor=request.member)
    return go_to(request, "agent-instructions", agent.pk)


def _edit(
    request: MemberRequest,
    agent: Agent,
    part: Part,
    template: str,
    page: dict[str, Any],
    values: Content | None = None,
    then: str = "",
) -> HttpResponse:
    def save(value: Shape, seen: int) -> None:
        save_part(agent, part, value.model_dump(mode="json"), seen=seen, actor=request.member)

    context = frame(request, agent) | page
    editing = Editing(
        layout=part.layout(context["parts"]),
        shape=part.shape,
        values=values or _as_seen(request, agent, part),
        revision=agent.revision,
        save=save,
        then=then or request.path,
    )
    return editing.respond(request, template, context)


def _item(actor: Member, kind: str, key: str) -> Item:
    if kind != "tools":
        return replace(ITEMS[kind], key=key)
    form = tools.tool(actor, is_new=not key)
    return Item(kind, "tool", Tool, lambda _: form, tools.NEW_TOOL, "agent-tools", "name", key)


def _as_seen(request: MemberRequest, agent: Agent, part: Part) -> Content:
    """The part as its form was drawn. Saving what someone has since deleted brings it back."""
    if request.method != "POST":
        return _found(part, [agent.draft])
    seen = whole_number(request.POST.get("revision"))
    return _found(part, agent.drafts.filter(revision__lte=seen).iterator(chunk_size=1))


def _found(part: Part, drafts: Iterable[Draft]) -> Content:
    for draft in drafts:
        if values := part.pick(content_of(draft)):
            return values
    raise NotFound("That is not in this agent. It may have been deleted.")
