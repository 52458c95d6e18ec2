"""Turns what an owner writes into a plan. Code leads, and the model answers small questions."""

from builder.workspaces.planning.details.designing import design_details, redesign_table
from builder.workspaces.planning.interface import Brief, Progress, Proposal
from builder.workspaces.planning.outline.interview import next_questions
from builder.workspaces.planning.outline.proposing import propose_outline
from builder.workspaces.planning.revising.feedback import revise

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
