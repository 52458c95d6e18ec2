"""What a build writes: the draft and the tests. Call these under the design's lock."""

from builder.agents import planning
from builder.agents.building.compiling import as_overview, compile_overview
from builder.agents.building.merging import Clash, Merged, merge
from builder.agents.design.state import State
from builder.agents.drafts import add_revision
from builder.agents.library import library_tools
from builder.agents.models import Agent, Draft
from builder.agents.parsing import stored
from builder.agents.planning.interface import Reference
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.http import Http
from builder.agents.shapes.tables import TableConnection
from builder.agents.tables.fitting import connection_of
from builder.agents.wording import in_words
from studio.accounts.models import Member
from studio.conversations.models import Design, Source
from studio.errors import Forbidden
from studio.text import quoted


def compiled(agent: Agent, state: State, source: Design | None = None) -> Config:
    """A reference that the designer has not been given is no part of what was approved."""
    source = source or agent.design
    assert state.overview and source
    read = source.sources.filter(state=Source.State.SENT).exclude(text="")
    references = [Reference(name=n, text=t) for n, t in read.values_list("upload__name", "text")]
    knowledge = planning.passages(references)
    return compile_overview(state.overview, agent.draft.config.type, library_tools(), knowledge)


def proposal(agent: Agent, state: State, design: Config) -> Merged[Config]:
    """What the design compiles to, with whatever was changed in the editor."""
    base = state.built or agent.drafts.get(revision=1).config
    overwrite = bool(state.build and state.build.overwrite)
    return merge(base, agent.draft.config, design, overwrite=overwrite)


def save_built_draft(
    agent: Agent,
    state: State,
    *,
    actor: Member,
    config: Config | None = None,
    source: Design | None = None,
) -> Draft:
    """Save the proposal, or the draft that a connected assistant has made of it.

    `source` is the conversation that holds the references, if that is not the agent's own.
    """
    assert state.build and state.overview
    design = compiled(agent, state, source)
    merged, seen = proposal(agent, state, design), state.draft_seen == agent.revision
    if agent.revision == state.build.start_revision or config is None:
        edited = merged.content != design
        state.build.amended = as_overview(merged.content, like=state.overview) if edited else None
        state.build.receipt.conflicts = merged.conflicts
    state.built = merged.base
    if config:
        if _servers(config) != _servers(merged.content):
            raise Forbidden("Only the author can connect a tool to a server, or change that.")
        if _tables(config) != _tables(merged.content):
            raise Forbidden("A tool must use the table and fields that the author approved.")
        config.knowledge = merged.content.knowledge
        # An assistant's own changes belong to the design, or the next build would trust them.
        state.built = merge(merged.content, merged.base, config).content

    origin = Draft.Origin.ASSISTANT if config else Draft.Origin.BUILD
    draft = add_revision(agent, config or merged.content, origin=origin, actor=actor)
    agent.description = state.overview.description
    agent.save(update_fields=["description"])
    if seen or state.build.amended is None:
        state.draft_seen = draft.revision
    return draft


def save_built_tests(agent: Agent, state: State) -> None:
    """A test keeps its id. One that a person has changed, or that the design dropped, stays."""
    assert state.build and state.overview
    saved = {test.key: test for test in agent.tests.all()}
    for case in state.overview.tests:
        test = saved.get(case.key)
        if test is None:
            agent.tests.create(key=case.key, content=stored(case), fingerprint=case.digest())
        elif test.case == case:
            continue
        elif not test.by_hand:
            test.content, test.fingerprint = stored(case), case.digest()
            test.revision += 1
            test.save()
        elif test.fingerprint != case.digest():
            state.build.receipt.conflicts.append(_clash(test.case, case))
            test.fingerprint = case.digest()  # Said once: there is nothing to settle.
            test.save(update_fields=["fingerprint"])


def _servers(config: Config) -> dict[str, Http]:
    connections = {tool.name: tool.connection for tool in config.tools}
    return {name: each for name, each in connections.items() if isinstance(each, Http)}


def _tables(config: Config) -> dict[str, TableConnection]:
    return {tool.name: table for tool in config.tools if (table := connection_of(tool))}


def _clash(yours: Case, proposed: Case) -> Clash:
    name = f"The test {quoted(yours.title)}"
    details = [detail for detail, value in yours if value != getattr(proposed, detail)]
    return Clash(
        name=name,
        sentence=f"{name} was changed both in the editor and here. Yours stays; "
        "delete it and build again to have the design's.",
        yours=in_words(yours, details),
        proposed=in_words(proposed, details),
    )
