"""The server's word on a build, and what it rests on. A change to any of that voids it."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from builder.agents.building.merging import Clash
from builder.agents.models import Agent, SavedTool
from studio.text import quoted


class Mark(BaseModel):
    """A saved test or tool, as it was when it was checked."""

    id: int
    revision: int
    name: str


class Seal(BaseModel):
    overview_revision: int
    draft_revision: int
    tests: dict[str, Mark]  # By key.
    tools: list[Mark]

    def breaks(self, agent: Agent, overview_revision: int) -> list[str]:
        """What has changed since, in words."""
        found = []
        if overview_revision != self.overview_revision:
            found.append("The design has changed since the draft was built.")
        if agent.revision != self.draft_revision:
            found.append("The draft has changed since it was checked.")
        tests = {test.pk: test.revision for test in agent.tests.all()}
        used = SavedTool.objects.filter(pk__in=[mark.id for mark in self.tools])
        tools = dict(used.values_list("pk", "revision"))
        return [
            *found,
            *_changed("The test", self.tests.values(), tests, "saves it again"),
            *_changed("The saved tool", self.tools, tools, "puts a sample tool in its place"),
        ]


class Receipt(BaseModel):
    checks: list[tuple[str, bool]] = []
    missing: list[str] = []
    conflicts: list[Clash] = []
    to_try: list[tuple[str, str, str]] = []  # A sample tool, inputs, and what they lead to.
    seal: Seal | None = None  # None until a build has been checked.

    @property
    def ready(self) -> bool:
        return self.seal is not None and not self.missing

    @property
    def can_overwrite(self) -> bool:
        return any(each.can_overwrite for each in self.conflicts)

    def as_shown(self) -> dict[str, Any]:
        return {
            "ready": self.ready,
            "missing": self.missing,
            "checks": [{"label": label, "passed": passed} for label, passed in self.checks],
            "conflicts": [each.model_dump() for each in self.conflicts],
            "to_try": [
                {"tool": tool, "inputs": inputs, "outcome": outcome}
                for tool, inputs, outcome in self.to_try
            ],
        }

    def as_it_stands(self, agent: Agent, overview_revision: int) -> "Receipt":
        breaks = self.seal.breaks(agent, overview_revision) if self.seal else []
        if not breaks:
            return self
        return self.model_copy(update={"missing": [*breaks, *self.missing], "checks": []})


def _changed(what: str, marks: Iterable[Mark], now: dict[int, int], remedy: str) -> Iterator[str]:
    for mark in marks:
        if mark.id not in now:
            yield f"{what} {quoted(mark.name)} has been deleted. The next build {remedy}."
        elif now[mark.id] != mark.revision:
            yield f"{what} {quoted(mark.name)} has changed since it was checked."
