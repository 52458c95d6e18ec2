import uuid

from django.utils import timezone

from studio.conversations.designs import create_design
from studio.conversations.models import Turn
from studio.conversations.tasks import run_turn


class IdleRunner:
    """Loses every task, so that a test decides when a turn runs."""

    def start(self, task, args, on):
        pass


def work():
    """Run the queued turns, here and now."""
    for turn in Turn.objects.filter(status="queued"):
        run_turn(str(turn.pk))


class Talk:
    """One design, driven through the API."""

    def __init__(self, api, type, prompt):
        self.api = api
        body = {"type": type, "prompt": prompt, "creation_key": str(uuid.uuid4())}
        created = api.post("/api/v1/designs", body)
        assert created.status_code == 201, created.json()
        self.id = created.json()["id"]
        self.url = f"/api/v1/designs/{self.id}"

    @property
    def design(self):
        return self.api.get(self.url).json()

    @property
    def reply(self):
        return self.design["messages"][-1]["text"]

    def post(self, route, **body):
        """Make a move, and leave its turn queued."""
        return self.api.post(f"{self.url}/{route}", {"request_id": str(uuid.uuid4())} | body)

    def do(self, route, **body):
        """Make a move, run its turn, and return the design."""
        response = self.post(route, **body)
        assert response.status_code == 202, response.json()
        work()
        return self.design

    def decide(self, verb, **body):
        return self.do(verb, gate_id=self.design["gate"]["id"], **body)

    def answers(self, *answers):
        return {"question_set_id": self.design["gate"]["id"], "answers": answers}

    def unsure(self):
        questions = self.design["gate"]["questions"]
        deferred = [{"question_id": question["id"], "unsure": True} for question in questions]
        return self.do("messages", question_answers=self.answers(*deferred))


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
