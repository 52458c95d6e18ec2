"""A worker's hold on one turn: all that a kind of design needs to work and to report."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.utils.text import Truncator

from studio import work
from studio.accounts.models import Member
from studio.conversations import events
from studio.conversations.endings import end_turn
from studio.conversations.leases import LeaseLost
from studio.conversations.models import Design, Gate, Message, Status, Turn
from studio.conversations.moves import Move
from studio.engines import registry
from studio.engines.session import Usage
from studio.errors import Forbidden
from studio.outages import is_outage
from studio.questions import QuestionForm

logger = logging.getLogger(__name__)

MAX_ACTIVITIES = 60
MAX_LABEL_LENGTH = 200


@dataclass(frozen=True)
class NewGate:
    type: str
    payload: dict[str, Any]
    memo: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def asking(cls, form: QuestionForm) -> "NewGate":
        return cls(Gate.QUESTIONS, form.model_dump())


class Run:
    """Every write checks the lease first, so a stopped or replaced worker changes nothing."""

    def __init__(self, turn: Turn, *, locked: bool = False) -> None:
        """`locked` says that the caller holds the design's lock until the turn has ended."""
        self.turn = turn
        self.design = turn.design
        self.gate = turn.gate
        self.move = Move.model_validate(turn.move)
        self.lost = threading.Event()
        self.model = registry.open_session(registry.Choice(**self.design.engine), self.checkpoint)
        self._usage_saved = Usage()
        self._writer = threading.local()  # Steps may report from several threads at once.
        self._writer.held = (self.design, turn) if locked else None

    @property
    def actor(self) -> Member:
        """The author, with the role that they have now."""
        seats = Member.objects.filter(organisation=self.design.organisation_id)
        member = seats.filter(user=self.design.creator_id).first()
        if member is None:
            raise Forbidden("The author of this design has left the organisation.")
        return member

    def checkpoint(self) -> None:
        if self.lost.is_set() or work.stopping.is_set():
            raise LeaseLost

    def give_way_to_outage(self, error: Exception) -> None:
        """Losing the database is no failure of the turn. It lapses, and is started again."""
        if is_outage(error):
            logger.warning("Turn %s lost the database: %s", self.turn.pk, error)
            self.lost.set()
            raise LeaseLost from error

    def note(self, text: str) -> None:
        """Tell the author, in plain words, what is being done."""
        with self.writing() as (design, turn):
            if len(turn.activities) < MAX_ACTIVITIES:
                turn.activities.append(Truncator(text).chars(MAX_LABEL_LENGTH))
                turn.save(update_fields=["activities"])
                events.announce(design, turn, events.ACTIVITY, text=turn.activities[-1])

    def start(self, step_id: str, tool: str, label: str) -> None:
        """Put a row on the checklist."""
        step = {"id": step_id, "tool": tool, "label": Truncator(label).chars(MAX_LABEL_LENGTH)}
        with self.writing() as (design, turn):
            others = [each for each in turn.checklist if each["id"] != step_id]
            turn.checklist = [*others, step | {"state": "running"}]
            turn.save(update_fields=["checklist"])
            events.announce(design, turn, events.TOOL_START, **step)

    def finish(self, step_id: str, ok: bool = True) -> None:
        with self.writing() as (design, turn):
            step = next(each for each in turn.checklist if each["id"] == step_id)
            step["state"] = "done" if ok else "failed"
            turn.save(update_fields=["checklist"])
            said = {name: step[name] for name in ("id", "tool", "label")}
            events.announce(design, turn, events.TOOL_RESULT, **said, ok=ok)

    def tick_off(self, steps: Iterable[tuple[str, str]]) -> None:
        """List work that is already done, as (tool, label), to be committed along with it."""
        with self.writing() as (design, turn):
            for tool, label in steps:
                step = {"id": f"{tool}-{len(turn.checklist)}", "tool": tool, "label": label}
                turn.checklist.append(step | {"state": "done"})
                events.announce(design, turn, events.TOOL_START, **step)
                events.announce(design, turn, events.TOOL_RESULT, **step, ok=True)
            turn.save(update_fields=["checklist"])

    def conclude(
        self,
        text: str,
        *,
        gate: NewGate | None = None,
        memory: dict[str, Any] | None = None,
        title: str = "",
    ) -> None:
        """Reply and end the turn, all at once. `title` yields to one that the author chose."""
        self.save_usage()
        with self.writing() as (design, turn):
            if memory is not None:
                design.memory = memory
            design.suggest_title(title)
            design.save()
            opened = design.gates.create(**vars(gate)) if gate else None
            design.messages.create(turn=turn, role=Message.Role.ASSISTANT, text=text, gate=opened)
            end_turn(design, turn, Status.DONE, text=text)

    def fail(self, error: str) -> None:
        self.save_usage()
        with self.writing() as (design, turn):
            end_turn(design, turn, Status.FAILED, error=error)

    @contextmanager
    def writing(self) -> Iterator[tuple[Design, Turn]]:
        """A transaction that holds the design's lock and the lease. Call no model inside it."""
        if held := getattr(self._writer, "held", None):  # Nested, to save and conclude as one.
            yield held
            return
        try:
            with transaction.atomic():
                design = Design.objects.select_for_update().filter(pk=self.design.pk).first()
                turn = Turn.objects.filter(pk=self.turn.pk, lease=self.turn.lease).first()
                if design is None or turn is None:
                    self.lost.set()
                    raise LeaseLost
                self._writer.held = design, turn
                yield design, turn
        except Exception as error:
            self.give_way_to_outage(error)
            raise
        finally:
            self._writer.held = None
            if not connection.in_atomic_block:
                connection.close()  # Back to the pool, not idle through a model call.

    def save_usage(self) -> None:
        """Add what was spent since the last call. A stopped turn has cost something too."""
        spent, saved = replace(self.model.usage), self._usage_saved
        if spent != saved:
            Turn.objects.filter(pk=self.turn.pk).update(
                model_calls=F("model_calls") + spent.calls - saved.calls,
                input_tokens=F("input_tokens") + spent.input_tokens - saved.input_tokens,
                output_tokens=F("output_tokens") + spent.output_tokens - saved.output_tokens,
                model_seconds=F("model_seconds") + spent.seconds - saved.seconds,
            )
            self._usage_saved = spent
