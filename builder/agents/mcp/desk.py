"""An assistant's hold on its design. Every read and write checks the token again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import transaction
from django.utils.text import Truncator

from builder.agents.access import lock_agent
from builder.agents.design.live import keep
from builder.agents.design.state import Build, State
from builder.agents.drafts import require_no_questions
from builder.agents.mcp.tokens import Holder
from builder.agents.models import Agent, AssistantToken
from studio.conversations.access import access_design, lock_design, require_going, require_idle
from studio.conversations.models import Design, Gate, Message, Turn
from studio.conversations.run import MAX_ACTIVITIES, MAX_LABEL_LENGTH
from studio.errors import Conflict, Forbidden
from studio.text import UNSTORABLE

MAX_REPLIES = 20


@dataclass
class Desk:
    design: Design
    agent: Agent
    state: State

    @property
    def turn(self) -> Turn:
        """The author's last move, which the assistant's work answers."""
        turn = self.design.latest_turn
        assert turn, "Connecting an assistant is itself a move."
        return turn

    def note(self, text: str) -> None:
        turn = self.turn
        if len(turn.activities) < MAX_ACTIVITIES:
            turn.activities.append(Truncator(UNSTORABLE.sub("", text)).chars(MAX_LABEL_LENGTH))
            turn.save(update_fields=["activities"])

    def say(self, text: str, gate: Gate | None = None) -> None:
        turn, role = self.turn, Message.Role.ASSISTANT
        if turn.messages.filter(role=role).count() >= MAX_REPLIES:
            raise Conflict(
                f"The limit is {MAX_REPLIES} replies to one message. Wait for the author."
            )
        self.design.messages.create(turn=turn, role=role, text=text, gate=gate)
        self.state.waiting = False

    def open_build(self) -> Build:
        require_no_questions(self.design)
        if self.state.build is None or not self.state.assistant_is_building:
            raise Conflict(
                "No build is open. Only the author can start one, by choosing Build draft.",
                code="no_build",
            )
        return self.state.build


def reading(holder: Holder) -> Desk:
    design = access_design(holder.actor, holder.design_id)
    _require_token(holder)
    return Desk(design, design.agent, State.of(design))


@contextmanager
def writing(holder: Holder) -> Iterator[Desk]:
    """One transaction. What it changes shows on the author's page as soon as it commits."""
    with transaction.atomic():
        design = lock_design(holder.actor, holder.design_id)
        _require_token(holder)
        require_going(design)
        require_idle(design)
        desk = Desk(design, lock_agent(holder.actor, design.agent.pk), State.of(design))
        yield desk
        keep(design, desk.state, desk.turn)


def show_activity(holder: Holder, text: str) -> None:
    """For research, which goes on whether or not the conversation can take a note just now."""
    with suppress(Conflict, Forbidden), writing(holder) as desk:
        desk.note(text)


def _require_token(holder: Holder) -> None:
    if not AssistantToken.objects.filter(digest=holder.digest).exists():
        raise Forbidden("The author has disconnected this assistant.", code="revoked")
