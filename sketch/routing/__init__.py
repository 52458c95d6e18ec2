"""Deciding what a phrase asks for. Only English is routed by rule."""

from sketch.routing.router import route, warm
from sketch.routing.steps import (
    Answer,
    Ask,
    Audience,
    Content,
    Goal,
    Look,
    Park,
    Redo,
    Step,
    Think,
    Undo,
)

__all__ = [
    "Answer",
    "Ask",
    "Audience",
    "Content",
    "Goal",
    "Look",
    "Park",
    "Redo",
    "Step",
    "Think",
    "Undo",
    "route",
    "warm",
]
