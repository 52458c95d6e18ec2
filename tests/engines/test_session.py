import contextvars
import threading

import pytest
from pydantic import BaseModel

from studio.engines import session as sessions
from studio.engines.errors import BadReply, EngineError, Overflow, TransientError
from studio.engines.seam import Reply
from tests.scripted import ScriptedEngine

BUSY = TransientError("Busy.")


class Name(BaseModel):
    name: str


def ask(session):
    return session.ask(Name, instruction="Name it.", text="A shop")


def test_five_transient_errors_are_survived_and_counted():
    session = ScriptedEngine(Name=[*[BUSY] * 5, {"name": "Ada"}]).session()

    assert ask(session).name == "Ada"
    usage = session.usage
    assert (usage.calls, usage.input_tokens, usage.output_tokens) == (6, 10, 5)
    assert usage.seconds > 0


@pytest.mark.parametrize(
    ("answer", "error", "calls"),
    [
        (BUSY, TransientError, 6),
        (EngineError("No."), EngineError, 1),
        ({"other": 1}, BadReply, 1),
        (Reply('{"name": "A', 1, 1, cut_off=True), Overflow, 1),
    ],
)
def test_only_transient_errors_are_retried_and_five_times_at_most(answer, error, calls):
    engine = ScriptedEngine(Name=answer)
    with pytest.raises(error):
        ask(engine.session())
    assert len(engine.requests) == calls


def test_the_pause_is_what_the_provider_asks_for_within_reason(monkeypatch):
    pauses = []
    monkeypatch.setattr(sessions.ModelSession, "_pause", lambda _, seconds: pauses.append(seconds))
    waits = [TransientError("Busy.", retry_after=seconds) for seconds in (7, 86400)]

    ask(ScriptedEngine(Name=[*waits, {"name": "Ada"}]).session())

    assert pauses == [7, sessions.LONGEST_PAUSE_SECONDS]


def test_stop_ends_a_pause():
    engine = ScriptedEngine(Name=TransientError("Busy.", retry_after=60))

    def checkpoint():
        if engine.requests:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        ask(engine.session(checkpoint=checkpoint))
    assert len(engine.requests) == 1


def test_each_runs_steps_together_in_order_and_in_the_callers_context():
    session = ScriptedEngine(concurrency=3, Name={"name": "Ada"}).session()
    together, tenant = threading.Barrier(3), contextvars.ContextVar("tenant")
    tenant.set("acme")

    def step(number):
        together.wait(10)
        return number, ask(session).name, tenant.get()

    assert session.each(step, range(6)) == [(number, "Ada", "acme") for number in range(6)]
    assert session.usage.output_tokens == 30


@pytest.mark.parametrize("concurrency", [1, 3])
def test_each_passes_on_a_steps_failure(concurrency):
    with pytest.raises(ZeroDivisionError):
        ScriptedEngine(concurrency).session().each(lambda number: 1 / number, [1, 0, 2])
