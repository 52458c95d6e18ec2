"""Turns what an owner writes into a plan. Code leads, and the model answers small questions."""

from builder.workspaces.planning.interface import Brief, Progress, Proposal
from studio.conversations.questions import QuestionForm
from studio.engines.session import ModelSession

__all__ = [
    "Brief",
    "Progress",
    "Proposal",
    "design_details",
    "next_questions",
    "propose_outline",
    "redesign_table",
    "revise",
]


def next_questions(model: ModelSession, brief: Brief, progress: Progress) -> QuestionForm | None:
    raise NotImplementedError


def propose_outline(model: ModelSession, brief: Brief, progress: Progress) -> Proposal:
    raise NotImplementedError


def revise(
    model: ModelSession, brief: Brief, proposal: Proposal, feedback: str, progress: Progress
) -> Proposal:
    raise NotImplementedError


def design_details(
    model: ModelSession, brief: Brief, proposal: Proposal, progress: Progress
) -> Proposal:
    raise NotImplementedError


def redesign_table(
    model: ModelSession, brief: Brief, proposal: Proposal, name: str, progress: Progress
) -> Proposal:
    raise NotImplementedError
