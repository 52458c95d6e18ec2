"""The server's word on a demo: it is ready only when every component and connection is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from builder.agents.building.merging import Clash
from builder.agents.demos.models import Component, Demo
from builder.agents.demos.shapes import PERSON, Connection, PlannedComponent
from builder.agents.models import Agent
from builder.agents.shapes.config import Config


@dataclass
class ComponentStanding:
    planned: PlannedComponent
    agent: Agent | None = None
    missing: list[str] = field(default_factory=list)
    conflicts: list[Clash] = field(default_factory=list)


@dataclass
class ConnectionStanding:
    planned: Connection
    missing: list[str] = field(default_factory=list)


@dataclass
class Standing:
    components: list[ComponentStanding]
    connections: list[ConnectionStanding]
    overall: list[str] = field(default_factory=list)  # What is missing, and is no one part's.

    @property
    def missing(self) -> list[str]:
        own = [f"{one.planned.name}: {text}" for one in self.components for text in one.missing]
        between = [text for one in self.connections for text in one.missing]
        return list(dict.fromkeys([*self.overall, *own, *between]))

    @property
    def ready(self) -> bool:
        return bool(self.components) and not self.missing

    @property
    def conflicts(self) -> list[Clash]:
        return [
            clash.model_copy(update={"sentence": f"{one.planned.name}: {clash.sentence}"})
            for one in self.components
            for clash in one.conflicts
        ]

    @property
    def can_overwrite(self) -> bool:
        return any(each.can_overwrite for each in self.conflicts)

    @property
    def checks(self) -> list[tuple[str, bool]]:
        own = [(f"{one.planned.name} holds its part", not one.missing) for one in self.components]
        connected = not any(one.missing for one in self.connections)
        return [*own, ("Each connection is in place", connected)]

    def as_shown(self) -> dict[str, Any]:
        return {
            "ready": self.ready,
            "missing": self.missing,
            "conflicts": [each.model_dump() for each in self.conflicts],
            "components": [
                {
                    "key": one.planned.key,
                    "agent_id": one.agent and str(one.agent.pk),
                    "revision": one.agent and one.agent.revision,
                    "missing": one.missing,
                }
                for one in self.components
            ],
            "connections": [
                {"source": one.planned.source, "target": one.planned.target, "missing": one.missing}
                for one in self.connections
            ],
        }


def standing_of(demo: Demo) -> Standing:
    """Of the project as it was last built, and the drafts as they are now."""
    project = demo.project
    built = {each.key: each for each in demo.components.select_related("agent")}
    components = [_component(each, built.get(each.key)) for each in project.components]
    configs = {one.planned.key: one.agent.draft.config for one in components if one.agent}
    connections = [
        ConnectionStanding(each, list(_faults(each, configs, project.names)))
        for each in project.connections
    ]
    return Standing(components, connections)


def _component(planned: PlannedComponent, built: Component | None) -> ComponentStanding:
    receipt = built and built.state.receipt(built.agent)
    if not built or not receipt:
        return ComponentStanding(planned, missing=["It has been deleted. A build makes it again."])
    return ComponentStanding(planned, built.agent, receipt.missing, receipt.conflicts)


def _faults(
    connection: Connection, configs: Mapping[str, Config], names: Mapping[str, str]
) -> Iterator[str]:
    ends = [connection.source, connection.assisted_by or connection.target]
    source_name, target_name = (names[key] for key in ends)
    if gone := [names[key] for key in ends if key not in configs]:
        yield f"The connections of the {gone[0]} lead nowhere while it is deleted."
        return
    source, target = (configs[key] for key in ends)
    if connection.target == PERSON:
        if source.capabilities.handoff is None:
            yield f"The {source_name} cannot hand over to a person. Switch that on in the editor."
        if (copilot := target.capabilities.copilot) and not copilot.suggestions:
            yield "The Copilot's suggestions are off. Switch them on in the editor."
    elif all(each.specialist != connection.target for each in source.procedures):
        yield (
            f"No procedure of the {source_name} leads to the {target_name}. "
            "Restore one in the editor."
        )
    elif not target.procedures:
        yield f"The {target_name} has no procedure to take up. Restore one in the editor."
    first, second = source.capabilities.identity, target.capabilities.identity
    if first and second and first.method != second.method:
        yield (
            f"The {source_name} and the {target_name} check identity differently, so "
            "verification cannot carry over. Make them agree in the editor."
        )
