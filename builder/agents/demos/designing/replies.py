"""What the designer says of a demo. Code writes it, from what was really saved."""

from collections.abc import Sequence

from builder.agents.demos.readiness import Standing
from builder.agents.demos.shapes import Project
from builder.agents.design.replies import bullets
from studio.text import counted, listed, quoted

BUILD_AGAIN = "The agents have none of this until you build again."


def proposal(project: Project, deferred: Sequence[str]) -> str:
    cast = bullets([f"{each.name}: {each.purpose}" for each in project.components])
    lines = [f"Here is the design for {quoted(project.title)}:{cast}"]
    if all(each.role != "specialist" for each in project.components):
        lines.append("It has no specialist yet. Tell me what it should do, and I will add some.")
    if deferred:
        lines.append("Not decided yet:" + bullets(deferred))
    lines.append("Look over the journey and tell me what to change, or choose Build demo.")
    return "\n\n".join(lines)


def closing(standing: Standing, left: Sequence[str]) -> str:
    """`left` names the agents that this build took out of the project."""
    agents = counted(len(standing.components), "agent")
    connections = counted(len(standing.connections), "connection")
    lines = [f"The demo is built and checked: {agents} and {connections}."]
    if not standing.ready:
        lines = [f"The demo is not ready yet:{bullets(standing.missing)}"]
    if standing.conflicts:
        lines.append("Some things clashed:" + bullets([c.sentence for c in standing.conflicts]))
    if left:
        lines.append(f"No longer in the demo, but kept under Agents: {listed(left)}.")
    if standing.ready:
        lines.append("Play it under Preview, or choose Open demo. Nothing is published.")
    else:
        lines.append("What is saved stays. Put that right, then choose Build again.")
    return "\n\n".join(lines)
