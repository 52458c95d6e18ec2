"""From a brief to an overview: pure functions over a model session."""

from builder.agents.planning.designing.designer import design
from builder.agents.planning.examples.cases import propose_tests
from builder.agents.planning.examples.samples import sample_for
from builder.agents.planning.interface import (
    Brief,
    Example,
    Progress,
    Reference,
    Research,
    Revision,
    SavedTool,
)
from builder.agents.planning.interview import next_form
from builder.agents.planning.reading.policies import passages
from builder.agents.planning.revising.answers import answer
from builder.agents.planning.revising.fixing import fix
from builder.agents.planning.revising.messages import revise

__all__ = [
    "Brief",
    "Example",
    "Progress",
    "Reference",
    "Research",
    "Revision",
    "SavedTool",
    "answer",
    "design",
    "fix",
    "next_form",
    "passages",
    "propose_tests",
    "revise",
    "sample_for",
]
