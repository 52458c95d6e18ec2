import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from studio import work as background
from studio.conversations import leases, tasks
from studio.conversations.models import Turn
from studio.conversations.run import Run
from studio.engines.errors import EngineError
from tests.conversations.helpers import work
from tests.services import wait_for


def lose_a_worker():
    """A worker takes the turn, and is not heard from again."""
    turn = Turn.objects.get(status="queued")
    assert leases.claim(turn)
    run = Run(turn)
    run.note("Half way")
    tasks.expire_leases()
    tasks.rescue_turns()
    return run


def grow_old():
    Turn.objects.update(created_at=timezone.now() - timedelta(minutes=31))


def test_a_turn_whose_worker_died_starts_again(talk):
    lose_a_worker()
    work()

    assert talk.reply == "You said: Hello"
    assert talk.design["messages"][0]["activities"] == []


def test_a_replaced_worker_cannot_write(talk, echo):
    slow = lose_a_worker()

    def step(run):
        with pytest.raises(leases.LeaseLost):
            slow.conclude("From the old worker")
        run.conclude("From the new worker")

    echo.step = step
    work()

    assert [each["text"] for each in talk.design["messages"]] == ["Hello", "From the new worker"]


def test_a_turn_that_loses_two_workers_is_interrupted_and_can_be_retried(talk):
    lose_a_worker()
    lose_a_worker()

    assert talk.design["turn"]["status"] == "interrupted"
    talk.do("messages", intent="retry")
    assert talk.reply == "You said: Hello"


def test_a_lost_task_is_sent_again_but_a_fresh_one_is_not(talk, monkeypatch):
    sent = []
    monkeypatch.setattr(tasks, "dispatch", sent.append)

    tasks.rescue_turns()
    assert sent == []
    tasks.expire_leases()
    tasks.rescue_turns()
    tasks.rescue_turns()

    assert [str(turn.pk) for turn in sent] == [talk.design["turn"]["id"]]


def test_a_turn_past_the_wall_limit_is_stopped(talk):
    leases.claim(Turn.objects.get())
    grow_old()

    tasks.rescue_turns()

    turn = talk.design["turn"]
    assert turn["status"] == "failed"
    assert "30 minutes" in turn["error"]


def test_a_turn_that_no_worker_ever_takes_says_so(talk):
    grow_old()

    tasks.rescue_turns()

    assert "No worker" in talk.design["turn"]["error"]


def test_the_heartbeat_keeps_a_slow_turn_alive(transactional_db, talk, echo, monkeypatch):
    monkeypatch.setattr(leases, "HEARTBEAT_SECONDS", 0.01)

    def step(run):
        tasks.expire_leases()
        wait_for(lambda: Turn.objects.get().check_at > timezone.now(), "a heartbeat")
        tasks.rescue_turns()
        run.conclude("Still mine")

    echo.step = step
    work()

    assert talk.reply == "Still mine"


def test_a_shutdown_hands_the_turn_back_however_often_it_happens(talk, echo, monkeypatch):
    monkeypatch.setattr(background, "stopping", threading.Event())

    def step(run):
        background.stopping.set()
        raise EngineError("The model was shut down too.")

    echo.step = step
    for _ in range(3):
        work()
        background.stopping.clear()
        tasks.rescue_turns()
    del echo.step
    work()

    assert talk.reply == "You said: Hello"


def test_listeners_are_told_when_a_turn_starts_again(talk):
    seen = talk.design["revision"]

    lose_a_worker()

    assert talk.design["revision"] > seen
    assert Turn.objects.get().events.last().type == "assistant:agent"


def test_a_waiting_message_goes_on_at_once_when_the_turn_before_it_is_ended(
    talk, echo, monkeypatch
):
    echo.queues_messages = True
    leases.claim(Turn.objects.get())
    grow_old()
    waiting = talk.post("messages", message="Two").json()["turn"]["id"]
    sent = []
    monkeypatch.setattr(tasks, "dispatch", sent.append)

    tasks.rescue_turns()

    assert [str(turn.pk) for turn in sent] == [waiting]


def test_one_heartbeat_tells_a_lost_lease_from_those_still_held(
    transactional_db, talk, monkeypatch
):
    monkeypatch.setattr(leases, "HEARTBEAT_SECONDS", 0.01)
    ours, replaced = Turn.objects.get(), Turn.objects.get()
    assert leases.claim(ours) and not leases.claim(replaced)
    kept, lost = threading.Event(), threading.Event()

    with leases.heartbeat(ours, kept), leases.heartbeat(replaced, lost):
        assert lost.wait(20)

    assert not kept.is_set()
