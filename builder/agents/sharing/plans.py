"""What an agent template holds: a draft and its tests, with nothing that reaches a real system."""

import re
from typing import Any

from pydantic import Field

from builder.agents import planning
from builder.agents.building.compiling import as_overview, contract_of
from builder.agents.models import Agent
from builder.agents.parsing import parse
from builder.agents.saved_tests import MAX_TESTS
from builder.agents.shapes.base import Shape
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Placeholder, Sample, Tool
from builder.agents.tables.leaving import without_tables
from builder.agents.validation import case_problems
from catalog.models import Template

KIND = "agent"
REMOVED = "[removed]"
# A secret has no place in a draft's words, but people do paste them there.
SECRET = re.compile(
    r"""
    (?<=://)[^\s/:@]+:[^\s/@]+(?=@)
    | (?<![\w-])(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{24,}
    | (?P<label>\b(?:password|passcode|secret|token|api[ _-]?key)\s?[:=]\s?)[^\s&{]{4,}
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
NAME = re.compile(r"[a-z]+(?:[_-](?:[a-z]+|\d{1,4}))+")  # Long, and plainly no secret.


class AgentPlan(Shape):
    config: Config
    tests: list[Case] = Field(default=[], max_length=MAX_TESTS)


def stored_plan(template: Template) -> AgentPlan:
    return AgentPlan.model_validate(template.plan)


def plan_of(agent: Agent, config: Config, *, with_tests: bool = True) -> AgentPlan:
    cases = [test.case for test in agent.tests.all()] if with_tests else []
    sound = [case for case in cases if not any(case_problems(case, config, config.type))]
    return shareable(AgentPlan(config=config, tests=sound))


def shareable(plan: AgentPlan) -> AgentPlan:
    """Attached references stay behind, and a connected tool becomes a sample."""
    overview = as_overview(plan.config, like=Overview())
    bare = without_tables(plan.config)
    tools = [
        tool if isinstance(was.connection, Sample | Placeholder) else _as_sample(tool, overview)
        for tool, was in zip(bare.tools, plan.config.tools, strict=True)
    ]
    config = bare.model_copy(update={"tools": tools, "knowledge": []})
    content = AgentPlan(config=config, tests=plan.tests).model_dump(mode="json")
    return parse(AgentPlan, _without_secrets(content))


def _as_sample(tool: Tool, overview: Overview) -> Tool:
    contract = contract_of(tool)
    return Tool(**dict(contract), connection=planning.sample_for(contract, overview))


def _without_secrets(content: Any) -> Any:
    if isinstance(content, dict):
        return {name: _without_secrets(each) for name, each in content.items()}
    if isinstance(content, list):
        return [_without_secrets(each) for each in content]
    return SECRET.sub(_blanked, content) if isinstance(content, str) else content


def _blanked(found: re.Match[str]) -> str:
    return found[0] if NAME.fullmatch(found[0]) else (found["label"] or "") + REMOVED
