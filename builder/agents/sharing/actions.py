"""Sharing an agent as a template, and making a new agent from one."""

from django.utils.text import Truncator

from builder.agents.access import access_agent, access_draft
from builder.agents.agents import create_agent
from builder.agents.identity import identity_setting
from builder.agents.models import Agent, Draft
from builder.agents.parsing import stored
from builder.agents.sharing.plans import KIND, plan_of, stored_plan
from catalog.access import shared_by
from catalog.actions.submit import Origin, submit
from catalog.content import Content
from catalog.models import MAX_NAME, Source, Template
from studio.accounts.models import Member

CATEGORY = "Agents"


def share_agent(
    agent: Agent,
    *,
    actor: Member,
    source: Source,
    revision: int | None = None,
    with_tests: bool = True,
    name: str = "",
    category: str = "",
    description: str = "",
) -> Template:
    """Make a pending template of the numbered revision, or else of the newest."""
    agent = access_agent(actor, agent.pk, edit=True)
    draft = access_draft(agent, revision or agent.revision)
    plan = plan_of(agent, draft.config, with_tests=with_tests).model_dump(mode="json")
    name = name or suggested_name(agent)
    content = Content(KIND, name, category or CATEGORY, description, plan)
    return submit(content, Origin(source, str(agent.pk), agent.name), actor=actor)


def suggested_name(agent: Agent) -> str:
    return Truncator(agent.name).chars(MAX_NAME)


def last_shared(agent: Agent, *, actor: Member) -> Template | None:
    return shared_by(actor).filter(kind=KIND, origin_key=str(agent.pk)).first()


def install_agent(template: Template, name: str, *, actor: Member) -> Agent:
    plan = stored_plan(template)
    config, capabilities = plan.config, plan.config.capabilities
    config.name = name or config.name
    if capabilities.identity:
        capabilities.identity = identity_setting() or capabilities.identity
    origin = Draft.Origin.TEMPLATE
    agent = create_agent(config, actor=actor, origin=origin, description=template.description)
    for case in plan.tests:
        agent.tests.create(key=case.key, content=stored(case), fingerprint=case.digest())
    return agent
