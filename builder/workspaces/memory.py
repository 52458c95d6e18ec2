"""What a workspace design keeps between turns, and how a proposal travels in a gate."""

from uuid import UUID

from pydantic import BaseModel

from builder.workspaces.changing.requests import Request
from builder.workspaces.planning import Brief, Proposal
from studio.conversations.models import Design, Gate
from studio.conversations.run import NewGate

PLAN = "plan"
SHARE = "share"
SHOWN = {"plan", "reduced", "detailed", "notices", "basic"}


class Memory(BaseModel):
    brief: Brief | None = None
    declined: Proposal | None = None
    built: Proposal | None = None
    workspace_id: UUID | None = None
    template_slug: str | None = None
    changing: Request | None = None  # While questions about a change are open.
    changes: list[int] = []  # Those made in this conversation.

    @classmethod
    def of(cls, design: Design) -> "Memory":
        return cls.model_validate(design.memory)

    def as_json(self) -> dict[str, object]:
        return self.model_dump(mode="json")


def plan_gate(proposal: Proposal) -> NewGate:
    return NewGate(
        PLAN,
        payload=proposal.model_dump(mode="json", include=SHOWN),
        memo=proposal.model_dump(mode="json", exclude=SHOWN),
    )


def proposal_at(gate: Gate) -> Proposal:
    """The proposal, with whatever the author has edited by hand."""
    return Proposal.model_validate(gate.memo | gate.payload)


def lacks_detail(proposal: Proposal) -> bool:
    return any(not table.fields for table in proposal.plan.objects)
