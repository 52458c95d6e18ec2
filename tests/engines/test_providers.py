"""Each adapter, with its real SDK, against a loopback server."""

import json
import time
from email.utils import formatdate
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from studio.accounts.models import User
from studio.engines import registry
from studio.engines.errors import BadReply, EngineError, Overflow, TransientError
from studio.engines.seam import Request
from tests.engines.providers import (
    KEY,
    PROVIDER_WORDS,
    ChatServer,
    Failure,
    MessagesServer,
    Raw,
    ResponsesServer,
    Said,
    Silence,
)


class Column(BaseModel):
    title: str = Field(max_length=20)
    type: Literal["text", "date"] = "text"
    options: list[Annotated[str, Field(max_length=8)]] | None = Field(None, max_length=2)


class Table(BaseModel):
    main: Column = Field(description="The first column.")
    others: list[Column] = Field(default=[], max_length=2)
    rows: int = Field(1, ge=1, le=10)


GOOD = {"main": {"title": "الاسم 🙂 <b>'"}}


class Stop(Exception):
    pass


@pytest.fixture(params=[ChatServer, ResponsesServer, MessagesServer])
def server(request, settings):
    with request.param(GOOD) as server:
        for name, value in server.environment.items():
            setattr(settings, name.removeprefix("SAYSO_"), value)
        yield server


def open_session(checkpoint=lambda: None):
    return registry.open_session(registry.configured(), checkpoint)


def ask(session=None, text="A dentist", **more):
    return (session or open_session()).ask(Table, instruction="Design it.", text=text, **more)


def complete_once():
    return open_session().engine.complete(Request("model", "Design it.", [], "Hi", Table, 50))


def test_an_answer_comes_back_typed_and_counted(server, settings):
    settings.STRONG_MODEL = "big"
    session = open_session()
    example = Table(main=Column(title="Loaf"))

    answer = ask(session, tier="strong", examples=[("A baker", example)])

    assert answer.main.title == GOOD["main"]["title"]
    assert (session.usage.input_tokens, session.usage.output_tokens) == (30, 7)
    [asked] = server.requests
    assert (asked.body["model"], asked.text) == ("big", "A dentist")
    assert asked.instruction.startswith("Design it.")
    assert "Loaf" in json.dumps(asked.body)
    assert asked.schema["properties"]["others"]["description"] == "At most 2 items."


def test_an_empty_question_is_still_accepted(server):
    assert ask(text=" ").rows == 1


def test_an_answer_a_little_past_its_bounds_is_trimmed(server):
    column = {"title": "Date of the next recall visit", "options": ["Scheduled", "b", "c"]}
    server.answers = {"main": column, "others": [column] * 3}

    answer = ask()

    assert answer.main == Column(title="Date of the next", options=["Schedule", "b"])
    assert answer.others == [answer.main] * 2


@pytest.mark.parametrize(
    "answer",
    [
        Said("Sorry, no."),
        Said('{"main": {"title": "\\ud800"}}'),
        {"main": {"title": "far too long " * 9}},
        Raw(b"<html>Sign in</html>", "text/html"),
        Raw(b"{}", "application/json"),
        Raw(b"{", "application/json"),
    ],
)
def test_nonsense_is_a_bad_reply(server, answer):
    server.answers = answer
    with pytest.raises(BadReply):
        ask()


def test_passing_trouble_is_tried_six_times_in_all(server):
    server.answers = [Failure(429), Failure(529), Failure(408), Failure(500)]
    with pytest.raises(TransientError):
        ask()
    assert len(server.requests) == 6


@pytest.mark.parametrize(
    ("failure", "advice"),
    [
        (Failure(429, "insufficient_quota"), "no credit"),
        (Failure(429, "enforced_spend_limit_reached"), "no credit"),
        (Failure(400, message="Your credit balance is too low"), "no credit"),
        (Failure(404), "SAYSO_FAST_MODEL"),
        (Failure(400), "structured output"),
        (Failure(400, "context_length_exceeded"), "shorter"),
        (Failure(400, message="prompt is too long: 9 tokens > 8 maximum"), "shorter"),
    ],
)
def test_a_lasting_failure_is_not_retried_and_says_what_to_do(server, failure, advice):
    server.answers = failure
    with pytest.raises(EngineError, match=advice) as caught:
        ask()
    assert len(server.requests) == 1
    assert PROVIDER_WORDS not in str(caught.value)


def test_a_wrong_key_is_never_repeated(server, settings, caplog):
    settings.OPENAI_API_KEY = settings.ANTHROPIC_API_KEY = f"{KEY}-wrong"
    with pytest.raises(EngineError, match="_API_KEY") as caught:
        ask()
    assert KEY not in str(caught.value) + caplog.text + repr(open_session().engine.service)
    assert caught.value.__cause__ is None


def test_retry_after_is_read_in_every_form(server):
    in_a_minute = formatdate(time.time() + 60, usegmt=True)
    for headers, seconds in [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After-Ms": "1500"}, 1.5),
        ({"Retry-After": in_a_minute}, pytest.approx(45, abs=15)),
        ({"Retry-After": "soon"}, None),
    ]:
        server.answers = Failure(429, headers=headers)
        with pytest.raises(TransientError) as caught:
            complete_once()
        assert caught.value.retry_after == seconds


def test_each_way_of_stopping_has_its_own_error(server):
    endings = {
        ChatServer: {"length": Overflow, "content_filter": EngineError},
        ResponsesServer: {
            "max_output_tokens": Overflow,
            "content_filter": EngineError,
            "refusal": EngineError,
            "invalid_prompt": EngineError,
            "server_error": TransientError,
        },
        MessagesServer: {
            "max_tokens": Overflow,
            "model_context_window_exceeded": Overflow,
            "refusal": EngineError,
            "schema_enforcement_failed": BadReply,
            "pause_turn": BadReply,
        },
    }
    for stop, expected in endings[type(server)].items():
        server.answers = Said(json.dumps(GOOD), stop)
        with pytest.raises(EngineError) as caught:
            ask()
        assert caught.type is expected, stop


def test_stop_hangs_up_and_a_checkpoint_may_use_the_database(server, db):
    server.answers = silence = Silence()

    def checkpoint():
        if not User.objects.exists() and silence.reached.is_set():
            raise Stop

    with pytest.raises(Stop):
        ask(open_session(checkpoint))
    assert silence.hung_up.wait(10)


def test_a_silent_provider_meets_our_deadline(server, settings):
    server.answers, settings.MODEL_SECONDS = Silence(), 0.05
    with pytest.raises(TransientError, match="too long"):
        complete_once()


def test_an_unreachable_provider_is_worth_another_try(server):
    server.__exit__()
    with pytest.raises(TransientError, match="could not be reached"):
        complete_once()


@pytest.mark.parametrize("server", [ResponsesServer], indirect=True)
def test_openai_is_told_not_to_store_the_conversation(server):
    ask()
    assert server.requests[0].body["store"] is False


@pytest.mark.parametrize("server", [ChatServer], indirect=True)
def test_a_compatible_server_may_wrap_its_json(server):
    server.answers = Said(f"<think>Hm.\n</think>\n```json\n{json.dumps(GOOD)}\n```\n")
    assert ask().main.title == GOOD["main"]["title"]
