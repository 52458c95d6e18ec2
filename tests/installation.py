"""A real installation: `sayso start` in a process of its own, on an empty data folder.

When the tests are handed PostgreSQL and Redis, it uses those, with a Celery worker.
"""

import os
import re
import signal
import subprocess
import sys
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil
import psycopg

from tests.services import free_port, listens, wait_for

SAYSO = Path(sys.executable).with_name("sayso")
INHERITED_SETTINGS = ("SAYSO_", "OPENAI_", "ANTHROPIC_", "DJANGO_")


class Installation:
    def __init__(self, folder, env):
        self.folder, self.port, self.processes = folder, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        ours = {k: v for k, v in os.environ.items() if not k.startswith(INHERITED_SETTINGS)}
        ours |= {"SAYSO_CACHE": os.environ.get("SAYSO_CACHE", "")}
        if env.get("SAYSO_ENGINE") != "local":
            ours["HF_HUB_OFFLINE"] = "1"
        self.env = ours | {"SAYSO_DATA": str(folder / "data"), "SAYSO_ENGINE": "none"} | env

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def first_account_link(self):
        return re.search(r"one-time link:\n(\S+)", self.output)[1]

    def start(self):
        self.start_server()
        if self.env["REDIS_URL"]:
            self.start_worker()

    def start_server(self):
        self.processes.insert(0, self._spawn("start", "--port", str(self.port), "--no-browser"))
        wait_for(lambda: self._alive() and listens(self.port), "the server")
        wait_for(lambda: "is running" in self.output, "the greeting")

    def start_worker(self, **env):
        self.processes.append(self._spawn("worker", **env))

    def kill(self, command):
        """`kill -9` for the process that runs `start`, or the one that runs `worker`."""
        process = self.running(command)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait(60)
        self.processes.remove(process)

    @contextmanager
    def frozen(self, command):
        process = self.running(command)
        process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            process.send_signal(signal.SIGCONT)

    def stop(self, how):
        """Signal every process, and return the server's exit code."""
        for process in self.processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, how)
        codes = [process.wait(60) for process in self.processes]
        self.processes = []
        return codes[0] if codes else None

    def terminate(self):
        """SIGTERM, as `kill` sends it. Returns the exit codes, and whatever was left running."""
        children = [c for p in self.processes for c in psutil.Process(p.pid).children(True)]
        for process in self.processes:
            process.terminate()
        codes = {process.wait(60) for process in self.processes}
        self.processes = []
        return codes, [child for child in children if child.is_running()]

    def run(self, *words, **env):
        return subprocess.run([SAYSO, *words], env=self.env | env, capture_output=True, text=True)

    def api(self, email="author@example.com"):
        token = self.run("token", email).stdout.strip()
        headers = {"Authorization": f"Bearer {token}"}
        return httpx2.Client(
            base_url=f"{self.url}/api/v1", headers=headers, timeout=90, trust_env=False
        )

    def _spawn(self, *words, **env):
        with (self.folder / "output").open("a") as output:
            return subprocess.Popen(
                [SAYSO, *words],
                env=self.env | env,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def running(self, command):
        return next(each for each in self.processes if each.args[1] == command)

    def _alive(self):
        assert self.processes[0].poll() is None, self.output
        return True


def new_database():
    """Its URL, which is empty for SQLite."""
    if not (server := os.environ["DATABASE_URL"]):
        return ""
    name = f"sayso_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


@contextmanager
def installed(folder, **env):
    database = env.get("DATABASE_URL") or new_database()
    installation = Installation(folder, env | {"DATABASE_URL": database})
    try:
        installation.start()
        yield installation
    finally:
        installation.stop(signal.SIGKILL)
        print(installation.output)  # Shown when a test fails.
