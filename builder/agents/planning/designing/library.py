"""What research may lend: a saved tool, or the way customers put a request. Never a rule."""

import re

from builder.agents.planning.interface import Research, SavedTool
from builder.agents.planning.language.meaning import nearest, spoken
from builder.agents.planning.reading.jobs import kind_of
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure

SAME_TOOL = 0.4
SAME_PROCEDURE = 0.7
MOST_PHRASES = 5


def select_saved_tools(overview: Overview, research: Research) -> None:
    for index, tool in enumerate(overview.tools):
        taken = {other.name for other in overview.tools if other is not tool}
        fitting = [
            one for one in research.saved_tools if one.name not in taken and _fits(one, tool)
        ]
        texts = [f"{spoken(one.name)}. {one.description}" for one in fitting]
        if (
            tool.source == "sample"
            and (at := nearest(spoken(tool.name), texts, SAME_TOOL)) is not None
        ):
            overview.tools[index] = saved = _selected(fitting[at], tool)
            for step in (step for one in overview.procedures for step in one.steps):
                step.tool = saved.name if step.tool == tool.name else step.tool
            for node in overview.nodes:
                node.tool = saved.name if node.tool == tool.name else node.tool


def borrow_phrases(procedure: Procedure, research: Research) -> None:
    others = [one for example in research.examples for one in example.procedures]
    others = [one for one in others if kind_of(one.name) == kind_of(procedure.name)]
    if (at := nearest(procedure.name, [one.name for one in others], SAME_PROCEDURE)) is not None:
        plain = [phrase for phrase in others[at].phrases if not re.search(r"\d|\s[A-Z]\w", phrase)]
        procedure.phrases = list(dict.fromkeys([*procedure.phrases, *plain]))[:MOST_PHRASES]


def _fits(saved: SavedTool, tool: PlannedTool) -> bool:
    """It does the same kind of thing, and has a number for each of the author's limits."""
    kinds = {kind_of(spoken(saved.name)), kind_of(spoken(tool.name))} - {None}
    alike = len(kinds) <= 1 or not tool.changes_something
    limited = any(one.maximum is not None for one in tool.parameters)
    counts = sum(one.type == "number" for one in saved.parameters) == 1
    return saved.changes_something == tool.changes_something and alike and (counts or not limited)


def _selected(saved: SavedTool, planned: PlannedTool) -> PlannedTool:
    """Of the two tools' guards, the stricter holds."""
    tool = PlannedTool(**saved.model_dump(exclude={"id"}), source="saved", saved_id=saved.id)
    tool.requires_verification |= planned.requires_verification
    limits = [one.maximum for one in planned.parameters if one.maximum is not None]
    for one in tool.parameters:
        if one.type == "number" and limits:
            one.maximum = min(limits if one.maximum is None else [*limits, one.maximum])
    return tool
