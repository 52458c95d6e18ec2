"""What changed between two versions of an agent template, in full, for a reviewer."""

from dataclasses import dataclass

from builder.agents.difference import differences
from builder.agents.shapes.overview import Overview
from builder.agents.sharing.plans import AgentPlan


@dataclass(frozen=True)
class Change:
    kind: str
    text: str


def plan_difference(old: AgentPlan, new: AgentPlan) -> list[Change]:
    tests = (Overview.model_construct(tests=plan.tests) for plan in (old, new))
    changes = []
    for change in differences(old.config, new.config) + differences(*tests):
        unsaid = "" if change.after in change.sentence else f" Now: {change.after}"
        changes.append(Change(change.kind, change.sentence + unsaid))
    return changes
