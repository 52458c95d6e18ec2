from typing import Any

from django.template import Library

from builder.agents.sharing import showing
from builder.agents.sharing.plans import AgentPlan

register = Library()


@register.filter
def sections(plan: AgentPlan | dict[str, Any]) -> list[tuple[str, list[showing.Entry]]]:
    return list(showing.sections(AgentPlan.model_validate(plan)).items())
