"""Admitting a move: one transaction that checks it, saves it and queues its turn."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from studio.accounts.models import Member
from studio.conversations import events, tasks
from studio.conversations.access import lock_design, require_going, require_idle
from studio.conversations.gates import require_open
from studio.conversations.kinds import kind_of
from studio.conversations.leases import lease_end
from studio.conversations.models import LIVE, Design, Gate, Message, Turn
from studio.conversations.moves import ACTIONS, MAX_MESSAGE_LENGTH, RETRY, SKIP, Move
from studio.conversations.offering import require_offered
from studio.engines import registry
from studio.errors import Conflict, Invalid
from studio.questions import QuestionForm, check_answers
from studio.text import clean_text, quoted

MAX_WAITING = 100


@transaction.atomic
def admit(design: Design, move: Move, *, request_id: str, actor: Member) -> Turn:
    """Start the turn that answers the move. A refused move changes nothing."""
    design = lock_design(actor, design.pk)
    request_id = clean_text(request_id, what="request_id", limit=200)
    notable = design.turns.filter(Q(request_id=request_id) | Q(status__in=LIVE))
    requests = list(notable.values_list("request_id", flat=True))
    if request_id in requests:
        raise Conflict("This request was already received.", code="duplicate_request")
    require_going(design)
    require_offered(design.type)
    kind, gate, previous = kind_of(design.type), design.open_gate, design.turns.last()
    waiting = len(requests)
    if kind.queues_messages and move.action == "message":
        if waiting >= MAX_WAITING:
            message = f"{MAX_WAITING} messages are waiting already. Let Sayso catch up, or stop it."
            raise Conflict(message, code="queue_full")
    else:
        require_idle(design)
        if move.design_revision not in (None, design.revision):
            raise Conflict("The design has changed since you saw it.", code="stale_revision")

    if gate and move.gate_version is not None:
        require_open(gate, move.gate_id or gate.pk, move.gate_version)

    said: dict[str, Any]
    if move.intent == RETRY:
        if previous is None or not previous.can_retry:
            raise Conflict("There is nothing to try again.", code="nothing_to_retry")
        move, gate = Move.model_validate(previous.move), previous.gate
        said = {"text": "Try again."}
    else:
        move = _checked(move, gate)
        in_words = kind.admit(design, move, gate)
        said = _answers_in_words(move) if move.answered else {"text": move.text or in_words}

    if gate:
        gate.is_open = False
        gate.save()
    if design.engine["name"] == "none":  # Started before there was a model to pin.
        design.engine = registry.configured().model_dump()
    design.revision += 1
    design.save()
    quick_work = None if waiting else kind.quick_work(design, move)
    queue = kind.queue_for(design, move, gate)
    if queue == "turns" and not quick_work:
        registry.require_room(registry.Choice(**design.engine))
    turn = design.turns.create(
        number=previous.number + 1 if previous else 1,
        request_id=request_id,
        move=move.model_dump(mode="json"),
        gate=gate,
        queue=queue,
        check_at=lease_end(),
        engine=design.engine["name"],
        started_at=timezone.now() if quick_work else None,
    )
    design.messages.create(turn=turn, role=Message.Role.USER, **said)
    events.announce(design, turn, events.AGENT, agent=kind.agent)
    if quick_work:
        tasks.run_at_once(turn, quick_work)
    else:
        tasks.dispatch(turn)
    return turn


def _checked(move: Move, gate: Gate | None) -> Move:
    """The rules that hold for every kind of design."""
    # Each of these has a route of its own, which names the very thing that is being answered.
    if move.intent in ACTIONS:
        raise Invalid(f"{quoted(move.intent)} is not an intent.")
    if move.gate_id or move.action in ("answers", "confirm", "reject"):
        require_open(gate, move.gate_id)
    form = QuestionForm(**gate.payload) if gate and gate.type == Gate.QUESTIONS else None

    if move.action == "answers":
        if form is None:
            raise Invalid("There are no questions to answer.")
        return move.model_copy(update={"answered": check_answers(form, move.answers)})
    if form and not form.allows(move.name):
        raise Conflict("Answer the open questions first.", code="questions_pending")
    if move.intent == SKIP and form is None:
        raise Conflict("There are no questions to skip.", code="stale_gate")
    if move.action == "message":
        text = clean_text(move.text, what="The message", limit=MAX_MESSAGE_LENGTH)
        return move.model_copy(update={"text": text})
    return move


def _answers_in_words(move: Move) -> dict[str, Any]:
    answers = [
        {"question_id": each.question.id, "prompt": each.question.prompt, "answer": each.wording}
        for each in move.answered
    ]
    text = "\n".join(f"{each['prompt']} {each['answer']}" for each in answers)
    return {"text": text, "answers": answers}
