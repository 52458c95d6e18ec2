"""What is looked at before designing. It may lend a shape, and never a rule or a fact."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from builder.agents import manifests
from builder.agents.access import agents_of, library_of
from builder.agents.building.compiling import contract_of
from builder.agents.design.state import State
from builder.agents.identity import identity_setting
from builder.agents.models import Agent, Draft
from builder.agents.planning.interface import Example, Research, SavedTool
from builder.agents.shapes.config import Config
from builder.agents.sharing.plans import KIND, stored_plan
from catalog.models import Template
from catalog.ranking.search import NEAR, rank
from catalog.ranking.words import stems
from studio.accounts.models import Member
from studio.conversations.run import Run
from studio.engines.errors import EngineError
from studio.text import UNSTORABLE, counted, listed, quoted

MAX_CANDIDATES = 200
MAX_EXAMPLES = 2
MIN_COMMON_WORDS = 2
MAX_FINDINGS = 3_000
SEARCH = "What do customers usually ask for, and in what steps is it handled, in this case?"


@dataclass(frozen=True)
class Existing:
    """Another of the organisation's agents, as it may be read."""

    agent: Agent
    config: Config
    provenance: str

    @classmethod
    def of(cls, agent: Agent) -> "Existing":
        if agent.published:
            return cls(agent, agent.published.config, f"published version {agent.published.number}")
        return cls(agent, agent.draft.config, f"draft, revision {agent.revision}")


def research(run: Run, state: State, agent: Agent, text: str) -> Research:
    """Everything, shown as activity."""
    actor = run.actor
    found = at_hand(actor, state)
    run.note(f"Looking for similar {agent.type} agents and templates")
    similar = similar_agents(actor, agent, text, MIN_COMMON_WORDS)
    for existing in map(Existing.of, similar[:MAX_EXAMPLES]):
        run.note(f"Reading your agent {quoted(existing.agent)} ({existing.provenance})")
        found.examples.append(_example(existing.config, existing.agent.description))
    for template in similar_templates(agent.type, text, NEAR)[:MAX_EXAMPLES]:
        run.note(f"Reading the template {quoted(template.name)}")
        found.examples.append(_example(stored_plan(template).config, template.description))
    run.note(f"Checking your library: {counted(len(found.saved_tools), 'saved tool')}")
    if found.identity:
        run.note("Using your organisation's identity setting")
    _note_built_ins(run, agent.type)
    if state.findings is None and run.model.can_search:
        found.findings = state.findings = _search(run, text)
    return found


def at_hand(actor: Member, state: State) -> Research:
    """What a small change needs: no search is made for it."""
    tools = [SavedTool(id=each.pk, **dict(contract_of(each.tool))) for each in library_of(actor)]
    return Research(saved_tools=tools, identity=identity_setting(), findings=state.findings or "")


def other_agents(actor: Member, agent: Agent) -> QuerySet[Agent]:
    """Of the same type, and with something in them."""
    made = Draft.objects.filter(agent=OuterRef("pk")).exclude(origin=Draft.Origin.BASELINE)
    ours = agents_of(actor).filter(Exists(made) | Q(design=None), type=agent.type)
    return ours.exclude(pk=agent.pk).order_by("-updated_at")


def similar_agents(actor: Member, agent: Agent, text: str, least: int) -> list[Agent]:
    """Those whose name and description have at least so many words of the text, nearest first."""
    wanted = set(stems(text))
    common = {
        other: len(wanted.intersection(stems(f"{other.name}. {other.description}")))
        for other in other_agents(actor, agent)[:MAX_CANDIDATES]
    }
    return sorted((each for each in common if common[each] >= least), key=lambda a: -common[a])


def similar_templates(agent_type: str, text: str, least: float) -> list[Template]:
    return [
        match.template
        for match in rank(text, kind=KIND, limit=MAX_CANDIDATES)
        if match.score >= least and match.template.plan["config"]["type"] == agent_type
    ]


def _example(config: Config, description: str) -> Example:
    tools = [contract_of(tool) for tool in config.tools]
    return Example(
        name=config.name, description=description, procedures=config.procedures, tools=tools
    )


def _note_built_ins(run: Run, agent_type: str) -> None:
    for what, group in (
        ("the settings", manifests.CAPABILITIES),
        ("the built-in actions", manifests.BUILT_IN_TOOLS),
        ("the reply components", manifests.COMPONENTS),
    ):
        if offered := manifests.offered(group, agent_type):
            run.note(f"Checking {what}: {listed(each.label for each in offered)}")


def _search(run: Run, text: str) -> str:
    """A design does not depend on it, so a search that fails is only reported."""
    run.note("Searching the web for how this work is usually done")
    try:
        findings = run.model.search(f"{SEARCH}\n\n{text[:600]}")
    except EngineError:
        run.note("The web search failed, so going on without it")
        return ""
    for link in findings.links[:3]:
        run.note(UNSTORABLE.sub("", f"Read {quoted(link.title)}, {link.url}"))
    return UNSTORABLE.sub("", findings.text)[:MAX_FINDINGS]
