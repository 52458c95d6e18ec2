import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from pydantic import BaseModel

from studio.accounts.tenancy import acting_for, current_organisation
from studio.conversations import admission, leases
from studio.conversations.admission import admit
from studio.conversations.models import Design, Turn
from studio.conversations.moves import Move
from studio.conversations.run import NewGate
from studio.conversations.tasks import run_turn
from studio.engines.errors import EngineError
from studio.errors import Conflict
from tests.conversations.helpers import work
from tests.scripted import ScriptedEngine


class Word(BaseModel):
    word: str


def raising(error):
    def step(run):
        raise error

    return step


def test_a_message_is_saved_before_any_work_is_done(talk):
    design = talk.design

    assert design["turn"]["status"] == "queued"
    assert [(each["role"], each["text"]) for each in design["messages"]] == [("user", "Hello")]


def test_a_repeated_request_does_nothing(talk):
    work()
    talk.do("messages", message="Once", request_id="same")

    again = talk.post("messages", message="Twice", request_id="same")

    assert (again.status_code, again.json()["code"]) == (409, "duplicate_request")
    assert talk.reply == "You said: Once"


def test_a_message_during_a_turn_is_refused(talk):
    response = talk.post("messages", message="Hurry")

    assert (response.status_code, response.json()["code"]) == (409, "turn_running")


def test_a_kind_that_queues_messages_takes_them_in_order(talk, echo):
    echo.queues_messages = True
    later = [talk.post("messages", message=text).json()["turn"]["id"] for text in ("Two", "Three")]

    run_turn(later[1])
    assert not Turn.objects.exclude(status="queued").exists()
    work()

    said = [each["text"].removeprefix("You said: ") for each in talk.design["messages"]]
    assert said == ["Hello", "Hello", "Two", "Two", "Three", "Three"]


def test_only_so_many_messages_may_wait(talk, echo, monkeypatch):
    echo.queues_messages = True
    monkeypatch.setattr(admission, "MAX_WAITING", 2)

    answers = [talk.post("messages", message="More").json() for _ in range(2)]

    assert [each.get("code") for each in answers] == [None, "queue_full"]


def test_stop_also_stops_the_messages_that_wait(talk, echo):
    echo.queues_messages = True
    talk.post("messages", message="Two")

    talk.post("cancel")

    assert [turn.status for turn in Turn.objects.all()] == ["cancelled", "cancelled"]


def test_a_quick_turn_is_done_when_the_request_answers(transactional_db, talk, echo):
    work()
    echo.quick_work = lambda design, move: echo.run

    design = talk.post("messages", message="Now").json()

    assert (design["turn"]["status"], design["messages"][-1]["text"]) == ("done", "You said: Now")


def test_a_quick_turn_that_fails_keeps_the_message_and_nothing_else(talk, echo):
    def half_done(run):
        run.conclude("Done.", title="Changed")
        raise RuntimeError

    work()
    echo.quick_work = lambda design, move: half_done

    design = talk.post("messages", message="Now").json()

    assert (design["turn"]["status"], design["messages"][-1]["text"]) == ("failed", "Now")
    assert design["title"] != "Changed"
    numbers = list(Design.objects.get().events.values_list("number", flat=True))
    assert numbers == list(range(1, design["last_event"] + 1))


def test_a_move_on_an_older_revision_is_refused(talk):
    seen = talk.design["revision"]
    work()

    assert talk.post("messages", message="Hm", design_revision=seen).status_code == 409


def test_a_message_is_one_thing_at_a_time(talk):
    work()

    assert talk.post("messages").status_code == 400
    assert talk.post("messages", message="Hi", intent="retry").status_code == 400


def test_of_many_moves_at_once_exactly_one_is_admitted(transactional_db, talk, owner):
    work()
    design = Design.objects.get()

    def move(number):
        try:
            with acting_for(owner.organisation):
                return admit(
                    design, Move(action="message", text="Hi"), request_id=number, actor=owner
                )
        except Conflict:
            return None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        admitted = [turn for turn in pool.map(move, "12345678") if turn]

    assert len(admitted) == 1
    assert Turn.objects.count() == 2


def test_a_task_delivered_twice_runs_once(talk, echo):
    runs = []

    def step(run):
        runs.append(run)
        run_turn(str(run.turn.pk))
        run.conclude("Done")

    echo.step = step
    work()
    run_turn(talk.design["turn"]["id"])

    assert len(runs) == 1


def test_a_turn_works_as_its_own_organisation(talk, echo, organisation):
    echo.step = lambda run: run.conclude(current_organisation().name)
    turn_id = talk.design["turn"]["id"]

    with acting_for(None):
        run_turn(turn_id)

    assert talk.reply == organisation.name


def test_a_stopped_turn_writes_nothing_more(talk, echo):
    def step(run):
        run.start("one", "plan_fields", "Designing")
        talk.post("cancel")
        run.conclude("Too late")

    echo.step = step
    work()

    design = talk.design
    assert design["turn"]["status"] == "cancelled"
    assert design["turn"]["checklist"][0]["state"] == "stopped"
    assert len(design["messages"]) == 1


def test_a_worker_hears_of_a_stop_while_it_waits(transactional_db, talk, echo, monkeypatch):
    monkeypatch.setattr(leases, "HEARTBEAT_SECONDS", 0.01)
    heard = threading.Event()

    def step(run):
        talk.post("cancel")
        run.lost.wait(30)
        with pytest.raises(leases.LeaseLost):
            run.model.checkpoint()
        heard.set()

    echo.step = step
    work()

    assert heard.is_set()


def test_a_failed_turn_says_why_and_can_be_retried(talk, echo):
    echo.step = raising(EngineError("The model is away."))
    work()
    failed = talk.design["turn"]
    del echo.step

    talk.do("messages", intent="retry")

    assert (failed["status"], failed["error"]) == ("failed", "The model is away.")
    assert talk.reply == "You said: Hello"
    assert talk.post("messages", intent="retry").status_code == 409


def test_an_unexpected_error_is_logged_and_never_shown(talk, echo, caplog):
    echo.step = raising(ValueError("secret internals"))
    work()

    assert talk.design["turn"]["status"] == "failed"
    assert "secret internals" not in str(talk.design)
    assert "secret internals" in caplog.text


def test_with_no_model_a_turn_fails_and_says_what_to_do(talk, echo):
    echo.step = lambda run: run.model.ask(Word, instruction="Say", text="it")
    work()

    assert "SAYSO_ENGINE" in talk.design["turn"]["error"]


def test_what_was_open_comes_back_when_its_turn_comes_to_nothing(talk, echo):
    echo.step = lambda run: run.conclude("Look", gate=NewGate("plan", {"plan": 1}))
    work()
    gate = talk.design["gate"]

    during = talk.post("confirm", gate_id=gate["id"]).json()
    after = talk.post("cancel").json()

    assert (during["gate"], after["gate"]) == (None, gate)


@pytest.mark.parametrize("intent", ["confirm", "reject", "message", "answers"])
def test_an_intent_cannot_stand_in_for_an_approval_or_a_message(talk, echo, intent):
    echo.step = lambda run: run.conclude("Look", gate=NewGate("plan", {"plan": 1}))
    work()

    assert talk.post("messages", intent=intent).status_code == 400
    assert talk.design["gate"]


def test_an_answered_gate_cannot_be_answered_again(talk, echo):
    echo.step = lambda run: run.conclude("Look", gate=NewGate("plan", {"plan": 1}))
    work()
    gate_id = talk.design["gate"]["id"]
    talk.do("confirm", gate_id=gate_id)

    assert talk.post("reject", gate_id=gate_id).json()["code"] == "stale_gate"


def test_a_turn_keeps_sixty_activities_with_its_message(talk, echo):
    def step(run):
        for number in range(70):
            run.note(f"Step {number}")
        run.conclude("Done")

    echo.step = step
    work()

    assert talk.design["messages"][0]["activities"] == [f"Step {n}" for n in range(60)]


@pytest.mark.parametrize("stopped", [False, True])
def test_tokens_and_time_are_recorded_even_for_a_stopped_turn(talk, echo, stopped):
    def step(run):
        run.model = ScriptedEngine(Word={"word": "hi"}).session()
        for _ in range(2):
            run.model.ask(Word, instruction="Say", text="it")
        if stopped:
            talk.post("cancel")
        run.conclude("Done")

    echo.step = step
    work()

    turn = talk.design["turn"]
    assert (turn["model_calls"], turn["input_tokens"], turn["output_tokens"]) == (2, 20, 10)
    assert turn["seconds"] > 0
