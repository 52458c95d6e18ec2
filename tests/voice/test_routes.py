from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress

import numpy as np
import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from studio.conversations.designs import create_design
from studio.engines.errors import EngineError
from studio.errors import Refusal
from studio.voice import recogniser as module
from studio.voice.audio import read_clip
from tests.services import wait_for
from tests.voice.sounds import silence, tone, wav
from tests.voice.stand_ins import ScriptedWhisper

HTMX = {"HX-Request": "true"}


@pytest.fixture
def whisper(monkeypatch):
    return ScriptedWhisper(monkeypatch)


@pytest.fixture
def ready(whisper):
    whisper.recogniser.prepare()
    wait_for(lambda: whisper.recogniser.status().phase == "ready", "Whisper")
    return whisper


@pytest.fixture
def client(client_as, editor):
    return client_as(editor)


def transcribe(client, clip, query=""):
    return client.post(f"/voice/transcribe{query}", clip, "audio/wav", headers=HTMX)


def test_a_clip_comes_back_as_words(client, ready):
    ready.phrases = ["Olá <b>"]
    assert transcribe(client, wav(tone(30)), "?language=pt-BR").json() == {"text": "Olá <b>"}
    [(samples, language)] = ready.clips
    assert language == "pt"
    assert np.allclose(samples, tone(30), atol=1e-4)


@pytest.mark.parametrize(
    ("clip", "query", "status", "cause"),
    [
        pytest.param(b"", "", 400, "not a WAV", id="empty"),
        pytest.param(b"OggS" * 50, "", 400, "not a WAV", id="another format"),
        pytest.param(wav(tone(1), rate=8000), "", 400, "16 kHz", id="rate"),
        pytest.param(wav(tone(1), channels=2), "", 400, "mono", id="stereo"),
        pytest.param(wav(tone(1))[:-101], "", 400, "incomplete", id="cut off"),
        pytest.param(wav(silence(30.01)), "", 413, "30 seconds", id="just too long"),
        pytest.param(wav(silence(100)), "", 413, "30 seconds", id="far too long"),
        pytest.param(wav(tone(1)), "?language=<|en|>", 400, "language", id="language"),
    ],
)
def test_a_bad_clip_is_refused_with_its_cause(client, ready, clip, query, status, cause):
    response = transcribe(client, clip, query)
    assert (response.status_code, ready.clips) == (status, [])
    assert cause in response.text


@given(st.integers(0, 43), st.binary(min_size=1, max_size=4))
def test_a_damaged_header_is_read_or_refused(at, damage):
    clip = wav(tone(0.01))
    with suppress(Refusal):
        assert len(read_clip(clip[:at] + damage + clip[at + len(damage) :])) <= 160


@pytest.mark.parametrize("route", ["voice-model", "voice-transcribe"])
def test_only_editors_may_use_whisper(client, client_as, viewer, whisper, route):
    client.logout()
    assert client.post(reverse(route)).url.startswith(reverse("sign-in"))
    assert client_as(viewer).post(reverse(route)).status_code == 403
    assert whisper.recogniser.status().phase == "idle"


def test_without_the_extra_the_status_gives_the_command(client, whisper, monkeypatch):
    monkeypatch.setattr(module, "EXTRA", ["not_installed"])
    status = client.post("/voice/model").json()
    assert (status["phase"], status["command"]) == ("missing", "bin/install --voice")
    assert transcribe(client, wav(tone(1))).status_code == 409


def test_a_download_shows_progress_and_can_be_tried_again(client, whisper):
    def status():
        return client.get("/voice/model").json()

    whisper.may_load.clear()
    whisper.failure = EngineError("The disk is full.")
    assert status()["phase"] == "idle"
    client.post("/voice/model")
    wait_for(lambda: status()["progress"] == 0.4, "progress")
    whisper.may_load.set()
    wait_for(lambda: status()["message"] == "The disk is full.", "the failure")

    whisper.failure = None
    client.post("/voice/model")
    wait_for(lambda: status()["phase"] == "ready", "Whisper")


def test_clips_take_turns_and_only_a_few_may_wait(ready):
    ready.may_answer.clear()
    with ThreadPoolExecutor(module.MOST_CLIPS + 1) as pool:
        jobs = [pool.submit(ready.recogniser.transcribe, tone(1), "en")]
        wait_for(lambda: ready.clips, "the first clip")
        with pytest.raises(module.Busy):
            ready.recogniser.transcribe(tone(1), "en", draft=True)
        for _ in range(module.MOST_CLIPS):
            jobs.append(pool.submit(ready.recogniser.transcribe, tone(1), "en"))
        assert isinstance(next(as_completed(jobs)).exception(), module.Busy)
        assert len(ready.clips) == 1
        ready.may_answer.set()
    assert len(ready.clips) == module.MOST_CLIPS


def test_a_phrase_counts_once_and_only_from_the_author(client, client_as, editor, owner, outsider):
    design, _ = create_design(type="page", prompt="", creation_key="k", actor=editor)
    url = reverse("voice-phrase", args=[design.pk])
    for id in ("one", "one", "two"):
        assert client.post(url, {"id": id, "text": "warmer"}).status_code == 204
    assert client.post(url, {"id": "three", "text": " "}).status_code == 400
    for stranger in (owner, outsider):
        assert client_as(stranger).post(url, {"id": "four", "text": "red"}).status_code == 404
    assert [message.text for message in design.messages.filter(role="user")] == ["warmer"] * 2
