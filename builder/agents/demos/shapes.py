"""A demo as data: who is in it, who hands over to whom, and the journey that shows it."""

from typing import Literal

from builder.agents.shapes.base import AgentType, Key, Shape

SUPERVISOR = "supervisor"
COPILOT = "copilot"
PHONE = "phone_line"
PERSON = "person"
WRAP_UP = "wrap_up"
RESERVED_KEYS = (SUPERVISOR, COPILOT, PHONE, PERSON)

Role = Literal["supervisor", "specialist", "copilot", "phone"]


class PlannedComponent(Shape):
    key: Key
    role: Role
    type: AgentType
    name: str
    purpose: str
    procedures: list[str] = []  # By name.
    tools: list[Key] = []
    rules: list[str] = []
    tests: list[str] = []  # By title.


class Connection(Shape):
    source: Key
    target: Key  # A specialist, or PERSON.
    condition: str
    assisted_by: Key | None = None


class JourneyStep(Shape):
    key: str
    title: str
    component: Key  # Who should answer.
    line: str = ""  # What the visitor might say. The wrap-up has none.
    expected: str


class Project(Shape):
    title: str = ""
    description: str = ""
    journey: list[JourneyStep] = []
    components: list[PlannedComponent] = []
    connections: list[Connection] = []

    @property
    def names(self) -> dict[str, str]:
        return {each.key: each.name for each in self.components} | {PERSON: "A person"}
