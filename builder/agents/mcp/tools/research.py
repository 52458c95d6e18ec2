"""What there is to build on. All of it is read-only."""

from dataclasses import asdict
from typing import get_type_hints
from uuid import UUID

from pydantic import Field, TypeAdapter

from builder.agents import manifests
from builder.agents.access import access_saved_tool, library_of
from builder.agents.building.compiling import contract_of
from builder.agents.design import research
from builder.agents.mcp.desk import reading, show_activity
from builder.agents.mcp.registry import JSON, Nothing, tool
from builder.agents.mcp.tokens import Holder
from builder.agents.models import SavedTool
from builder.agents.shapes.base import Line, Shape, Text
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.sharing.plans import KIND, AgentPlan, shareable
from builder.agents.tables.describing import on_offer
from catalog.actions.install import access_published
from catalog.ranking.words import stems
from studio.errors import NotFound
from studio.text import quoted

MAX_RESULTS = 10


class Search(Shape):
    query: Text = Field(default="", description="A few words. Left out: everything.")


class Named(Shape):
    name: Line


class MaybeNamed(Shape):
    name: Line = ""


class OneAgent(Shape):
    agent_id: UUID


class OneTemplate(Shape):
    slug: Line


class OneTool(Shape):
    saved_id: int


@tool(read_only=True)
def search_existing_agents(holder: Holder, sent: Search) -> JSON:
    """The organisation's other agents of this type, ten at most. They may lend a shape, and never
    a rule, a limit or an identity policy."""
    show_activity(holder, "Looking at your other agents")
    least = 1 if sent.query else 0
    found = research.similar_agents(holder.actor, reading(holder).agent, sent.query, least)
    return {
        "agents": [
            {"agent_id": str(each.pk), "name": each.name, "description": each.description}
            for each in found[:MAX_RESULTS]
        ]
    }


@tool(read_only=True)
def get_existing_agent(holder: Holder, sent: OneAgent) -> JSON:
    """Another agent's published version, or else its draft. `provenance` says which. Its
    references are left out, and its connected tools are shown as samples."""
    others = research.other_agents(holder.actor, reading(holder).agent)
    if (agent := others.filter(pk=sent.agent_id).first()) is None:
        raise NotFound("There is no such agent of this type.")
    existing = research.Existing.of(agent)
    show_activity(holder, f"Reading your agent {quoted(agent)} ({existing.provenance})")
    config = shareable(AgentPlan(config=existing.config)).config
    return {"provenance": existing.provenance, "config": config.model_dump(mode="json")}


@tool(read_only=True)
def search_templates(holder: Holder, sent: Search) -> JSON:
    """The catalog's published agents of this type, the nearest first."""
    show_activity(holder, "Looking at templates")
    found = research.similar_templates(holder.type, sent.query or holder.type, 0)[:MAX_RESULTS]
    return {"templates": [{"slug": t.slug, "name": t.name, "about": t.description} for t in found]}


@tool(read_only=True)
def get_template(holder: Holder, sent: OneTemplate) -> JSON:
    """A template's draft and tests: a worked example of every shape. Its rules are not ours."""
    template = access_published(holder.actor, sent.slug)
    if template.kind != KIND:
        raise NotFound(f"{quoted(template)} is not an agent.")
    show_activity(holder, f"Reading the template {quoted(template.name)}")
    return template.plan


@tool(read_only=True)
def search_saved_tools(holder: Holder, sent: Search) -> JSON:
    """The organisation's library of tools. For built-in actions, see get_builtin_tools."""
    show_activity(holder, "Checking your library of tools")
    found = [_saved(each) for each in library_of(holder.actor)]
    return {"tools": [each for each in found if _matches(sent, each["name"], each["description"])]}


@tool(read_only=True)
def get_tool(holder: Holder, sent: OneTool) -> JSON:
    """A saved tool's inputs and guards. To use it, plan it with source `saved` and its saved_id."""
    return _saved(access_saved_tool(holder.actor, sent.saved_id))


@tool(read_only=True)
def get_builtin_tools(holder: Holder, sent: MaybeNamed) -> JSON:
    """The actions that the runtime has of its own, with their schemas. They follow from the
    capabilities, and are never listed among a design's tools."""
    offered = manifests.offered(manifests.BUILT_IN_TOOLS, holder.type)
    return {"tools": [asdict(e) for e in ([_named(offered, sent.name)] if sent.name else offered)]}


@tool(read_only=True)
def search_tables(holder: Holder, sent: Search) -> JSON:
    """The workspaces' tables and fields, with the ids for a tool's `table`. No record is read."""
    show_activity(holder, "Looking at your workspaces' tables")
    offered = on_offer(holder.actor)
    found = [each for each in offered if _matches(sent, each["name"], each["workspace_name"])]
    return {"tables": found[:MAX_RESULTS], "count": len(found)}


@tool(read_only=True)
def search_capabilities(holder: Holder, sent: Search) -> JSON:
    """The settings that this type of agent has. They are never procedures."""
    return {"capabilities": _listing(manifests.offered(manifests.CAPABILITIES, holder.type), sent)}


@tool(read_only=True)
def get_capability(holder: Holder, sent: Named) -> JSON:
    """One capability, with the schema of its setting."""
    manifest = _named(manifests.offered(manifests.CAPABILITIES, holder.type), sent.name)
    setting = TypeAdapter(get_type_hints(Capabilities)[manifest.name]).json_schema()
    return {"name": manifest.name, "description": manifest.description, "setting": setting}


@tool(read_only=True)
def search_multimodal_components(holder: Holder, sent: Search) -> JSON:
    """The components that this type of agent can show in a reply."""
    return {"components": _listing(manifests.offered(manifests.COMPONENTS, holder.type), sent)}


@tool(read_only=True)
def get_multimodal_catalog(holder: Holder, sent: Nothing) -> JSON:
    """The published manifest of reply components, with their inputs and what they send back."""
    uri = f"sayso://components/{manifests.COMPONENTS_VERSION}"
    return {"uri": uri, "components": [asdict(each) for each in manifests.COMPONENTS]}


def _saved(saved: SavedTool) -> JSON:
    return {"saved_id": saved.pk, **contract_of(saved.tool).model_dump(mode="json")}


def _listing(offered: list[manifests.Manifest], sent: Search) -> list[JSON]:
    return [
        {"name": each.name, "description": each.description}
        for each in offered
        if _matches(sent, each.name, each.label, each.description)
    ]


def _matches(sent: Search, *texts: str) -> bool:
    return not sent.query or bool(stems(sent.query) & stems(" ".join(texts).replace("_", " ")))


def _named(offered: list[manifests.Manifest], name: str) -> manifests.Manifest:
    for manifest in offered:
        if manifest.name == name:
            return manifest
    known = ", ".join(each.name for each in offered) or "none"
    raise NotFound(f"This type of agent has no {quoted(name)}. It has: {known}.")
