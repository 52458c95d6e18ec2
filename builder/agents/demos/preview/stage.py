"""What a preview keeps between messages."""

from pydantic import BaseModel

from builder.agents.demos.shapes import COPILOT, SUPERVISOR, JourneyStep, Project
from builder.agents.runtime.dialogue.state import Said, State


class Handover(BaseModel):
    source: str
    target: str
    summary: str = ""


class Line(Said):
    component: str  # Who said it, or who was listening.
    handovers: list[Handover] = []  # Those that it led to.


class Stage(BaseModel):
    active: str = SUPERVISOR
    state: State = State()  # The active component's.
    lines: list[Line] = []
    taken: list[str] = []  # The steps whose line has been said.

    @property
    def with_person(self) -> bool:
        return self.active == COPILOT

    @property
    def needs_verification(self) -> bool:
        return bool(self.state.blocked) and not self.state.verified

    def open_steps(self, project: Project) -> list[JourneyStep]:
        """Those still to take. No agent takes a visitor back from a person."""
        return [
            step
            for step in project.journey
            if step.key not in self.taken and not self.state.ended
            if (step.component == COPILOT) == self.with_person
        ]
