"""The parts of a built business, as they are now. Any of them may have been deleted since."""

from dataclasses import dataclass

from builder.agents.models import Agent
from builder.records.models import Workspace
from sketch.business.memory import Memory
from sketch.business.reading.clauses import Part
from sketch.models import Page


@dataclass(frozen=True)
class Parts:
    workspace: Workspace | None
    agent: Agent | None
    page: Page | None

    @classmethod
    def of(cls, memory: Memory) -> "Parts":
        if memory.workspace_id is None:
            return cls(None, None, None)
        return cls(
            Workspace.objects.filter(pk=memory.workspace_id).first(),
            Agent.objects.filter(pk=memory.agent_id).first() if memory.agent_id else None,
            Page.objects.filter(design=memory.page_id).first() if memory.page_id else None,
        )

    def has(self, part: Part) -> bool:
        return {"tables": self.workspace, "agent": self.agent, "page": self.page}[part] is not None
