"""The commands and the environment of compose.yaml, as plain processes on loopback.

Nothing here needs Docker, so nothing here shows that the image builds. The proxy is left out.
"""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx2
import psycopg
import pytest
import yaml
from redis import Redis

from config.timers import RAN_KEY
from tests import services
from tests.any_model import AnyModel
from tests.deployment.test_turns import approval, at_the_plan, settled
from tests.installation import SAYSO, Installation
from tests.services import find_program, free_port, listens, wait_for

ROOT = Path(__file__).parents[2]
DOMAIN = "sayso.example"
AS_THE_PROXY = {"Host": DOMAIN, "X-Forwarded-Proto": "https"}

pytestmark = pytest.mark.skipif(
    not os.environ["REDIS_URL"], reason="It runs once, with the tests on PostgreSQL and Redis."
)


def filled_in(model):
    """The example of .env, with its blanks filled."""
    example = dict(re.findall(r"^(\w+)=(.*)", (ROOT / "deploy/example.env").read_text(), re.M))
    chosen = {name: value or secrets.token_hex(32) for name, value in example.items()}
    return chosen | {"SAYSO_DOMAIN": DOMAIN} | model.environment


def read_compose(env):
    def value(found):
        return env.get(found[1], found[3]) if found[2] == "-" else env[found[1]]

    text = re.sub(r"\$\{(\w+)(?::([-?])([^}]*))?\}", value, (ROOT / "compose.yaml").read_text())
    return yaml.safe_load(text)["services"]


class Stack:
    def __init__(self, folder, env, ending):
        self.folder, self.env, self.ending = folder, env, ending
        self.services, self.processes, self.ports = read_compose(env), {}, {}
        self.addresses = {"database:5432": self._database(), "redis:6379": self._redis()}

    def _database(self):
        url = self.ending.enter_context(services.postgresql())
        address = re.search("@(.+)/", url)[1]
        self.superuser = f"postgres://admin@{address}"
        with psycopg.connect(f"{self.superuser}/postgres", autocommit=True) as admin:
            admin.execute("DROP DATABASE sayso")
            admin.execute("DROP ROLE sayso")
        database = self.services["database"]
        script = ROOT / database["volumes"][0].split(":")[0]
        words = ["-v", "ON_ERROR_STOP=1", "-f", script, f"{self.superuser}/postgres"]
        env = os.environ | database["environment"]
        subprocess.run([find_program("psql", "postgresql"), *words], env=env, check=True)
        return address

    def _redis(self):
        port = free_port()
        words = [*self.services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(port)]
        self._spawn("redis", words, os.environ)
        wait_for(lambda: listens(port), "Redis")
        return f"127.0.0.1:{port}"

    def container(self, service):
        env = self.env | self.services[service]["environment"]
        for name, address in self.addresses.items():
            env = {key: value.replace(name, address) for key, value in env.items()}
        return Installation(self.folder, env)

    def up(self, service, name):
        self.ports[name] = free_port()
        on_loopback = {"sayso": SAYSO, "0.0.0.0": "127.0.0.1", "8000": str(self.ports[name])}
        words = [on_loopback.get(word, word) for word in self.services[service]["command"]]
        # A folder each, as on several machines: no lock file can be what keeps them in step.
        env = self.container(service).env | {"SAYSO_DATA": str(self.folder / name)}
        self._spawn(name, words, env)

    def _spawn(self, name, words, env):
        with (
            (self.folder / f"{name}.out").open("w") as out,
            (self.folder / f"{name}.log").open("w") as log,
        ):
            process = subprocess.Popen(
                words, env=env, cwd=self.folder, stdout=out, stderr=log, start_new_session=True
            )
        self.processes[name] = process
        self.ending.callback(process.wait)
        self.ending.callback(process.kill)

    def is_ready(self, name):
        assert self.processes[name].poll() is None, (self.folder / f"{name}.log").read_text()
        return re.search("is running at|is ready for", (self.folder / f"{name}.out").read_text())

    def log(self, name):
        return [json.loads(line) for line in (self.folder / f"{name}.log").read_text().splitlines()]

    def timekeepers(self):
        said = {name: [line["message"] for line in self.log(name)] for name in self.ports}
        return [name for name in said if "This worker runs the timers." in said[name]]

    def doctor(self, **env):
        ran = self.container("web").run("doctor", **env)
        assert ran.returncode == ("FAULT" in ran.stdout), ran.stderr
        return {line[6:19].strip(): line for line in ran.stdout.splitlines() if "FAULT" in line}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Everything starts at once on an empty database, with one more worker for builds."""
    with ExitStack() as ending:
        model = ending.enter_context(AnyModel())
        stack = Stack(tmp_path_factory.mktemp("compose"), filled_in(model), ending)
        for service, described in stack.services.items():
            copies = described.get("scale", 1) + (service == "builds")
            for number in range(copies if "build" in described else 0):
                stack.up(service, f"{service}-{number + 1}")
        wait_for(lambda: all(map(stack.is_ready, stack.ports)), "every process", 300)
        yield stack


@pytest.fixture(scope="module")
def apis(stack):
    token = stack.container("web").run("token", "author@example.com").stdout.strip()
    headers = AS_THE_PROXY | {"Authorization": f"Bearer {token}"}
    addresses = [f"http://127.0.0.1:{stack.ports[name]}/api/v1" for name in ("web-1", "web-2")]
    return [
        httpx2.Client(base_url=url, headers=headers, trust_env=False, timeout=90)
        for url in addresses
    ]


def test_a_brief_to_one_server_is_built_through_the_other(stack, apis):
    design = at_the_plan(apis[0])
    path, body = approval(design)
    apis[1].post(path, json=body)

    assert settled(apis[0], design)["workspace_id"]
    assert stack.doctor() == {}


def test_the_images_health_check_passes_for_a_server_alone(stack):
    check = json.loads(re.search(r"^ +CMD (.+)", (ROOT / "Dockerfile").read_text(), re.M)[1])

    def probe(name):
        words = [word.replace("8000", str(stack.ports[name])) for word in check[1:]]
        return subprocess.run([sys.executable, *words], capture_output=True).returncode

    assert (probe("web-1"), probe("turns-1")) == (0, 1)


def test_one_worker_runs_the_timers_and_another_takes_over_when_it_dies(stack):
    (first,) = stack.timekeepers()

    stack.processes[first].kill()

    wait_for(lambda: stack.timekeepers() == ["builds-1", "builds-2"], "the other to take over")


def test_the_doctor_names_a_superuser_and_the_queues_that_nobody_serves(stack):
    for name in ("builds-1", "builds-2"):
        stack.processes[name].send_signal(signal.SIGTERM)
    assert {stack.processes[name].wait(60) for name in ("builds-1", "builds-2")} <= {0, -9}
    with Redis.from_url(stack.container("web").env["REDIS_URL"]) as redis:
        redis.set(RAN_KEY, float(redis.get(RAN_KEY)) - 60)  # Sooner than waiting for it.

    faults = stack.doctor(DATABASE_URL=f"{stack.superuser}/sayso")

    assert faults.keys() == {"Row security", "Workers", "Timers"}
    assert "is a superuser" in faults["Row security"]
    assert "builds, deliveries. Run `sayso worker --queue builds`." in faults["Workers"]
