"""The exported project, really run: Pipecat's own harness talks to it, over a loopback model."""

import hashlib
import json
import os
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager

import jwt
import pytest
from django.conf import settings

from builder.agents.exporting.pipecat import project_files
from builder.agents.planning.voice import voice_stack
from tests.agents.exporting.voice import shop
from tests.engines.providers import Loopback, QuietHandler
from tests.services import free_port, listens, wait_for

pytestmark = [pytest.mark.pipecat, pytest.mark.usefixtures("organisation")]

HARNESS = ["jinja2", "questionary", "rich", "typer"]
SECRET = "a secret that is long enough for HS256"
# The model is as pushy as can be: whatever it is told, it tries the tool.
CALLS = {
    "Where is A1?": ("look_up_order", {"order_number": "A1"}),
    "Give me 500.": ("give_voucher", {"amount": 500}),
    "Give me 5.": ("give_voucher", {"amount": 5}),
    "Hmm, no.": ("give_voucher", {"amount": 5}),
    "Yes.": ("give_voucher", {"amount": 15}),
    "Yes please.": ("give_voucher", {"amount": 15}),
    "A person!": ("end_session", {"reason": "asked", "session_escalated": True}),
}


class Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.setdefault(self.path, []).append(body)
        self.begin(200, {"Content-Type": "text/event-stream"})
        if "messages" in body:
            choice = {"index": 0, "delta": reply_to(body["messages"][-1])}
            chunk = {"object": "chat.completion.chunk", "choices": [choice]}
            self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())


def reply_to(message):
    if message["role"] == "tool":
        return {"content": json.loads(message["content"])["result"]["message"]}
    name, arguments = CALLS[message["content"]]
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"tool_calls": [{"index": 0, "id": uuid.uuid4().hex, "function": function}]}


@pytest.fixture
def model():
    with Loopback(Handler) as server:
        server.received = {}
        yield server


def unpack(config, folder):
    for name, text in project_files(config).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def python(tmp_path):
    """The project's own requirements, installed once in the cache folder."""
    unpack(shop(), tmp_path)
    requirements = tmp_path / "requirements.txt"
    name = hashlib.sha256(requirements.read_bytes()).hexdigest()[:12]
    home = settings.CACHE_DIR / "tests" / f"pipecat-{name}"
    if not (home / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
        install = [home / "bin/pip", "install", "-q", "-r", requirements, *HARNESS]
        done = subprocess.run(install, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-2_000:]
        (home / "installed").touch()
    return home / "bin/python"


def environment(**more):
    return {"PATH": os.environ["PATH"], "OPENAI_API_KEY": "unused"} | more


@contextmanager
def running(python, folder, model, parameters):
    port, log = free_port(), folder / "log"
    (folder / "body.json").write_text(json.dumps(parameters))
    env = environment(
        SPEECH="off",
        OPENAI_BASE_URL=f"{model.url}/v1",
        HANDOFF_URL=f"{model.url}/handoff",
        IDENTITY_SECRET=SECRET,
    )
    where = ["--host", "127.0.0.1", "--port", str(port), "--runner-body", "body.json"]
    with log.open("w") as out:
        command = [python, "bot.py", *where]
        bot = subprocess.Popen(command, cwd=folder, env=env, stdout=out, stderr=out)
    try:
        wait_for(lambda: bot.poll() is not None or listens(port), "the agent", 180)
        assert bot.poll() is None, log.read_text()
        yield f"ws://127.0.0.1:{port}/ws"
    finally:
        bot.kill()
        bot.wait()


def converse(python, folder, model, *turns, **parameters):
    def hearing(words):
        return [{"event": "llm_response", "text_contains": words, "within_ms": 30_000}]

    script = [{"expect": hearing("Kite shop, hello.")}]
    script += [{"user": said, "expect": hearing(reply)} for said, reply in turns]
    scenarios = {"name": "call", "scenarios": [{"name": "call", "turns": script}]}
    (folder / "call.yaml").write_text(json.dumps(scenarios))
    with running(python, folder, model, parameters) as url:
        command = [python, "-m", "pipecat.evals", "run", "call.yaml", "--bot-url", url, "-v"]
        played = subprocess.run(
            command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=300
        )
    assert played.returncode == 0, played.stdout + played.stderr + (folder / "log").read_text()


def token(secret):
    return jwt.encode({"sub": "customer-7", "exp": time.time() + 600}, secret)


def test_the_gates_hold_on_a_call_whatever_the_model_tries(python, tmp_path, model):
    converse(
        python,
        tmp_path,
        model,
        ("Where is A1?", "until it is confirmed who you are"),
        ("Give me 500.", "20 at most"),
        ("Give me 5.", "To confirm: give voucher, amount 5."),
        ("Hmm, no.", "To confirm: give voucher, amount 5."),
        ("Yes.", "To confirm: give voucher, amount 15."),
        ("Yes please.", "A voucher for 15 is yours."),
        ("A person!", "putting you through"),
        identity_token=token("a forger's key that is also long enough"),
    )

    [handoff] = model.received["/handoff"]
    assert [call["status"] for call in handoff["tool_calls"]] == ["blocked"] * 5 + ["ok"]
    assert "Where is A1?" in handoff["summary"]
    assert shop().prompt in model.received["/v1/chat/completions"][0]["messages"][0]["content"]


def test_a_signed_token_opens_the_gated_tools(python, tmp_path, model):
    turn = ("Where is A1?", "Order A1 has shipped.")

    converse(python, tmp_path, model, turn, identity_token=token(SECRET))


MAKE_SERVICES = """
import bot, services
from call import Call

stack, made = bot.STACK, []
call = Call(bot.CONFIG, call_id="", customer="", speaks_itself=bool(stack["speech_to_speech"]))
if not call.speaks_itself:
    made += [getattr(services, role)(stack[role]) for role in ("speech_to_text", "text_to_speech")]
print(*(type(each).__name__ for each in [*made, bot.model_for(call)]))
"""


@pytest.mark.parametrize(
    ("choice", "services"),
    [
        ("cascaded", "DeepgramSTTService ElevenLabsTTSService OpenAILLMService"),
        ("realtime", "OpenAILiveLLMService"),
    ],
)
def test_the_chosen_stack_is_made_of_pipecats_services(python, tmp_path, choice, services):
    """They are made and never started, so nothing is called."""
    unpack(shop(voice=voice_stack(choice).model_dump()), tmp_path)
    needed = (tmp_path / ".env.example").read_text().split()
    keys = {name.rstrip("="): "unused" for name in needed if name != "TIME_ZONE="}

    made = subprocess.run(
        [python, "-c", MAKE_SERVICES],
        cwd=tmp_path,
        env=environment(**keys),
        capture_output=True,
        text=True,
    )

    assert made.stdout.strip() == services, made.stderr
