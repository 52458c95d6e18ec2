"""The real child process and the real llama.cpp server, on a tiny made-up model."""

import os
import subprocess
import sys
import time
from typing import Literal

import httpx2
import psutil
import pytest
from pydantic import BaseModel, Field

from studio.engines import registry
from studio.engines.errors import EngineError, Overflow
from studio.engines.local import supervisor
from studio.engines.local.install import SHORT_LIST
from studio.engines.providers import schemas
from tests.engines.hub import tiny_model

ANOTHER_PROCESS = """
import django, sys
django.setup()
from studio.engines import registry
registry.prepare()
sys.stdin.read()
"""


class Pick(BaseModel):
    kinds: list[Literal["text", "date", "money"]] = Field(min_length=12, max_length=12)
    rows: int = Field(1, ge=1, le=5)


@pytest.fixture(autouse=True)
def _local(hub, settings, monkeypatch):
    settings.ENGINE, settings.LOCAL_THREADS = "local", 1
    monkeypatch.setattr(supervisor, "STANDBY_SECONDS", 0.02)
    hub.offer(SHORT_LIST[-1].repo, tiny_model())


def ask(text="A shop", checkpoint=lambda: None, **more):
    session = registry.open_session(registry.configured(), checkpoint)
    examples = [("A farm", Pick(kinds=["text"] * 12))]
    return session.ask(Pick, instruction="Pick.", examples=examples, text=text, **more)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, registry.status()
        time.sleep(0.02)


def host():
    return supervisor.noticeboard().read()


def test_a_first_question_waits_for_the_model_and_gets_compact_json(monkeypatch):
    written = []
    monkeypatch.setattr(schemas, "trimmed", lambda text, model: written.append(text) or text)

    answer = ask()

    assert written == [answer.model_dump_json()]
    assert (registry.status().ready, registry.status().model) == (True, SHORT_LIST[-1].label)
    assert ask() == answer
    assert any(ask(attempt=1) != answer for _ in range(5))
    with pytest.raises(Overflow, match="cut off"):
        ask(max_tokens=3)
    with pytest.raises(Overflow, match="shorter"):
        ask("word " * 2000)


def test_the_server_is_private_and_ends_on_shutdown():
    registry.prepare()
    until(lambda: registry.status().ready)
    state = host()

    assert state.url.startswith("http://127.0.0.1:")
    assert httpx2.post(f"{state.url}/chat/completions", json={}, trust_env=False).status_code == 401
    assert state.key not in " ".join(psutil.Process(state.pid).cmdline())
    registry.shutdown()
    assert not psutil.pid_exists(state.pid)
    assert registry.status().phase == "off"


def test_stop_ends_the_wait_for_the_model():
    def checkpoint():
        if supervisor.is_running():
            raise InterruptedError

    with pytest.raises(InterruptedError):
        ask(checkpoint=checkpoint)


def test_a_crashed_server_is_started_again():
    answer, first = ask(), host()
    psutil.Process(first.pid).kill()

    assert ask() == answer
    assert host().pid != first.pid


def test_a_server_that_keeps_crashing_is_reported(monkeypatch):
    monkeypatch.setattr(supervisor, "HOST", [sys.executable, "-S", "-c", "raise SystemExit(9)"])
    with pytest.raises(EngineError, match=r"keeps stopping.*model\.log"):
        ask()
    assert registry.status().phase == "failed"


def test_a_missing_system_library_is_named_before_any_download(hub, tmp_path, monkeypatch):
    (tmp_path / "xllamacpp.py").write_text("raise ImportError('libgomp.so.1: no such file')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(EngineError, match=r"libgomp\.so\.1.*apt install"):
        ask()
    assert hub.requests == []


def test_a_damaged_model_is_reported_and_preparing_again_tries_again(settings, tmp_path):
    damaged = tmp_path / "mine.gguf"
    damaged.write_bytes(b"GGUF and then nothing")
    settings.LOCAL_MODEL = str(damaged)
    with pytest.raises(EngineError, match=r"mine\.gguf is damaged"):
        ask()
    assert registry.status().phase == "failed"

    settings.LOCAL_MODEL = ""
    registry.prepare()

    assert registry.status().phase != "failed"
    until(lambda: registry.status().ready)


def test_processes_share_one_server_which_dies_with_its_parent_and_is_replaced(settings):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "SAYSO_DATA": str(settings.DATA_DIR),
        "SAYSO_CACHE": str(settings.CACHE_DIR),
        "SAYSO_ENGINE": "local",
        "SAYSO_LOCAL_MODEL": "",
        "SAYSO_LOCAL_THREADS": "1",
    }
    command = [sys.executable, "-c", ANOTHER_PROCESS]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE) as other:
        until(lambda: registry.status().ready)
        theirs = host()
        answer = ask()
        assert host() == theirs
        other.kill()

    until(lambda: registry.status().ready and host().pid != theirs.pid)
    assert ask() == answer
