"""The kinds of design. Each registers itself; this app knows none of them by name."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from studio.errors import Conflict, Invalid
from studio.text import quoted

if TYPE_CHECKING:
    from studio.accounts.models import Member
    from studio.conversations.models import Design, Gate
    from studio.conversations.moves import Move
    from studio.conversations.run import Run
    from studio.work import Queue


class DesignKind(ABC):
    type: str
    agent: str  # Its name in `assistant:agent` events.
    label: str
    summary: str
    icon: str
    examples: Sequence[tuple[str, str]]  # A short label, and the brief that it fills in.
    # A folder with _head.html (styles and scripts), _panel.html (the thing being made) and
    # _block.html (one of its own gates, under the message that opened it).
    templates: str
    canvas = ""  # A template that is drawn once, for what must outlast each redraw.
    composer_tools = ""  # A template of further controls, beside the Send button.
    hint = "Describe your business and what gets in the way, or list the tables that you want"
    starts_blank = False  # Whether Home may start it with no brief.
    queues_messages = False  # Whether a message sent during a turn waits its go, or is refused.
    offers_one_shot = False  # Whether a first message may ask for a build with no questions.
    ends_when_idle = False
    family = ""  # Kinds of one family stand together on Home.
    order = 50
    needs: Sequence[str] = ()  # The types that it makes too. It is switched off with any of them.
    prefetch: Sequence[str] = ()  # The relations of a design that `describe` reads.
    fits: Sequence[str] = ()  # Typical briefs, by which the type `auto` knows it.

    def asked_for(self, brief: str) -> bool:
        """Whether the brief plainly asks for it. With no `fits`, `auto` goes by this alone."""
        return False

    def set_up(self, design: Design) -> None:  # noqa: B027
        """Make whatever a design of this kind has from the start, in the same transaction."""

    def discard(self, design: Design) -> None:  # noqa: B027
        """Delete what is of no use without the design, which is about to be deleted."""

    @abstractmethod
    def admit(self, design: Design, move: Move, gate: Gate | None) -> str:
        """Refuse the move, or keep what it says in `design.memory` or in the gate.

        Runs under the design's lock, and not again on a retry. Returns the move in words, which
        becomes the author's message if they wrote none.
        """

    def queue_for(self, design: Design, move: Move, gate: Gate | None) -> Queue:
        return "turns"

    def quick_work(self, design: Design, move: Move) -> Callable[[Run], None] | None:
        """What to do in place of `run`, if the turn needs no model and takes a moment.

        It is done in the transaction that admits the move, under the design's lock.
        """
        return None

    @abstractmethod
    def run(self, run: Run) -> None:
        """Do the turn's work and end with `run.conclude`. It may be started more than once."""

    @abstractmethod
    def describe(self, design: Design) -> dict[str, Any]:
        """What this kind adds to a design in the API."""

    @abstractmethod
    def result_path(self, design: Design) -> str | None:
        """The page of what the design built, once there is one."""

    def hand_off(self, design: Design, actor: Member) -> str:
        """The page to go on to. It is called with no lock held."""
        path = self.result_path(design)
        if path is None:
            message = "This design has not built anything that can be opened."
            raise Conflict(message, code="not_built")
        return path

    @abstractmethod
    def page_context(self, design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
        """The context of its templates. `placeholder` prompts for a message; without it, the
        page takes none."""

    @abstractmethod
    def standing(self, design: Design, gate_type: str | None) -> tuple[str, str]:
        """Where an idle design stands: a few words, and the colour of their tag."""


_kinds: dict[str, DesignKind] = {}


def register(kind: DesignKind) -> None:
    _kinds[kind.type] = kind


def all_kinds() -> list[DesignKind]:
    return sorted(_kinds.values(), key=lambda kind: kind.order)


def kind_of(type_name: str) -> DesignKind:
    if type_name not in _kinds:
        known = ", ".join(_kinds)
        raise Invalid(f"{quoted(type_name)} is not a type of design. The types are: {known}.")
    return _kinds[type_name]
