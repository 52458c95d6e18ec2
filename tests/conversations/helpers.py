import uuid

from django.utils import timezone

from studio.conversations.designs import create_design


def design_at_gate(actor, type, payload, kind="workspace"):
    """A design whose one finished turn left this gate open."""
    design, _ = create_design(type=kind, prompt="", creation_key=str(uuid.uuid4()), actor=actor)
    turn = design.turns.create(
        number=1,
        request_id="first",
        move={"action": "message", "text": "A brief"},
        status="done",
        check_at=timezone.now(),
    )
    gate = design.gates.create(type=type, payload=payload)
    design.messages.create(turn=turn, role="user", text="A brief")
    design.messages.create(turn=turn, role="assistant", text="Have a look.", gate=gate)
    return design
