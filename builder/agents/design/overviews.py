"""Changing the overview: the one way in, for the designer and for a connected assistant."""

from builder.agents.building.compiling import as_overview, compile_overview
from builder.agents.building.merging import merge
from builder.agents.design.state import State
from builder.agents.difference import differences
from builder.agents.identity import identity_setting
from builder.agents.library import library_tools
from builder.agents.models import Agent
from builder.agents.parsing import refusal, stored
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.cases import Case
from builder.agents.shapes.overview import Overview
from builder.agents.tables.fitting import for_saving
from builder.agents.validation import case_problems, overview_problems


def set_overview(state: State, overview: Overview, agent_type: str) -> bool:
    """Check it and keep it. Returns whether anything changed."""
    overview = Overview.model_validate(stored(overview))
    overview = for_saving(overview, agent_type, state.overview)
    _follow_the_organisation(overview)
    if problems := overview_problems(overview, agent_type):
        raise refusal(problems)
    if overview == state.overview:
        return False
    if state.overview and overview == for_saving(state.overview, agent_type, state.overview):
        state.overview = overview  # Its tools have only caught up with their tables.
        return False
    state.changes = differences(state.overview, overview) if state.overview else []
    state.overview, state.partial = overview, None
    state.overview_revision += 1
    return True


def take_in_draft(state: State, agent: Agent) -> bool:
    """Bring the editor's changes into the overview. Where both changed, the editor's wins."""
    assert state.overview and state.built
    draft, library = agent.draft.config, library_tools()
    edited = as_overview(draft, like=state.overview)
    base = as_overview(state.built, like=state.overview)
    overview = merge(base, edited, state.overview).content
    overview.tests = [
        case
        for case in _tests_now(state, agent)
        if not any(case_problems(case, overview, agent.type))
    ]
    # The overview has no prompt or passages, so changes to those remain the editor's.
    unshown = {"prompt": state.built.prompt, "knowledge": state.built.knowledge}
    state.built = compile_overview(edited, draft.type, library).model_copy(update=unshown)
    state.draft_seen = agent.revision
    return set_overview(state, overview, agent.type)


def _follow_the_organisation(overview: Overview) -> None:
    """Its identity setting and its tools' guards win. A tool that it deleted becomes a sample."""
    library, capabilities = library_tools(), overview.capabilities
    for tool in overview.tools:
        saved = library.get(tool.saved_id) if tool.saved_id else None
        if tool.source == "saved" and saved is None:
            tool.source, tool.saved_id = "sample", None
        elif tool.source == "saved" and saved and saved.requires_verification:
            tool.requires_verification = True
            capabilities.identity = capabilities.identity or Identity()
    if capabilities.identity:
        capabilities.identity = identity_setting() or capabilities.identity


def _tests_now(state: State, agent: Agent) -> list[Case]:
    """The proposed tests, as they were edited, and without those that were deleted."""
    assert state.overview
    seal = state.build.receipt.seal if state.build else None
    saved = {test.key: test for test in agent.tests.all()}
    deleted = seal.tests.keys() - saved.keys() if seal else set()
    return [
        saved[case.key].case if case.key in saved and saved[case.key].by_hand else case
        for case in state.overview.tests
        if case.key not in deleted
    ]
