"""Building a demo: each component by the same steps as an agent of its own, then the handoff."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from builder.agents.access import lock_agent
from builder.agents.agents import create_agent
from builder.agents.baselines import baseline
from builder.agents.building.checking import inspect
from builder.agents.building.saving import compiled, save_built_draft, save_built_tests
from builder.agents.demos.access import require_built
from builder.agents.demos.designing.components import Share, shares_of
from builder.agents.demos.designing.project import project_of
from builder.agents.demos.designing.state import DemoState
from builder.agents.demos.models import Component, Demo
from builder.agents.design.building import approve
from builder.agents.design.overviews import set_overview
from builder.agents.design.state import Build
from builder.agents.drafts import require_no_questions
from builder.agents.shapes.overview import Overview
from studio.accounts.models import Member
from studio.conversations.access import access_design, lock_design, require_idle
from studio.conversations.models import Design
from studio.errors import Conflict


def save_components(design: Design, whole: Overview, build: Build, *, actor: Member) -> list[str]:
    """Call it under the design's lock. Returns the names of the agents that left the project."""
    demo, shares = design.demo, shares_of(whole)
    keys = {share.key for share in shares}
    left = [agent.name for key, agent in demo.agents().items() if key not in keys]
    for share in shares:
        _save_component(design, share, build, actor)
    demo.project = project_of(whole)
    demo.content, demo.revision = demo.project.model_dump(), build.overview_revision
    demo.save(update_fields=["content", "revision"])
    return left


def inspect_components(demo: Demo) -> list[Component]:
    """Each with a new receipt, unsaved. It runs the sample tools, so hold no lock."""
    components = list(demo.components.filter(key__in=demo.project.names).select_related("agent"))
    for component in components:
        state = component.state
        assert state.build
        state.build.receipt = inspect(component.agent, state)
        component.memory = state.as_json()
    return components


def hand_off(design: Design, actor: Member) -> str:
    design = access_design(actor, design.pk)
    actor.require_editor()
    _require_finished(design)
    for component in inspect_components(design.demo):
        build = component.state.build
        _require_nothing(build.receipt.missing if build else [])
    with transaction.atomic():
        design = lock_design(actor, design.pk)
        _require_finished(design)
        Demo.objects.filter(design=design, handed_off_at=None).update(handed_off_at=timezone.now())
    return reverse("demo", args=[design.demo.pk])


def _save_component(design: Design, share: Share, build: Build, actor: Member) -> None:
    component = design.demo.components.filter(key=share.key).first()
    if component is None:
        made = create_agent(baseline(share.type), actor=actor)
        component = design.demo.components.create(key=share.key, agent=made)
    agent, state = lock_agent(actor, component.agent_id), component.state
    set_overview(state, share.overview, share.type)
    receipt = state.receipt(agent)
    if receipt and receipt.ready and state.built == compiled(agent, state, design):
        return  # A needless revision would put its test results and observations out of date.
    approve(state, agent, overwrite=build.overwrite)
    save_built_draft(agent, state, actor=actor, source=design)
    save_built_tests(agent, state)
    component.memory = state.as_json()
    component.save(update_fields=["memory"])


def _require_finished(design: Design) -> None:
    require_idle(design)
    require_no_questions(design)
    require_built(design.demo)
    standing = DemoState.of(design).standing(design.demo)
    _require_nothing(standing.missing if standing else [])


def _require_nothing(missing: list[str]) -> None:
    if missing:
        raise Conflict(
            f"The demo is not ready to open. {missing[0]} Choose Build again.",
            code="build_incomplete",
            details={"missing": missing},
        )
